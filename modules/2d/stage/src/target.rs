//! Drawing into an image.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_assets::{Handle, Image};
use warpweft_ecs::Component;
use warpweft_options::options;

use crate::{Camera, Color, Layer, View};

/// Draws a layer of its world into an image in every frame, before the world itself is drawn.
///
/// Sprites of that image then show the picture, though none does within the picture. The asset only
/// gives the size: its pixels are neither read nor changed. Targets are drawn in the order of their
/// entities' indices. Once the component is gone, its last picture stays until the asset changes.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct RenderTarget {
    /// What is drawn into.
    pub image: Handle<Image>,
    /// What is drawn. The world comes with its additive layers.
    pub layer: Layer,
    /// How it is seen. It does not follow or shake, and its background and bars are not drawn.
    /// Without one, the layer's origin is at the image's top left, at a scale of 1.
    pub camera: Option<Camera>,
    /// What the image is cleared to, which is transparent by default. Without one, it keeps what was
    /// drawn before.
    pub clear: Option<Color>,
}

impl RenderTarget {
    /// Draws `layer` into `image`.
    pub fn new(image: Handle<Image>, layer: Layer) -> Self {
        Self { image, layer, camera: None, clear: Some(Color::TRANSPARENT) }
    }

    pub(crate) fn view(&self, size: Vec2) -> View {
        let mut camera = self.camera.clone().unwrap_or_else(|| Camera::fit(size.x, size.y));
        camera.set_surface(size.as_uvec2().into(), 1.0);
        if self.layer == Layer::Screen { camera.screen_view() } else { camera.view() }
    }
}
