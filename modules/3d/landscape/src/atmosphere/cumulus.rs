//! The shapes of clouds: heaps of spheres, baked into one image.
//!
//! Red and green are a normal's x and y. Blue is how far a texel is inside the edge, which is at a half.
//! Both can be filtered and then stepped, so a cloud is crisp at any size.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use warpweft_assets::{Image, LoadError};
use warpweft_procgen::Random;
use warpweft_runtime::math::smoothstep;

/// They are stacked in the image. Each spans -1 to 1 in x, and 0 to 1 in y.
pub(super) const SHAPES: usize = 8;
const HEIGHT: usize = 160;
const WIDTH: usize = 2 * HEIGHT;
/// Below this y, puffs are squashed into a nearly flat underside.
const BASE: f32 = 0.12;
const SQUASH: f32 = 3.0;
/// The distance from the edge at which blue is 0 or 1.
const SPREAD: f32 = 0.08;

#[derive(Clone, Copy)]
struct Puff {
    center: Vec3,
    radius: f32,
    /// The middle of the large puff that it grows on. Its normals lean away from there, so that light falls
    /// in masses with scalloped borders.
    core: Vec3,
}

#[derive(Clone, Copy)]
struct Texel {
    inside: f32,
    front: f32,
    normal: Vec2,
}

pub(super) fn atlas() -> Result<Image, LoadError> {
    let mut bytes = Vec::with_capacity(WIDTH * HEIGHT * SHAPES * 4);
    let mut texels = Vec::new();
    for shape in 0..SHAPES {
        texels.clear();
        texels.resize(WIDTH * HEIGHT, Texel { inside: -SPREAD, front: -1.0, normal: Vec2::ZERO });
        let height = 0.34 + 0.5 * shape as f32 / (SHAPES - 1) as f32;
        heap(height, &mut Random::new(shape as u64))
            .iter()
            .for_each(|puff| puff.paint(&mut texels));
        for texel in &texels {
            let byte = |value: f32| (value * 127.5 + 128.0) as u8;
            bytes.extend([
                byte(texel.normal.x),
                byte(texel.normal.y),
                byte(texel.inside / SPREAD),
                255,
            ]);
        }
    }
    Image::from_bytes(WIDTH as u32, (HEIGHT * SHAPES) as u32, bytes)
}

/// Columns of large puffs under a lopsided peak, with two sizes of smaller ones on them.
fn heap(height: f32, random: &mut Random) -> Vec<Puff> {
    let (peak, mut puffs) = (random.within(-0.25..0.25_f32), Vec::new());
    for column in -5..=5 {
        let x = column as f32 * 0.15 + random.within(-0.02..0.02_f32);
        let share = smoothstep(0.95, -0.05, (x - peak).abs()) * random.within(0.65..1.0_f32);
        let radius = 0.085 + 0.22 * share * height;
        let mut y = BASE + (share * height - radius * 1.3).max(radius * 0.3);
        while y > BASE {
            let center = vec3(
                x + random.within(-0.2..0.2_f32) * (y - BASE),
                y,
                random.fraction() * 0.12 - y * 0.3,
            );
            puffs.push(Puff { center, radius, core: center });
            y -= radius * 1.1;
        }
    }
    let mut parents = 0..puffs.len();
    for buds in [7, 3] {
        for parent in parents.clone().flat_map(|parent| std::iter::repeat_n(parent, buds)) {
            let Puff { center, radius, core } = puffs[parent];
            let way = random.direction_3d();
            let way = vec3(way.x, way.y * 0.7 + 0.3, way.z.abs() * 0.8).normalize_or(Vec3::Y);
            let (center, radius) =
                (center + way * radius * 0.8, radius * random.within(0.3..0.52_f32));
            puffs.push(Puff { center, radius, core });
        }
        parents = parents.end..puffs.len();
    }
    // Mipmaps must not bleed from one shape into the next.
    puffs.retain(|it| it.center.x.abs() + it.radius < 0.96 && it.center.y + it.radius < 0.96);
    puffs
}

fn place(column: usize, row: usize) -> Vec2 {
    let y = 1.0 - (row as f32 + 0.5) / HEIGHT as f32;
    vec2((column as f32 + 0.5) / HEIGHT as f32 - 1.0, y.min(BASE + (y - BASE) * SQUASH))
}

impl Puff {
    fn paint(&self, texels: &mut [Texel]) {
        // A skirt round the sphere gives the texels just outside the edge a distance and a normal.
        let reach = self.radius + SPREAD / 4.0;
        let span = |middle: f32, count: usize| -> Range<usize> {
            let [from, to] =
                [middle - reach, middle + reach].map(|it| (it * HEIGHT as f32) as usize);
            from..(to + 1).min(count)
        };
        for row in span(1.0 - self.center.y, HEIGHT) {
            for column in span(self.center.x + 1.0, WIDTH) {
                let (texel, offset) =
                    (&mut texels[row * WIDTH + column], place(column, row) - self.center.xy());
                let distance = offset.length();
                let inside = self.radius - distance;
                let bulge = (inside * (self.radius + distance)).max(0.0).sqrt();
                let front = self.center.z + bulge + inside.min(0.0) * 12.0;
                texel.inside = texel.inside.max(inside);
                let weight = smoothstep(-0.02, 0.02, front - texel.front);
                if weight > 0.0 {
                    let mass =
                        (self.center - self.core + offset.extend(bulge)).normalize_or_zero().xy();
                    let normal = mass.lerp(offset / distance.max(self.radius), 0.35);
                    (texel.normal, texel.front) =
                        (texel.normal.lerp(normal, weight), texel.front.max(front));
                }
            }
        }
    }
}
