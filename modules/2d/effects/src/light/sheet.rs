//! Summing light on a coarse grid. The grid is fixed to the world, so it neither swims as the camera moves
//! nor slips as it shakes.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use warpweft_runtime::math::saturate;
use warpweft_stage::{Color, Rect, View};

use super::walls::Horizon;
use super::{Light, Lighting, Walls};

#[derive(Default)]
pub(super) struct Sheet {
    corner: Vec2,
    /// The side of a texel, in the world.
    texel: f32,
    size: UVec2,
    light: Vec<Vec3>,
    horizon: Horizon,
}

impl Sheet {
    /// Lays it over a view, with no light.
    pub(super) fn lay(&mut self, view: &View, resolution: u16) {
        let seen = view.visible();
        let texel = (view.viewport.size() / view.scale).max_element() / f32::from(resolution);
        self.texel = if view.snap { texel.ceil() } else { texel };
        // A texel to spare on each side, for the filter, and one more for the rounding.
        self.corner = ((seen.min / self.texel).floor() - 1.0) * self.texel;
        // Less a hair, so that the last digit does not change the size as the camera zooms.
        self.size = (view.viewport.size() / view.scale / self.texel - 0.01).ceil().as_uvec2() + 3;
        self.light.clear();
        self.light.resize(self.size.element_product() as usize, Vec3::ZERO);
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    pub(super) fn area(&self) -> Rect {
        Rect { min: self.corner, max: self.corner + self.size.as_vec2() * self.texel }
    }

    /// Adds a light whose numbers are in range.
    pub(super) fn shine(&mut self, light: &Light, at: Vec2, walls: Option<&Walls>) {
        let reach = light.radius / vec2(1.0, light.squash);
        let texel_of = |point: Vec2| (point - self.corner) / self.texel;
        let first = texel_of(at - reach).floor().as_uvec2();
        let end = texel_of(at + reach).ceil().as_uvec2().min(self.size);
        if !at.is_finite() || light.radius == 0.0 || first.cmpge(end).any() {
            return;
        }
        if let Some(walls) = walls {
            self.horizon.scan(walls, at, reach.max_element());
        }
        let color = channels(light.color) * light.intensity;
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let offset = self.corner + (uvec2(x, y).as_vec2() + 0.5) * self.texel - at;
            let nearness = 1.0 - (offset / reach).length_squared();
            if nearness > 0.0 {
                let seen = if walls.is_some() { self.horizon.shows(offset) } else { 1.0 };
                self.light[(y * self.size.x + x) as usize] += color * (nearness * nearness * seen);
            }
        }
    }

    /// Fills an image of twice its height: what multiplies the world, over what is added to it.
    pub(super) fn develop(&self, lighting: &Lighting, pixels: &mut [[u8; 4]]) {
        let darkness = saturate(lighting.darkness);
        let (dark, glow) = (
            Vec3::ONE.lerp(channels(lighting.color), darkness),
            saturate(lighting.glow) * darkness,
        );
        let (shades, glows) = pixels.split_at_mut(self.light.len());
        shades.fill(bytes(dark));
        glows.fill(bytes(Vec3::ZERO));
        for (index, light) in
            self.light.iter().enumerate().filter(|(_, light)| **light != Vec3::ZERO)
        {
            // Scaled as a whole, so that a strong light keeps its hue.
            let light = *light / light.max_element().max(1.0);
            shades[index] = bytes(dark + (1.0 - dark) * light);
            glows[index] = bytes(light * light * glow);
        }
    }
}

fn channels(color: Color) -> Vec3 {
    Vec3::new(color.r.into(), color.g.into(), color.b.into()) / 255.0
}

fn bytes(color: Vec3) -> [u8; 4] {
    let [r, g, b] = (color * 255.0 + 0.5).to_array();
    [r as u8, g as u8, b as u8, 255]
}
