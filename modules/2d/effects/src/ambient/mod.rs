//! Weather, the colour of the hour, and small life.
//!
//! Nothing here is kept from frame to frame. Each drop and leaf is a function of its square of the world
//! and of the time, so a camera may go anywhere and find it full, at any frame rate.

mod air;
mod birds;
mod brush;
mod drift;
mod fog;
mod grade;
mod insects;
mod smoke;
mod weather;

use warpweft_assets::{Assets, Handle, Image};
use warpweft_climate::{ClimateModule, DayClock, Forecast, LocalWeather, Wind};
use warpweft_ecs::prelude::*;
use warpweft_procgen::Random;
use warpweft_runtime::{Clock, Module, Settings, Setup, When};
use warpweft_stage::{Camera, Canvas, Rect, StageModule};
use warpweft_transform::WorldTransform2d;

use air::Air;
pub use birds::Birds;
pub use drift::{Drift, DriftKind};
pub use fog::Fog;
pub use grade::Grade;
pub use insects::{Butterflies, Fireflies, Flower};
pub use smoke::{Chimney, Smoke};
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate};
pub use weather::{Rain, Snow};

/// What is in a world's air. A part that is `None` is off. Change or replace it at any time, as on a
/// change of place: nothing lingers.
///
/// Lengths are in [`pixel`](field@Self::pixel)s, and a *density* is a count for each 100 by 100 of
/// them. Numbers are clamped: a density from 0 to 200, a time from 0.05 to 600 seconds, a speed from 0
/// to 1,000, a length from 0 to 256 and a share from 0 to 1. NaN counts as the least.
#[options]
#[derive(Resource, Clone, Debug, PartialEq)]
#[resource(left_out)]
pub struct Ambient {
    /// Shown while the weather is rain.
    #[default(Some(Rain::default()))]
    pub rain: Option<Rain>,
    /// Shown while it is snow.
    #[default(Some(Snow::default()))]
    pub snow: Option<Snow>,
    /// Shown while it is fog.
    #[default(Some(Fog::default()))]
    pub fog: Option<Fog>,
    /// The colour of the hour.
    #[default(Some(Grade::default()))]
    pub grade: Option<Grade>,
    /// Leaves, embers and the like.
    #[default(Vec::new())]
    pub drifts: Vec<Drift>,
    /// Shown by day, in clear weather.
    #[default(Some(Birds::default()))]
    pub birds: Option<Birds>,
    /// Shown at each [`Flower`] by day, in clear weather.
    #[default(Some(Butterflies::default()))]
    pub butterflies: Option<Butterflies>,
    /// Shown from dusk, unless it rains or snows.
    #[default(Some(Fireflies::default()))]
    pub fireflies: Option<Fireflies>,
    /// Shown at each [`Chimney`].
    #[default(Some(Smoke::default()))]
    pub smoke: Option<Smoke>,
    /// How many of the world's pixels a pixel of these pictures takes, from 1 to 64. It is rounded
    /// under a camera that snaps.
    #[default(1.0)]
    pub pixel: f32,
    /// The share of each part that is kept under reduced effects.
    #[default(0.4)]
    pub reduced_share: f32,
    /// Where its chances come from.
    #[default(Random::new(0))]
    pub random: Random,
}

impl Ambient {
    /// With every part off, as indoors.
    pub fn still() -> Self {
        let (rain, snow, fog, grade, birds, butterflies, fireflies, smoke) = Default::default();
        Self { rain, snow, fog, grade, birds, butterflies, fireflies, smoke, ..Self::default() }
    }
}

/// Draws a world's [`Ambient`], which it adds unless the world has one. It brings in the stage and the climate.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AmbientModule;

impl Module for AmbientModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?.require::<ClimateModule>()?;
        let services = setup.services();
        if !services.has::<Banks>() {
            let banks = services.get_mut::<Assets>()?.add("warpweft: fog", fog::banks()?);
            services.insert(Banks(banks));
        }
        let world = setup.world();
        world.init_resource::<Ambient>();
        world.insert_resource(Stepped::default());
        world.insert_resource(Now::default());
        setup
            .add_system(When::FixedStart, count_step)
            .add_system(When::Timers, find_now)
            .add_system(When::Draw, draw);
        Ok(())
    }
}

/// The pictures of fog, which an engine's worlds share.
struct Banks(Handle<Image>);

/// The seconds that the climate has been moved by. It rolls back with it.
#[derive(Resource, Clone, Copy, Default)]
#[resource(cosmetic)]
struct Stepped {
    seconds: f64,
    is_stopped: bool,
}

/// The time that is drawn. It holds in a scene that is covered.
#[derive(Resource, Default)]
#[resource(left_out)]
struct Now(f64);

fn count_step(mut stepped: ResMut<Stepped>, step: Res<DeltaTime>) {
    stepped.seconds += f64::from(step.seconds());
    stepped.is_stopped = step.seconds() == 0.0;
}

fn find_now(mut now: ResMut<Now>, stepped: Res<Stepped>, clock: Outside<Clock>) {
    let alpha = if stepped.is_stopped { 1.0 } else { clock.alpha() };
    now.0 = stepped.seconds + f64::from(alpha * clock.step_seconds());
}

#[derive(SystemParam)]
struct Climate<'w> {
    day: Res<'w, DayClock>,
    forecast: Res<'w, Forecast>,
    local: Res<'w, LocalWeather>,
    wind: Res<'w, Wind>,
    stepped: Res<'w, Stepped>,
}

fn draw(
    (ambient, now, camera): (Res<Ambient>, Res<Now>, Res<Camera>),
    climate: Climate,
    flowers: Query<&WorldTransform2d, With<Flower>>,
    chimneys: Query<(&Chimney, &WorldTransform2d)>,
    (mut canvas, banks, settings): (OutsideMut<Canvas>, Outside<Banks>, Outside<Settings>),
) {
    let (canvas, seen) = (&mut *canvas, camera.view().visible());
    let pixel = clamp(ambient.pixel, 1.0, 64.0);
    let pixel = if camera.snap { pixel.round() } else { pixel };
    let air = &Air {
        now: now.0,
        seen: Rect { min: seen.min / pixel, max: seen.max / pixel },
        pixel,
        snaps: camera.snap,
        kept: if settings.reduced_effects { saturate(ambient.reduced_share) } else { 1.0 },
        settings: &settings,
        random: &ambient.random,
        climate: &climate,
    };
    let at = |place: &WorldTransform2d| place.position() / pixel;

    let Ambient { rain, snow, fog, grade, drifts, birds, butterflies, fireflies, smoke, .. } =
        &*ambient;
    (0..).zip(drifts).for_each(|(number, drift)| drift.draw(number, air, canvas));
    butterflies.iter().for_each(|it| it.draw(flowers.iter().map(at), air, canvas));
    let lit = || chimneys.iter().filter(|(chimney, _)| chimney.lit).map(|(_, place)| at(place));
    smoke.iter().for_each(|it| it.draw(lit(), air, canvas));
    birds.iter().for_each(|it| it.draw(air, canvas));
    rain.iter().for_each(|it| it.draw(air, canvas));
    snow.iter().for_each(|it| it.draw(air, canvas));
    fog.iter().for_each(|it| it.draw(&banks.0, air, canvas));
    grade.iter().for_each(|it| it.draw(air, canvas));
    fireflies.iter().for_each(|it| it.draw(air, canvas));
}
