//! Rigid bodies and joints. Fields are written here in the file's order.

use glam::{BVec3, Vec3};
use warpweft_assets::LoadError;

use super::cursor::{Cursor, List};
use crate::pmx::{Joint, RigidBody};

pub(super) fn body(file: &mut Cursor) -> Result<RigidBody, LoadError> {
    Ok(RigidBody {
        name: file.name()?,
        bone: file.index(List::Bones)?,
        group: file.byte()?,
        mask: file.flags()?,
        shape: file.byte()?,
        size: file.size()?,
        position: file.position()?,
        angles: file.turn()?,
        mass: file.float()?,
        damping: file.floats()?,
        restitution: file.float()?,
        friction: file.float()?,
        mode: file.byte()?,
    })
}

pub(super) fn joint(file: &mut Cursor) -> Result<Joint, LoadError> {
    Ok(Joint {
        name: file.name()?,
        kind: file.byte()?,
        bodies: [file.index(List::Bodies)?, file.index(List::Bodies)?],
        position: file.position()?,
        angles: file.turn()?,
        travel: limits(file.position()?, file.position()?, BVec3::new(true, false, false)),
        swing: limits(file.turn()?, file.turn()?, BVec3::new(false, true, true)),
        springs: [file.floats()?.into(), file.floats()?.into()],
    })
}

/// Along an axis that was negated, the least has become the most.
fn limits(least: Vec3, most: Vec3, negated: BVec3) -> [Vec3; 2] {
    [Vec3::select(negated, most, least), Vec3::select(negated, least, most)]
}
