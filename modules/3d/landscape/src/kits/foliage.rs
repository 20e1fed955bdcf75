//! The picture that cuts leaf cards out.

use warpweft_assets::Image;
use warpweft_procgen::Random;
use warpweft_runtime::math::{Vec2, vec2};

use super::shape::circle;

const SIZE: [u32; 2] = [512, 256];
/// Where the picture is solid white, so that bark and rock can share a draw with leaves.
pub(super) const SOLID: [f32; 2] = [0.06, 0.5];
/// The left and right edges of a round spray of leaves.
pub(super) const SPRAY: [f32; 2] = [0.16, 0.66];
/// The left and right edges of a bough of needles, which hangs from the top.
pub(super) const BOUGH: [f32; 2] = [0.68, 0.98];

/// A pointed oval, in the unit square of its card.
struct Leaf {
    stem: Vec2,
    tip: Vec2,
    width: f32,
    shade: f32,
}

impl Leaf {
    fn shade_at(&self, point: Vec2) -> Option<f32> {
        let (spine, offset) = (self.tip - self.stem, point - self.stem);
        let along = offset.dot(spine) / spine.length_squared();
        let across = offset.perp_dot(spine).abs() / spine.length_squared();
        (across < self.width * 4.0 * along * (1.0 - along)).then_some(self.shade + 0.07 * along)
    }
}

fn spray(random: &mut Random) -> Vec<Leaf> {
    let leaf = |index: u8| {
        let out = f32::from(index) / 64.0;
        let turns = f32::from(index) * 0.382;
        let stem = 0.5 + circle(turns) * 0.3 * out.sqrt();
        let tip = stem
            + circle(turns + random.within::<f32>(-0.12..0.12)) * random.within::<f32>(0.15..0.2);
        Leaf { stem, tip, width: 0.27, shade: random.within::<f32>(0.84..0.93) }
    };
    (0..64).map(leaf).collect()
}

fn bough(random: &mut Random) -> Vec<Leaf> {
    let leaf = |index: u8| {
        let (down, side) = (f32::from(index / 3) / 8.0, f32::from(index % 3) - 1.0);
        let stem = vec2(0.5, 0.02 + down * 0.63);
        let reach = side * (0.5 - 0.3 * down * down) * random.within::<f32>(0.85..1.0);
        let tip = stem + vec2(reach, 0.32 - 0.08 * side.abs());
        Leaf { stem, tip, width: 0.15, shade: random.within::<f32>(0.82..0.93) }
    };
    (0..27).map(leaf).collect()
}

/// Paints the texture of [`Finish::Leaves`](super::Finish::Leaves): near white, with the leaves' shapes in
/// its alpha. Every other piece's coordinates are on a solid part of it.
pub fn foliage_image() -> Image {
    let mut random = Random::new(0);
    let cards = [(SPRAY, spray(&mut random)), (BOUGH, bough(&mut random))];
    Image::from_fn(SIZE[0], SIZE[1], |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5) / vec2(SIZE[0] as f32, SIZE[1] as f32);
        if at.x < 2.0 * SOLID[0] {
            return [255; 4];
        }
        let card = cards.iter().find(|([left, right], _)| (left..right).contains(&&at.x));
        let shade = card.and_then(|([left, right], leaves)| {
            let point = vec2((at.x - left) / (right - left), at.y);
            leaves.iter().find_map(|leaf| leaf.shade_at(point))
        });
        // Clear texels have the leaves' grey, or filtering would draw a dark fringe.
        let grey = (shade.unwrap_or(0.93) * 255.0) as u8;
        [grey, grey, grey, if shade.is_some() { 255 } else { 0 }]
    })
    .expect("its size is within every limit")
}
