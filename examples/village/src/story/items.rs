//! The things that the hero can carry, and the bag that holds them.

use serde::{Deserialize, Serialize};
use warpweft::i18n::{Message, tr};
use warpweft::prelude::*;

use crate::Health;
use crate::hero::HEARTS;

/// A kind of thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`about` describes each")]
pub enum Item {
    Apple,
    Bread,
    Tonic,
    Shell,
    Goo,
    Key,
    Bell,
    Pearl,
}

use Item::*;

impl Item {
    pub(crate) const ALL: [Self; 8] = [Apple, Bread, Tonic, Shell, Goo, Key, Bell, Pearl];

    pub(crate) fn name(self) -> Message {
        match self {
            Apple => tr!("Apple"),
            Bread => tr!("Bread"),
            Tonic => tr!("Tonic"),
            Shell => tr!("Shell"),
            Goo => tr!("Goo"),
            Key => tr!("door" => "Key"),
            Bell => tr!("Bell"),
            Pearl => tr!("Pearl"),
        }
    }

    pub(crate) fn about(self) -> Message {
        match self {
            Apple => tr!("Crisp, and a little salty from the wind."),
            Bread => tr!("Still warm. A fisher would do a lot for it."),
            Tonic => tr!("It tastes of seaweed, and it works."),
            Shell => tr!("The baker presses her biscuits with these."),
            Goo => tr!("All that is left of a jelly. It sets jam."),
            Key => tr!("It opens the chest in the cave."),
            Bell => tr!("It calls the boats home through the fog."),
            Pearl => tr!("The elder's thanks, as round as the moon."),
        }
    }

    /// The hearts that eating it restores.
    pub(crate) fn heals(self) -> u8 {
        match self {
            Apple => 1,
            Bread => 3,
            Tonic => HEARTS,
            _ => 0,
        }
    }

    /// Nothing is wasted on a hero who is well, and one who has fainted cannot eat.
    pub(crate) fn helps(self, health: &Health) -> bool {
        self.heals() > 0 && (1..health.full).contains(&health.left)
    }

    /// What the baker asks for it.
    pub(crate) fn price(self) -> Option<u32> {
        match self {
            Apple => Some(2),
            Bread => Some(10),
            Tonic => Some(14),
            _ => None,
        }
    }

    /// What the baker gives for it.
    pub(crate) fn worth(self) -> Option<u32> {
        match self {
            Shell | Goo => Some(3),
            Pearl => Some(40),
            _ => self.price().map(|price| price / 2),
        }
    }
}

/// Pockets, each with any number of one item. There are more pockets than items, so it is never full.
#[derive(Clone, Debug, Default, PartialEq, Inspect, Serialize, Deserialize)]
pub struct Bag(pub [Option<(Item, u32)>; 12]);

impl Bag {
    /// How many it holds.
    pub fn count(&self, item: Item) -> u32 {
        self.0.iter().flatten().find(|pocket| pocket.0 == item).map_or(0, |pocket| pocket.1)
    }

    pub(crate) fn add(&mut self, item: Item) {
        let (count, pocket) = (self.count(item), self.pocket_of(Some(item)));
        if let Some(pocket) = pocket.or(self.pocket_of(None)) {
            self.0[pocket] = Some((item, count.saturating_add(1)));
        }
    }

    /// Takes one out, if it has any.
    pub(crate) fn take(&mut self, item: Item) -> bool {
        let Some(pocket) = self.pocket_of(Some(item)) else { return false };
        let count = self.count(item);
        self.0[pocket] = (count > 1).then(|| (item, count - 1));
        true
    }

    fn pocket_of(&self, item: Option<Item>) -> Option<usize> {
        self.0.iter().position(|pocket| pocket.map(|(item, _)| item) == item)
    }
}
