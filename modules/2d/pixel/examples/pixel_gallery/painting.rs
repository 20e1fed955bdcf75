//! The cards for what needs no engine.

use warpweft_ecs::prelude::*;
use warpweft_pixel::{GroundShadow, Materials, Ramp, frame_from_corner};
use warpweft_procgen::Random;
use warpweft_runtime::Setup;
use warpweft_runtime::math::{Vec2, ivec2, vec2};
use warpweft_stage::{Color, Depth, Rect};
use warpweft_transform::Transform2d;

use crate::art::*;
use crate::{CARD, lay, standing};

pub(crate) fn ramps(setup: &mut Setup<'_>) -> SystemResult {
    let colors = [0xd9483b, 0xe8b13a, 0x58a847, 0x3f8fd1, 0x9b62c9, 0x8e8e8e];
    let card = painted(CARD, |brush| {
        for (column, color) in (0..).zip(colors) {
            let (ramp, mut brush) =
                (Ramp::of(Color::hex(color)), brush.at(ivec2(5 + 19 * column, 13)));
            brush.dot(vec2(7.5, 7.5), 7.5, &ramp);
            for (row, &tone) in ramp.iter().rev().enumerate() {
                brush.rect(Rect::new(0.0, 18.0 + 6.0 * row as f32, 15.0, 6.0), tone);
            }
        }
        for step in 0..14 {
            let block = Rect::new(4.0 + 8.0 * step as f32, 68.0, 8.0, 12.0);
            brush.faded(1.0 - step as f32 / 14.0).rect(block, STONE[4]);
        }
    });
    lay(setup, card)
}

pub(crate) fn materials(setup: &mut Setup<'_>) -> SystemResult {
    let card = painted(CARD, |brush| {
        brush.rect(Rect::new(0.0, 0.0, 120.0, 84.0), INK);
        for (index, (_, material)) in (0..).zip(Materials::default().iter()) {
            let mut brush = brush.at(ivec2(5 + index % 5 * 23, 16 + index / 5 * 34));
            brush.dot(vec2(9.0, 9.0), 9.0, &material);
            for (column, &tone) in material.iter().enumerate() {
                brush.rect(Rect::new(3.0 * column as f32, 21.0, 3.0, 5.0), tone);
            }
        }
    });
    lay(setup, card)
}

pub(crate) fn shapes(setup: &mut Setup<'_>) -> SystemResult {
    let random = &mut Random::new(3);
    let card = painted(CARD, |brush| {
        for (x, radius) in [(6.5, 1.5), (12.5, 2.5), (22.0, 5.0)] {
            brush.dot(vec2(x, 22.0), radius, &ROSE);
        }
        brush.blob(vec2(42.0, 22.0), 10.0, &ICE, random);
        brush.puff(vec2(70.0, 22.0), 11.0, &STONE, random);
        brush.ring(vec2(102.0, 22.0), 9.0, 2.0, &FLAME);

        brush.line(vec2(4.0, 54.0), vec2(12.0, 38.0), 1.0, &STONE);
        brush.line(vec2(12.0, 54.0), vec2(28.0, 40.0), 3.0, &WOOD[1..]);
        brush.streak(vec2(32.0, 52.0), vec2(56.0, 41.0), 4.0, &FLAME);
        brush.shard(vec2(68.0, 55.0), vec2(72.0, 37.0), 7.0, &ICE);
        brush.arc(vec2(98.0, 56.0), 19.0, 7.0, -3.0..-0.3, &ICE);

        brush.dust(vec2(20.0, 72.0), 18.0, 0.45, &DUST, random);
        brush.sparks(vec2(56.0, 71.0), 13.0, 0.25, &FLAME, random);
        brush.on_ground().faded(0.5).disc(vec2(96.0, 71.0), 13.0, LEAF[2]);
        brush.on_ground().ring(vec2(96.0, 71.0), 18.0, 1.0, &GRASS);
    });
    lay(setup, card)
}

pub(crate) fn outlines(setup: &mut Setup<'_>) -> SystemResult {
    lay(setup, ground(&GRASS, &[]))?;
    let things = [
        ("tree", tree(1), vec2(24.0, 64.0), 26),
        ("rock", rock(2), vec2(62.0, 36.0), 22),
        ("crystal", crystal(), vec2(98.0, 40.0), 20),
        ("slime", slime(), vec2(66.0, 72.0), 22),
        ("torch", torch(), vec2(100.0, 74.0), 10),
    ];
    for (name, image, Vec2 { x, y }, width) in things {
        let sprite = standing(setup, name, outlined(image))?;
        let shadow =
            standing(setup, &format!("{name} shadow"), GroundShadow::default().image(width)?)?;
        setup.world().spawn((sprite, Transform2d::at(x, y)));
        setup.world().spawn((
            shadow.with_pivot(Vec2::splat(0.5)),
            Transform2d::at(x, y - 2.0),
            Depth(-1.0),
        ));
    }
    Ok(())
}

pub(crate) fn frames(setup: &mut Setup<'_>) -> SystemResult {
    let rows = [
        ".####...", "#4433###", "#4#23333", "#3221###", "#331#000", ".#3#0000", ".#3#0000",
        ".#3#0000",
    ];
    let rows = rows.map(str::as_bytes);
    let corner = painted([8, 8], |brush| {
        for (x, y) in (0..64).map(|at| (at % 8, at / 8)) {
            let color = match rows[y][x] {
                b'#' => INK,
                b'0' => Color::hex(0x393f5c),
                b'.' => Color::TRANSPARENT,
                tone => FLAME[usize::from(tone - b'0')],
            };
            brush.pixel(vec2(x as f32, y as f32), color);
        }
    });
    lay(setup, ground(&STONE, &[]))?;
    let (frame, slices) = frame_from_corner(&corner)?;
    let (corner, frame) = (standing(setup, "corner", corner)?, standing(setup, "frame", frame)?);
    setup.world().spawn((corner, Transform2d::at(12.0, 22.0)));
    for (x, y, width, height) in
        [(36.0, 40.0, 26.0, 26.0), (86.0, 40.0, 56.0, 20.0), (60.0, 79.0, 108.0, 34.0)]
    {
        setup.world().spawn((
            frame.clone().with_size(vec2(width, height)),
            slices,
            Transform2d::at(x, y),
        ));
    }
    Ok(())
}
