//! A dark sheet, in which lights cut soft holes.

mod sheet;
mod walls;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_assets::{Assets, Handle, Image, LoadError};
use warpweft_ecs::prelude::*;
use warpweft_procgen::Random;
use warpweft_runtime::{Module, Settings, Setup, When};
use warpweft_stage::{Blend, Camera, Canvas, Color, Layer, Quad, Region, StageModule};
use warpweft_transform::{Transform2d, WorldTransform2d};

use sheet::Sheet;
pub use walls::Walls;
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate, smoothstep};

use crate::scene_time::SceneTime;

/// Draws a world's [`Lighting`], which it adds unless the world has one. It brings in the stage.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LightModule;

impl Module for LightModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?.require::<SceneTime>()?;
        setup.world().init_resource::<Lighting>();
        setup.add_system(When::Draw, draw);
        Ok(())
    }
}

/// A world's darkness.
#[options]
#[derive(Resource, Clone, Debug)]
#[resource(left_out)]
pub struct Lighting {
    /// How dark it is away from lights, clamped from 0 to 1. At 0 no work is done.
    #[default(0.0)]
    pub darkness: f32,
    /// What full darkness multiplies the world by.
    #[default(Color::hex(0x10142c))]
    pub color: Color,
    /// The share of a light's colour that is added at its heart, clamped from 0 to 1.
    #[default(0.3)]
    pub glow: f32,
    /// What casts shadows.
    pub walls: Option<Walls>,
    /// The most texels along the view's longer side, clamped from 8 to 1,000.
    #[default(320)]
    pub resolution: u16,
    /// Where it comes in the world layer.
    #[default(1000.0)]
    pub depth: f32,
    /// Where flickers come from.
    #[default(Random::new(0))]
    pub random: Random,
}

/// Cuts a hole in the [`Lighting`]'s darkness, about its entity.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Light {
    /// How far it reaches to either side, clamped from 0 to 100,000.
    #[default(64.0)]
    pub radius: f32,
    /// Its colour.
    #[default(Color::hex(0xffd9a0))]
    pub color: Color,
    /// Clamped from 0 to 16. At 1 it clears the darkness at its heart, and above that further out.
    #[default(1.0)]
    pub intensity: f32,
    /// The most of its intensity that it loses as it flickers, clamped from 0 to 1. Under reduced effects
    /// it is steady.
    #[default(0.0)]
    pub flicker: f32,
    /// How many times a second a flicker turns, clamped from 0 to 60.
    #[default(9.0)]
    pub flicker_rate: f32,
    /// How many times wider than tall it is, clamped from 1/16 to 16. More than 1 lays it on the ground.
    #[default(1.0)]
    pub squash: f32,
    /// Whether [`Walls`] stop it.
    #[default(true)]
    pub shadows: bool,
}

impl Light {
    /// A steady, warm one.
    pub fn new(radius: f32) -> Self {
        Self { radius, ..Self::default() }
    }

    /// The same with its numbers in range, and dimmed by its flicker at a time.
    fn at(self, seconds: f64, random: &Random, flickers: bool) -> Self {
        let turns = seconds * f64::from(clamp(self.flicker_rate, 0.0, 60.0));
        let [from, to] = [0, 1].map(|next| random.stream(turns as u64 + next).fraction());
        let noise = from + (to - from) * smoothstep(0.0, 1.0, turns.fract() as f32);
        let dip = if flickers { saturate(self.flicker) * noise } else { 0.0 };
        Self {
            radius: clamp(self.radius, 0.0, 1e5) * (1.0 - dip / 4.0),
            intensity: clamp(self.intensity, 0.0, 16.0) * (1.0 - dip),
            squash: clamp(self.squash, 1.0 / 16.0, 16.0),
            ..self
        }
    }
}

/// Gives a world an image of this size, which is its own and is freed with it.
fn fit<'a>(
    image: &'a mut Option<Handle<Image>>,
    size: [u32; 2],
    assets: &mut Assets,
) -> Result<&'a Handle<Image>, LoadError> {
    let handle = image.get_or_insert_with(|| {
        let mut all = (0_u64..).map(|number| Handle::new(&format!("warpweft: light {number}")));
        all.find(|handle| assets.get(handle).is_none()).expect("there are more names than images")
    });
    if assets.get(handle).is_none_or(|image| image.size() != size) {
        *handle = assets.add(handle.path(), Image::from_fn(size[0], size[1], |_, _| [0; 4])?);
        assets.release(handle);
    }
    Ok(handle)
}

fn draw(
    (lighting, camera, time): (Res<Lighting>, Res<Camera>, Res<SceneTime>),
    lights: Query<(Entity, &Light, &WorldTransform2d)>,
    (mut canvas, mut assets, settings): (OutsideMut<Canvas>, OutsideMut<Assets>, Outside<Settings>),
    mut kept: Scratch<(Sheet, Option<Handle<Image>>)>,
) -> SystemResult {
    if saturate(lighting.darkness) == 0.0 {
        return Ok(());
    }
    let (sheet, image) = &mut *kept;
    sheet.lay(&camera.view(), lighting.resolution.clamp(8, 1000));
    for (entity, light, place) in &lights {
        let light =
            light.at(time.0, &lighting.random.stream(entity.to_bits()), !settings.reduced_effects);
        sheet.shine(&light, place.position(), lighting.walls.as_ref().filter(|_| light.shadows));
    }

    let [width, height] = sheet.size().to_array();
    let image = fit(image, [width, 2 * height], &mut assets)?;
    if let Some(picture) = assets.get_mut(image) {
        sheet.develop(&lighting, picture.pixels_mut());
    }
    let whole = Quad::new(sheet.area().min, sheet.area().size()).with_pivot(Vec2::ZERO);
    for (blend, top) in [(Blend::Multiply, 0), (Blend::Add, height)] {
        let mut pen = canvas.pen(Layer::World).with_depth(lighting.depth).with_blend(blend);
        pen.quads(Some(image)).push(whole.with_region(Region::from([0, top, width, height])));
    }
    Ok(())
}
