//! One small use of each effect.

use std::f32::consts::TAU;

use warpweft_assets::{Assets, Image};
use warpweft_climate::{DayClock, LocalWeather, Weather, WeatherKind, Wind};
use warpweft_ecs::prelude::*;
use warpweft_effects::*;
use warpweft_procgen::Random;
use warpweft_runtime::math::{IVec2, Vec2, uvec2, vec2};
use warpweft_runtime::{Engine, Scene, Setup};
use warpweft_stage::{Blend, Camera, Color, Rect};
use warpweft_transform::Transform2d;

use crate::art;

pub(crate) struct Panel {
    pub(crate) title: &'static str,
    pub(crate) snaps: bool,
    pub(crate) set_up: fn(&mut Setup<'_>) -> SystemResult,
    /// Plays up to the moment that is shown.
    pub(crate) play: fn(&mut Engine) -> SystemResult,
}

/// A scene that one function sets up.
pub(crate) struct Backdrop(pub(crate) fn(&mut Setup<'_>) -> SystemResult);

impl Scene for Backdrop {
    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        self.0(setup)
    }
}

const fn panel(title: &'static str, set_up: fn(&mut Setup<'_>) -> SystemResult) -> Panel {
    Panel { title, snaps: true, set_up, play: |engine| run(engine, 1.5) }
}

pub(crate) const PANELS: [Panel; 15] = [
    panel("birds, butterflies and smoke", |setup| outdoors(setup, 12.0, WeatherKind::Clear, &[])),
    panel("dusk, with leaves and seeds", |setup| {
        outdoors(setup, 18.6, WeatherKind::Clear, &[DriftKind::Leaves, DriftKind::Seeds])
    }),
    panel("fireflies over the darkness", night),
    panel("rain", |setup| outdoors(setup, 12.0, WeatherKind::Rain, &[])),
    panel("snow", |setup| outdoors(setup, 12.0, WeatherKind::Snow, &[])),
    panel("fog", |setup| outdoors(setup, 8.0, WeatherKind::Fog, &[])),
    Panel { snaps: false, ..panel("light and shadows, with embers, motes and ash", crypt) },
    Panel { play: strike, ..panel("flash, recoil, bursts and floating text", duel) },
    Panel { snaps: false, ..panel("particles", fountains) },
    Panel { play: close_in, ..panel("parallax, and letterbox bars", hills) },
    Panel {
        play: |it| cover(it, Transition::wipe(Toward::Left)),
        ..panel("a dithered wipe", doorstep)
    },
    Panel { play: crossfade, ..panel("a crossfade between scenes", doorstep) },
    Panel {
        play: |it| cover(it, Transition::wipe(Toward::Down)),
        ..panel("a wipe downward", doorstep)
    },
    Panel { play: |it| cover(it, Transition::fade()), ..panel("a fade", doorstep) },
    Panel { play: |it| cover(it, blinds()), ..panel("a game's own transition", doorstep) },
];

fn run(engine: &mut Engine, seconds: f32) -> SystemResult {
    (0..(seconds * 30.0).round() as u32).for_each(|_| engine.frame(1.0 / 30.0));
    Ok(())
}

fn outdoors(
    setup: &mut Setup<'_>,
    hour: f32,
    weather: WeatherKind,
    drifts: &[DriftKind],
) -> SystemResult {
    art::meadow(setup.add(AmbientModule::default())?)?;
    let world = setup.world();
    world.resource_mut::<DayClock>()?.set(0, hour * 60.0)?;
    world.resource_mut::<LocalWeather>()?.forced = Some(Weather::new(weather, 1.0));
    world.resource_mut::<Wind>()?.set_strength(9.0, 10.0)?;
    world.resource_mut::<Wind>()?.set_bands(160.0, 40.0)?;
    let drifts =
        drifts.iter().map(|&kind| Drift::new(kind)).map(|it| it.with_density(it.density * 3.0));
    let birds = Birds::default().with_limit(10).with_height(30.0);
    world.insert_resource(
        Ambient::default()
            .with_drifts(drifts.collect())
            .with_random(Random::new(2))
            .with_birds(Some(birds)),
    );
    Ok(())
}

fn night(setup: &mut Setup<'_>) -> SystemResult {
    outdoors(setup, 23.0, WeatherKind::Clear, &[])?;
    let world = setup.add(LightModule::default())?.world();
    world.insert_resource(Lighting::default().with_darkness(0.4));
    world.spawn((Transform2d::at(44.0, 82.0), Light::new(40.0).with_squash(1.54)));
    Ok(())
}

fn crypt(setup: &mut Setup<'_>) -> SystemResult {
    let is_pillar = |tile: IVec2| tile.x % 4 == 2 && tile.y % 4 == 2;
    art::ground(setup, |point| match is_pillar((point / 10.0).as_ivec2()) {
        true if point.y % 10.0 < 6.0 => 0xd8d2c8,
        true => 0x6a6470,
        false if (point % 10.0).min_element() == 0.0 => 0x7d7884,
        false => 0x96919a,
    })?;
    let walls = Walls::new(Vec2::ZERO, Vec2::splat(10.0), uvec2(20, 12), is_pillar)?;
    let world = setup.add(LightModule::default())?.add(AmbientModule::default())?.world();
    world.insert_resource(Lighting::default().with_darkness(0.88).with_walls(Some(walls)));
    world.spawn((
        Transform2d::at(48.0, 48.0),
        Light::new(85.0).with_color(Color::hex(0xffc888)).with_flicker(0.2),
    ));
    world.spawn((Transform2d::at(160.0, 78.0), Light::new(70.0).with_color(Color::hex(0x90c8ff))));
    let embers = Drift::new(DriftKind::Embers).with_depth(1500.0);
    let drifts = vec![embers, Drift::new(DriftKind::Motes), Drift::new(DriftKind::Ash)];
    world.insert_resource(Ambient::still().with_drifts(drifts));
    Ok(())
}

fn duel(setup: &mut Setup<'_>) -> SystemResult {
    art::lawn(setup.add(FxModule::default())?.add(ParticlesModule::default())?)?;
    let (slime, font) = (art::slime(setup)?, art::digits(setup)?);
    for x in [50.0, 100.0, 150.0] {
        let foe = art::stand(setup, &slime, x, 68.0);
        setup.world().insert(foe, Hittable::default())?;
    }
    setup.world().resource_mut::<FloatingTexts>()?.style.font = Some(font);
    let sparks = ParticleStyle::default()
        .with_life(0.3..=0.6)
        .with_speed(120.0..=360.0)
        .with_spread(1.6)
        .with_drag(9.0)
        .with_gravity(vec2(0.0, 160.0))
        .with_size(vec![2.0, 1.0])
        .with_tint([0xffffff, 0xffd95a, 0xe0482c].map(Color::hex).into())
        .with_stepped(true);
    Ok(setup.world().resource_mut::<Particles>()?.define("sparks", sparks)?)
}

/// Hits each foe in turn, so that each is at another moment of it.
fn strike(engine: &mut Engine) -> SystemResult {
    let all = engine.world_mut()?.query::<(Entity, &Transform2d, &Hittable)>();
    let foes = Vec::from_iter(all.iter().map(|(foe, place, _)| (foe, place.position)));
    for ((foe, at), (damage, color, wait)) in
        foes.into_iter().zip([(7, 0xffffff, 0.4), (12, 0xffffff, 0.2), (38, 0xffd95a, 0.06)])
    {
        let world = engine.world_mut()?;
        world.send(
            Hit::new(foe, Vec2::X, 0.3).with_critical(damage > 20).with_stop(StopScope::Target),
        );
        world
            .send(FloatingText::number(at - vec2(0.0, 17.0), damage).with_color(Color::hex(color)));
        world.send(Burst::new("sparks", at - vec2(0.0, 7.0), 16).with_direction(vec2(1.0, -0.4)));
        run(engine, wait)?;
    }
    Ok(())
}

fn fountains(setup: &mut Setup<'_>) -> SystemResult {
    let glow = Image::from_fn(32, 32, |x, y| {
        let nearness = (1.0 - vec2(x as f32, y as f32).distance(Vec2::splat(15.5)) / 16.0).max(0.0);
        Color::WHITE.faded(nearness * nearness).into()
    })?;
    let glow = setup.services().get_mut::<Assets>()?.add("glow", glow);
    let glowing = ParticleStyle::default().with_image(Some(glow)).with_blend(Blend::Add);
    let fire =
        (glowing.clone().with_area(SpawnArea::Disc(9.0)).with_speed(5.0..=25.0).with_spread(2.0))
            .with_gravity(vec2(0.0, -130.0))
            .with_size(vec![0.7, 0.6, 0.15])
            .with_alpha(vec![0.2, 0.6, 0.0])
            .with_tint([0xffc860, 0xff6a20, 0xa01818].map(Color::hex).into());
    let water = (glowing.with_life(1.2..=1.5).with_speed(105.0..=140.0).with_spread(0.5))
        .with_gravity(vec2(0.0, 190.0))
        .with_size(vec![0.14])
        .with_alpha(vec![0.35, 0.7, 0.9, 0.0])
        .with_tint([0xc8f0ff, 0x3c90ff].map(Color::hex).into());
    let confetti = ParticleStyle::default()
        .with_area(SpawnArea::Box(vec2(40.0, 4.0)))
        .with_life(1.2..=1.5)
        .with_spin(-TAU..=TAU)
        .with_gravity(vec2(0.0, 190.0))
        .with_drag(2.5)
        .with_size(vec![3.0, 3.0, 3.0, 0.0])
        .with_tint([0xffd95a, 0xf27d9b, 0xa873dd, 0x5fd0c0].map(Color::hex).into());

    let world = setup.add(ParticlesModule::default())?.world();
    let all = [
        ("fire", fire, 110.0, 36.0, 88.0),
        ("water", water, 420.0, 98.0, 84.0),
        ("confetti", confetti, 50.0, 165.0, 16.0),
    ];
    for (name, style, rate, x, y) in all {
        world.resource_mut::<Particles>()?.define(name, style)?;
        world.spawn((Transform2d::at(x, y), ParticleEmitter::new(name, rate)));
    }
    Ok(())
}

fn hills(setup: &mut Setup<'_>) -> SystemResult {
    setup.add(ParallaxModule::default())?.add(TransitionsModule::default())?;
    let camera = setup.world().resource_mut::<Camera>()?;
    (camera.background, camera.position.x) = (Some(Color::hex(0xf6d2a8)), 900.0);
    for (row, color) in (0_u8..).zip([0xd9a2a0, 0xa2789c, 0x64588a, 0x343560]) {
        let nearness = f32::from(row);
        let ridge = art::paint(setup, &format!("ridge {row}"), [128, 90], |point| {
            let wave = |count: f32| (point.x / 128.0 * TAU * count + nearness * count).sin();
            (point.y > 16.0 + 9.0 * wave(1.0) + 4.0 * wave(3.0).abs() + wave(7.0)).then_some(color)
        })?;
        let layer = Parallax::new(ridge, 0.1 + 0.25 * nearness)
            .with_offset(vec2(0.0, 20.0 + 15.0 * nearness));
        setup.world().spawn(layer.with_depth(nearness - 100.0));
    }
    Ok(())
}

fn close_in(engine: &mut Engine) -> SystemResult {
    engine.world_mut()?.resource_mut::<Letterbox>()?.shown = true;
    run(engine, 0.5)
}

fn doorstep(setup: &mut Setup<'_>) -> SystemResult {
    art::meadow(setup.add(TransitionsModule::default())?)
}

fn blinds() -> Transition {
    Transition::own(|pen, &Cover { area, amount, color, .. }| {
        for slat in (0..area.size().y as u16).step_by(12) {
            let top = area.min.y + f32::from(slat);
            pen.rect(Rect::new(area.min.x, top, area.size().x, (12.0 * amount).round()), color);
        }
    })
}

fn cover(engine: &mut Engine, transition: Transition) -> SystemResult {
    let transition = transition.with_color(Color::hex(0x2d2140));
    engine.services_mut().get_mut::<Transitions>()?.cover(transition, "indoors");
    run(engine, 0.17)
}

fn crossfade(engine: &mut Engine) -> SystemResult {
    let transitions = engine.services_mut().get_mut::<Transitions>()?;
    transitions.change_scene(Transition::crossfade(), |scenes| scenes.replace(Backdrop(hills)));
    run(engine, 0.27)
}
