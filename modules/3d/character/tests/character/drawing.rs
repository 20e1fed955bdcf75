//! Characters in the renderer.

use std::f32::consts::PI;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use glam::{Quat, vec4};
use serde_json::json;
use warpweft_assets::{Assets, Handle};
use warpweft_backend_api::{Command, Devices, DrawList, check_shader};
use warpweft_character::*;
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_miniquad::Miniquad;
use warpweft_render3d::*;
use warpweft_runtime::{Engine, Failures, Jobs};
use warpweft_transform::Transform3d;

use crate::writers::{CLAMP, Gltf, MIRROR, Pmx, png};

fn start(devices: Devices) -> Engine {
    let builder = Engine::builder("test").with_threads(Threads::single());
    let builder = builder.with_jobs(Jobs::on_main_thread(Duration::from_secs(600)));
    let builder = builder.with(CharacterModule::default()).with(Render3dModule::default());
    let mut engine = builder.start(devices).unwrap();
    let assets = engine.services_mut().get_mut::<Assets>().unwrap();
    assets.embed("sail.glb", Gltf::sail().glb().leak());
    assets.embed("kite.pmx", Pmx::write(2.1, true, 1).leak());
    // With every file embedded, no load waits for a disk.
    assets.embed("shine.spa", png([0, 0, 0, 255]).leak());
    assets.embed("Tex/cloth \u{e9}.PNG", png([255, 0, 0, 255]).leak());
    engine.world_mut().unwrap().spawn(Camera3d::default());
    engine
}

/// One that faces the camera.
fn spawn(engine: &mut Engine, path: &str) -> Entity {
    let place = Transform3d::at(0.0, -1.0, -5.0).with_rotation(Quat::from_rotation_y(PI));
    engine.world_mut().unwrap().spawn((Character::new(Handle::new(path)), place))
}

fn tell(engine: &mut Engine, tell: impl Fn(&mut Character)) {
    engine.world_mut().unwrap().query_mut::<&mut Character>().unwrap().for_each(tell);
}

#[track_caller]
fn play(engine: &mut Engine, frames: u32) {
    (0..frames).for_each(|_| engine.frame(1.0 / 60.0));
    let failures = engine.services().get::<Failures>().unwrap();
    assert_eq!(Vec::from_iter(failures.iter().map(ToString::to_string)), [""; 0]);
}

fn counts(engine: &Engine, pass: RenderPass) -> Vec<u32> {
    let draws = engine.services().get::<Renderer>().unwrap().draws();
    draws.filter(|draw| draw.pass == pass).map(|draw| draw.count as _).collect()
}

#[test]
fn characters_of_one_model_share_their_draws_and_a_shader_that_naga_accepts() {
    let (backend, shaders) = (Headless::new(), Arc::new(Mutex::new(Vec::new())));
    let made = shaders.clone();
    backend.probe().watch(move |command| match command {
        Command::CreateShader { desc, .. } if desc.label.starts_with("skin") => {
            made.lock().unwrap().push((*desc).clone())
        }
        _ => {}
    });
    let mut engine = start(backend.devices());
    let all = ["sail.glb", "kite.pmx", "sail.glb", "sail.glb"].map(|path| spawn(&mut engine, path));
    engine.world_mut().unwrap().get_mut::<Character>(all[0]).unwrap().visible = false;
    play(&mut engine, 8);
    for pass in [RenderPass::Lit(DrawOrder::Opaque), RenderPass::Outline] {
        assert_eq!(counts(&engine, pass), [2, 1]);
    }
    assert!(shaders.lock().unwrap().len() >= 3);
    shaders
        .lock()
        .unwrap()
        .iter()
        .for_each(|it| check_shader(it).unwrap_or_else(|error| panic!("{error}")));
}

#[test]
fn shadows_are_drawn_again_when_the_pose_changes_and_not_otherwise() {
    let mut engine = start(Headless::new().devices());
    spawn(&mut engine, "sail.glb");
    play(&mut engine, 8);
    assert_eq!(counts(&engine, RenderPass::Shadow(0)), [0_u32; 0]);
    tell(&mut engine, |it| it.set_morph("wide", 0.5));
    play(&mut engine, 1);
    assert_eq!(counts(&engine, RenderPass::Shadow(0)), [1]);
}

