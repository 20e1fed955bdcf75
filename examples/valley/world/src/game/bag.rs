//! What the party carries.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::events::{Gathered, Item, Stowed};

impl Item {
    pub(crate) const ALL: [Self; 3] = [Self::Sunpetal, Self::Duskberry, Self::Pearl];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sunpetal => "Sunpetal",
            Self::Duskberry => "Duskberry",
            Self::Pearl => "Lake pearl",
        }
    }

    pub(crate) fn note(self) -> &'static str {
        match self {
            Self::Sunpetal => "Keeps a little of noon for later.",
            Self::Duskberry => "Sweet at first, then thoughtful.",
            Self::Pearl => "The lake makes one whenever it has a good idea.",
        }
    }
}

/// How many there are of each item.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bag([u32; Item::ALL.len()]);

impl Bag {
    /// Of one item.
    pub fn count(&self, item: Item) -> u32 {
        self.0[item as usize]
    }
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Bag::default());
    setup.add_system(When::Fixed, stow);
    Ok(())
}

fn stow(
    mut gathered: EventReader<Gathered>,
    mut bag: ResMut<Bag>,
    mut stowed: EventWriter<Stowed>,
) {
    for &Gathered(item) in gathered.read() {
        bag.0[item as usize] = bag.count(item).saturating_add(1);
        stowed.send(Stowed(item));
    }
}
