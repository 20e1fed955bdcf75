//! A hooded figure, lofted from sections. It is modelled 1 high, and then scaled.

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_runtime::math::{Affine3A, Vec3, smoothstep, vec2, vec3};

use super::masonry::{FOOTING, Mason};
use super::shape::{Point, Shape, around, circle};
use super::{Finish, Stonework};
use crate::Tint;

/// From the hem to the neck: a height, half the width, half the depth, a lean back, and the folds' depth.
const ROBE: [[f32; 5]; 12] = [
    [0.0, 0.185, 0.18, 0.03, 0.13],
    [0.04, 0.16, 0.15, 0.02, 0.15],
    [0.15, 0.13, 0.115, 0.01, 0.15],
    [0.32, 0.11, 0.092, -0.005, 0.12],
    [0.48, 0.097, 0.078, -0.005, 0.08],
    [0.585, 0.066, 0.054, -0.005, 0.03],
    [0.59, 0.074, 0.062, -0.005, 0.0],
    [0.62, 0.072, 0.06, -0.005, 0.0],
    [0.625, 0.064, 0.053, -0.005, 0.02],
    [0.71, 0.085, 0.068, -0.01, 0.02],
    [0.79, 0.09, 0.05, 0.0, 0.0],
    [0.85, 0.025, 0.025, 0.0, 0.0],
];
/// Over the shoulders, in the same terms.
const MANTLE: [[f32; 5]; 6] = [
    [0.73, 0.06, 0.04, 0.0, 0.0],
    [0.7, 0.145, 0.088, 0.008, 0.07],
    [0.76, 0.132, 0.078, 0.004, 0.04],
    [0.805, 0.112, 0.064, 0.002, 0.01],
    [0.83, 0.07, 0.052, 0.002, 0.0],
    [0.86, 0.04, 0.04, 0.002, 0.0],
];
/// From the tail, over the brow, and back inside: z, the centre's height, a radius, and the light.
const HOOD: [[f32; 4]; 8] = [
    [0.115, 0.865, 0.0, 0.9],
    [0.075, 0.9, 0.04, 0.95],
    [0.03, 0.91, 0.062, 1.0],
    [-0.025, 0.91, 0.066, 1.0],
    [-0.068, 0.902, 0.058, 1.05],
    [-0.066, 0.902, 0.049, 0.8],
    [-0.02, 0.905, 0.048, 0.35],
    [0.0, 0.905, 0.0, 0.3],
];
/// From the ground up: a radius and a height, in the plinth's own.
const PLINTH: [(f32, f32); 11] = [
    (1.0, 0.0),
    (1.0, 0.16),
    (0.8, 0.16),
    (0.8, 0.32),
    (0.6, 0.32),
    (0.5, 0.42),
    (0.47, 0.8),
    (0.58, 0.9),
    (0.58, 1.0),
    (0.5, 1.0),
    (0.0, 1.0),
];
const ORB: Vec3 = vec3(0.0, 0.735, -0.2);
const PLINTH_SHARE: f32 = 0.24;

/// A robed and hooded figure on a plinth, which holds out a light.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Statue {
    /// Picks the folds and the moss.
    #[default(0)]
    pub seed: u64,
    /// From the ground to the hood, in metres.
    #[default(7.0)]
    #[range(0.2..=200.0)]
    pub height: f32,
    /// Whether it has wings.
    #[default(true)]
    pub wings: bool,
    /// The figure's colour.
    #[default(Tint(0xd2d8dc))]
    pub color: Tint,
    /// The light's colour.
    #[default(Tint(0x52c8ff))]
    pub glow: Tint,
    /// The plinth's colours.
    #[default(Stonework::default())]
    pub stone: Stonework,
}

impl Statue {
    pub(super) fn plinth_radius(&self) -> f32 {
        self.height * 0.31
    }

    pub(super) fn build(&self) -> [(Finish, Shape); 3] {
        let mut mason = Mason::new(self.seed, self.stone);
        self.plinth(&mut mason);
        let (color, phase) = (self.color.rgb(), mason.random.fraction());
        let (mut body, mut side, mut light) = <(Shape, Shape, Shape)>::default();
        drape(&mut body, &ROBE, color, phase);
        drape(&mut body, &MANTLE, color, phase + 0.3);
        head(&mut body, color);
        arm(&mut side, color);
        if self.wings {
            wing(&mut side, color);
        }
        body.place(&side, Affine3A::IDENTITY);
        body.place(&side, Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)));
        light.ball(ORB, Vec3::splat(0.048), 6, self.glow.rgb());

        let at = Affine3A::from_translation(Vec3::Y * self.height * PLINTH_SHARE)
            * Affine3A::from_scale(Vec3::splat(self.height * (1.0 - PLINTH_SHARE)));
        let [body, light] = [body, light].map(|model| {
            let mut placed = Shape::default();
            placed.place(&model, at);
            placed
        });
        [(Finish::Stone, mason.shape), (Finish::Carved, body), (Finish::Glow, light)]
    }

    fn plinth(&self, mason: &mut Mason) {
        let size = vec2(self.plinth_radius(), self.height * PLINTH_SHARE);
        for side in 0..8_u8 {
            let [from, to] = [side, side + 1].map(|it| around((f32::from(it % 8) + 0.5) / 8.0));
            for band in PLINTH.windows(2) {
                let [low, high] = [band[0], band[1]].map(|(out, up)| match up > 0.0 {
                    true => vec2(out, up) * size,
                    false => vec2(size.x, -FOOTING),
                });
                let color = mason.quarry();
                let corners = [(from, low), (to, low), (to, high), (from, high)];
                mason.facet(&corners.map(|(out, it)| (out * it.x + Vec3::Y * it.y, color)));
            }
        }
    }
}