#[test]
fn frames_that_fade_from_clip_to_clip_allocate_nothing() {
    let mut engine = start(Headless::new().devices());
    spawn(&mut engine, "sail.glb");
    let mut run = || {
        for frame in 0..40 {
            tell(&mut engine, |it| {
                it.play(["rise", "bow"][frame % 2]);
                it.turn_bone("tip", Quat::from_rotation_z(0.1));
            });
            engine.frame(1.0 / 60.0);
        }
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn a_lost_context_and_a_changed_model_are_survived() {
    let backend = Headless::new();
    let (probe, mut engine) = (backend.probe(), start(backend.devices()));
    spawn(&mut engine, "sail.glb");
    play(&mut engine, 8);
    let context = |engine: &Engine| engine.services().get::<DrawList>().unwrap().context();
    let before = context(&engine);
    probe.lose_context();
    play(&mut engine, 3);
    assert_ne!(context(&engine), before);
    assert_eq!(counts(&engine, RenderPass::Outline), [1]);

    let kite = Model::from_bytes(include_bytes!("../files/kite-2.0.pmx")).unwrap();
    engine.services_mut().get_mut::<Assets>().unwrap().add("sail.glb", kite);
    play(&mut engine, 2);
    assert_eq!(counts(&engine, RenderPass::Lit(DrawOrder::Transparent)), [1]);
}

#[test]
#[ignore = "needs GL"]
fn the_picture_shows_the_texture_the_morphs_the_bones_and_the_tint() {
    let mut engine = start(Miniquad::offscreen([96, 96]).unwrap());
    engine.world_mut().unwrap().insert_resource(Post::plain());
    spawn(&mut engine, "kite.pmx");
    play(&mut engine, 6);
    let mut red_after = |change: fn(&mut Character)| {
        tell(&mut engine, change);
        play(&mut engine, 1);
        let picture = engine.screenshot().unwrap();
        picture.rgba.chunks(4).filter(|pixel| pixel[0] > 100 && pixel[1] < 60).count() as f32
    };
    let plain = red_after(|_| {});
    assert!((700.0..860.0).contains(&plain), "{plain}");
    let lifted = red_after(|it| it.set_morph("lift", 1.0)) / plain;
    assert!((1.4..1.6).contains(&lifted), "{lifted}");
    let turned = red_after(|it| it.turn_bone("root", Quat::from_rotation_y(PI / 3.0))) / plain;
    assert!((0.65..0.9).contains(&turned), "{turned}");
    assert_eq!(red_after(|it| it.tint = vec4(0.0, 1.0, 1.0, 1.0)), 0.0);
}

#[test]
#[ignore = "needs GL"]
fn a_marked_character_glows_in_the_sight_mode() {
    let (mut engine, mut post) = (start(Miniquad::offscreen([48, 48]).unwrap()), Post::plain());
    (post.sight.enabled, post.sight.speed, post.sight.glow) = (true, 1e4, glam::Vec3::Y * 2.0);
    engine.world_mut().unwrap().insert_resource(post);
    let kite = spawn(&mut engine, "kite.pmx");
    let green = |engine: &mut Engine| {
        play(engine, 6);
        engine.screenshot().unwrap().get(24, 27).unwrap()[1]
    };
    let unmarked = green(&mut engine);
    engine.world_mut().unwrap().insert(kite, Marked).unwrap();
    let marked = green(&mut engine);
    assert!(marked > unmarked.saturating_add(40), "{marked} and {unmarked}");
}

#[test]
#[ignore = "needs GL"]
fn a_texture_repeats_is_mirrored_or_is_clamped_along_each_axis_as_its_sampler_says() {
    let mut engine = start(Miniquad::offscreen([48, 48]).unwrap());
    engine.world_mut().unwrap().insert_resource(Post::plain());
    spawn(&mut engine, "swatch");
    let mut shown = |uv, sampler| {
        let model = Gltf::swatch(uv, sampler).model();
        engine.services_mut().get_mut::<Assets>().unwrap().add("swatch", model);
        play(&mut engine, 3);
        engine.screenshot().unwrap().get(24, 27).unwrap()
    };
    let mut seen = Vec::new();
    for (uv, sampler, texel) in [
        ([1.375, 1.375], json!({}), [1, 1]),
        ([1.375, 1.375], json!({ "wrapS": CLAMP, "wrapT": MIRROR }), [3, 2]),
        ([-0.375, -0.375], json!({ "wrapS": MIRROR }), [1, 2]),
        // On an edge, nothing of the opposite one bleeds in.
        ([0.0, 1.0], json!({ "wrapS": CLAMP, "wrapT": MIRROR }), [0, 3]),
    ] {
        let wanted = shown(texel.map(|it: u8| (f32::from(it) + 0.5) / 4.0), json!({}));
        assert_eq!(shown(uv, sampler), wanted, "{texel:?}");
        assert!(!seen.contains(&wanted));
        seen.push(wanted);
    }
}
