//! Rigid bodies and joints. Fields are written here in the file's order.

use glam::{BVec3, Vec3};
use warpweft_assets::LoadError;

use super::cursor::{Cursor, List};
use crate::pmx::{BodyMode, BodyShape, Joint, JointKind, RigidBody};

pub(super) fn body(file: &mut Cursor) -> Result<RigidBody, LoadError> {
    use BodyMode::{FollowsBone, MovesBone, TurnsBone};

    Ok(RigidBody {
        name: file.name()?,
        bone: file.index(List::Bones)?,
        group: file.byte()?,
        mask: file.flags()?,
        shape: shape(file)?,
        position: file.position()?,
        angles: file.turn()?,
        mass: file.float()?,
        linear_damping: file.float()?,
        angular_damping: file.float()?,
        restitution: file.float()?,
        friction: file.float()?,
        mode: listed(file, &[FollowsBone, MovesBone, TurnsBone])?.unwrap_or(BodyMode::Unknown),
    })
}

fn shape(file: &mut Cursor) -> Result<BodyShape, LoadError> {
    Ok(match (file.byte()?, file.size()?) {
        (0, size) => BodyShape::Sphere { radius: size.x },
        (1, half_size) => BodyShape::Box { half_size },
        (2, size) => BodyShape::Capsule { radius: size.x, height: size.y },
        _ => BodyShape::Unknown,
    })
}

pub(super) fn joint(file: &mut Cursor) -> Result<Joint, LoadError> {
    use JointKind::{Cone, Hinge, Point, SixAxes, Slider, Sprung};

    Ok(Joint {
        name: file.name()?,
        kind: listed(file, &[Sprung, SixAxes, Point, Cone, Slider, Hinge])?
            .unwrap_or(JointKind::Unknown),
        bodies: [file.index(List::Bodies)?, file.index(List::Bodies)?],
        position: file.position()?,
        angles: file.turn()?,
        travel: limits(file.position()?, file.position()?, BVec3::new(true, false, false)),
        swing: limits(file.turn()?, file.turn()?, BVec3::new(false, true, true)),
        travel_stiffness: file.floats()?.into(),
        swing_stiffness: file.floats()?.into(),
    })
}

/// Nothing here is simulated, so a number that PMX lacks is no reason to refuse the model.
fn listed<T: Copy>(file: &mut Cursor, choices: &[T]) -> Result<Option<T>, LoadError> {
    Ok(choices.get(usize::from(file.byte()?)).copied())
}

/// Along an axis that was negated, the least has become the most.
fn limits(least: Vec3, most: Vec3, negated: BVec3) -> [Vec3; 2] {
    [Vec3::select(negated, most, least), Vec3::select(negated, least, most)]
}
