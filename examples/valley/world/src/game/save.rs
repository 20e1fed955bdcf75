//! Keeping progress across runs. It knows which resources hold that, and nothing else of them.

use std::borrow::Borrow;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft::motion::Body;
use warpweft::prelude::*;
use warpweft::save::{Autosaver, SaveError, SaveFormat, SaveModule, Slots};
use warpweft::transform::Transform3d;

use super::{achievements, archive, bag, combat, landmarks, pickups, quests};
use crate::data::storage_in;
use crate::events::JumpAsked;
use crate::hero::Hero;

const SLOT: &str = "auto";
/// News takes a step to pass from one system to the next. A save that was made on its way would hold a
/// beacon that is lit and was never counted, so none is made until so many steps have changed nothing.
const SETTLING: u64 = 4;
/// No place in the world is this far out.
const FARTHEST: f64 = 1e6;

/// Each line is a resource, and how a save holds it. A save is cloned without allocating.
macro_rules! progress {
    ($($name:ident: $Resource:ty as $Held:ty,)*) => {
        #[derive(Resource, Clone, Default, Serialize, Deserialize)]
        #[resource(left_out)]
        struct Saved {
            $($name: $Held,)*
            /// Where the hero last stood on firm ground, and the yaw.
            stand: Option<([f64; 3], f32)>,
        }

        #[derive(SystemParam)]
        struct Progress<'w> {
            $($name: Res<'w, $Resource>,)*
        }

        impl Saved {
            fn restore(&self, world: &mut World) {
                $(world.insert_resource(<$Resource>::clone(self.$name.borrow()));)*
            }

            /// Says whether anything has changed.
            fn note(&mut self, progress: &Progress<'_>) -> bool {
                false $(| note::<$Resource, _>(&mut self.$name, &progress.$name))*
            }
        }
    };
}

progress! {
    bag: bag::Bag as bag::Bag,
    pickups: pickups::Taken as Arc<pickups::Taken>,
    party: combat::Party as combat::Party,
    landmarks: landmarks::Landmarks as landmarks::Landmarks,
    quests: quests::Quests as quests::Quests,
    archive: archive::Archive as Arc<archive::Archive>,
    achievements: achievements::Achievements as achievements::Achievements,
}

fn note<R: Clone + PartialEq, Held: Borrow<R> + From<R>>(held: &mut Held, now: &R) -> bool {
    let differs = (*held).borrow() != now;
    if differs {
        *held = now.clone().into();
    }
    differs
}

/// Where progress is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saves {
    /// It is not.
    Nowhere,
    /// In the backend's storage: the user's data folder, or a browser's local storage.
    Storage,
    /// In this folder.
    Folder(PathBuf),
}

impl Module for Saves {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let saves = SaveModule::new(SaveFormat::<(), Saved>::new("valley", 1)).with_autosave(SLOT);
        let saves = match self {
            Self::Nowhere => return Ok(()),
            Self::Storage => saves,
            Self::Folder(folder) => saves.with_storage(storage_in(folder)?),
        };
        let services = setup.add(saves)?.services();
        let (saved, warning) = match services.get::<Slots<(), Saved>>()?.load(SLOT) {
            Ok(save) => {
                (save.data, save.fault.map(|fault| format!("continuing from the backup: {fault}")))
            }
            Err(SaveError::Missing) => Default::default(),
            Err(error) => (Saved::default(), Some(format!("starting afresh: {error}"))),
        };
        warning.into_iter().for_each(|warning| services.warn("save", warning));
        saved.restore(setup.world());
        setup.world().insert_resource(saved);
        setup.add_system(When::FixedStart, resume).add_system(When::Timers, autosave);
        Ok(())
    }
}

fn resume(saved: Res<Saved>, mut has_run: Local<bool>, mut jumps: EventWriter<JumpAsked>) {
    if !std::mem::replace(&mut *has_run, true)
        && let Some((place, yaw)) = saved.stand
        && place.iter().all(|it| it.abs() < FARTHEST)
        && yaw.is_finite()
    {
        jumps.send(JumpAsked { to: place.into(), yaw });
    }
}

fn autosave(
    heroes: Query<(&Transform3d, &Body), With<Hero>>,
    (progress, mut saved, time): (Progress, ResMut<Saved>, Res<FixedTime>),
    (mut changed_at, mut is_fresh): (Local<u64>, Local<bool>),
    mut autosaver: OutsideMut<Autosaver<(), Saved>>,
) {
    if saved.note(&progress) {
        (*changed_at, *is_fresh) = (time.steps(), true);
    }
    // That also waits, at the start, until the hero has been put where the save says.
    if time.steps() < *changed_at + SETTLING {
        return;
    }
    for (place, body) in heroes.iter().filter(|(_, body)| body.gait().is_on_foot()) {
        let stand = (place.position.into(), body.facing);
        *is_fresh |= saved.stand.replace(stand) != Some(stand);
    }
    if std::mem::take(&mut *is_fresh) {
        autosaver.save((), saved.clone());
    }
}
