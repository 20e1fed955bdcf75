//! The kite that the hero hangs from.

use warpweft::assets::LoadError;
use warpweft::math::{DAffine3, Vec4, smoothstep};
use warpweft::motion::{Body, Gait};
use warpweft::prelude::*;
use warpweft::render3d::{Material, Mesh, RenderQueue, Vertex};
use warpweft::transform::WorldTransform3d;

/// The seconds in which it unfolds.
const OPENING: f32 = 0.18;
const PANELS: [[u8; 4]; 5] = [
    [217, 69, 47, 255],
    [251, 240, 216, 255],
    [217, 69, 47, 255],
    [251, 240, 216, 255],
    [240, 189, 79, 255],
];

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let assets = setup.services().get_mut::<Assets>()?;
    let (mesh, cloth) = (assets.add("glider", canopy()?), assets.add("glider", Material::toon()));
    let draw = move |bodies: Query<(&Body, &WorldTransform3d)>, mut queue: ResMut<RenderQueue>| {
        let mut batch = queue.meshes(&mesh, &cloth);
        for (body, placed) in bodies.iter().filter(|(body, _)| body.gait() == Gait::Glide) {
            let open = smoothstep(-0.05, OPENING, body.time_in_gait());
            batch.push(
                placed.affine() * DAffine3::from_scale([open.into(), 1.0, 1.0].into()),
                Vec4::ONE,
            );
        }
    };
    setup.add_system(When::Draw, draw);
    Ok(())
}

/// Each panel is a thin wedge, from the leading edge to a scalloped hem. Two cords go down to the hands.
fn canopy() -> Result<Mesh, LoadError> {
    let rib = |share: f32| {
        let (x, height) = (1.3 * share, 2.12 - 0.42 * share * share);
        let front = vec3(x, height + 0.1, -0.62 + 0.5 * share.abs());
        [front, vec3(x, height - 0.16 * (1.0 - share.abs()), 0.32 - 0.3 * share * share)]
    };
    let mut vertices = Vec::new();
    for side in [-1.0, 1.0] {
        for (index, color) in PANELS.into_iter().enumerate() {
            let [inner, outer] =
                [index, index + 1].map(|it| rib(side * it as f32 / PANELS.len() as f32));
            let tip = inner[1].midpoint(outer[1]) + vec3(0.0, -0.04, 0.16);
            slab(&[inner[0], inner[1], tip, outer[1], outer[0]], 0.02, color, &mut vertices);
        }
        let hand = vec3(side * 0.38, 1.56, -0.12);
        for end in rib(side * 0.4) {
            slab(
                &[hand, hand + Vec3::X * 0.015, end + Vec3::X * 0.015, end],
                0.012,
                [116, 73, 47, 255],
                &mut vertices,
            );
        }
    }
    let triangles = (0..vertices.len() as u32 / 3).map(|index| [0, 1, 2].map(|it| index * 3 + it));
    Mesh::new(vertices, triangles.collect())
}

/// Both faces of a polygon, which meet at its edge.
fn slab(corners: &[Vec3], thickness: f32, color: [u8; 4], vertices: &mut Vec<Vertex>) {
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let up = (corners[0] - middle).cross(corners[1] - middle).normalize();
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        for (normal, from, to) in [(up, from, to), (-up, to, from)] {
            // The underside is lit as the top is, as cloth is by what shines through it.
            let lit = normal * normal.y.signum();
            let face = [middle + normal * thickness, from, to];
            vertices.extend(face.map(|place| Vertex { color, ..Vertex::new(place, lit) }));
        }
    }
}
