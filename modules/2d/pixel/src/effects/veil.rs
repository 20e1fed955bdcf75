//! A sheet of one colour with dithered openings, of which the darkness and the vignette are made.

use glam::{UVec2, Vec2};
use warpweft_assets::Image;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::{Blend, Color, Layer, Rect};

use super::surface::{Area, Studio, Surface};
use crate::Bayer;

/// The entries of the falloff, which is by the square of the distance so that a pixel needs no root.
const FALLOFF: usize = 4096;
const MOST_LEVELS: usize = 16;

/// How light falls away from the middle of an opening.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grain {
    levels: usize,
    core: f32,
    softness: f32,
    pattern: Bayer,
}

impl Grain {
    pub(super) fn new(levels: u8, core: f32, softness: f32, pattern: Bayer) -> Self {
        let levels = usize::from(levels).clamp(1, MOST_LEVELS);
        Self { levels, core: clamp(core, 0.0, 0.99), softness: clamp(softness, 0.01, 1.0), pattern }
    }
}

/// A grain, worked out ahead.
struct Tables {
    grain: Grain,
    /// The light, up to 255, by the square of the share of the radius.
    falloff: [u8; FALLOFF + 1],
    /// By light: the level, in steps of the dither pattern.
    bands: [u32; 256],
    thresholds: [[u32; 8]; 8],
}

impl Tables {
    fn of(grain: Grain) -> Self {
        let falloff = std::array::from_fn(|entry| {
            let distance = (entry as f32 / FALLOFF as f32).sqrt();
            (saturate((1.0 - distance) / (1.0 - grain.core)) * 255.0) as u8
        });
        let bands = std::array::from_fn(|light| {
            let level = light as f32 / 255.0 * grain.levels as f32;
            let blend = saturate((level.fract() - 0.5) / grain.softness + 0.5);
            ((level.floor() + blend) * Bayer::STEPS as f32) as u32
        });
        let row = |y| std::array::from_fn(|x| grain.pattern.threshold(x as i32, y as i32));
        Self { grain, falloff, bands, thresholds: std::array::from_fn(row) }
    }
}

/// An ellipse in which the veil gives way to another colour.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Opening {
    pub(super) center: Vec2,
    pub(super) radii: Vec2,
    /// From 0 to 1.
    pub(super) intensity: f32,
    pub(super) color: Color,
}

/// How a veil looks, apart from its openings.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cloth {
    pub(super) color: Color,
    pub(super) grain: Grain,
    pub(super) layer: Layer,
    pub(super) depth: f32,
    pub(super) blend: Blend,
}

#[derive(Default)]
pub(super) struct Veil {
    /// For the next drawing.
    pub(super) openings: Vec<Opening>,
    /// What is on the surface, which is painted only when that changes.
    shown: Option<(Area, Cloth)>,
    shown_openings: Vec<Opening>,
    surface: Surface,
    cutter: Cutter,
}

impl Veil {
    /// Covers the view, and uses up the openings.
    pub(super) fn draw(&mut self, cloth: Cloth, studio: &mut Studio<'_>) {
        let visible = studio.visible(cloth.layer);
        let area = Area::covering(visible);
        if self.shown.replace((area, cloth)) != Some((area, cloth))
            || self.openings != self.shown_openings
        {
            let image = self.surface.wipe(area, cloth.color, &mut studio.assets);
            self.cutter.cut(image, area, &cloth, &self.openings);
            self.shown_openings.clone_from(&self.openings);
        }
        self.openings.clear();

        let canvas = &mut *studio.canvas;
        self.surface.show(canvas.pen(cloth.layer).with_depth(cloth.depth).with_blend(cloth.blend));
        let mut pen = canvas.pen(cloth.layer).with_depth(cloth.depth).with_blend(cloth.blend);
        margins(visible, area.rect()).for_each(|margin| pen.rect(margin, cloth.color));
    }
}

