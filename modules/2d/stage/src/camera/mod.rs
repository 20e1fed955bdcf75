//! What a world shows of itself.

mod follow;
mod jolts;
mod view;

use glam::{UVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Settings, Window};
use warpweft_transform::WorldTransform2d;

pub use follow::Follow;
use jolts::Jolts;
pub use jolts::{Flash, Shake};
pub use view::{Scaling, View};
use warpweft_options::options;

use crate::{Color, Rect};

/// A world's camera. By default it has the origin in the middle of the window.
///
/// A *screen* point is in the window's physical pixels from its top left, as a pointer's is.
#[options]
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[resource(left_out)]
pub struct Camera {
    /// The point of the world in the middle of the view, before bounds, shake and snap.
    #[default(Vec2::ZERO)]
    pub position: Vec2,
    /// Above 1 it magnifies. One that is not positive and finite counts as 1.
    #[default(1.0)]
    pub zoom: f32,
    /// How much of the world the window shows.
    #[default(Scaling::Window)]
    pub scaling: Scaling,
    /// What moves the camera.
    pub follow: Option<Follow>,
    /// The view stays inside, and is centred along a side that is too short for it.
    pub bounds: Option<Rect>,
    /// Keeps the view and pixel art on the world's whole pixels, and has images drawn as hard squares.
    pub snap: bool,
    /// Whether the screen layer shares the world's scaling and bars, though not its zoom. Otherwise
    /// it covers the window in logical pixels.
    pub scales_screen: bool,
    /// What is behind the world. Without one, scenes below show through, and the lowest has a dark
    /// grey.
    pub background: Option<Color>,
    /// The colour of the bars, if this is the lowest scene.
    #[default(Color::BLACK)]
    pub bars: Color,
    #[serde(skip)]
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    surface: Vec2,
    pixel_ratio: f32,
    /// Where the camera aimed a frame ago.
    aim: Option<Vec2>,
    jolts: Jolts,
}

impl Default for State {
    fn default() -> Self {
        Self { surface: Vec2::ONE, pixel_ratio: 1.0, aim: None, jolts: Jolts::default() }
    }
}

impl Camera {
    /// Shows the world from (0, 0) to this size in any window, as large as fits.
    pub fn fit(width: f32, height: f32) -> Self {
        let size = vec2(width, height);
        Self { position: size / 2.0, scaling: Scaling::Fit(size), ..Self::default() }
    }

    /// Like [`fit`](Self::fit) at a whole scale, snapped, and with the screen layer to match.
    pub fn pixel_art(width: f32, height: f32) -> Self {
        let scaling = Scaling::Integer(vec2(width, height));
        Self { scaling, snap: true, scales_screen: true, ..Self::fit(width, height) }
    }

    /// Starts a shake, unless what is left of the present one is stronger.
    pub fn shake(&mut self, shake: Shake) {
        self.state.jolts.shake(shake);
    }

    /// Starts a flash, in place of any other.
    pub fn flash(&mut self, flash: Flash) {
        self.state.jolts.flash = Some((flash, 0.0));
    }

    /// Has the next frame jump to what the camera follows, as its first frame does.
    pub fn cut(&mut self) {
        self.state.aim = None;
    }

    /// How far a shake has moved the view.
    pub fn shake_offset(&self) -> Vec2 {
        self.state.jolts.offset()
    }

    /// The colour of the flash as it is now, if there is one.
    pub fn flash_color(&self) -> Option<Color> {
        self.state.jolts.color()
    }

    /// The point of the world under a point of the screen.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        self.view().to_layer(point)
    }

    /// The point of the screen that shows a point of the world.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.view().to_pixels(point)
    }

    /// Where the world layer lands, with bounds, shake and snap taken in.
    pub fn view(&self) -> View {
        let (scale, viewport) = self.framing();
        let half = viewport.size() / scale / 2.0;
        let corner = self.bounded(self.position) + self.shake_offset() - half;
        let corner = if self.snap { (corner + 0.5).floor() } else { corner };
        let corner = if (corner * scale).is_finite() { corner } else { -half };
        View { viewport, corner, scale, snap: self.snap }
    }

    /// Where the screen layer lands.
    pub fn screen_view(&self) -> View {
        let scaling = if self.scales_screen { self.scaling } else { Scaling::Window };
        let (scale, viewport) = scaling.apply(self.state.surface, self.state.pixel_ratio);
        let snap = self.snap && self.scales_screen;
        View { viewport, corner: Vec2::ZERO, scale: within_reason(scale), snap }
    }

    /// Tells the camera the size of what it draws on, in physical pixels. The stage does so in every
    /// frame. A side of 0 is ignored.
    pub fn set_surface(&mut self, size: [u32; 2], pixel_ratio: f32) {
        if !size.contains(&0) {
            self.state.surface = UVec2::from(size).as_vec2();
            self.state.pixel_ratio = positive_or_one(pixel_ratio);
        }
    }

    /// Moves on by a frame of `game` seconds of game time and `real` seconds of real time. `target` is
    /// where the followed entity is. The stage does so in `When::Camera`.
    pub fn advance(&mut self, target: Option<Vec2>, game: f32, real: f32) {
        self.state.jolts.advance(game, real);
        let Some((follow, target)) = self.follow.zip(target) else { return };
        let aim = target + follow.offset;
        if aim.is_finite() {
            let chased = (self.state.aim.replace(aim))
                .map(|last| follow.chase(self.position, [last, aim], game))
                .filter(|position| position.is_finite());
            self.position = self.bounded(chased.unwrap_or(aim));
        }
    }

    /// Ends the shake and the flash that the player has asked to be spared.
    pub(crate) fn obey(&mut self, settings: &Settings) {
        if settings.reduced_motion || settings.reduced_effects {
            self.state.jolts.stop_shake();
        }
        if settings.reduced_effects {
            self.state.jolts.flash = None;
        }
    }

    fn framing(&self) -> (f32, Rect) {
        let (scale, viewport) = self.scaling.apply(self.state.surface, self.state.pixel_ratio);
        (within_reason(scale * positive_or_one(self.zoom)), viewport)
    }

    fn bounded(&self, position: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return position };
        let (scale, viewport) = self.framing();
        let half = viewport.size() / scale / 2.0;
        let (least, most) = (bounds.min + half, bounds.max - half);
        Vec2::select(least.cmpgt(most), bounds.center(), position.max(least).min(most))
    }
}

fn positive_or_one(factor: f32) -> f32 {
    if factor.is_finite() && factor > 0.0 { factor } else { 1.0 }
}

/// A scale that can be divided by and multiplied with.
fn within_reason(scale: f32) -> f32 {
    scale.clamp(1e-6, 1e6)
}

pub(crate) fn measure_window(mut camera: ResMut<Camera>, window: Outside<Window>) {
    camera.set_surface(window.size(), window.pixel_ratio());
}

pub(crate) fn move_camera(
    mut camera: ResMut<Camera>,
    places: Query<&WorldTransform2d>,
    (clock, settings, window): (Outside<Clock>, Outside<Settings>, Outside<Window>),
) {
    // A camera that was put in or loaded during this frame knows no size yet.
    camera.set_surface(window.size(), window.pixel_ratio());
    let target = camera.follow.and_then(|follow| places.get(follow.target).ok());
    camera.advance(target.map(WorldTransform2d::position), clock.delta(), clock.real_delta());
    camera.obey(&settings);
}
