//! Every module that draws, on a GL context that is destroyed under it.

use std::time::Duration;

use warpweft::backend::{Devices, DrawList, PlatformEvent};
use warpweft::diagnostics::{ContextState, Diagnostics, DiagnosticsModule, Recovery};
use warpweft::effects::{Light, LightModule, Lighting};
use warpweft::effects::{ParticleEmitter, ParticleStyle, Particles, ParticlesModule};
use warpweft::math::{UVec2, ivec2};
use warpweft::pixel::{Darkness, DarknessModule, Hole, PixelLayer, PixelLayerModule};
use warpweft::prelude::*;
use warpweft::runtime::Failures;
use warpweft::stage::{Effect, RenderTarget, SpriteShader};
use warpweft::tilemap::{Layout, Map, MapLayer, Picture, TileLayer, Tileset};
use warpweft::tilemap::{Tilemap, TilemapModule};

const SIZE: [u32; 2] = [320, 240];
const FRAME: f32 = 1.0 / 60.0;

type Part = fn(&mut Setup) -> SystemResult;

const PARTS: [(&str, Part); 9] = [
    ("a tile map", tiles),
    ("sprites", sprites),
    ("glyphs", glyphs),
    ("render targets", targets),
    ("an effect", effect),
    ("particles", particles),
    ("lights", lights),
    ("darkness", darkness),
    ("the pixel layer", pixels),
];

fn image(setup: &mut Setup, name: &str, [width, height]: [u32; 2]) -> Handle<Image> {
    let image = Image::from_fn(width, height, |x, y| [(x * 9) as u8, (y * 13) as u8, 160, 255]);
    setup.services().get_mut::<Assets>().unwrap().add(name, image.unwrap())
}

fn tiles(setup: &mut Setup) -> SystemResult {
    let sheet = Picture::new(image(setup, "tiles", [32, 16]), UVec2::new(32, 16));
    let mut map = Map::new(Layout::new(UVec2::splat(8), UVec2::splat(16)));
    let first = map.add_tileset(Tileset::new("tiles", sheet, UVec2::splat(16)));
    let mut ground = TileLayer::new(map.layout);
    (0..8).for_each(|x| ground.set_tile(ivec2(x, x % 3), first.plus(x as u32 % 2)));
    map.add_layer(MapLayer::new("ground", ground));
    let map = setup.services().get_mut::<Assets>()?.add("map", map);
    let world = setup.add(TilemapModule::default())?.world();
    world.spawn((Tilemap::new(map), Transform2d::at(-150.0, -110.0)));
    Ok(())
}

/// Two on the atlas's page, and one too long for it.
fn sprites(setup: &mut Setup) -> SystemResult {
    for (size, x, y) in [([20, 20], 20.0, -90.0), ([9, 30], 60.0, -90.0), ([1100, 6], 0.0, 110.0)] {
        let sprite = Sprite::new(image(setup, &format!("{size:?}"), size));
        setup.world().spawn((sprite, Transform2d::at(x, y)));
    }
    Ok(())
}

fn glyphs(setup: &mut Setup) -> SystemResult {
    setup.world().spawn((Text::new("Zażółć gęślą jaźń"), Transform2d::at(-150.0, -50.0)));
    setup.world().spawn((BitmapText::new("0123"), Layer::Screen, Transform2d::at(260.0, 10.0)));
    Ok(())
}

/// The second shows the first.
fn targets(setup: &mut Setup) -> SystemResult {
    let mut shown = image(setup, "model", [12, 12]);
    for name in ["inner", "outer"] {
        let (target, layer) = (image(setup, name, [40, 40]), Layer::offscreen(name));
        setup.world().spawn((Sprite::new(shown), layer, Transform2d::at(22.0, 22.0)));
        setup.world().spawn(RenderTarget::new(target.clone(), layer));
        shown = target;
    }
    setup.world().spawn((Sprite::new(shown), Transform2d::at(110.0, -50.0)));
    Ok(())
}

fn effect(setup: &mut Setup) -> SystemResult {
    let shader = SpriteShader::new("vec4 effect(vec2 uv, vec4 tint) { return image(uv).brga; }");
    let effect = Effect::new(setup.services().get_mut::<Assets>()?.add("swap", shader));
    let sprite = Sprite::new(image(setup, "swapped", [24, 24]));
    setup.world().spawn((sprite, effect, Transform2d::at(-120.0, 10.0)));
    Ok(())
}

