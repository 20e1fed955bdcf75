//! Counters, and what is earned when one is full.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::events::{Counted, Deed, Earned, QuestEnded};

pub(crate) struct Achievement {
    pub(crate) name: &'static str,
    pub(crate) note: &'static str,
    pub(crate) goal: u32,
    /// With none, it counts quests that end.
    deed: Option<Deed>,
}

const fn counting(
    deed: Option<Deed>,
    goal: u32,
    name: &'static str,
    note: &'static str,
) -> Achievement {
    Achievement { name, note, goal, deed }
}

pub(crate) const ACHIEVEMENTS: [Achievement; 5] = [
    counting(Some(Deed::Light), 3, "Lamplighter", "Light all three beacons."),
    counting(Some(Deed::Gather), 10, "Deep Pockets", "Gather ten things."),
    counting(Some(Deed::Defeat), 6, "Puddle Maker", "Defeat six slimes."),
    counting(None, 1, "As Good as Your Word", "Finish a quest."),
    counting(None, 2, "Friend of the Valley", "Finish both quests."),
];

/// The counter of each achievement.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Achievements(pub(crate) [u32; ACHIEVEMENTS.len()]);

impl Achievements {
    /// The names of those whose counters are full.
    pub fn earned(&self) -> impl Iterator<Item = &'static str> {
        ACHIEVEMENTS
            .iter()
            .zip(self.0)
            .filter(|(it, count)| *count >= it.goal)
            .map(|(it, _)| it.name)
    }
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Achievements::default());
    setup.add_system(When::Fixed, count);
    Ok(())
}

fn count(
    (mut counted, mut ended): (EventReader<Counted>, EventReader<QuestEnded>),
    mut counters: ResMut<Achievements>,
    mut earned: EventWriter<Earned>,
) {
    for deed in counted.read().map(|counted| Some(counted.0)).chain(ended.read().map(|_| None)) {
        for (index, (achievement, count)) in ACHIEVEMENTS.iter().zip(&mut counters.0).enumerate() {
            if achievement.deed == deed && *count < achievement.goal {
                *count += 1;
                if *count == achievement.goal {
                    earned.send(Earned(index));
                }
            }
        }
    }
}
