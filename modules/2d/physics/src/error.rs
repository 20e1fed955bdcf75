//! What is refused, and the limits that values are held to.

use std::fmt;
use std::ops::RangeInclusive;

use glam::Vec2;
use warpweft_ecs::Entity;
use warpweft_runtime::OutOfRange;

/// A value that physics cannot work with.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// A number is outside its range, or is not a number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A polygon has fewer than three corners, or they are all in one line.
    #[error("the polygon has no area; it needs three corners that are not in one line")]
    FlatPolygon,
    /// A polygon's outline crosses or touches itself.
    #[error("the polygon's outline meets itself near {near}; split it there")]
    CrossedPolygon {
        /// A corner of one of the edges that meet.
        near: Vec2,
    },
    /// A joint names an entity that is dead, or that has no [`Body`](crate::Body).
    #[error("entity {0} is dead or has no `Body`; despawn a joint with its bodies")]
    NoBodyToJoin(Entity),
    /// Both ends of a joint are one entity.
    #[error("it joins entity {0} to itself")]
    JoinedToItself(Entity),
    /// A [`Character`](crate::Character) has a body that is static or dynamic.
    #[error("a `Character` needs a kinematic body")]
    CharacterNotKinematic,
    /// The solver's numbers overflowed. The body has been stopped where it was.
    #[error("its motion overflowed and it was stopped; use smaller forces or closer masses")]
    Overflowed,
}

pub(crate) type Checked<T = ()> = Result<T, PhysicsError>;

/// Past this, an `f32` cannot tell one pixel from the next.
pub(crate) const COORDINATE: RangeInclusive<f32> = -1e7..=1e7;
pub(crate) const SIZE: RangeInclusive<f32> = 0.1..=1e7;
pub(crate) const DISTANCE: RangeInclusive<f32> = 0.0..=1e7;
pub(crate) const RATE: RangeInclusive<f32> = -1e9..=1e9;
pub(crate) const FORCE: RangeInclusive<f32> = -1e15..=1e15;
pub(crate) const STRENGTH: RangeInclusive<f32> = 0.0..=1e15;
/// Up to 89 degrees, so that a wall is never ground.
pub(crate) const SLOPE: RangeInclusive<f32> = 0.0..=1.5534;

pub(crate) fn check(what: &'static str, found: f32, range: RangeInclusive<f32>) -> Checked {
    Ok(OutOfRange::check(what, found, range)?)
}

pub(crate) fn check_xy(name: &'static str, value: Vec2, range: RangeInclusive<f32>) -> Checked {
    check(name, value.x, range.clone())?;
    check(name, value.y, range)
}

/// Everything that one run of a system has refused.
#[derive(Debug, Default, thiserror::Error)]
pub(crate) struct Faults(Vec<(&'static str, Option<Entity>, PhysicsError)>);

impl Faults {
    /// Notes a failure against the type that holds the value, and against its entity.
    pub(crate) fn note<T>(
        &mut self,
        holder: &'static str,
        entity: impl Into<Option<Entity>>,
        outcome: Checked<T>,
    ) -> Option<T> {
        outcome.map_err(|error| self.0.push((holder, entity.into(), error))).ok()
    }

    pub(crate) fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (holder, entity, error)) in self.0.iter().enumerate() {
            let lead = if index == 0 { "" } else { "\n" };
            match entity {
                Some(entity) => write!(f, "{lead}`{holder}` of entity {entity}: {error}")?,
                None => write!(f, "{lead}`{holder}`: {error}")?,
            }
        }
        Ok(())
    }
}