fn particles(setup: &mut Setup) -> SystemResult {
    let style = ParticleStyle::default().with_image(Some(image(setup, "spark", [4, 4])));
    let world = setup.add(ParticlesModule::default())?.world();
    world.resource_mut::<Particles>()?.define("sparks", style.with_speed(40.0..=160.0))?;
    world.spawn((ParticleEmitter::new("sparks", 600.0), Transform2d::at(-40.0, 50.0)));
    Ok(())
}

fn lights(setup: &mut Setup) -> SystemResult {
    let world = setup.add(LightModule::default())?.world();
    world.insert_resource(Lighting::default().with_darkness(0.4));
    world.spawn((Light::new(70.0), Transform2d::at(60.0, 30.0)));
    Ok(())
}

fn darkness(setup: &mut Setup) -> SystemResult {
    let world = setup.add(DarknessModule::default())?.world();
    world.resource_mut::<Darkness>()?.color = Color::rgba(14, 14, 82, 90);
    world.spawn((Hole::new(50.0), Transform2d::at(-90.0, -40.0)));
    Ok(())
}

fn pixels(setup: &mut Setup) -> SystemResult {
    setup.add(PixelLayerModule::default())?.add_system(
        When::Draw,
        |mut layer: ResMut<PixelLayer>| {
            layer.rect(Rect::new(100.0, 70.0, 30.0, 9.0), Color::hex(0xffd95a));
        },
    );
    Ok(())
}

/// A scene that has played a little, and now stands still.
fn start(parts: &'static [(&str, Part)]) -> Engine {
    let at_once = Recovery::default().with_first_delay(Duration::ZERO);
    let game = Engine::builder("test")
        .with(StageModule::default().with_failures_shown(false))
        .with(DiagnosticsModule::default().with_recovery(at_once))
        .with(|setup: &mut Setup| parts.iter().try_for_each(|(_, part)| part(setup)));
    let mut engine = game.start(Miniquad::offscreen(SIZE).unwrap()).unwrap();
    (0..8).for_each(|_| engine.frame(FRAME));
    engine.services_mut().get_mut::<Clock>().unwrap().pause();
    engine
}

fn picture(engine: &mut Engine, events: &[PlatformEvent]) -> Vec<u8> {
    engine.frame_with(FRAME, events);
    engine.screenshot().unwrap().rgba
}

/// The old context goes with all its objects, and the new one has none.
fn destroy_the_context(engine: &mut Engine) {
    let fresh = Miniquad::offscreen(SIZE).unwrap().gpu;
    engine.services_mut().get_mut::<Devices>().unwrap().gpu = fresh;
    assert!(engine.screenshot().is_err(), "even the screen is gone");
}

#[test]
#[ignore = "needs EGL"]
fn after_every_gpu_object_is_destroyed_the_picture_comes_back_the_same() {
    let mut engine = start(&PARTS);
    let before = picture(&mut engine, &[]);
    let objects = |engine: &Engine| {
        let stats = engine.services().get::<DrawList>().unwrap().stats();
        [stats.buffers, stats.textures, stats.shaders, stats.pipelines]
    };
    let made = objects(&engine);
    for loss in 1..=2 {
        destroy_the_context(&mut engine);
        assert!(picture(&mut engine, &[PlatformEvent::ContextLost]) == before, "loss {loss}");
        assert!(picture(&mut engine, &[]) == before, "the frame after loss {loss}");
        assert_eq!(objects(&engine), made);
    }
    assert_eq!(engine.services().get::<Failures>().unwrap().total(), 0);

    // The third loss is the last, until the game asks for another try.
    destroy_the_context(&mut engine);
    engine.frame_with(FRAME, &[PlatformEvent::ContextLost]);
    engine.frame(FRAME);
    assert_eq!(objects(&engine), [0; 4]);
    let recovery = &mut engine.services_mut().get_mut::<Diagnostics>().unwrap().recovery;
    assert_eq!(recovery.state(), ContextState::GaveUp);
    recovery.retry();
    assert!(picture(&mut engine, &[]) == before);
}

#[test]
#[ignore = "needs EGL"]
fn each_part_of_that_scene_shows_in_its_picture() {
    let mut last = picture(&mut start(&[]), &[]);
    for count in 1..=PARTS.len() {
        let next = picture(&mut start(&PARTS[..count]), &[]);
        let changed = next.chunks(4).zip(last.chunks(4)).filter(|(a, b)| a != b).count();
        assert!(changed > 100, "{} changed {changed} pixels", PARTS[count - 1].0);
        last = next;
    }
}
