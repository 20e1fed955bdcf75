//! Small pictures, drawn in text.

use warpweft_assets::{Assets, Image};
use warpweft_stage::{Color, Sprite};

use crate::Outcome;

const POTION: &str = "
    ....kkkk....
    ....kbbk....
    ....kwwk....
    ....kwwk....
    ...kwwwwk...
    ..kwwwwwwk..
    .kcwcccccck.
    .kcwcccccdk.
    .kccccccddk.
    ..kccccddk..
    ...kkkkkk...
    ............";
const GEM: &str = "
    ............
    ...kkkkkk...
    ..kwwcccck..
    .kwwccccddk.
    kcccccccdddk
    kdddccddddk.
    .kddccdddk..
    ..kdccddk...
    ...kcddk....
    ....kdk.....
    .....k......
    ............";
const KEY: &str = "
    ............
    .kkkk.......
    kwccck......
    kckkck......
    kckkckkkkkk.
    kcccccccccck
    kddddkkdkkdk
    .kkkk.kdkkdk
    .......k..k.
    ............
    ............
    ............";
const COIN: &str = "
    ...kkkkkk...
    ..kcccccck..
    .kcwwccccdk.
    kcwccddcccdk
    kcwccdccccdk
    kccccdccccdk
    kccccdccccdk
    kccccddcccdk
    kccccccccddk
    .kcccccdddk.
    ..kddddddk..
    ...kkkkkk...";

/// A name, a picture and a colour for each thing.
pub(crate) const THINGS: [(&str, &str, u32); 7] = [
    ("Coin", COIN, 0xf5c451),
    ("Red draught", POTION, 0xf0646e),
    ("Sea glass", GEM, 0x5fd0d8),
    ("Brass key", KEY, 0xe0a458),
    ("Green tonic", POTION, 0x6fd69a),
    ("Amethyst", GEM, 0xb48cf2),
    ("Blue ink", POTION, 0x6c9cff),
];

pub(crate) fn sprites(assets: &mut Assets) -> Outcome<Vec<Sprite>> {
    let sprite = |(name, rows, color): (&str, &str, u32)| {
        let (rows, color) = (Vec::from_iter(rows.split_whitespace()), Color::hex(color));
        let pixel = |x, y| match rows[y as usize].as_bytes()[x as usize] {
            b'k' => Color::hex(0x0d0e1c),
            b'b' => Color::hex(0x9a6a45),
            b'w' => color.lerp(Color::WHITE, 0.75),
            b'c' => color,
            b'd' => color.lerp(Color::hex(0x2a1840), 0.4),
            _ => Color::TRANSPARENT,
        };
        Ok(Sprite::new(assets.add(name, Image::from_fn(12, 12, |x, y| pixel(x, y).into())?)))
    };
    THINGS.into_iter().map(sprite).collect()
}

/// A bevelled square with cut corners, whose borders are three pixels.
pub(crate) fn frame(assets: &mut Assets, name: &str, rim: u32, face: u32) -> Outcome<Sprite> {
    let [rim, face, line] = [rim, face, 0x140c0a].map(Color::hex);
    let pixel = |x: u32, y: u32| match (x.min(7 - x), y.min(7 - y)) {
        (0, 0) => Color::TRANSPARENT,
        (0, _) | (_, 0) => line,
        (1, _) | (_, 1) if x + y < 7 => rim,
        (1, _) | (_, 1) => rim.lerp(line, 0.45),
        _ => face,
    };
    Ok(Sprite::new(assets.add(name, Image::from_fn(8, 8, |x, y| pixel(x, y).into())?)))
}
