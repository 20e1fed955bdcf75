//! Hit-stop.

use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_runtime::Clock;
use warpweft_stage::Accent;

use super::{Hit, HitStyle, StopScope};

/// Less than this is what rounding left, and does not stop another step.
const SLACK: f32 = 1e-5;

/// The stop of a game that [stops in steps](crate::FxModule::with_stops_in_steps). While it is on,
/// each fixed step's `DeltaTime` is 0. It rolls back.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HitStop {
    left: f32,
    /// The true length of the step that has been emptied.
    withheld: Option<f32>,
}

impl HitStop {
    /// Whether the game is stopped, for a system that does not go by `DeltaTime`.
    pub fn is_on(&self) -> bool {
        self.left > SLACK
    }
}

/// Lets a [`Hit`] push this entity's picture, flash it, and stop it alone. It takes over the entity's
/// `Accent`. The stop counts in fixed steps, and rolls back.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(requires(Accent))]
pub struct Hittable {
    left: f32,
}

impl Hittable {
    /// Whether the game's systems should leave the entity as it is.
    pub fn is_stopped(&self) -> bool {
        self.left > SLACK
    }

    /// 0 while it is stopped and otherwise 1, to multiply a step or an animation's speed by.
    pub fn time_scale(&self) -> f32 {
        if self.is_stopped() { 0.0 } else { 1.0 }
    }
}

fn longest_game_stop(hits: &mut EventReader<Hit>, style: &HitStyle) -> f32 {
    let stopping = hits.read().filter(|hit| hit.stop == StopScope::Game);
    stopping.map(|hit| style.stop_seconds(hit)).fold(0.0, f32::max)
}

pub(super) fn hold_clock(
    mut hits: EventReader<Hit>,
    style: Res<HitStyle>,
    mut clock: OutsideMut<Clock>,
) {
    clock.hold(longest_game_stop(&mut hits, &style));
}

pub(super) fn empty_step(mut stop: ResMut<HitStop>, mut step: ResMut<DeltaTime>) {
    if stop.is_on() {
        stop.withheld = Some(std::mem::take(&mut *step).seconds());
    }
}

pub(super) fn stop_steps(
    mut hits: EventReader<Hit>,
    style: Res<HitStyle>,
    mut stop: ResMut<HitStop>,
    mut step: ResMut<DeltaTime>,
) -> SystemResult {
    if let Some(seconds) = stop.withheld.take() {
        *step = DeltaTime::new(seconds)?;
    }
    stop.left = (stop.left - step.seconds()).max(longest_game_stop(&mut hits, &style));
    Ok(())
}

pub(super) fn stop_entities(
    mut hits: EventReader<Hit>,
    (style, step): (Res<HitStyle>, Res<DeltaTime>),
    mut all: Query<Mut<Hittable>>,
) {
    all.for_each(|mut one| {
        if one.left > 0.0 {
            one.left = (one.left - step.seconds()).max(0.0);
        }
    });
    for hit in hits.read() {
        let stopped = match hit.stop {
            StopScope::Target => [Some(hit.target), None],
            StopScope::TargetAnd(attacker) => [Some(hit.target), Some(attacker)],
            StopScope::Game | StopScope::Nothing => continue,
        };
        for entity in stopped.into_iter().flatten() {
            if let Ok(mut one) = all.get_mut(entity) {
                one.left = one.left.max(style.stop_seconds(hit));
            }
        }
    }
}
