//! An engine that draws in 3D, with or without a GPU.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use glam::{DVec3, Mat3, Quat, Vec3};
use warpweft_assets::{Asset, Assets, Handle};
use warpweft_backend_api::{Command, Devices, Pixels, check_shader};
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_miniquad::Miniquad;
use warpweft_render3d::{Camera3d, Render3dModule, Renderer};
use warpweft_runtime::{Engine, EngineBuilder, Failures, Jobs};
use warpweft_transform::Transform3d;

pub(crate) struct Rig {
    pub(crate) engine: Engine,
    pub(crate) probe: Probe,
    pub(crate) camera: Entity,
}

impl Rig {
    /// `add` gets a builder that has the renderer. Jobs end before the next frame starts.
    pub(crate) fn headless(add: impl FnOnce(EngineBuilder) -> EngineBuilder) -> Self {
        Self::on(Headless::new().with_size([320, 180]), add)
    }

    pub(crate) fn on(backend: Headless, add: impl FnOnce(EngineBuilder) -> EngineBuilder) -> Self {
        Self::start(backend.probe(), backend.devices(), add)
    }

    pub(crate) fn offscreen(
        size: [u32; 2],
        add: impl FnOnce(EngineBuilder) -> EngineBuilder,
    ) -> Self {
        Self::start(Headless::new().probe(), Miniquad::offscreen(size).unwrap(), add)
    }

    fn start(
        probe: Probe,
        devices: Devices,
        add: impl FnOnce(EngineBuilder) -> EngineBuilder,
    ) -> Self {
        let builder = Engine::builder("test")
            .with_threads(Threads::single())
            .with_jobs(Jobs::on_main_thread(Duration::from_secs(600)))
            .with(Render3dModule::default());
        let mut engine = add(builder).start(devices).unwrap();
        let camera = engine.world_mut().unwrap().spawn(Camera3d::default());
        Self { engine, probe, camera }
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.engine.world_mut().unwrap()
    }

    pub(crate) fn resource<R: Resource>(&mut self) -> &mut R {
        self.world().resource_mut().unwrap()
    }

    pub(crate) fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    pub(crate) fn add<T: Asset>(&mut self, name: &str, asset: T) -> Handle<T> {
        self.service::<Assets>().add(name, asset)
    }

    pub(crate) fn renderer(&self) -> &Renderer {
        self.engine.services().get().unwrap()
    }

    pub(crate) fn look(&mut self, eye: DVec3, target: DVec3) {
        let back = (eye - target).as_vec3().normalize();
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back));
        let camera = self.camera;
        self.world().insert(camera, Transform3d::from(eye).with_rotation(rotation)).unwrap();
    }

    pub(crate) fn failures(&mut self) -> Vec<String> {
        self.service::<Failures>().iter().map(ToString::to_string).collect()
    }

    /// Plays frames in which nothing fails.
    #[track_caller]
    pub(crate) fn play(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.engine.frame(1.0 / 60.0));
        assert_eq!(self.failures(), [""; 0]);
    }

    /// Draws a frame in which no time passes.
    #[track_caller]
    pub(crate) fn picture(&mut self) -> Pixels {
        self.engine.frame(0.0);
        assert_eq!(self.failures(), [""; 0]);
        self.engine.screenshot().unwrap()
    }

    /// Has naga check each shader that headless frames make, and gives their labels.
    #[track_caller]
    pub(crate) fn check_shaders(&mut self, frames: u32) -> Vec<String> {
        let shaders = Arc::new(Mutex::new(Vec::new()));
        let made = shaders.clone();
        self.probe.watch(move |command| {
            if let Command::CreateShader { desc, .. } = command {
                made.lock().unwrap().push((*desc).clone());
            }
        });
        self.play(frames);
        let shaders = shaders.lock().unwrap();
        shaders
            .iter()
            .for_each(|shader| check_shader(shader).unwrap_or_else(|error| panic!("{error}")));
        shaders.iter().map(|shader| shader.label.to_string()).collect()
    }
}

/// The mean difference of a channel, out of 255.
pub(crate) fn difference(a: &Pixels, b: &Pixels) -> f64 {
    let channels = a.rgba.iter().zip(&b.rgba).enumerate().filter(|(at, _)| at % 4 != 3);
    channels.map(|(_, (a, b))| f64::from(a.abs_diff(*b))).sum::<f64>()
        / (a.rgba.len() / 4 * 3) as f64
}

/// Saves a picture to look at, if `WARPWEFT_PICTURES` names a folder.
pub(crate) fn keep(name: &str, picture: &Pixels) {
    let Some(folder) = std::env::var_os("WARPWEFT_PICTURES") else { return };
    let file =
        std::fs::File::create(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
    let mut encoder = png::Encoder::new(file, picture.size[0], picture.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&picture.rgba).unwrap();
}
