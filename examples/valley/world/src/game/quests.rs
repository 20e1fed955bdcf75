//! Stories in steps, which the other systems' events advance.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::events::Person::{Fisher, Keeper};
use crate::events::{
    Counted, Deed, Defeated, Gathered, Quest, QuestEnded, Reached, StepReached, Talked,
};

/// A deed, and how often it must be done. A step's tasks go in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub(crate) words: &'static str,
    pub(crate) deed: Deed,
    pub(crate) count: u32,
}

const fn task(words: &'static str, deed: Deed, count: u32) -> Task {
    Task { words, deed, count }
}

const LIGHTS: &[&[Task]] = &[
    &[task("Talk to the Keeper", Deed::Talk(Keeper), 1)],
    &[
        task("Gather kindling", Deed::Gather, 2),
        task("Light the beacons", Deed::Light, 3),
        task("Shoo the slimes", Deed::Defeat, 2),
    ],
    &[task("Return to the Keeper", Deed::Talk(Keeper), 1)],
];

const BAIT: &[&[Task]] = &[
    &[task("Talk to the Fisher", Deed::Talk(Fisher), 1)],
    &[task("Gather anything shiny", Deed::Gather, 8)],
    &[task("Show the Fisher", Deed::Talk(Fisher), 1)],
];

impl Quest {
    pub(crate) const ALL: [Self; 2] = [Self::Lights, Self::Bait];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lights => "Three Small Lights",
            Self::Bait => "A Matter of Bait",
        }
    }

    /// How it is remembered.
    pub(crate) fn note(self) -> &'static str {
        match self {
            Self::Lights => "Three lights were lit, and far to the east a fourth replied.",
            Self::Bait => "The fish were shown eight fine things, and are thinking it over.",
        }
    }

    fn steps(self) -> &'static [&'static [Task]] {
        match self {
            Self::Lights => LIGHTS,
            Self::Bait => BAIT,
        }
    }
}

/// How far each quest has come. Deeds count even before they are asked for, so no order of play
/// leaves a quest with nothing left to do it with.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quests {
    steps: [usize; Quest::ALL.len()],
    gathered: u32,
    lit: u32,
    defeated: u32,
}

impl Quests {
    /// How many of a quest's three steps are behind the player.
    pub fn step(&self, quest: Quest) -> usize {
        self.steps[quest as usize]
    }

    /// Whether all of them are.
    pub fn is_done(&self, quest: Quest) -> bool {
        self.step(quest) >= quest.steps().len()
    }

    /// The tasks of the present step, each with how much of it is done.
    pub(crate) fn tasks(&self, quest: Quest) -> impl Iterator<Item = (Task, u32)> {
        let tasks = quest.steps().get(self.step(quest)).copied().unwrap_or_default();
        tasks.iter().map(|&task| {
            let done = match task.deed {
                Deed::Talk(_) => 0,
                Deed::Gather => self.gathered,
                Deed::Light => self.lit,
                Deed::Defeat => self.defeated,
            };
            (task, done.min(task.count))
        })
    }

    fn count(&mut self, deed: Deed) {
        let tally = match deed {
            Deed::Talk(_) => return,
            Deed::Gather => &mut self.gathered,
            Deed::Light => &mut self.lit,
            Deed::Defeat => &mut self.defeated,
        };
        *tally = tally.saturating_add(1);
    }

    /// Passes the steps that are complete, and says whether that ended the quest. A talk serves one.
    fn advance(&mut self, quest: Quest, deed: Deed) -> bool {
        let mut talk = Some(deed).filter(|deed| matches!(deed, Deed::Talk(_)));
        let was_done = self.is_done(quest);
        while !self.is_done(quest)
            && self.tasks(quest).all(|(task, done)| done == task.count || talk == Some(task.deed))
        {
            self.steps[quest as usize] += 1;
            talk = None;
        }
        self.is_done(quest) && !was_done
    }
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Quests::default());
    setup.add_system(When::Fixed, follow).add_system(When::Fixed, tell);
    Ok(())
}

fn follow(
    (mut talked, mut gathered): (EventReader<Talked>, EventReader<Gathered>),
    (mut reached, mut defeated): (EventReader<Reached>, EventReader<Defeated>),
    mut quests: ResMut<Quests>,
    (mut counted, mut ended): (EventWriter<Counted>, EventWriter<QuestEnded>),
) {
    let deeds = (talked.read().map(|talked| Deed::Talk(talked.0)))
        .chain(gathered.read().map(|_| Deed::Gather))
        .chain(reached.read().map(|_| Deed::Light))
        .chain(defeated.read().map(|_| Deed::Defeat));
    for deed in deeds {
        quests.count(deed);
        counted.send(Counted(deed));
        for quest in Quest::ALL {
            if quests.advance(quest, deed) {
                ended.send(QuestEnded(quest));
            }
        }
    }
}

fn tell(
    quests: Res<Quests>,
    mut told: Local<[usize; Quest::ALL.len()]>,
    mut reached: EventWriter<StepReached>,
) {
    if std::mem::replace(&mut *told, quests.steps) != quests.steps {
        reached.send_batch(Quest::ALL.map(|quest| StepReached(quest, quests.step(quest))));
    }
}
