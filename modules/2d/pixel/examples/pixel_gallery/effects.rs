//! The cards for what is drawn as a game runs.

use warpweft_assets::{Assets, Image};
use warpweft_climate::{ClimateModule, DayClock, Wind};
use warpweft_ecs::prelude::*;
use warpweft_pixel::*;
use warpweft_procgen::Random;
use warpweft_runtime::math::{Affine2, Vec2, sin_cos, vec2};
use warpweft_runtime::{Clock, Setup, When};
use warpweft_stage::{Color, Rect};
use warpweft_transform::Transform2d;

use crate::art::*;
use crate::{FRAMES, lay, standing};

const WARM: Color = Color::rgba(255, 140, 48, 72);

/// Outlines some things, and stands them on ground that has their shadows.
fn furnish(setup: &mut Setup<'_>, tones: &[Color], things: Vec<(Image, Vec2)>) -> SystemResult {
    let round = things.iter().filter(|(image, _)| image.size()[0] < 40);
    let feet = Vec::from_iter(round.map(|(image, at)| (*at, image.size()[0].min(24) as f32 / 2.0)));
    for (index, (image, at)) in things.into_iter().enumerate() {
        let sprite = standing(setup, &format!("thing {index}"), outlined(image))?;
        setup.world().spawn((sprite, Transform2d::at(at.x, at.y)));
    }
    lay(setup, ground(tones, &feet))
}

fn yard(setup: &mut Setup<'_>) -> SystemResult {
    let things = vec![
        (hut(), vec2(40.0, 54.0)),
        (tree(4), vec2(96.0, 56.0)),
        (rock(6), vec2(16.0, 76.0)),
        (slime(), vec2(62.0, 72.0)),
    ];
    furnish(setup, &GRASS, things)
}

/// How many frames are left before the card's picture is taken.
fn frames_left(clock: &Clock) -> u64 {
    u64::from(FRAMES) - clock.frame()
}

pub(crate) fn pixel_layer(setup: &mut Setup<'_>) -> SystemResult {
    let galaxy = |mut pixels: ResMut<PixelLayer>, clock: Outside<Clock>| {
        let mut random = Random::new(1);
        pixels.rect(Rect::new(0.0, 0.0, 120.0, 84.0), INK);
        for star in (0..1500).rev() {
            let out = star as f32 / 1500.0;
            let (y, x) = sin_cos(clock.elapsed() as f32 + 7.0 * out + (star % 2) as f32 * 3.1);
            let scatter = random.in_disc() * random.fraction() * (4.0 + 7.0 * out);
            let at = vec2(60.0, 46.0) + (vec2(x, y) * 54.0 * out + scatter) * vec2(1.0, 0.62);
            let tone = ((1.0 - out) * 4.0 + random.fraction()) as usize;
            pixels.pixel(at, if star < 120 { FLAME[4] } else { ICE[tone] });
        }
    };
    setup.add(PixelLayerModule::default())?.add_system(When::Update, galaxy);
    Ok(())
}

pub(crate) fn paint_layers(setup: &mut Setup<'_>) -> SystemResult {
    let start = |mut layers: ResMut<PaintLayers>, clock: Outside<Clock>| {
        let Some(column) = [1, 6, 11, 16].iter().position(|&age| age == frames_left(&clock)) else {
            return;
        };
        let (x, seconds) = (15.0 + 30.0 * column as f32, 4.0 / 12.0);
        let arc = PaintLayer::new(vec2(x, 26.0), seconds, |brush, now| {
            let head = -1.2 + 3.2 * now.progress;
            brush.arc(Vec2::ZERO, 13.0, 6.0, head - 1.8 - now.progress..head, &now.ramp);
        });
        let sparks = PaintLayer::new(vec2(x, 52.0), seconds, |brush, now| {
            brush.sparks(Vec2::ZERO, 13.0, now.progress, &FLAME, &mut now.random);
        });
        let dust = PaintLayer::new(vec2(x, 75.0), seconds, |brush, now| {
            brush.dust(Vec2::ZERO, 14.0, now.progress, &DUST, &mut now.random);
        });
        [arc, sparks.with_fade(0.0), dust].into_iter().for_each(|layer| layers.start(layer));
    };
    setup.add(PaintLayerModule::default())?.add_system(When::Update, start);
    Ok(())
}

