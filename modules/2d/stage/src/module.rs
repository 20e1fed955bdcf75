//! Installing the stage, and saving its components.

use warpweft_assets::{Assets, AssetsModule, LoadError};
use warpweft_backend_api::DrawList;
use warpweft_ecs::{Codecs, SnapshotError, SystemResult};
use warpweft_runtime::{Module, Scenes, Services, Setup, When, Window};
use warpweft_transform::TransformModule;

use crate::camera::{measure_window, move_camera};
use crate::canvas::{DrawnEarly, set_aside};
use crate::draw::{DrawFailures, draw_world, failure_drawing, show_failures};
use crate::gpu::Limits;
use crate::stage::{begin_frame, end_frame};
use crate::{
    Accent, BitmapText, Blend, Camera, Canvas, Depth, Effect, Font, Group, Layer, Layers,
    NineSlice, Pickable, Picking, RenderTarget, Shape, Sorting, Sprite, SpriteShader, Stage, Text,
    Tiling,
};

/// The phase that follows every system of `When::Camera`.
const SET_ASIDE: &str = "stage: set aside";

/// Draws a world in 2D, in `When::DrawEnd`. It brings in transforms and assets, unless they were added
/// before it.
///
/// The world gets a [`Camera`], [`Layers`] and [`Picking`], and the engine a [`Canvas`] and a
/// [`Stage`]. Scenes share those two, so the earliest to install them sets the size of a page and the
/// limit on uploads.
#[derive(Clone, Debug, Default)]
pub struct StageModule {
    camera: Camera,
    layers: Layers,
    fallback_fonts: Vec<String>,
    draw_failures: Option<Option<DrawFailures>>,
    limits: Limits,
}

impl StageModule {
    /// Sets the camera that the world starts with.
    #[must_use]
    pub fn with_camera(self, camera: Camera) -> Self {
        Self { camera, ..self }
    }

    /// Sets how the world layer orders things of equal depth.
    #[must_use]
    pub fn with_sorting(mut self, sorting: Sorting) -> Self {
        self.layers.sorting = sorting;
        self
    }

    /// Gives an additive layer a [depth](Layers::set_depth).
    #[must_use]
    pub fn with_layer_depth(mut self, additive: Layer, depth: f32) -> Self {
        self.layers.set_depth(additive, depth);
        self
    }

    /// Loads a font, and adds it to the [fallback fonts](Stage::fallback_fonts_mut).
    #[must_use]
    pub fn with_fallback_font(mut self, path: &str) -> Self {
        self.fallback_fonts.push(path.into());
        self
    }

    /// Sets whether the engine's latest failures show in the window. By default they do in a debug
    /// build.
    #[must_use]
    pub fn with_failures_shown(self, shown: bool) -> Self {
        Self { draw_failures: Some(failure_drawing(shown)), ..self }
    }

    /// Sets the side of the pages that glyphs and small images share. The default is 2,048. An image
    /// is small if it is at most half of that long, and a quarter wide.
    #[must_use]
    pub fn with_page_side(mut self, pixels: u32) -> Self {
        self.limits.page_side = pixels;
        self
    }

    /// Sets how many bytes of new images go to the GPU in a frame; the others wait. One always goes.
    /// The default is 32 MiB.
    #[must_use]
    pub fn with_upload_limit(mut self, bytes: usize) -> Self {
        self.limits.upload_bytes = bytes;
        self
    }

    fn provide(&self, services: &mut Services) -> SystemResult {
        if !services.has::<Stage>() {
            services.insert(Stage::new(self.limits, services.get::<DrawList>()?));
            services.insert(Canvas::default());
            services.on(begin_frame);
            services.on(show_failures);
            services.on(end_frame);
            let assets = services.get_mut::<Assets>()?;
            assets.add_loader(&[], |file| {
                Font::from_bytes(file.bytes().to_vec()).map_err(LoadError::invalid)
            });
            assets.add_loader(&[], |file| file.text().map(SpriteShader::new));
        }
        for path in &self.fallback_fonts {
            let font = services.get_mut::<Assets>()?.load(path);
            let fallbacks = services.get_mut::<Stage>()?.fallback_fonts_mut();
            if !fallbacks.contains(&font) {
                fallbacks.push(font);
            }
        }
        let stage = services.get_mut::<Stage>()?;
        stage.draw_failures = self.draw_failures.unwrap_or(stage.draw_failures);
        Ok(())
    }
}

impl Module for StageModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<TransformModule>()?.require::<AssetsModule>()?;
        self.provide(setup.services())?;

        let (mut camera, window) = (self.camera.clone(), setup.services().get::<Window>()?);
        camera.set_surface(window.size(), window.pixel_ratio());
        let world = setup.world();
        world.insert_resource(camera);
        world.insert_resource(self.layers.clone());
        world.insert_resource(Picking::default());
        world.insert_resource(DrawnEarly::default());
        // In an engine, other worlds run between this one's camera and its drawing.
        let mut aside = When::Camera;
        if setup.services().has::<Scenes>() {
            setup.add_phases(When::Camera, &[SET_ASIDE])?;
            aside = When::Named(SET_ASIDE);
        }
        setup
            .add_system(When::Input, measure_window)
            .add_system(When::Camera, move_camera)
            .add_system(aside, set_aside)
            .add_system(When::DrawEnd, draw_world);
        Ok(())
    }
}

/// Lets snapshots hold this crate's components, their transforms and the [`Camera`].
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<Sprite>("warpweft.sprite", 1)?;
    codecs.component::<NineSlice>("warpweft.nine_slice", 1)?;
    codecs.component::<Tiling>("warpweft.tiling", 1)?;
    codecs.component::<Shape>("warpweft.shape", 1)?;
    codecs.component::<Text>("warpweft.text", 1)?;
    codecs.component::<BitmapText>("warpweft.bitmap_text", 1)?;
    codecs.component::<Layer>("warpweft.layer", 1)?;
    codecs.component::<Depth>("warpweft.depth", 1)?;
    codecs.component::<Group>("warpweft.group", 1)?;
    codecs.component::<Blend>("warpweft.blend", 1)?;
    codecs.component::<Effect>("warpweft.effect", 1)?;
    codecs.component::<Accent>("warpweft.accent", 1)?;
    codecs.component::<Pickable>("warpweft.pickable", 1)?;
    codecs.component::<RenderTarget>("warpweft.render_target", 1)?;
    codecs.resource::<Camera>("warpweft.camera2d", 1)?;
    Ok(())
}