/// Cloth that hangs in folds, which drift round as they fall and are darker in their hollows.
fn drape(shape: &mut Shape, sections: &[[f32; 5]], color: Vec3, phase: f32) {
    shape.loft(sections.len(), 40, |section, side| {
        let ([y, width, depth, lean, folds], turns) = (sections[section], side as f32 / 40.0);
        let fold =
            circle(turns * 10.0 + phase + y * 0.7).x * 0.75 + circle(turns * 3.0 + phase).x * 0.25;
        let out = around(turns) * vec3(width, 0.0, depth) * (1.0 + fold * folds);
        Point(out + vec3(0.0, y, lean), color * (0.95 + folds * (fold - 0.5)))
    });
}

fn head(shape: &mut Shape, color: Vec3) {
    shape.loft(HOOD.len(), 14, |section, side| {
        let ([z, y, radius, light], turn) = (HOOD[section], circle(0.25 - side as f32 / 14.0));
        // The brow comes to a peak, and hangs out over the face.
        let peak = smoothstep(0.75, 1.0, turn.y) * radius * 0.2;
        let jut = smoothstep(0.03, -0.06, z) * radius * 0.35 * turn.y;
        Point(vec3(turn.x * radius, y + turn.y * radius * 1.2 + peak, z - jut), color * light)
    });
    shape.ball(vec3(0.0, 0.897, -0.026), vec3(0.037, 0.052, 0.036), 5, color * 0.85);
}

/// A sleeve that widens and hangs at the wrist, and a hand under the light.
fn arm(shape: &mut Shape, color: Vec3) {
    let sleeve = [
        (vec3(0.085, 0.79, 0.0), 0.028),
        (vec3(0.112, 0.7, -0.005), 0.034),
        (vec3(0.115, 0.645, -0.04), 0.038),
        (vec3(0.09, 0.632, -0.095), 0.046),
        (vec3(0.062, 0.63, -0.14), 0.052),
        (vec3(0.066, 0.64, -0.125), 0.0),
    ];
    let first = shape.vertices.len();
    shape.tube(&sleeve, 10, |section, _| color * if section == 5 { 0.4 } else { 0.97 });
    for vertex in &mut shape.vertices[first..] {
        let [_, y, z] = &mut vertex.position;
        *y -= smoothstep(0.625, 0.58, *y) * smoothstep(-0.03, -0.13, *z) * 0.1;
    }
    let hand = [
        (vec3(0.066, 0.65, -0.12), 0.014),
        (vec3(0.042, 0.665, -0.17), 0.014),
        (vec3(0.03, 0.672, -0.2), 0.021),
        (vec3(0.034, 0.688, -0.235), 0.013),
        (vec3(0.034, 0.704, -0.25), 0.0),
    ];
    shape.tube(&hand, 6, |_, _| color);
}

/// A raised wing: a curved bone, from which three rows of feathers fan out.
fn wing(shape: &mut Shape, color: Vec3) {
    let [root, bend, wrist] =
        [vec3(0.03, 0.74, 0.05), vec3(0.2, 0.78, 0.14), vec3(0.25, 1.06, 0.12)];
    let bone = |share: f32| root.lerp(bend, share).lerp(bend.lerp(wrist, share), share);
    let path = [0.0, 0.25, 0.5, 0.75, 1.0, 1.1].map(|it| (bone(it), 0.03 * (1.1 - it).sqrt()));
    shape.tube(&path, 6, |_, _| color);
    for (length, thickness, light) in [(1.0, 0.007, 0.9), (0.62, 0.014, 0.96), (0.33, 0.021, 1.02)]
    {
        for index in 0..11_u8 {
            let share = (f32::from(index) + 1.5 - length) / 11.0;
            let along = circle(-0.21 + 0.34 * share * share).extend(0.12);
            let (across, length) = (along.cross(Vec3::Z), length * (0.25 + 0.13 * share));
            shape.loft(5, 4, |section, side| {
                let (reach, width) =
                    [(0.0, 0.4), (0.35, 0.9), (0.7, 1.0), (0.9, 0.6), (1.0, 0.0)][section];
                let turn = circle(side as f32 / 4.0) * width;
                let out = across * turn.x * (0.031 + 0.06 * share * length)
                    - Vec3::Z * turn.y * thickness;
                let edge = if side % 2 == 0 { 0.88 } else { 1.0 };
                Point(bone(share) + along * length * reach + out, color * light * edge)
            });
        }
    }
}
