//! Heights from a picture.

use std::sync::Arc;

use glam::{DVec2, FloatExt};
use serde::{Deserialize, Serialize};
use warpweft_assets::Image;
use warpweft_ecs::Inspect;

use crate::check::{self, Checked, FieldError, within};
use crate::terrain::area::Area;

/// Rows of heights, stretched over an area and blended smoothly. It adds nothing outside the area.
/// A clone shares the heights.
#[derive(Inspect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heightmap {
    pub(super) area: Area,
    width: usize,
    heights: Arc<[f32]>,
}

impl Heightmap {
    /// Rows of `width` heights in metres. The first lies at the area's least x and z.
    pub fn new(area: Area, width: usize, heights: impl Into<Arc<[f32]>>) -> Self {
        Self { area, width, heights: heights.into() }
    }

    /// A picture, where black is 0 and white is `height`. Green refines red, so a grey picture gives
    /// 256 steps, and one with a high byte in red and a low byte in green gives 65,536.
    pub fn from_image(area: Area, image: &Image, height: f32) -> Self {
        let share =
            |&[high, low, ..]: &[u8; 4]| f32::from(u16::from_be_bytes([high, low])) / 65535.0;
        let heights = image.pixels().iter().map(|pixel| share(pixel) * height).collect();
        Self { area, width: image.size()[0] as usize, heights }
    }

    pub(super) fn at(&self, at: DVec2) -> f32 {
        let rows = self.heights.len().checked_div(self.width).unwrap_or(0);
        if rows == 0 {
            return 0.0;
        }
        let last = DVec2::new((self.width - 1) as f64, (rows - 1) as f64);
        let place = (at - self.area.min) / (self.area.max - self.area.min) * last;
        let (first, share) = (place.floor(), place.fract_gl().as_vec2());
        let height = |right: f64, down: f64| {
            let pixel = (first + DVec2::new(right, down)).max(DVec2::ZERO).min(last);
            self.heights[pixel.y as usize * self.width + pixel.x as usize]
        };
        let steps = [-1.0, 0.0, 1.0, 2.0];
        let row = |down| catmull_rom(steps.map(|right| height(right, down)), share.x);
        catmull_rom(steps.map(row), share.y)
    }

    pub(super) fn check(&self) -> Checked {
        check::point("area.min", self.area.min)?;
        for axis in 0..2 {
            let range = self.area.min[axis] + 0.01..=check::WORLD;
            within(format_args!("area.max[{axis}]"), self.area.max[axis], range)?;
        }
        within("width", self.width, 1..=Image::MAX_SIDE as usize)?;
        let (count, width) = (self.heights.len(), self.width);
        if count == 0 || count % width != 0 {
            let fault = format_args!("has {count} items; give it whole rows of {width}");
            return Err(FieldError::new("heights", fault));
        }
        self.heights.iter().enumerate().try_for_each(|(index, &height)| {
            check::height(format_args!("heights[{index}]"), height)
        })
    }
}

/// Between the middle two. A straight blend would show each pixel as a facet.
fn catmull_rom([before, from, to, after]: [f32; 4], share: f32) -> f32 {
    let (leaving, arriving) =
        ((to - before) / 2.0 - (to - from), (to - from) - (after - from) / 2.0);
    from.lerp(to, share) + share * (1.0 - share) * leaving.lerp(arriving, share)
}
