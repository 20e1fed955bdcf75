//! Choosing what to aim at, and staying on it.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Codecs, Component, Entity, SnapshotError};
use warpweft_runtime::math::{self, Vec2};

/// Picks the best target in a cone, and holds it until it is gone or too far.
///
/// The best has the least `angle / cone + weight * distance / range`, and of equals the lower id.
/// It is part of the simulation: call [`update`](Self::update) from a fixed system.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetLock {
    target: Option<Entity>,
    range: f32,
    hold_range: f32,
    cone: f32,
    distance_weight: f32,
}

impl Default for TargetLock {
    fn default() -> Self {
        let cone = 50f32.to_radians();
        Self { target: None, range: 220.0, hold_range: 300.0, cone, distance_weight: 0.35 }
    }
}

impl TargetLock {
    /// Sets how near a target must be to be picked. The default is 220.
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Sets how far it may then go, in any direction. The default is 300, and it is never less
    /// than the range.
    #[must_use]
    pub fn with_hold_range(self, hold_range: f32) -> Self {
        Self { hold_range, ..self }
    }

    /// Sets the radians that a target may be to either side. The default is 50 degrees.
    #[must_use]
    pub fn with_cone(self, cone: f32) -> Self {
        Self { cone, ..self }
    }

    /// Sets how much distance counts against the angle. The default is 0.35.
    #[must_use]
    pub fn with_distance_weight(self, distance_weight: f32) -> Self {
        Self { distance_weight, ..self }
    }

    /// The target, as of the last update.
    pub fn target(&self) -> Option<Entity> {
        self.target
    }

    /// Locks on to a target of the game's choice, or with `None` lets go.
    pub fn set_target(&mut self, target: Option<Entity>) {
        self.target = target;
    }

    /// Keeps the target if it is among the candidates and near enough, and otherwise picks the best
    /// of them. `facing` may have any length; with none, the nearest in any direction is picked.
    pub fn update(
        &mut self,
        from: Vec2,
        facing: Vec2,
        candidates: impl IntoIterator<Item = (Entity, Vec2)>,
    ) -> Option<Entity> {
        let mut best = None;
        for (entity, position) in candidates {
            let offset = position - from;
            if self.target == Some(entity) && offset.length() <= self.hold_range.max(self.range) {
                return self.target;
            }
            if let Some(score) = self.score(facing, offset)
                && best.is_none_or(|(least, _)| (score, entity.index()) < least)
            {
                best = Some(((score, entity.index()), entity));
            }
        }
        self.target = best.map(|(_, entity)| entity);
        self.target
    }

    fn score(&self, facing: Vec2, offset: Vec2) -> Option<f32> {
        // Adding zero turns -0 into 0, whose angle is not half a turn.
        let angle = math::atan2(facing.perp_dot(offset).abs(), facing.dot(offset) + 0.0);
        let distance = offset.length();
        let share = |part: f32, whole: f32| if part > 0.0 { part / whole } else { 0.0 };
        let score = share(angle, self.cone) + self.distance_weight * share(distance, self.range);
        (angle <= self.cone && distance <= self.range && !score.is_nan()).then_some(score)
    }
}

/// Lets snapshots save [`TargetLock`].
///
/// # Errors
/// If it has another codec already.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.component::<TargetLock>("warpweft.target_lock", 1)?;
    Ok(())
}
