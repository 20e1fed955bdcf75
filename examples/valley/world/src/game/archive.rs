//! A record of the items, enemies and stories that have been met.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::events::{Defeated, Item, Quest, QuestEnded, Species, Stowed};

/// What has an entry.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Archive {
    /// Those that have been in the bag.
    pub items: BTreeSet<Item>,
    /// Those that have been defeated.
    pub enemies: BTreeSet<Species>,
    /// Those that have ended.
    pub stories: BTreeSet<Quest>,
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Archive::default());
    setup.add_system(When::Fixed, record);
    Ok(())
}

fn record(
    mut stowed: EventReader<Stowed>,
    mut defeated: EventReader<Defeated>,
    mut ended: EventReader<QuestEnded>,
    mut archive: ResMut<Archive>,
) {
    archive.items.extend(stowed.read().map(|stowed| stowed.0));
    archive.enemies.extend(defeated.read().map(|defeated| defeated.0));
    archive.stories.extend(ended.read().map(|ended| ended.0));
}
