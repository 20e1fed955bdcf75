//! The one thing that the GPU draws: a parallelogram, filled with an image or a figure.

use glam::{Affine2, Mat2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use crate::{Color, Filter, Rect, Region};

/// A parallelogram as the GPU gets it, in 36 bytes.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    axes: [f32; 4],
    corner: [f32; 2],
    pub(crate) look: Look,
    pub(crate) color: Color,
}

/// What fills an instance. `shader.rs` reads the same numbers.
///
/// An image is its region on the sheet, with the top bit of x set for the nearest filter, and that
/// of y for its silhouette. A figure has a width of 0: its kind, its corner radius or its outer sides,
/// 0, and its outline's width. Lengths are shares of half the shorter side.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Look([u16; 4]);

const NEAREST: u16 = 1 << 15;
const SILHOUETTE: u16 = 1 << 15;
const ROUNDED: u16 = 1;
const ELLIPSE: u16 = 2;
const TRIANGLE: u16 = 3;
const WHOLE: f32 = u16::MAX as f32;

impl Look {
    /// One colour, with hard edges, so that neighbours meet with no seam.
    pub(crate) const SOLID: Self = Self([0; 4]);

    #[inline]
    pub(crate) fn image(region: Region, filter: Filter) -> Self {
        let flag = if filter == Filter::Nearest { NEAREST } else { 0 };
        Self([region.x | flag, region.y, region.width, region.height])
    }

    /// A region as it was given, until its image has a place on a sheet.
    #[inline]
    pub(crate) fn unplaced(Region { x, y, width, height }: Region) -> Self {
        Self([x, y, width, height])
    }

    #[inline]
    pub(crate) fn given_region(self) -> Region {
        let [x, y, width, height] = self.0;
        Region { x, y, width, height }
    }

    pub(crate) fn rounded(size: Vec2, corner: f32, outline: Option<f32>) -> Self {
        Self([
            ROUNDED,
            share(corner, size),
            0,
            outline.map_or(0, |width| share(width, size).max(1)),
        ])
    }

    pub(crate) fn ellipse(size: Vec2, outline: Option<f32>) -> Self {
        Self([ELLIPSE, 0, 0, outline.map_or(0, |width| share(width, size).max(1))])
    }

    /// The half at the instance's corner. Only the sides that are `outer` are smoothed.
    pub(crate) fn triangle(outer: [bool; 3]) -> Self {
        Self([TRIANGLE, outer.iter().rfold(0, |bits, &is| bits << 1 | u16::from(is)), 0, 0])
    }
}

fn share(length: f32, size: Vec2) -> u16 {
    (length / size.min_element() * 2.0 * WHOLE + 0.5) as u16
}

impl Instance {
    #[inline]
    pub(crate) fn new(corner: Vec2, [x, y]: [Vec2; 2], look: Look, color: Color) -> Self {
        Self { axes: [x.x, x.y, y.x, y.y], corner: corner.to_array(), look, color }
    }

    /// A rectangle in the space that `affine` maps from. A negative size mirrors it.
    #[inline]
    pub(crate) fn within(
        affine: &Affine2,
        min: Vec2,
        size: Vec2,
        look: Look,
        color: Color,
    ) -> Self {
        let axes = [affine.matrix2.x_axis * size.x, affine.matrix2.y_axis * size.y];
        Self::new(affine.transform_point2(min), axes, look, color)
    }

    /// Like `within`, for a rectangle whose `pivot`, in shares of its size, is on the origin.
    #[inline(always)]
    pub(crate) fn about(
        affine: &Affine2,
        pivot: Vec2,
        size: Vec2,
        look: Look,
        color: Color,
    ) -> Self {
        let axes = Vec4::from(affine.matrix2.to_cols_array()) * size.xxyy();
        let to_pivot = axes * pivot.xxyy();
        let corner = affine.translation.xyxy() - to_pivot - to_pivot.zwzw();
        Self { axes: axes.into(), corner: corner.xy().into(), look, color }
    }

    /// The same parallelogram, with its image a quarter turn anticlockwise.
    #[inline]
    pub(crate) fn turned_back(self) -> Self {
        let [x, y] = self.axes();
        Self::new(self.corner() + y, [-y, x], self.look, self.color)
    }

    #[inline]
    pub(crate) fn with_look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The same outline in one colour, and no more opaque than it was.
    pub(crate) fn silhouette(mut self, color: Color) -> Self {
        if self.region().is_some() {
            self.look.0[1] |= SILHOUETTE;
        }
        Self { color: color.faded(f32::from(self.color.a) / 255.0), ..self }
    }

    /// Where the top left of its image is, in its layer.
    #[inline]
    pub fn corner(&self) -> Vec2 {
        self.corner.into()
    }

    /// Its top side and its left side, from that corner.
    #[inline]
    pub fn axes(&self) -> [Vec2; 2] {
        let [a, b, c, d] = self.axes;
        [Vec2::new(a, b), Vec2::new(c, d)]
    }

    /// The least upright rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let [x, y] = self.axes();
        Rect::around(self.corner() + (x + y) / 2.0, x.abs() + y.abs())
    }

    /// Its colour or tint, with its groups' opacity taken in.
    pub fn color(&self) -> Color {
        self.color
    }

    /// What it shows of its batch's sheet, unless it is a figure or of one colour.
    pub fn region(&self) -> Option<Region> {
        let [x, y, width, height] = self.look.0;
        (width > 0).then_some(Region { x: x & !NEAREST, y: y & !SILHOUETTE, width, height })
    }

    /// Whether a point is inside its figure, or anywhere on its image.
    pub fn contains(&self, point: Vec2) -> bool {
        let [x, y] = self.axes();
        let axes = Mat2::from_cols(x, y);
        if axes.determinant() == 0.0 {
            return false;
        }
        let unit = axes.inverse() * (point - self.corner());
        Rect::new(0.0, 0.0, 1.0, 1.0).contains(unit)
            && match self.look.0 {
                [ROUNDED, corner, 0, _] => {
                    let half = Vec2::new(x.length(), y.length()) / 2.0;
                    let radius = f32::from(corner) / WHOLE * half.min_element();
                    let past_core = (unit * 2.0 - 1.0).abs() * half - (half - radius);
                    past_core.max(Vec2::ZERO).length() <= radius
                }
                [ELLIPSE, _, 0, _] => (unit * 2.0 - 1.0).length() <= 1.0,
                [TRIANGLE, _, 0, _] => unit.element_sum() <= 1.0,
                _ => true,
            }
    }
}

/// The part of a layer that something shows. Each pair is held twice, to suit vector instructions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sight {
    center: Vec4,
    size: Vec4,
}

impl Sight {
    /// A side longer than this has no precision left, and its square nears the end of `f32`.
    const LONGEST: Vec4 = Vec4::splat(1e12);

    pub(crate) fn new(rect: Rect) -> Self {
        Self { center: rect.center().xyxy(), size: rect.size().xyxy() }
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect::around(self.center.xy(), self.size.xy())
    }

    pub(crate) fn widen(&mut self, rect: Rect) {
        *self = Self::new(self.rect().union(rect));
    }

    /// NaN and infinity fail one of these comparisons, so they never reach the GPU.
    #[inline(always)]
    pub(crate) fn sees(&self, instance: &Instance) -> bool {
        let axes = Vec4::from(instance.axes);
        let size = axes.abs() + axes.abs().zwxy();
        let away = instance.corner().xyxy() - self.center;
        let twice_away = (away + away + axes + axes.zwxy()).abs();
        (twice_away.cmplt(size + self.size) & size.cmplt(Self::LONGEST)).all()
    }
}
