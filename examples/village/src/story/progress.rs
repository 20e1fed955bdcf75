//! How far a player has come.

use serde::{Deserialize, Serialize};
use warpweft::i18n::{Message, tr};
use warpweft::prelude::*;

use crate::{Bag, Item, Place};

/// The steps of the quest, in order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Inspect, Serialize, Deserialize,
)]
pub enum Quest {
    /// The elder has yet to ask.
    #[default]
    Unasked,
    /// The fisher has the key.
    AskTheFisher,
    /// He wants bread for it.
    BringBread,
    /// The bell is in the cave's chest.
    OpenTheChest,
    /// The elder is waiting for it.
    ReturnTheBell,
    /// It hangs at the well again.
    Done,
}

impl Quest {
    pub(crate) fn aim(self) -> Message {
        match self {
            Self::Unasked => tr!("Talk to the elder"),
            Self::AskTheFisher => tr!("Ask the fisher for the key"),
            Self::BringBread => tr!("Bring the fisher some bread"),
            Self::OpenTheChest => tr!("Open the chest in the cave"),
            Self::ReturnTheBell => tr!("Take the bell to the elder"),
            Self::Done => tr!("The bell is home"),
        }
    }
}

/// Names a chest or a foe by where its map puts it, which lasts longer than its entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Landmark([i32; 2]);

impl Landmark {
    pub(crate) fn at(position: Vec2) -> Self {
        Self(position.as_ivec2().into())
    }
}

/// All that a player has achieved.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// What the player called the hero. The village behind the title screen has none.
    pub name: Option<String>,
    /// The present step.
    pub quest: Quest,
    /// What the hero carries.
    pub bag: Bag,
    /// What the hero can spend.
    pub coins: u32,
    /// Whether the hero asked the elder for pay, which is then coins and not her pearl.
    pub(crate) has_haggled: bool,
    pub(crate) opened: Vec<(Place, Landmark)>,
    pub(crate) slain: Vec<(Place, Landmark)>,
}

impl Progress {
    /// Whether a chest there has been opened.
    pub fn has_opened(&self, place: Place) -> bool {
        self.opened.iter().any(|chest| chest.0 == place)
    }

    /// For the report.
    pub(crate) fn named(&self) -> [(&'static str, u64); 4] {
        let items = self.bag.0.iter().flatten().map(|&(_, count)| u64::from(count)).sum();
        [
            ("quest", self.quest as u64),
            ("coins", self.coins.into()),
            ("items", items),
            ("chests", self.opened.len() as u64),
        ]
    }

    pub(crate) fn can_buy(&self, item: Item) -> bool {
        item.price().is_some_and(|price| price <= self.coins)
    }

    pub(crate) fn buy(&mut self, item: Item) -> Option<()> {
        self.coins = self.coins.checked_sub(item.price()?)?;
        self.bag.add(item);
        Some(())
    }

    pub(crate) fn sell(&mut self, item: Item) -> Option<()> {
        let worth = item.worth()?;
        self.bag.take(item).then(|| self.earn(worth))
    }

    pub(crate) fn earn(&mut self, coins: u32) {
        self.coins = self.coins.saturating_add(coins);
    }
}
