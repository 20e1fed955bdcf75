//! Pictures of kits for the distance, drawn with no GPU.

use serde::{Deserialize, Serialize};
use warpweft_assets::{Image, Vertex};
use warpweft_runtime::math::{Mat3, Vec2, Vec3, Vec3Swizzles, sin_cos, vec2, vec3};

use crate::kits::{Finish, Piece, foliage_image};

const SIDE: usize = Impostor::SIDE as usize;
const VIEWS: usize = Impostor::VIEWS as usize;
/// Samples along a texel's side.
const FINE: usize = 2;

/// A kit seen from [`VIEWS`](Self::VIEWS) heights, unlit, so that it can be lit as its mesh is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Impostor {
    /// The height of each picture's centre above the kit's origin.
    pub(super) center: f32,
    /// Half a picture's side, in metres.
    pub(super) radius: f32,
    /// One strip of square pictures: each view's sRGB colour and coverage, and then each view's normals,
    /// with x to the right, y up and z to the viewer.
    pub(super) pixels: Vec<[u8; 4]>,
}

impl Impostor {
    /// Texels along a picture's side.
    pub(super) const SIDE: u32 = 128;
    /// How many views there are. The first is level.
    pub(super) const VIEWS: u32 = 4;
    /// How many radians each view is above the last.
    pub(super) const STEP: f32 = 0.4;

    pub(super) fn of(pieces: &[Piece]) -> Self {
        let foliage = foliage_image();
        let places =
            || pieces.iter().flat_map(|it| it.mesh.vertices()).map(|it| it.position.into());
        let center = places().fold(0.0, |top, it: Vec3| it.y.max(top)) / 2.0;
        let radius = places().fold(0.01, |most, it: Vec3| it.distance(Vec3::Y * center).max(most));

        let mut pixels = vec![[0; 4]; 2 * VIEWS * SIDE * SIDE];
        for view in 0..VIEWS {
            let (sine, cosine) = sin_cos(view as f32 * Self::STEP);
            let axes = [Vec3::X, vec3(0.0, cosine, -sine), vec3(0.0, sine, cosine)];
            let turn = Mat3::from_cols(axes[0], axes[1], axes[2]).transpose();
            let samples = vec![None; (SIDE * FINE).pow(2)];
            let mut canvas = Canvas { turn, center, radius, foliage: &foliage, samples };
            pieces.iter().for_each(|piece| canvas.draw(piece));
            canvas.resolve(|x, y, texels| {
                let at = y * 2 * VIEWS * SIDE + view * SIDE + x;
                [pixels[at], pixels[at + VIEWS * SIDE]] = texels;
            });
        }
        Self { center, radius, pixels }
    }
}

#[derive(Clone, Copy)]
struct Hit {
    nearness: f32,
    color: Vec3,
    normal: Vec3,
}

struct Canvas<'a> {
    turn: Mat3,
    center: f32,
    radius: f32,
    foliage: &'a Image,
    samples: Vec<Option<Hit>>,
}

impl Canvas<'_> {
    fn draw(&mut self, Piece { finish, mesh }: &Piece) {
        // Wood is in its crown's shadow, which a card cannot cast on itself. Facing down has that effect.
        let dip = if *finish == Finish::Bark { Vec3::NEG_Y * 1.3 } else { Vec3::ZERO };
        let dipped = |it: Vertex| Vertex { normal: (Vec3::from(it.normal) + dip).into(), ..it };
        for corners in mesh.triangles() {
            self.triangle(corners.map(|it| dipped(mesh.vertices()[it as usize])));
        }
    }

    fn triangle(&mut self, corners: [Vertex; 3]) {
        let side = (SIDE * FINE) as f32;
        let [a, b, c] = corners.map(|it| {
            let seen = self.turn * (Vec3::from(it.position) - Vec3::Y * self.center) / self.radius;
            vec3((0.5 + seen.x / 2.0) * side, (0.5 - seen.y / 2.0) * side, seen.z)
        });
        let area = (b - a).xy().perp_dot((c - a).xy());
        if area.abs() < 1e-6 {
            return;
        }
        let across = |of: fn(&Vertex) -> Vec3| {
            Mat3::from_cols(of(&corners[0]), of(&corners[1]), of(&corners[2]))
        };
        let uvs = across(|it| Vec2::from(it.uv).extend(0.0));
        let colors = across(|it| vec3(it.color[0].into(), it.color[1].into(), it.color[2].into()));
        let normals = self.turn * across(|it| it.normal.into());
        let size = self.foliage.size().map(|it| it as f32);
        let low = a.min(b).min(c).xy().as_uvec2();
        let high = a.max(b).max(c).xy().min(Vec2::splat(side - 1.0)).as_uvec2();
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            let [p, q, r] = [a, b, c].map(|it| it.xy() - vec2(x as f32, y as f32) - 0.5);
            let weights = vec3(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q)) / area;
            let nearness = weights.dot(vec3(a.z, b.z, c.z));
            let sample = &mut self.samples[y as usize * SIDE * FINE + x as usize];
            if weights.min_element() < 0.0 || sample.is_some_and(|it| it.nearness > nearness) {
                continue;
            }
            let texel = ((uvs * weights).xy() * Vec2::from(size)).as_uvec2();
            if let Some([grey, _, _, 128..=255]) = self.foliage.pixel(texel.x, texel.y) {
                let color = colors * weights * f32::from(grey) / 255.0;
                *sample = Some(Hit { nearness, color, normal: normals * weights });
            }
        }
    }

    /// Gives each texel's colour and normal. A clear one gets the mean colour and a normal that points
    /// out of the picture, or filtering would give the outline a fringe.
    fn resolve(&self, mut put: impl FnMut(usize, usize, [[u8; 4]; 2])) {
        let sum = |hits: &mut dyn Iterator<Item = &Hit>| {
            hits.fold((0.0, Vec3::ZERO, Vec3::ZERO), |(count, color, normal), it| {
                (count + 1.0_f32, color + it.color, normal + it.normal)
            })
        };
        let (all, total, _) = sum(&mut self.samples.iter().flatten());
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let at = |it: usize| (y * FINE + it / FINE) * SIDE * FINE + x * FINE + it % FINE;
            let (count, color, normal) =
                sum(&mut (0..FINE * FINE).flat_map(|it| &self.samples[at(it)]));
            let outward = vec3(x as f32 / SIDE as f32 - 0.5, 0.6 - y as f32 / SIDE as f32, 0.25);
            let (color, normal) =
                if count > 0.0 { (color / count, normal) } else { (total / all.max(1.0), outward) };
            let cover = 255.0 * count / (FINE * FINE) as f32;
            let texels = [color, normal.normalize_or(Vec3::Z) * 127.0 + 128.0];
            put(x, y, texels.map(|it| it.extend(cover).to_array().map(|it| it as u8)));
        }
    }
}
