//! The public API, a module a topic. One test of `views` needs a GPU.

mod aseprite;
mod atlases;
mod clips;
mod damage;
mod humanoid;
mod machine;
mod player;
mod poses;
mod rollback;
#[cfg(feature = "draw")]
mod views;

use std::time::Duration;

use glam::{Vec2, vec2};
use warpweft_anim::*;
use warpweft_assets::{AssetError, AssetFile, Assets, Handle, Image, LoadError, read_with};
use warpweft_backend_api::Devices;
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Engine, Failures, Jobs, Setup, When};

const STEP: f32 = 1.0 / 60.0;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Runs a loader on the earliest of some files.
fn read<T>(
    loader: fn(&AssetFile) -> Result<T, LoadError>,
    files: &[(&str, &[u8])],
) -> Result<T, AssetError> {
    read_with(loader, files[0].0, |path| {
        let file = files.iter().find(|file| file.0.split('?').next() == Some(path));
        file.map(|file| file.1.to_vec()).ok_or(LoadError::NotFound("the test".into()))
    })
}

fn sample_atlas(name: &str) -> SpriteAtlas {
    read_with(SpriteAtlas::read, name, |path| Ok(sample(path))).unwrap()
}

fn order(clip: Option<&Clip>) -> Vec<usize> {
    clip.unwrap().order().copied().collect()
}

/// Every event so far, as text.
#[derive(Resource, Default)]
#[resource(left_out)]
struct Heard(Vec<String>);

fn listen(
    mut markers: EventReader<MarkerReached>,
    mut finishes: EventReader<ClipFinished>,
    mut changes: EventReader<StateChanged>,
    mut heard: ResMut<Heard>,
) {
    heard.0.extend(finishes.read().map(|it| format!("{} finished", it.clip)));
    heard.0.extend(changes.read().map(|it| format!("{} to {}", it.from, it.to)));
    heard.0.extend(markers.read().map(|it| format!("{}: {}", it.clip, it.marker)));
}

/// An engine with both modules, in which a frame is one step.
struct Game(Engine);

impl Game {
    fn new() -> Self {
        Self::with(Headless::new().devices(), |_| Ok(()))
    }

    fn with(devices: Devices, more: impl Fn(&mut Setup<'_>) -> SystemResult + 'static) -> Self {
        let listener = |setup: &mut Setup<'_>| {
            setup.world().insert_resource(Heard::default());
            setup.add_system(When::Update, listen);
            Ok(())
        };
        let builder = Engine::builder("test")
            .with_threads(Threads::single())
            .with_jobs(Jobs::on_main_thread(Duration::from_secs(60)))
            .with(ClipsModule::default())
            .with(RigModule::default());
        Self(builder.with(listener).with(more).start(devices).unwrap())
    }

    fn world(&mut self) -> &mut World {
        self.0.world_mut().unwrap()
    }

    fn assets(&mut self) -> &mut Assets {
        self.0.services_mut().get_mut().unwrap()
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.0.world().unwrap().get(entity).unwrap()
    }

    fn animate(&mut self, entity: Entity, change: impl FnOnce(&mut Animator)) {
        change(self.world().get_mut::<Animator>(entity).unwrap());
    }

    fn flipbook(&mut self, clips: impl IntoIterator<Item = Clip>) -> Flipbook {
        Flipbook::new(self.assets().add("atlas", atlas_of(clips)))
    }

    fn failures(&self) -> Vec<String> {
        self.0.services().get::<Failures>().unwrap().iter().map(ToString::to_string).collect()
    }

    fn heard(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world().resource_mut::<Heard>().unwrap().0)
    }

    /// Plays steps in which nothing fails.
    #[track_caller]
    fn step(&mut self, count: usize) {
        (0..count).for_each(|_| self.0.frame(STEP));
        assert_eq!(self.failures(), [""; 0]);
    }

    /// The frame that an entity shows after each of some steps.
    #[track_caller]
    fn frames(&mut self, entity: Entity, count: usize) -> Vec<usize> {
        let frame = |_| {
            self.step(1);
            self.get::<Flipbook>(entity).frame
        };
        (0..count).map(frame).collect()
    }
}

/// Ten frames of 4 by 4 in a row.
fn atlas_of(clips: impl IntoIterator<Item = Clip>) -> SpriteAtlas {
    let frame = |at| AtlasFrame::new(Handle::new("sheet"), PixelRect::new(4 * at, 0, 4, 4));
    let mut atlas = SpriteAtlas::new((0..10).map(frame));
    clips.into_iter().for_each(|clip| atlas.add_clip(clip).unwrap());
    atlas
}

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.abs_diff_eq(vec2(x, y), 1e-2), "{found} is not [{x}, {y}]");
}

#[track_caller]
fn assert_says(error: impl std::fmt::Display, parts: &[&str]) {
    let text = error.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "`{text}` lacks one of {parts:?}");
}

/// Numbers below a bound, the same in every run.
fn dice() -> impl FnMut(usize) -> usize {
    let mut state = 7_u64;
    move |bound| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}
