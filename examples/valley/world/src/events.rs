//! All that the game's systems say to each other, and the words that they say it in.

use serde::{Deserialize, Serialize};
use warpweft::math::DVec3;
use warpweft::prelude::*;

/// Something for the bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Item {
    /// A flower of the paths.
    Sunpetal,
    /// A fruit of the slopes.
    Duskberry,
    /// A find of the shore.
    Pearl,
}

/// A kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Species {
    /// The weakest slime.
    Dew,
    /// A tougher one.
    Plum,
    /// The toughest.
    Ember,
}

/// Someone who lives in the valley.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Person {
    /// Looks after the beacons.
    Keeper,
    /// Looks at the lake.
    Fisher,
}

/// A story that the player can finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quest {
    /// The main one.
    Lights,
    /// The Fisher's.
    Bait,
}

/// What a quest can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Talk(Person),
    Gather,
    Light,
    Defeat,
}

/// Puts the hero somewhere else.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct JumpAsked {
    /// Where the feet go.
    pub to: DVec3,
    /// The way to face.
    pub yaw: f32,
}

/// The other hero now leads: 0 is Wren, and 1 is Ash. It is also sent as the game starts.
#[derive(Event, Clone, Copy)]
pub(crate) struct HeroSwapped(pub(crate) usize);

/// The hero swings.
#[derive(Event, Clone, Copy)]
pub(crate) struct Struck;

/// The player has used the thing that was at hand.
#[derive(Event, Clone, Copy)]
pub(crate) struct Used(pub(crate) Entity);

/// From pickups, to the bag and quests.
#[derive(Event, Clone, Copy)]
pub(crate) struct Gathered(pub(crate) Item);

/// From the bag, to the archive.
#[derive(Event, Clone, Copy)]
pub(crate) struct Stowed(pub(crate) Item);

/// From residents, to their screen with the pages to show, and to combat, which waits.
#[derive(Event, Clone, Copy)]
pub(crate) struct TalkBegun(pub(crate) Person, pub(crate) &'static [&'static str]);

/// From the dialogue's screen, to residents and combat.
#[derive(Event, Clone, Copy)]
pub(crate) struct TalkClosed;

/// From residents, to quests.
#[derive(Event, Clone, Copy)]
pub(crate) struct Talked(pub(crate) Person);

/// A blow has landed, on an enemy or on the hero.
#[derive(Event, Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) at: DVec3,
    pub(crate) damage: u32,
    pub(crate) is_on_hero: bool,
}

/// From combat, to quests and the archive.
#[derive(Event, Clone, Copy)]
pub(crate) struct Defeated(pub(crate) Species);

/// From landmarks, to quests: a beacon is lit, by its index.
#[derive(Event, Clone, Copy)]
pub(crate) struct Reached(pub(crate) usize);

/// From the map's screen, to landmarks.
#[derive(Event, Clone, Copy)]
pub(crate) struct LandmarkChosen(pub(crate) usize);

/// From quests, to residents: how many steps are behind the player. It is also sent after a load.
#[derive(Event, Clone, Copy)]
pub(crate) struct StepReached(pub(crate) Quest, pub(crate) usize);

/// From quests, to achievements.
#[derive(Event, Clone, Copy)]
pub(crate) struct Counted(pub(crate) Deed);

/// From quests, to achievements and the archive, and to the landmark that waits for it.
#[derive(Event, Clone, Copy)]
pub(crate) struct QuestEnded(pub(crate) Quest);

/// From achievements, to their screen, by its index.
#[derive(Event, Clone, Copy)]
pub(crate) struct Earned(pub(crate) usize);
