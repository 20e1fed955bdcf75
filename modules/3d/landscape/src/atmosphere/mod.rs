//! The sky: sun, moon, stars, clouds, rain and snow, and the light that they give.
//!
//! [`AtmosphereModule`] reads the climate and the [`Atmosphere`], and writes the [`Sky`] and the
//! renderer's `Lighting`.

mod clouds;
mod cumulus;
mod draw;
mod palette;
mod path;
mod precipitation;
mod sky;

use warpweft_climate::ClimateModule;
use warpweft_ecs::{Resource, SystemResult};
use warpweft_options::options;
use warpweft_render3d::Render3dModule;
use warpweft_runtime::{Module, Setup, When};

pub use palette::{Palette, SkyColors};
pub use path::SkyPath;
pub use sky::Sky;

/// Lights a world by its `DayClock` and `LocalWeather`, and draws the sky in four draws at most. It brings
/// in the renderer and the climate.
///
/// In each frame it overwrites `Lighting` and `Post::mist`, in `When::Camera`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AtmosphereModule;

/// How the sky moves and looks.
#[options]
#[derive(Resource, Clone, Debug, PartialEq)]
#[resource(cosmetic)]
pub struct Atmosphere {
    /// The minute at which the sun rises and the moon sets.
    #[default(340.0)]
    pub sunrise: f32,
    /// The minute at which the sun sets and the moon rises.
    #[default(1120.0)]
    pub sunset: f32,
    /// The sun's path. By default it rises north of east, passes to the south, and sets north of west.
    #[default(SkyPath::new(0.0, 0.65, 0.7))]
    pub sun: SkyPath,
    /// The moon's path. By default it is low in the north, so that a game facing -z sees it.
    #[default(SkyPath::new(0.3, -1.25, 0.0))]
    pub moon: SkyPath,
    /// The colours through the day. The default ones suit the default sunrise and sunset.
    #[default(Palette::default())]
    pub palette: Palette,
    /// What multiplies the light of the sun and the moon.
    #[default(1.0)]
    pub direct_light: f32,
    /// What multiplies the light of the sky and the ground.
    #[default(1.0)]
    pub ambient_light: f32,
    /// How cloudy clear weather is, from 0 to 1.
    #[default(0.5)]
    pub cloud_cover: f32,
    /// How many times faster than the steady wind the clouds drift.
    #[default(7.0)]
    pub cloud_speed: f32,
    /// The `Post::mist` of the thickest fog. Rain and snow bring less.
    #[default(0.012)]
    pub mist: f32,
    /// The seconds in which the look goes from clear to the worst weather, or back.
    #[default(4.0)]
    pub weather_fade: f32,
}

impl Module for AtmosphereModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<Render3dModule>()?.require::<ClimateModule>()?;
        setup.world().init_resource::<Atmosphere>();
        setup.world().insert_resource(Sky::default());
        setup.add_system(When::Camera, sky::turn);
        draw::install(setup)
    }
}
