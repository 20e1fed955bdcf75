//! The uniforms of the built-in passes. An effect that is off has a strength of 0.

use glam::{Vec3, Vec3Swizzles};
use warpweft_backend_api::{ShaderDesc, ShaderType};
use warpweft_runtime::Settings;
use warpweft_runtime::math::clamp;

use super::Post;
use crate::View3d;
use crate::uniforms::uniforms;

uniforms! {
    struct Tuning {
        occlusion_strength: f32 as Float,
        occlusion_radius: f32 as Float,
        occlusion_tint: Vec3 as Vec3,
        ray_strength: f32 as Float,
        ray_reach: f32 as Float,
        ray_steps: i32 as Int,
        has_fog: i32 as Int,
        fog_density: f32 as Float,
        fog_base: f32 as Float,
        fog_height: f32 as Float,
        fog_spectrum: Vec3 as Vec3,
        fog_end: f32 as Float,
        mist_density: f32 as Float,
        has_murk: i32 as Int,
        murk_above: Vec3 as Vec3,
        murk_below: Vec3 as Vec3,
        murk_density: Vec3 as Vec3,
        sight_center: [f32; 2] as Vec2,
        sight_radius: f32 as Float,
        sight_ring: Vec3 as Vec3,
        sight_glow: Vec3 as Vec3,
        bloom_strength: f32 as Float,
        bloom_threshold: f32 as Float,
        has_tone_map: i32 as Int,
        exposure: f32 as Float,
        knee: f32 as Float,
        night_blue: f32 as Float,
        has_grade: i32 as Int,
        has_anti_aliasing: i32 as Int,
    }
}

impl Tuning {
    pub(super) fn new(post: &Post, view: &View3d, settings: &Settings) -> Self {
        let Post { occlusion, god_rays, fog, sight, bloom, tone_map, .. } = post;
        let (tier, murk) = (view.tier(), post.murk.filter(|_| fog.enabled));
        let amount = |value| clamp(value, 0.0, 1e3);
        let length = |value| clamp(value, 1e-3, 1e9);
        let place = |value: f32| if value.is_nan() { 0.0 } else { clamp(value, -1e9, 1e9) };
        let luxury = |enabled: bool, strength| match enabled && !settings.reduced_effects {
            true => amount(strength),
            false => 0.0,
        };
        let [murk_above, murk_below, murk_density] =
            murk.map_or([Vec3::ZERO; 3], |it| [it.above, it.below, it.density]);
        Self {
            occlusion_strength: luxury(occlusion.enabled && tier.occlusion, occlusion.strength),
            occlusion_radius: length(occlusion.radius),
            occlusion_tint: occlusion.tint.map(amount),
            ray_strength: luxury(god_rays.enabled && tier.god_ray_steps > 0, god_rays.strength),
            ray_reach: length(god_rays.reach),
            ray_steps: tier.god_ray_steps as i32,
            has_fog: fog.enabled.into(),
            fog_density: amount(fog.density),
            fog_base: place(fog.base),
            fog_height: length(fog.height),
            fog_spectrum: fog.spectrum.map(amount),
            fog_end: length(fog.end),
            mist_density: amount(post.mist),
            has_murk: murk.is_some().into(),
            murk_above: murk_above.map(amount),
            murk_below: murk_below.map(amount),
            murk_density: murk_density.map(amount),
            sight_center: view.to_local(sight.center).xz().map(place).into(),
            sight_radius: sight.radius(),
            sight_ring: sight.ring.map(amount),
            sight_glow: sight.glow.map(amount),
            bloom_strength: luxury(bloom.enabled && tier.bloom, bloom.strength),
            bloom_threshold: amount(bloom.threshold),
            has_tone_map: tone_map.enabled.into(),
            exposure: amount(tone_map.exposure),
            knee: clamp(tone_map.knee, 0.0, 0.99),
            night_blue: clamp(tone_map.night_blue, 0.0, 1.0),
            has_grade: post.grade.enabled.into(),
            has_anti_aliasing: post.anti_aliasing.into(),
        }
    }
}
