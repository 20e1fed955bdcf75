//! What a kit builds into.

use serde::{Deserialize, Serialize};
use warpweft_assets::Mesh;
use warpweft_runtime::math::Affine3A;

use super::shape::Shape;
use crate::FieldError;

/// Which material a piece wants. Colours are in the vertices, so one material serves every kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// Trunks and branches.
    Bark,
    /// Cards cut out by [`foliage_image`](super::foliage_image).
    Leaves,
    /// Rock and masonry.
    Stone,
    /// A statue's figure.
    Carved,
    /// What a statue holds.
    Glow,
}

impl Finish {
    /// Each of them, in order.
    pub const ALL: &[Self] = &[Self::Bark, Self::Leaves, Self::Stone, Self::Carved, Self::Glow];
}

/// All of a kit that has one finish.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its material.
    pub finish: Finish,
    /// Its triangles.
    pub mesh: Mesh,
}

/// Joins placed pieces into one for each finish, so that dozens of kits take a few draws. It is as slow
/// as building them, so call it on a job.
///
/// # Errors
/// If a placement is not finite.
pub fn merge<'a>(
    placed: impl IntoIterator<Item = (&'a Piece, Affine3A)>,
) -> Result<Vec<Piece>, FieldError> {
    let mut shapes: Vec<_> = Finish::ALL.iter().map(|&it| (it, Shape::default())).collect();
    for (Piece { finish, mesh }, placement) in placed {
        shapes[*finish as usize].1.append(mesh.vertices(), mesh.triangles(), placement);
    }
    shapes.retain(|(_, shape)| !shape.triangles.is_empty());
    shapes.into_iter().map(|(finish, shape)| shape.into_piece(finish)).collect()
}
