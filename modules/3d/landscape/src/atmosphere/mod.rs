//! The sky: sun, moon, stars, clouds, rain and snow, and the light that they give.
//!
//! [`AtmosphereModule`] reads the climate and the [`Atmosphere`], and writes the [`Sky`] and the
//! renderer's `Lighting`.

mod clouds;
mod cumulus;
mod draw;
mod orbit;
mod palette;
mod precipitation;
mod sky;

use warpweft_climate::ClimateModule;
use warpweft_ecs::{Resource, SystemResult};
use warpweft_render3d::Render3dModule;
use warpweft_runtime::{Module, Setup, When};

pub use orbit::Orbit;
pub use palette::{Palette, SkyColors};
pub use sky::Sky;

/// Lights a world by its `DayClock` and `LocalWeather`, and draws the sky in four draws at most. It brings
/// in the renderer and the climate.
///
/// In each frame it overwrites `Lighting` and `Post::mist`, in `When::Camera`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AtmosphereModule;

/// How the sky moves and looks.
#[derive(Resource, Clone, Debug, PartialEq)]
#[resource(cosmetic)]
#[non_exhaustive]
pub struct Atmosphere {
    /// The minute at which the sun rises and the moon sets. The default is 5:40.
    pub sunrise: f32,
    /// The minute at which the sun sets and the moon rises. The default is 18:40.
    pub sunset: f32,
    /// The sun's path. By default it rises north of east, passes to the south, and sets north of west.
    pub sun: Orbit,
    /// The moon's path. By default it is low in the north, so that a game facing -z sees it.
    pub moon: Orbit,
    /// The colours through the day. The default suits the default sunrise and sunset.
    pub palette: Palette,
    /// What multiplies the light of the sun and the moon.
    pub direct_light: f32,
    /// What multiplies the light of the sky and the ground.
    pub ambient_light: f32,
    /// How cloudy clear weather is, from 0 to 1.
    pub cloud_cover: f32,
    /// How many times faster than the steady wind the clouds drift.
    pub cloud_speed: f32,
    /// The `Post::mist` of the thickest fog. Rain and snow bring less.
    pub mist: f32,
    /// The seconds in which the look goes from clear to the worst weather, or back.
    pub weather_fade: f32,
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self {
            sunrise: 340.0,
            sunset: 1120.0,
            sun: Orbit::new(0.0, 0.65, 0.7),
            moon: Orbit::new(0.3, -1.25, 0.0),
            palette: Palette::default(),
            direct_light: 1.0,
            ambient_light: 1.0,
            cloud_cover: 0.5,
            cloud_speed: 7.0,
            mist: 0.012,
            weather_fade: 4.0,
        }
    }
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

/// As `clamp` from 0, but NaN counts as 0.
fn at_most(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}
