//! The recoil and the flash of what has been hit. Both go by real time, so they play during the stop.

use warpweft_ecs::prelude::*;
use warpweft_runtime::Settings;
use warpweft_stage::Accent;

use super::{Hit, HitStyle, Hittable, USUAL_EVENTS};
use crate::lateness::Lateness;

/// The latest hit on each target that is still reeling, with its age.
#[derive(Resource)]
#[resource(left_out)]
pub(super) struct Reactions(Vec<(Hit, f32)>);

impl Default for Reactions {
    fn default() -> Self {
        Self(Vec::with_capacity(USUAL_EVENTS))
    }
}

pub(super) fn react(
    mut hits: EventReader<Hit>,
    mut reactions: ResMut<Reactions>,
    mut accents: Query<Mut<Accent>, (With<Hittable>, EvenDisabled)>,
    (style, lateness, settings): (Res<HitStyle>, Lateness, Outside<Settings>),
) {
    let reactions = &mut reactions.0;
    reactions.iter_mut().for_each(|(_, age)| *age += lateness.clock.real_delta());
    reactions.retain(|&(_, age)| age < style.reaction_seconds());
    for (_, hit) in hits.cancelled() {
        reactions.retain(|(other, _)| other.target != hit.target);
    }
    for (step, hit) in hits.read_with_steps() {
        reactions.retain(|(other, _)| other.target != hit.target);
        reactions.push((*hit, lateness.of(step)));
    }

    // All of them, since a restore or a load may have brought back an old accent.
    accents.for_each(|mut accent| _ = accent.set_if_neq(Accent::default()));
    for (hit, age) in reactions {
        let Ok(mut accent) = accents.get_mut(hit.target) else { continue };
        if !settings.reduced_motion {
            accent.offset = style.recoil_at(hit, *age);
        }
        if !settings.reduced_effects {
            accent.color = style.flash_at(*age);
        }
    }
}