/// What is left of a view that is larger than any surface.
fn margins(outer: Rect, inner: Rect) -> impl Iterator<Item = Rect> {
    let sides = [
        Rect { max: outer.max.with_y(inner.min.y), ..outer },
        Rect { min: outer.min.with_y(inner.max.y), ..outer },
        Rect { min: inner.min.with_x(outer.min.x), max: inner.max.with_x(inner.min.x) },
        Rect { min: inner.min.with_x(inner.max.x), max: inner.max.with_x(outer.max.x) },
    ];
    sides.into_iter().filter(|side| side.size().min_element() > 0.0)
}

#[derive(Default)]
struct Cutter {
    tables: Option<Tables>,
    /// The strongest light on each pixel so far.
    lights: Vec<u8>,
    /// Each column's part of the index into the falloff.
    columns: Vec<usize>,
}

impl Cutter {
    fn cut(&mut self, image: &mut Image, area: Area, cloth: &Cloth, openings: &[Opening]) {
        self.tables.take_if(|tables| tables.grain != cloth.grain);
        let tables = &*self.tables.get_or_insert_with(|| Tables::of(cloth.grain));
        let (stride, pixels) = (image.size()[0] as usize, image.pixels_mut());
        self.lights.resize(pixels.len(), 0);
        self.lights.fill(0);
        self.columns.resize(stride, 0);
        let (lights, columns) = (&mut self.lights[..], &mut self.columns[..]);
        let anchor = area.min.as_uvec2() % 8;

        for opening in openings {
            let (center, radii) = (opening.center - area.rect().min, opening.radii);
            let pixel_at = |point: Vec2| point.as_uvec2().min(area.size);
            let (first, end): (UVec2, UVec2) =
                (pixel_at(center - radii), pixel_at((center + radii).ceil()));
            let squared = |at: u32, center: f32, radius: f32| {
                let share = (at as f32 + 0.5 - center) / radius;
                (share * share).min(1.0)
            };
            let columns = &mut columns[..end.x.saturating_sub(first.x) as usize];
            for (column, x) in columns.iter_mut().zip(first.x..) {
                *column = (squared(x, center.x, radii.x) * FALLOFF as f32) as usize;
            }
            let colors = levels(cloth.color, opening.color, cloth.grain.levels);
            let intensity = (opening.intensity * 256.0) as usize;

            for y in first.y..end.y {
                let row = (squared(y, center.y, radii.y) * FALLOFF as f32) as usize;
                let mut thresholds = tables.thresholds[(y + anchor.y) as usize % 8];
                thresholds.rotate_left((first.x + anchor.x) as usize % 8);
                let start = y as usize * stride + first.x as usize;
                let lights = &mut lights[start..][..columns.len()];
                let pixels = &mut pixels[start..][..columns.len()];
                // Plain indices, since a debug build pays for an iterator's calls on each pixel.
                let mut x = 0;
                while x < columns.len() {
                    let distance = row + columns[x];
                    if distance < FALLOFF {
                        let light = ((tables.falloff[distance] as usize * intensity) >> 8) as u8;
                        if light > lights[x] {
                            let level = tables.bands[light as usize] + thresholds[x % 8];
                            lights[x] = light;
                            pixels[x] = colors[(level / Bayer::STEPS) as usize];
                        }
                    }
                    x += 1;
                }
            }
        }
    }
}

/// The colours from the veil's to an opening's, each weighed by how opaque it is.
fn levels(veil: Color, opening: Color, count: usize) -> [[u8; 4]; MOST_LEVELS + 1] {
    let mut colors = [veil.into(); MOST_LEVELS + 1];
    for (level, color) in colors.iter_mut().enumerate().take(count + 1) {
        let open = level as f32 / count as f32;
        let (dark, light) = (f32::from(veil.a) * (1.0 - open), f32::from(opening.a) * open);
        let mixed = veil.lerp(opening, saturate(light / (dark + light)));
        *color = Color { a: (dark + light).round() as u8, ..mixed }.into();
    }
    colors
}
