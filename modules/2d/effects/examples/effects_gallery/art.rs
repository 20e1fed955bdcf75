//! Scenery for the effects to play over.

use warpweft_assets::{Assets, Handle, Image};
use warpweft_ecs::prelude::*;
use warpweft_effects::{Chimney, Flower};
use warpweft_procgen::{Noise, PositionHash, Simplex};
use warpweft_runtime::Setup;
use warpweft_runtime::math::{Vec2, vec2};
use warpweft_stage::{BitmapFont, Color, Depth, Filter, Sprite};
use warpweft_transform::Transform2d;

use crate::Outcome;

/// Adds an image from a function that gives each pixel as `0xRRGGBB`.
pub(crate) fn paint(
    setup: &mut Setup<'_>,
    name: &str,
    [width, height]: [u32; 2],
    pixel: impl Fn(Vec2) -> Option<u32>,
) -> Outcome<Handle<Image>> {
    let image = Image::from_fn(width, height, |x, y| {
        pixel(vec2(x as f32, y as f32)).map_or(Color::TRANSPARENT, Color::hex).into()
    })?;
    Ok(setup.services().get_mut::<Assets>()?.add(name, image))
}

/// Stands a picture with the middle of its foot at a point.
pub(crate) fn stand(setup: &mut Setup<'_>, image: &Handle<Image>, x: f32, y: f32) -> Entity {
    setup
        .world()
        .spawn((Transform2d::at(x, y), Sprite::new(image.clone()).with_pivot(vec2(0.5, 1.0))))
}

pub(crate) fn ground(setup: &mut Setup<'_>, pixel: impl Fn(Vec2) -> u32) -> SystemResult {
    let image = paint(setup, "ground", [200, 120], |point| Some(pixel(point)))?;
    setup.world().spawn((
        Transform2d::at(100.0, 60.0),
        Sprite::new(image).with_filter(Filter::Nearest),
        Depth(-10.0),
    ));
    Ok(())
}

pub(crate) fn lawn(setup: &mut Setup<'_>) -> SystemResult {
    ground(setup, |point| {
        let grain = PositionHash::new(1).at(point / vec2(1.0, 2.0));
        let from_path = (point.y - 92.0 - 7.0 * (point.x / 30.0).sin()).abs() + 2.0 * grain;
        match (from_path < 8.0, grain > 0.96) {
            (true, false) => 0xbf9f6e,
            (true, true) => 0xa6855c,
            (false, true) => 0x3f7f45,
            _ if Simplex::new(4).at(point / vec2(60.0, 30.0)) + 0.2 * grain > 0.4 => 0x63a452,
            _ => 0x55964c,
        }
    })
}

/// A cottage with a chimney, trees and flowers.
pub(crate) fn meadow(setup: &mut Setup<'_>) -> SystemResult {
    lawn(setup)?;
    let cottage = paint(setup, "cottage", [44, 40], |point| {
        let (x, y) = (point.x as u32, point.y as u32);
        match (x, y) {
            (30..36, 0) => Some(0x3b2d3f),
            (30..36, 1..10) => Some(if x < 34 { 0x9a9aa8 } else { 0x6f6f82 }),
            (_, 6..23) if x.min(43 - x) * 4 + y >= 22 => {
                Some(if y % 4 == 2 { 0x8a3b38 } else { 0xb5524a })
            }
            (18..26, 28..) => Some(0x6b4430),
            (8..14 | 30..36, 28..34) => Some(0x4a6088),
            (3..41, 23..) => Some(if y < 25 { 0xb8a383 } else { 0xeadcb8 }),
            _ => None,
        }
    })?;
    let tree = paint(setup, "tree", [28, 36], |point| {
        let ruffle = 1.6 * Simplex::new(2).at(point / 4.0);
        let [out, shade] =
            [vec2(13.5, 13.5), vec2(10.0, 9.0)].map(|from| point.distance(from) + ruffle);
        let leaves = [0x86c25c, 0x3f8547, 0x2a5c43][(shade / 7.0).clamp(0.0, 2.0) as usize];
        (out < 12.5)
            .then_some(leaves)
            .or(((point.x - 13.5).abs() < 2.0 && point.y > 20.0).then_some(0x6b4430))
    })?;
    let flower = paint(setup, "flower", [3, 5], |point| match (point.x as u32, point.y as u32) {
        (1, 1) => Some(0xffd95a),
        (_, 1) | (1, 0..3) => Some(0xf27d9b),
        (1, _) => Some(0x2a5c43),
        _ => None,
    })?;
    stand(setup, &cottage, 44.0, 84.0);
    setup.world().spawn((Transform2d::at(55.0, 43.0), Chimney::default()));
    for (x, y) in [(176.0, 70.0), (12.0, 44.0)] {
        stand(setup, &tree, x, y);
    }
    for (x, y) in [(90.0, 78.0), (122.0, 70.0), (146.0, 104.0)] {
        let flower = stand(setup, &flower, x, y);
        setup.world().insert(flower, Flower)?;
    }
    Ok(())
}

pub(crate) fn slime(setup: &mut Setup<'_>) -> Outcome<Handle<Image>> {
    paint(setup, "slime", [18, 14], |point| {
        let out = ((point - vec2(8.5, 9.0)) / vec2(9.0, 9.5)).length();
        let is_eye = matches!((point.x as u32, point.y as u32), (5 | 10, 6..9));
        let body = if point.y > 10.0 { 0x7a4bb0 } else { 0xa873dd };
        (out < 1.0).then_some(if is_eye || out > 0.88 || point.y == 13.0 { 0x2d2140 } else { body })
    })
}

/// Digits of 3 by 5, each row of which is an octal digit.
pub(crate) fn digits(setup: &mut Setup<'_>) -> Outcome<Handle<BitmapFont>> {
    const ROWS: [u32; 10] =
        [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
    let image = paint(setup, "digits", [40, 5], |point| {
        let (x, y) = (point.x as usize, point.y as usize);
        (x % 4 < 3 && ROWS[x / 4] >> (14 - 3 * y - x % 4) & 1 == 1).then_some(0xffffff)
    })?;
    let font = BitmapFont::from_grid(image, [4, 5], "0123456789");
    Ok(setup.services().get_mut::<Assets>()?.add("digits", font))
}