pub(crate) fn evaporation(setup: &mut Setup<'_>) -> SystemResult {
    let foe = standing(setup, "foe", outlined(slime()))?;
    let start = move |mut all: ResMut<Evaporations>,
                      clock: Outside<Clock>,
                      assets: Outside<Assets>|
          -> SystemResult {
        if let Some(column) = [0, 17, 27, 38, 51].iter().position(|&age| age == frames_left(&clock))
        {
            let place = Affine2::from_translation(vec2(14.0 + 23.0 * column as f32, 66.0));
            all.start(&foe, place, Evaporation::default(), &assets)?;
        }
        Ok(())
    };
    setup.add(EvaporationModule::default())?.add_system(When::Update, start);
    lay(setup, ground(&[INK, SLATE, Color::hex(0x393f5c), STONE[0]], &[]))
}

pub(crate) fn sway(setup: &mut Setup<'_>) -> SystemResult {
    let wind = setup.add(SwayModule::default())?.world().resource_mut::<Wind>()?;
    wind.set_bands(70.0, 40.0)?;
    wind.set_strength(2.0, 6.0)?;
    let trees = [vec2(20.0, 58.0), vec2(58.0, 56.0), vec2(97.0, 59.0)];
    let (tree, reeds) =
        (standing(setup, "tree", outlined(tree(1)))?, standing(setup, "reeds", reeds())?);
    for at in trees {
        setup
            .world()
            .spawn((SwayProp::new(tree.clone()).with_reach(4.0), Transform2d::at(at.x, at.y)));
    }
    for index in 0..11 {
        let at = Transform2d::at(7.0 + 10.6 * index as f32, 75.0 + (index * 5 % 7) as f32);
        setup.world().spawn((SwayProp::new(reeds.clone()).with_reach(4.0).with_rooted(0.0), at));
    }
    lay(setup, ground(&GRASS, &trees.map(|at| (at, 13.0))))
}

pub(crate) fn darkness(setup: &mut Setup<'_>) -> SystemResult {
    let things = vec![
        (torch(), vec2(42.0, 54.0)),
        (rock(2), vec2(22.0, 66.0)),
        (rock(9), vec2(56.0, 32.0)),
        (slime(), vec2(66.0, 68.0)),
        (crystal(), vec2(102.0, 38.0)),
    ];
    furnish(setup, &[SLATE, STONE[0], STONE[1], STONE[2]], things)?;
    let world = setup.add(DarknessModule::default())?.world();
    world.insert_resource(Darkness::new(Color::rgba(10, 8, 26, 240)));
    world.spawn((
        Hole::new(44.0).with_color(WARM).with_flicker(0.08).with_squash(1.15),
        Transform2d::at(42.0, 48.0),
    ));
    world.spawn((
        Hole::new(21.0).with_color(Color::rgba(90, 200, 255, 50)),
        Transform2d::at(102.0, 30.0),
    ));
    Ok(())
}

pub(crate) fn night_shade(setup: &mut Setup<'_>) -> SystemResult {
    let torch = standing(setup, "torch", outlined(torch()))?;
    let world =
        setup.add(ClimateModule::default())?.add(DarknessModule::default())?.add(yard)?.world();
    world.resource_mut::<DayClock>()?.set(0, 22.0 * 60.0)?;
    world.spawn((Hole::lamp(17.0, WARM), Transform2d::at(32.0, 43.0)));
    world.spawn((
        torch,
        Hole::lamp(30.0, WARM).with_offset(vec2(0.0, -9.0)),
        Transform2d::at(86.0, 78.0),
    ));
    Ok(())
}

pub(crate) fn vignette(setup: &mut Setup<'_>) -> SystemResult {
    let hurt = Vignette::default().with_color(Color::rgba(90, 12, 44, 224)).with_pulse(0.3);
    setup
        .add(VignetteModule::default())?
        .add(yard)?
        .world()
        .insert_resource(hurt.with_strength(1.0));
    Ok(())
}
