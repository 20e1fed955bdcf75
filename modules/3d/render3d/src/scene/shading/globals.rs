//! The uniforms and the textures that every shader of the renderer has.

use bytemuck::Zeroable;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, vec2};
use warpweft_backend_api::{ShaderDesc, ShaderType};
use warpweft_climate::Wind;

use crate::scene::shadows::{Cascades, MAX_CASCADES, REACH};
use crate::uniforms::uniforms;
use crate::{Lighting, View3d};

/// The most point lights that shine at once.
pub(crate) const LAMPS: usize = 8;

/// GLSL that a source starts with, after [`Globals::declare`].
pub(crate) const COMMON: [&str; 2] = [Wind::GLSL, include_str!("common.glsl")];

uniforms! {
    struct Globals {
        to_clip: [f32; 16] as Mat4,
        viewport: Vec2 as Vec2,
        depth_range: Vec2 as Vec2,
        eye: Vec3 as Vec3,
        view_right: Vec3 as Vec3,
        view_up: Vec3 as Vec3,
        view_forward: Vec3 as Vec3,
        time: f32 as Float,
        wind_flow: [f32; 4] as Vec4,
        wind_pattern: [f32; 4] as Vec4,
        light_direction: Vec3 as Vec3,
        light_color: Vec3 as Vec3,
        sky_light: Vec3 as Vec3,
        ground_light: Vec3 as Vec3,
        zenith_color: Vec3 as Vec3,
        horizon_color: Vec3 as Vec3,
        glow_color: Vec3 as Vec3,
        glow_direction: Vec3 as Vec3,
        cloud_shadows: [f32; 4] as Vec4,
        light_view: [f32; 16] as Mat4,
        cascades: [[f32; 4]; MAX_CASCADES] as Vec4[MAX_CASCADES],
        cascade_ends: [f32; 4] as Vec4,
        cascade_count: i32 as Int,
        shadow_side: f32 as Float,
        shadow_reach: f32 as Float,
        lamp_places: [[f32; 4]; LAMPS] as Vec4[LAMPS],
        lamp_colors: [[f32; 4]; LAMPS] as Vec4[LAMPS],
        lamp_count: i32 as Int,
    }
}

/// A point light, at its local place.
#[derive(Clone, Copy)]
pub(crate) struct Lamp {
    pub(crate) place: Vec3,
    pub(crate) range: f32,
    pub(crate) color: Vec3,
}

impl Globals {
    /// Starts a shader with these uniforms, and then the textures `noise_map`, `ramp_map` and `shadow_map`.
    pub(crate) fn declare(shader: ShaderDesc) -> ShaderDesc {
        Self::declare_uniforms(shader)
            .with_texture("noise_map")
            .with_texture("ramp_map")
            .with_data_texture("shadow_map")
    }

    pub(crate) fn new(
        view: &View3d,
        light: &Lighting,
        cascades: &Cascades,
        lamps: &[Lamp],
    ) -> Self {
        let (turn, slopes) = (view.rotation(), view.slopes());
        let lamp = |index: usize| lamps.get(index);
        Self {
            to_clip: view.to_clip().to_cols_array(),
            viewport: UVec2::from(view.size()).as_vec2(),
            depth_range: vec2(view.camera.near, view.camera.far),
            eye: view.to_local(view.eye()),
            view_right: turn * Vec3::X * slopes.x,
            view_up: turn * Vec3::Y * slopes.y,
            view_forward: turn * Vec3::NEG_Z,
            light_direction: light.direction.normalize_or(Vec3::Y),
            light_color: light.color,
            sky_light: light.sky,
            ground_light: light.ground,
            zenith_color: light.zenith,
            horizon_color: light.horizon,
            glow_color: light.glow,
            glow_direction: light.glow_direction.normalize_or(Vec3::Y),
            cloud_shadows: cloud_shadows(light, view),
            light_view: Mat4::from_mat3(cascades.light_view).to_cols_array(),
            cascades: cascades.all.map(|it| it.center.extend(it.radius).into()),
            cascade_ends: cascades.all.map(|it| it.end),
            cascade_count: cascades.count as i32,
            shadow_side: view.tier().shadow_side as f32,
            shadow_reach: REACH,
            lamp_places: std::array::from_fn(|at| {
                lamp(at).map_or([0.0; 4], |it| it.place.extend(it.range).into())
            }),
            lamp_colors: std::array::from_fn(|at| {
                lamp(at).map_or([0.0; 4], |it| it.color.extend(0.0).into())
            }),
            lamp_count: lamps.len().min(LAMPS) as i32,
            ..Self::zeroed()
        }
    }

    /// With no wind, the air is still.
    pub(crate) fn with_motion(self, time: f32, wind: Option<Wind>, view: &View3d) -> Self {
        let [wind_flow, wind_pattern] =
            wind.map(|wind| wind.uniforms(view.origin().xz())).unwrap_or_default();
        Self { time, wind_flow, wind_pattern, ..self }
    }
}

/// Where the origin is in their pattern, the pattern's repeats in a metre, and their share.
fn cloud_shadows(light: &Lighting, view: &View3d) -> [f32; 4] {
    const PERIOD: f64 = 2000.0;
    let at = ((view.origin().xz() - light.cloud_drift) / PERIOD).fract_gl().as_vec2();
    let numbers = [at.x, at.y, PERIOD.recip() as f32, light.cloud_shadows];
    if numbers.iter().all(|number| number.is_finite()) { numbers } else { [0.0; 4] }
}
