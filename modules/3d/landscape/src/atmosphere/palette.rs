//! The colours of each hour.

use glam::{Vec3, vec3};
use warpweft_climate::Daily;
use warpweft_options::options;
use warpweft_render3d::srgb;
use warpweft_runtime::math::{clamp, smoothstep};

use crate::FieldError;

/// The linear colours of one moment.
#[options]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SkyColors {
    /// The light of the sun or the moon.
    pub light: Vec3,
    /// The light from above.
    pub sky: Vec3,
    /// The light from below.
    pub ground: Vec3,
    /// The sky straight up.
    pub zenith: Vec3,
    /// The sky at the horizon, and the fog.
    pub horizon: Vec3,
    /// What both gain around the sun or the moon.
    pub glow: Vec3,
    /// A cloud's lit side.
    pub cloud: Vec3,
    /// A cloud's shaded side.
    pub cloud_shade: Vec3,
}

impl SkyColors {
    fn to_array(self) -> [Vec3; 8] {
        let Self { light, sky, ground, zenith, horizon, glow, cloud, cloud_shade } = self;
        [light, sky, ground, zenith, horizon, glow, cloud, cloud_shade]
    }

    fn from_array(colors: [Vec3; 8]) -> Self {
        let [light, sky, ground, zenith, horizon, glow, cloud, cloud_shade] = colors;
        Self { light, sky, ground, zenith, horizon, glow, cloud, cloud_shade }
    }

    /// Under cloud, for a `gloom` from 0 to 1. The sky gets some of the light that the sun loses.
    pub(super) fn greyed(self, gloom: f32) -> Self {
        // A night's colours stay blue, since grey at that level reads as black.
        let luma = |color: Vec3| color.dot(vec3(0.25, 0.6, 0.15));
        let drain = 0.3 + 0.55 * smoothstep(0.05, 0.3, luma(self.horizon));
        let grey = |color: Vec3| color.lerp(luma(color) * vec3(0.86, 1.0, 1.18), drain);
        let haze = grey(self.horizon) * 0.72;
        let overcast = Self {
            light: grey(self.light) * 0.14,
            sky: grey(self.sky + self.light * 0.1),
            ground: grey(self.ground),
            zenith: haze * 0.62,
            horizon: haze,
            glow: self.glow * 0.08,
            cloud: haze * 0.98,
            cloud_shade: haze * 0.56,
        };
        let (clear, overcast) = (self.to_array(), overcast.to_array());
        Self::from_array(std::array::from_fn(|at| clear[at].lerp(overcast[at], gloom)))
    }
}

/// Keyframes of [`SkyColors`] round the clock. A clone shares them.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette([Daily<Vec3>; 8]);

impl Palette {
    /// Takes each keyframe with its minute of the day, in any order.
    ///
    /// # Errors
    /// If there are none, or a minute is outside 0 to 1,440.
    pub fn new(keys: &[(f32, SkyColors)]) -> Result<Self, FieldError> {
        let track = |at: usize| Daily::new(keys.iter().map(|key| (key.0, key.1.to_array()[at])));
        let refuse = |error| FieldError::new("keys", format_args!("are refused: {error}"));
        let [a, b, c, d, e, f, g, h] = std::array::from_fn(track).map(|it| it.map_err(refuse));
        Ok(Self([a?, b?, c?, d?, e?, f?, g?, h?]))
    }

    /// The colours at a minute. A channel that is negative or not a number counts as 0.
    pub fn at(&self, minute: f32) -> SkyColors {
        let color = |track: &Daily<Vec3>| track.at(minute).map(|it| clamp(it, 0.0, 1e3));
        SkyColors::from_array(self.0.each_ref().map(color))
    }
}

impl Default for Palette {
    /// A golden dawn, a clear blue day, a glowing sunset and a blue night.
    fn default() -> Self {
        // The light, and then in sRGB the other colours, in the order of their fields.
        let key = |light: Vec3, rest: [u32; 7]| {
            let [sky, ground, zenith, horizon, glow, cloud, cloud_shade] = rest.map(srgb);
            SkyColors { light, sky, ground, zenith, horizon, glow, cloud, cloud_shade }
        };
        #[rustfmt::skip]
        let [night, twilight, dawn, morning, day, afternoon, sunset, dusk] = [
            key(vec3(0.17, 0.23, 0.66), [0x444eb0, 0x2a3070, 0x0a1644, 0x305498, 0x2c3e58, 0x7592c8, 0x263d78]),
            key(vec3(0.7, 0.35, 0.25), [0x6470a8, 0x4c4c70, 0x2c4a94, 0x9c98c0, 0xf89868, 0xf8b8a8, 0x6c6ca4]),
            key(vec3(1.9, 0.98, 0.3), [0x7480b8, 0x706488, 0x407cc8, 0xfcd4a8, 0xffc860, 0xffe4b0, 0xa0a4cc]),
            key(vec3(1.15, 0.86, 0.45), [0x88a0cc, 0x7a8294, 0x3c86e4, 0xbcd8f0, 0x988058, 0xfffaec, 0xa8bce4]),
            key(vec3(1.05, 0.85, 0.5), [0x88a2cc, 0x7a8494, 0x2c80dc, 0xb4dcf8, 0x585040, 0xfffef8, 0xa4c0ec]),
            key(vec3(1.2, 0.85, 0.42), [0x889cc8, 0x7c8090, 0x3c80dc, 0xc4d4e8, 0xb89058, 0xfff6e0, 0xa8b4dc]),
            key(vec3(1.9, 0.7, 0.22), [0x7874b8, 0x74607c, 0x3460b0, 0xf0a890, 0xffb850, 0xffc894, 0x9078b0]),
            key(vec3(0.5, 0.25, 0.25), [0x5862a4, 0x443e6c, 0x203480, 0x806ca8, 0xe87858, 0xd88898, 0x4c4888]),
        ];
        let hours = [
            (4.6, night),
            (5.6, twilight),
            (6.4, dawn),
            (8.2, morning),
            (10.5, day),
            (14.5, day),
            (16.6, afternoon),
            (18.0, sunset),
            (18.95, dusk),
            (20.0, night),
        ];
        Self::new(&hours.map(|(hour, colors)| (hour * 60.0, colors)))
            .expect("the hours are of one day")
    }
}
