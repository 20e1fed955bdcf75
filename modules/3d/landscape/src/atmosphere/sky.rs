//! The sky of this frame, and the light that comes of it.

use std::f32::consts::PI;

use glam::{DVec2, Vec2, Vec3};
use warpweft_climate::{DayClock, LocalWeather, Weather, WeatherKind, Wind};
use warpweft_ecs::prelude::*;
use warpweft_render3d::{Lighting, Post};
use warpweft_runtime::Clock;
use warpweft_runtime::math::{clamp, smoothstep};

use super::path::sun_angle;
use super::{Atmosphere, SkyColors, clouds, precipitation};

/// The sine of the height below which the sun and the moon are dimmed, to nothing at the swap.
const DIMS_BELOW: f32 = 0.08;
/// Light comes from this much higher than a low sun is, or level ground would get none and hills would
/// shade all of it.
const LIFT: f32 = 0.17;

/// The sky of this frame, from `When::Camera` on.
#[derive(Resource, Clone, Debug, Default)]
#[resource(left_out)]
pub struct Sky {
    sun: Vec3,
    moon: Vec3,
    colors: SkyColors,
    /// The sun's angle, which the stars follow.
    pub(super) angle: f32,
    /// The intensities of rain, snow and fog, as shown. The earliest frame has nothing to fade from.
    weather: Option<Vec3>,
    /// The steady wind.
    pub(super) breeze: Vec2,
    /// The metres that clouds have gone, within the period of their pattern.
    pub(super) cloud_drift: DVec2,
    /// The same for rain and snow.
    pub(super) air_drift: DVec2,
}

impl Sky {
    /// Towards the sun, which is below the horizon at night.
    pub fn sun(&self) -> Vec3 {
        self.sun
    }

    /// Towards the moon, which is below the horizon by day.
    pub fn moon(&self) -> Vec3 {
        self.moon
    }

    /// Those of the palette, greyed by the weather.
    pub fn colors(&self) -> SkyColors {
        self.colors
    }

    /// How hard it is seen to rain, from 0 to 1.
    pub fn rain(&self) -> f32 {
        self.weather.unwrap_or_default().x
    }

    /// How hard it is seen to snow, from 0 to 1.
    pub fn snow(&self) -> f32 {
        self.weather.unwrap_or_default().y
    }

    pub(super) fn fog(&self) -> f32 {
        self.weather.unwrap_or_default().z
    }

    /// How overcast it is. Even light rain needs a grey sky.
    pub(super) fn gloom(&self) -> f32 {
        let clear = 1.0 - (self.rain() + self.snow() + self.fog()).min(1.0);
        1.0 - clear * clear
    }

    /// Towards what lights the air and the clouds. That is the sun until well after it has set, and it
    /// never jumps.
    pub(super) fn high_light(&self) -> Vec3 {
        self.moon.lerp(self.sun, smoothstep(-0.35, -0.12, self.sun.y)).normalize_or(Vec3::Y)
    }

    fn follow_weather(&mut self, weather: Weather, most_change: f32) {
        let goal = match weather.kind() {
            WeatherKind::Rain => Vec3::X,
            WeatherKind::Snow => Vec3::Y,
            WeatherKind::Fog => Vec3::Z,
            _ => Vec3::ZERO,
        } * clamp(weather.intensity(), 0.0, 1.0);
        let shown = self.weather.unwrap_or(goal);
        self.weather = Some(goal.clamp(shown - most_change, shown + most_change));
    }

    /// Distances are summed, so a change of wind changes only the pace.
    fn drift(&mut self, wind: &Wind, cloud_speed: f32, seconds: f32) {
        self.breeze = wind.direction() * wind.strength();
        let step = (self.breeze * seconds).as_dvec2();
        let cloud_step = step * f64::from(clamp(cloud_speed, 0.0, 1e6));
        self.cloud_drift = (self.cloud_drift + cloud_step).rem_euclid(DVec2::splat(clouds::PERIOD));
        self.air_drift = (self.air_drift + step).rem_euclid(DVec2::splat(precipitation::PERIOD));
    }

    fn light(&self, atmosphere: &Atmosphere, lighting: &mut Lighting) {
        let source = if self.angle < PI { self.sun } else { self.moon };
        let direct =
            clamp(atmosphere.direct_light, 0.0, 1e3) * smoothstep(0.0, DIMS_BELOW, source.y);
        let ambient = clamp(atmosphere.ambient_light, 0.0, 1e3);
        lighting.direction = source.with_y(LIFT + (1.0 - LIFT) * source.y).normalize_or(Vec3::Y);
        lighting.color = self.colors.light * direct;
        (lighting.sky, lighting.ground) = (self.colors.sky * ambient, self.colors.ground * ambient);
        (lighting.zenith, lighting.horizon) = (self.colors.zenith, self.colors.horizon);
        (lighting.glow, lighting.glow_direction) = (self.colors.glow, self.high_light());
        lighting.cloud_shadows = 0.8 * clamp(atmosphere.cloud_cover, 0.0, 1.0);
        lighting.cloud_drift = self.cloud_drift;
    }
}

pub(super) fn turn(
    (atmosphere, clock): (Res<Atmosphere>, Outside<Clock>),
    (day, weather, wind): (Res<DayClock>, Res<LocalWeather>, Res<Wind>),
    (mut sky, mut lighting, mut post): (ResMut<Sky>, ResMut<Lighting>, ResMut<Post>),
) {
    let minute = day.minute() + day.rate() * clock.alpha() * clock.step_seconds();
    let angle = sun_angle(minute, atmosphere.sunrise, atmosphere.sunset);
    (sky.angle, sky.sun, sky.moon) =
        (angle, atmosphere.sun.at(angle), atmosphere.moon.at(angle - PI));

    let fade = atmosphere.weather_fade;
    sky.follow_weather(weather.now(), if fade > 0.0 { clock.delta() / fade } else { 1.0 });
    sky.drift(&wind, atmosphere.cloud_speed, clock.delta());
    sky.colors = atmosphere.palette.at(minute).greyed(sky.gloom());

    sky.light(&atmosphere, &mut lighting);
    post.mist = atmosphere.mist * (0.1 * sky.rain() + 0.2 * sky.snow() + sky.fog() * sky.fog());
}
