//! The recoil and the flash of what has been hit. Both go by real time, so they play during the stop,
//! and end in a scene that has been covered.

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Settings};
use warpweft_stage::Accent;

use super::{Hit, HitStyle, Hittable, USUAL_EVENTS};
use crate::lateness::Lateness;

/// The latest hit on each target that is still reeling, with the real time at which it landed.
#[derive(Resource)]
#[resource(left_out)]
pub(super) struct Reactions(Vec<(Hit, f64)>);

impl Default for Reactions {
    fn default() -> Self {
        Self(Vec::with_capacity(USUAL_EVENTS))
    }
}

pub(super) fn notice(
    mut hits: EventReader<Hit>,
    mut reactions: ResMut<Reactions>,
    (style, lateness): (Res<HitStyle>, Lateness),
) {
    let (reactions, now) = (&mut reactions.0, lateness.clock.real_elapsed());
    reactions.retain(|&(_, landed)| now - landed < style.reaction_seconds().into());
    for (_, hit) in hits.cancelled() {
        reactions.retain(|(other, _)| other.target != hit.target);
    }
    for (step, hit) in hits.read_with_steps() {
        reactions.retain(|(other, _)| other.target != hit.target);
        reactions.push((*hit, now - f64::from(lateness.of(step))));
    }
}

pub(super) fn react(
    (reactions, style): (Res<Reactions>, Res<HitStyle>),
    mut accents: Query<Mut<Accent>, (With<Hittable>, EvenDisabled)>,
    (clock, settings): (Outside<Clock>, Outside<Settings>),
) {
    // All of them, since a restore or a load may have brought back an old accent.
    accents.for_each(|mut accent| _ = accent.set_if_neq(Accent::default()));
    for (hit, landed) in &reactions.0 {
        let age = (clock.real_elapsed() - landed) as f32;
        let Ok(mut accent) = accents.get_mut(hit.target) else { continue };
        if !settings.reduced_motion {
            accent.offset = style.recoil_at(hit, age);
        }
        if !settings.reduced_effects {
            accent.color = style.flash_at(age);
        }
    }
}
