//! What a save holds, and when the game saves by itself.

use serde::{Deserialize, Serialize};
use warpweft::backend::PlatformEvent;
use warpweft::climate::DayClock;
use warpweft::prelude::*;
use warpweft::save::{Autosaver, SaveFormat, SaveModule, Slots};

use crate::files::Outcome;
use crate::hero::HEARTS;
use crate::sky::FIRST_MINUTE;
use crate::{Health, Hero, Place, Progress, Quest, hero};

pub(crate) const AUTOSAVE: &str = "auto";

pub(crate) type Games = Slots<Summary, Saved>;
pub(crate) type Keeper = Autosaver<Summary, Saved>;

/// What the list of saves shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) name: String,
    pub(crate) quest: Quest,
    pub(crate) day: u32,
}

/// A game. Villagers, crates and shells start afresh from their map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) progress: Progress,
    pub(crate) place: Place,
    /// A new game has none, and begins at the map's start.
    pub(crate) position: Option<[f32; 2]>,
    pub(crate) hearts: u8,
    pub(crate) day: u32,
    pub(crate) minute: f32,
}

impl Saved {
    pub(crate) fn new(name: Option<String>) -> Self {
        let (progress, minute) = (Progress { name, ..Progress::default() }, FIRST_MINUTE);
        Self { progress, place: Place::Village, position: None, hearts: HEARTS, day: 0, minute }
    }

    /// The game in a world, unless that is the title's backdrop.
    pub(crate) fn of(world: &World) -> Outcome<Option<(Summary, Self)>> {
        let (progress, clock) = (world.resource::<Progress>()?, world.resource::<DayClock>()?);
        let Some(name) = progress.name.clone() else { return Ok(None) };
        let hero = world.query_filtered::<(&Transform2d, &Health), With<Hero>>();
        let ((at, health), day) = (hero.single()?, clock.day());
        let saved = Self {
            progress: progress.clone(),
            place: *world.resource()?,
            position: Some(at.position.into()),
            hearts: health.left,
            day,
            minute: clock.minute(),
        };
        Ok(Some((Summary { name, quest: progress.quest, day }, saved)))
    }
}

pub(crate) fn module() -> SaveModule<Summary, Saved> {
    SaveModule::new(SaveFormat::new("games", 1)).with_autosave(AUTOSAVE)
}

pub(crate) fn keep(world: &World, keeper: &mut Keeper) -> SystemResult {
    if let Some((summary, saved)) = Saved::of(world)? {
        keeper.save(summary, saved);
    }
    Ok(())
}

/// Saves whenever something is gained or spent, on coming to a place, and when the game is hidden,
/// which is all that a page hears of being closed. It runs in the overlay.
pub(crate) fn autosave(
    (world, mut keeper): (Outside<World>, OutsideMut<Keeper>),
    (window, mut kept): (Outside<Window>, Local<Option<(Progress, Place, Vec2)>>),
) -> SystemResult {
    let (progress, place) = (world.resource::<Progress>()?, *world.resource::<Place>()?);
    let is_kept = kept.as_ref().is_some_and(|kept| (&kept.0, kept.1) == (progress, place));
    // A tab that was only glanced at must not replace what was played in another.
    let has_moved = || kept.as_ref().is_some_and(|kept| kept.2 != hero::stand(&world));
    if is_kept && !(window.events().contains(&PlatformEvent::Hidden) && has_moved()) {
        return Ok(());
    }
    *kept = Some((progress.clone(), place, hero::stand(&world)));
    keep(&world, &mut keeper)
}
