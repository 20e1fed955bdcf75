//! The things that the cards show, all painted with the toolkit.

use warpweft_assets::Image;
use warpweft_pixel::{Brush, GroundShadow, Outline, Ramp};
use warpweft_procgen::Random;
use warpweft_runtime::math::{Vec2, vec2};
use warpweft_stage::{Color, Rect};

use crate::CARD;

pub(crate) const SLATE: Color = Color::hex(0x2b283d);
pub(crate) const INK: Color = Color::hex(0x1d1528);
pub(crate) const LEAF: Ramp = Ramp::hex([0x173240, 0x1d5548, 0x2d7d48, 0x55a545, 0x92c951]);
pub(crate) const GRASS: Ramp = Ramp::hex([0x2d7d48, 0x55a545, 0x74b84c, 0x92c951, 0xd7e87e]);
pub(crate) const WOOD: Ramp = Ramp::hex([0x33202e, 0x573237, 0x7f4c3b, 0xa66e45, 0xc9975c]);
pub(crate) const STONE: Ramp = Ramp::hex([0x474459, 0x686474, 0x8d878e, 0xb3aca7, 0xdbd5c3]);
pub(crate) const DUST: [Color; 3] =
    [Color::hex(0xb3aca7), Color::hex(0xdbd5c3), Color::hex(0xf7f3e3)];
pub(crate) const ROSE: Ramp = Ramp::hex([0x6b1f45, 0xa12f4a, 0xd04a4e, 0xec7d62, 0xf9b791]);
pub(crate) const FLAME: Ramp = Ramp::hex([0xa62b33, 0xe2532b, 0xf98f2e, 0xffcb4d, 0xfff6c2]);
pub(crate) const ICE: Ramp = Ramp::hex([0x4470b0, 0x5fa5d8, 0x8fd3ec, 0xc7f1f5, 0xffffff]);

pub(crate) fn painted([width, height]: [u32; 2], paint: impl FnOnce(&mut Brush<'_>)) -> Image {
    let mut image = Image::from_fn(width, height, |_, _| [0; 4]).expect("the sizes here are small");
    paint(&mut Brush::new(&mut image));
    image
}

pub(crate) fn outlined(mut image: Image) -> Image {
    let ramps = [LEAF, WOOD, STONE, ROSE, ICE];
    ramps
        .iter()
        .fold(Outline::default(), |outline, ramp| outline.with_ramp(ramp))
        .apply(&mut image);
    image
}

/// Ground in the middle tone of a ramp, with flecks of its neighbours, and a shadow at each of `feet`.
pub(crate) fn ground(tones: &[Color], feet: &[(Vec2, f32)]) -> Image {
    let [core, rim] = [tones[0], tones[1]];
    let shadow = GroundShadow::default().with_core(core).with_rim(rim);
    painted(CARD, |brush| {
        feet.iter().for_each(|&(at, radius)| shadow.paint(brush, at - Vec2::Y, radius));
        let mut random = Random::new(5);
        for fleck in 0..70 {
            let (x, y) = (random.within(0.0..120.0), random.within(0.0..84.0));
            brush.behind().rect(Rect::new(x, y, 2.0, 1.0), tones[1 + fleck % 2 * 2]);
        }
        brush.behind().rect(Rect::new(0.0, 0.0, 120.0, 84.0), tones[2]);
    })
}

pub(crate) fn tree(seed: u64) -> Image {
    painted([34, 44], |brush| {
        brush.line(vec2(16.0, 26.0), vec2(16.0, 42.0), 4.0, &WOOD[..4]);
        brush.rect(Rect::new(14.0, 41.0, 6.0, 2.0), WOOD[2]);
        brush.line(vec2(16.0, 34.0), vec2(16.0, 42.0), 4.0, &WOOD[1..]);
        brush.puff(vec2(17.0, 17.0), 16.0, &LEAF, &mut Random::new(seed));
    })
}

pub(crate) fn reeds() -> Image {
    painted([12, 14], |brush| {
        for (foot, tip) in [(3.0, vec2(3.0, 5.0)), (7.0, vec2(7.0, 3.0)), (5.0, vec2(5.0, 0.0))] {
            brush.streak(vec2(foot, 13.0), tip, 1.0, &[LEAF[1], LEAF[2], LEAF[2]]);
            brush.line(tip, tip + vec2(0.0, 2.0), 1.0, &[GRASS[4]]);
        }
    })
}

pub(crate) fn rock(seed: u64) -> Image {
    painted([20, 14], |brush| {
        brush.squashed(1.3).blob(vec2(10.0, 7.5), 9.0, &STONE, &mut Random::new(seed));
    })
}

pub(crate) fn crystal() -> Image {
    painted([20, 20], |brush| {
        brush.shard(vec2(7.0, 18.0), vec2(2.0, 8.0), 4.0, &ICE);
        brush.shard(vec2(11.0, 18.0), vec2(17.0, 7.0), 4.0, &ICE);
        brush.shard(vec2(9.0, 18.0), vec2(9.0, 1.0), 6.0, &ICE);
    })
}

pub(crate) fn slime() -> Image {
    painted([20, 16], |brush| {
        brush.dot(vec2(10.0, 9.5), 8.5, &ROSE);
        brush.rect(Rect::new(0.0, 15.0, 20.0, 1.0), Color::TRANSPARENT);
        [9.0, 14.0].into_iter().for_each(|x| brush.rect(Rect::new(x, 8.0, 1.0, 3.0), INK));
    })
}

pub(crate) fn torch() -> Image {
    painted([8, 20], |brush| {
        brush.line(vec2(3.0, 9.0), vec2(3.0, 18.0), 2.0, &WOOD[1..]);
        brush.shard(vec2(3.0, 9.0), vec2(4.0, 1.0), 5.0, &FLAME[..4]);
        brush.rect(Rect::new(3.0, 6.0, 2.0, 3.0), FLAME[4]);
    })
}

pub(crate) fn hut() -> Image {
    painted([48, 40], |brush| {
        brush.rect(Rect::new(5.0, 19.0, 38.0, 20.0), STONE[4]);
        brush.rect(Rect::new(5.0, 19.0, 38.0, 3.0), STONE[2]);
        brush.rect(Rect::new(5.0, 36.0, 38.0, 3.0), STONE[2]);
        for row in 0..6 {
            let (top, inset) = (1.0 + 3.0 * row as f32, 6.0 - row as f32);
            brush.rect(Rect::new(inset, top, 48.0 - 2.0 * inset, 3.0), ROSE[1]);
            brush.rect(Rect::new(inset, top, 48.0 - 2.0 * inset, 2.0), ROSE[2]);
        }
        brush.rect(Rect::new(29.0, 25.0, 9.0, 14.0), WOOD[1]);
        brush.rect(Rect::new(30.0, 26.0, 7.0, 13.0), WOOD[3]);
        brush.rect(Rect::new(10.0, 24.0, 11.0, 9.0), WOOD[1]);
        for (x, y) in [(11.0, 25.0), (16.0, 25.0), (11.0, 29.0), (16.0, 29.0)] {
            brush.rect(Rect::new(x, y, 4.0, 3.0), FLAME[3]);
        }
    })
}
