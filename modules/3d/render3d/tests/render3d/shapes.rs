//! Meshes to draw.

use std::f32::consts::{PI, TAU};

use warpweft_assets::Image;

use crate::*;

/// With sharp edges, and a side of `size`.
pub(crate) fn cube(size: f32) -> Mesh {
    let faces = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
    squares(faces.map(|normal| (normal * size / 2.0, normal)), size)
}

pub(crate) fn square(normal: Vec3, size: f32) -> Mesh {
    squares([(Vec3::ZERO, normal)], size)
}

fn squares<const N: usize>(faces: [(Vec3, Vec3); N], size: f32) -> Mesh {
    let corners = |(center, normal): (Vec3, Vec3)| {
        let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(|uv: [f32; 2]| {
            let offset = right * (uv[0] - 0.5) + normal.cross(right) * (0.5 - uv[1]);
            Vertex { uv, sway: 1.0 - uv[1], ..Vertex::new(center + offset * size, normal) }
        })
    };
    let triangles =
        (0..N as u32).flat_map(|face| [[0, 1, 2], [0, 2, 3]].map(|it| it.map(|at| face * 4 + at)));
    Mesh::new(faces.into_iter().flat_map(corners).collect(), triangles.collect()).unwrap()
}

pub(crate) fn ball(radius: f32) -> Mesh {
    const STEPS: u32 = 32;
    let grid =
        |side: u32| (0..side).flat_map(move |row| (0..side).map(move |column| (row, column)));
    let vertices = grid(STEPS + 1).map(|(row, column)| {
        let (down, around) = (row as f32 / STEPS as f32 * PI, column as f32 / STEPS as f32 * TAU);
        let normal = vec3(down.sin() * around.sin(), down.cos(), down.sin() * around.cos());
        Vertex::new(normal * radius, normal)
    });
    let triangles = grid(STEPS).flat_map(|(row, column)| {
        let (above, below) = (row * (STEPS + 1) + column, (row + 1) * (STEPS + 1) + column);
        [[above, below, below + 1], [above, below + 1, above + 1]]
    });
    Mesh::new(vertices.collect(), triangles.collect()).unwrap()
}

/// Its left half is opaque, and its right half clear.
pub(crate) fn half_card() -> Image {
    Image::from_fn(16, 16, |x, _| [80, 200, 60, if x < 8 { 255 } else { 0 }]).unwrap()
}

#[test]
fn a_mesh_names_a_bad_index_or_number_and_welds_the_normals_of_a_corner() {
    let vertex = Vertex::new(Vec3::ZERO, Vec3::Y);
    let refusal = |vertices, triangles| Mesh::new(vertices, triangles).unwrap_err().to_string();
    assert_eq!(
        refusal(vec![vertex; 3], vec![[0, 1, 2], [0, 3, 1]]),
        "triangle 1 names vertex 3, and there are 3"
    );
    assert_eq!(
        refusal(vec![vertex, Vertex { sway: f32::NAN, ..vertex }], vec![]),
        "vertex 1 has a number that is not finite"
    );

    let cube = cube(2.0);
    assert_eq!(cube.bounds(), [Vec3::NEG_ONE, Vec3::ONE]);
    for (vertex, welded) in cube.vertices().iter().zip(cube.welded_normals()) {
        assert_eq!(welded[..3], vertex.position.map(|side| side as i8 * 73));
    }
}
