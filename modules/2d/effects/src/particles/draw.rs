//! From particles to quads.

use glam::{UVec2, Vec2, vec2};
use warpweft_assets::Assets;
use warpweft_ecs::prelude::*;
use warpweft_stage::{Camera, Canvas, Layer, Quad};

use super::{Particle, Particles};

/// The stage leaves out the quads that no view shows.
pub(super) fn draw(
    particles: Res<Particles>,
    camera: Res<Camera>,
    assets: Outside<Assets>,
    mut canvas: OutsideMut<Canvas>,
) {
    for flock in particles.flocks() {
        let style = &flock.style;
        let sheet = match style.image.as_ref().map(|image| assets.get(image)) {
            Some(None) => continue,
            loaded => loaded.flatten().map(|image| UVec2::from(image.size()).as_vec2()),
        };
        let snaps =
            if style.layer == Layer::Screen { camera.screen_view().snap } else { camera.snap };
        let mut pen = canvas.pen(style.layer).with_depth(style.depth).with_blend(style.blend);
        let seen = flock.particles().filter(|particle| particle.color.a > 0 && particle.size > 0.0);
        pen.quads(style.image.as_ref()).extend(seen.map(|particle| quad(particle, sheet, snaps)));
    }
}

/// `sheet` is the size of its image, if it has one.
#[inline]
fn quad(particle: Particle, sheet: Option<Vec2>, snaps: bool) -> Quad {
    let Particle { position, rotation, size, color, frame } = particle;
    let picture = sheet.map(|sheet| frame.size().min(sheet - vec2(frame.x.into(), frame.y.into())));
    let quad = if snaps {
        let size = picture.unwrap_or(Vec2::splat(size.round().max(1.0)));
        Quad::new((position - size / 2.0).round(), size).with_pivot(Vec2::ZERO)
    } else {
        let quad = Quad::new(position, picture.unwrap_or(Vec2::ONE) * size);
        if rotation == 0.0 { quad } else { quad.with_rotation(rotation) }
    };
    quad.with_color(color).with_region(frame)
}
