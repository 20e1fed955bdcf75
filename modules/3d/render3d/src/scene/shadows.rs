//! Where the shadow maps lie.

use glam::{DVec3, Mat3, Mat4, Vec3, Vec3Swizzles, vec3};
use warpweft_backend_api::TexelRect;
use warpweft_ecs::Resource;
use warpweft_runtime::math::powf;

use crate::{Tier, View3d};

pub(crate) const MAX_CASCADES: usize = 4;
/// How far from the eye shadows end.
const DISTANCE: f32 = 320.0;
/// Divided by the count of cascades, it is where the nearest ends.
const FIRST_END: f32 = 72.0;
/// How far towards the light a caster can be from a cascade's middle.
pub(crate) const REACH: f32 = 2000.0;
/// Room at a map's edge, for snapping and filtering, in texels.
const MARGIN: f32 = 6.0;
/// Maps are side by side in rows of this many.
const COLUMNS: u32 = 2;

/// A world's cascades. Each covers what the view holds up to some distance, with a sphere, so that its
/// size does not change as the camera turns.
#[derive(Resource, Clone, Debug, Default)]
#[resource(left_out)]
pub(crate) struct Cascades {
    /// Turns the world so that z points at the light.
    pub(crate) light_view: Mat3,
    pub(crate) all: [Cascade; MAX_CASCADES],
    pub(crate) count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cascade {
    /// Its middle. It moves by whole texels from where it was, so that edges do not shimmer. A grid that
    /// was fixed to the world's zero would sweep past as the sun turns, and faster the farther out.
    anchor: DVec3,
    /// The same, local and turned to the light.
    pub(crate) center: Vec3,
    pub(crate) radius: f32,
    /// The distance from the eye at which the next takes over.
    pub(crate) end: f32,
}

impl Cascades {
    /// With no direction there are none.
    pub(crate) fn place(&mut self, view: &View3d, to_light: Option<Vec3>) {
        let Tier { shadow_cascades: count, shadow_side: side, .. } = view.tier();
        self.count = to_light.map_or(0, |_| count as usize);
        let Some(to_light) = to_light else { return };
        // The last frame's axis is kept as nearly as can be, so that the maps do not spin at the zenith.
        let across = self.light_view.row(0).reject_from_normalized(to_light);
        let across = across.try_normalize().filter(|_| across.length() > 0.1);
        let across = across.unwrap_or_else(|| to_light.any_orthonormal_vector());
        if self.light_view.row(2) != to_light {
            self.light_view = Mat3::from_cols(across, to_light.cross(across), to_light).transpose();
        }

        let (ahead, radius) = sphere_around_cone(view.slopes().length());
        let nearest = FIRST_END / count as f32;
        let turn = self.light_view.as_dmat3();
        for (index, cascade) in self.all[..self.count].iter_mut().enumerate() {
            let end = nearest * powf(DISTANCE / nearest, index as f32 / (count - 1) as f32);
            let radius = end * radius / (1.0 - 2.0 * MARGIN / side as f32);
            let wanted = view.eye() + (view.rotation() * Vec3::NEG_Z * ahead * end).as_dvec3();
            let texel = f64::from(2.0 * radius / side as f32);
            let step = (turn * (wanted - cascade.anchor) / texel).round() * texel;
            let anchor = cascade.anchor + turn.inverse() * step;
            let center = (turn * (anchor - view.origin())).as_vec3();
            *cascade = Cascade { anchor, center, radius, end };
        }
    }

    /// The map from local places to one cascade's clip space.
    pub(crate) fn to_clip(&self, index: usize) -> Mat4 {
        let Cascade { center, radius, .. } = self.all[index];
        Mat4::from_scale(vec3(radius, radius, -REACH - radius).recip())
            * Mat4::from_translation(-center.xy().extend(center.z + REACH))
            * Mat4::from_mat3(self.light_view)
    }
}

/// How far ahead the middle is, and the radius, for all that is within a metre of a cone's tip.
fn sphere_around_cone(slope: f32) -> (f32, f32) {
    let cosine = (1.0 + slope * slope).sqrt().recip();
    if slope > 1.0 { (cosine, slope * cosine) } else { (0.5 / cosine, 0.5 / cosine) }
}

/// A tier whose atlas fits in a texture with this side. WebGL2 promises only 2,048.
pub(crate) fn fit_atlas(tier: Tier, texture_side: u32) -> Tier {
    Tier { shadow_side: tier.shadow_side.min(texture_side / COLUMNS), ..tier }
}

/// The size of the atlas.
pub(crate) fn atlas_size(tier: Tier) -> [u32; 2] {
    [COLUMNS, tier.shadow_cascades.div_ceil(COLUMNS)].map(|maps| maps * tier.shadow_side)
}

/// One cascade's part of the atlas.
pub(crate) fn atlas_part(tier: Tier, index: u32) -> TexelRect {
    let side = tier.shadow_side;
    TexelRect::new([index % COLUMNS * side, index / COLUMNS * side], [side; 2])
}

#[cfg(test)]
mod tests {
    use glam::{Quat, dvec3, vec2};

    use super::*;

    const TO_LIGHT: Vec3 = vec3(0.48, 0.64, 0.6);

    /// Views along a wandering path, 50 km out, over which the origin shifts.
    fn path() -> impl Iterator<Item = View3d> {
        (0..200).map(|step| step as f32).scan(View3d::default(), |view, step| {
            let turn = Quat::from_rotation_y(step * 0.07) * Quat::from_rotation_x(step.sin());
            view.move_to(dvec3(50e3 + f64::from(step) * 7.31, step.cos().into(), -3e3), turn);
            Some(view.clone())
        })
    }

    #[test]
    fn a_place_keeps_its_spot_within_a_texel_however_the_camera_moves() {
        let (mut cascades, mut first) = (Cascades::default(), None);
        for view in path() {
            cascades.place(&view, Some(TO_LIGHT));
            let texels = [0, 1, 2].map(|index| {
                cascades
                    .to_clip(index)
                    .transform_point3(view.to_local(dvec3(50.7e3, 0.0, -3e3)))
                    .xy()
                    * 512.0
            });
            for (now, before) in texels.into_iter().zip(*first.get_or_insert(texels)) {
                assert!((now - before).abs_diff_eq((now - before).round(), 0.02), "{now} {before}");
            }
        }
    }

    #[test]
    fn each_cascade_holds_the_view_to_its_end_and_the_last_ends_at_320_m() {
        let mut cascades = Cascades::default();
        for view in path() {
            cascades.place(&view, Some(TO_LIGHT));
            for (index, cascade) in cascades.all[..cascades.count].iter().enumerate() {
                for point in [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.5, 0.5)] {
                    let places = [0.0, cascade.end]
                        .map(|meters| view.to_local(view.eye()) + view.ray(point) * meters);
                    let clips = places.map(|place| cascades.to_clip(index).transform_point3(place));
                    assert!(
                        clips
                            .iter()
                            .all(|it| it.xy().abs().max_element() < 1.0
                                && (0.0..1.0).contains(&it.z))
                    );
                }
            }
        }
        assert!((cascades.all[cascades.count - 1].end - 320.0).abs() < 0.01);
    }
}
