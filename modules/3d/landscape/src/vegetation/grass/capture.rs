//! The ground under the grass, seen from above.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_runtime::PureJob;
use warpweft_runtime::math::{DVec2, IVec2, ivec2};

use crate::terrain::{Area, Sample};
use crate::vegetation::Habitat;

/// Texels along a block's side. A texel is a metre.
const BLOCK: usize = 16;
/// Enough for the outer ring to stay inside until the capture is renewed.
const BLOCKS: usize = 14;
const SIDE: usize = GroundCapture::SIDE;

/// Height and colour for each metre of a square of ground. Rows run along x.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Texels")]
pub struct GroundCapture {
    /// In blocks.
    corner: IVec2,
    heights: Vec<f32>,
    colors: Vec<[u8; 4]>,
    /// The least and greatest height of each block's grass.
    #[serde(skip)]
    spans: Vec<[f32; 2]>,
}

#[derive(Deserialize)]
struct Texels {
    corner: IVec2,
    heights: Vec<f32>,
    colors: Vec<[u8; 4]>,
}

const NO_GRASS: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

fn join(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl TryFrom<Texels> for GroundCapture {
    type Error = &'static str;

    fn try_from(texels: Texels) -> Result<Self, Self::Error> {
        let is_whole = [texels.heights.len(), texels.colors.len()] == [SIDE * SIDE; 2];
        is_whole
            .then(|| Self::from_texels(texels))
            .ok_or("a ground capture has the wrong number of texels")
    }
}

impl GroundCapture {
    /// Texels along a side.
    pub const SIDE: usize = BLOCK * BLOCKS;

    /// Captures the ground about an x and z, here and now. The module does that on a job.
    pub fn new(habitat: &Habitat, center: DVec2) -> Self {
        Arc::unwrap_or_clone(CaptureGround::new(habitat.clone(), center).run())
    }

    fn from_texels(Texels { corner, heights, colors }: Texels) -> Self {
        let mut spans = vec![NO_GRASS; BLOCKS * BLOCKS];
        for (at, &height) in heights.iter().enumerate().filter(|&(at, _)| colors[at][3] > 0) {
            let span = &mut spans[at / SIDE / BLOCK * BLOCKS + at % SIDE / BLOCK];
            *span = join(*span, [height; 2]);
        }
        Self { corner, heights, colors, spans }
    }

    /// The x and z of the first texel.
    pub fn corner(&self) -> DVec2 {
        self.corner.as_dvec2() * BLOCK as f64
    }

    /// In metres.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// In alpha how much grass grows, and the ground's sRGB colour multiplied by that, so that filtering
    /// gives no blade the colour of a path.
    pub fn colors(&self) -> &[[u8; 4]] {
        &self.colors
    }

    /// Heights between which all grass in an area is rooted, if there is any.
    #[cfg(feature = "draw")]
    pub(super) fn span(&self, area: Area) -> Option<[f32; 2]> {
        let block = |at: DVec2| ((at - self.corner()) / BLOCK as f64).floor().as_ivec2();
        let low = block(area.min - 1.0).max(IVec2::ZERO);
        let high = block(area.max + 1.0).min(IVec2::splat(BLOCKS as i32 - 1));
        let blocks = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y)));
        let spans = blocks.map(|(x, y)| self.spans[y as usize * BLOCKS + x as usize]);
        Some(spans.fold(NO_GRASS, join)).filter(|[low, high]| low <= high)
    }

    /// The index of a block's first texel, if it is here.
    fn find(&self, block: IVec2) -> Option<usize> {
        let at = block.saturating_sub(self.corner).as_uvec2();
        (at.max_element() < BLOCKS as u32).then(|| (at.y as usize * SIDE + at.x as usize) * BLOCK)
    }
}

/// The job that makes a [`GroundCapture`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CaptureGround {
    habitat: Habitat,
    center: DVec2,
    earlier: Option<Arc<GroundCapture>>,
}

impl CaptureGround {
    /// Captures the ground about an x and z.
    pub(super) fn new(habitat: Habitat, center: DVec2) -> Self {
        Self { habitat, center, earlier: None }
    }

    /// Copies what it can from a capture of the same site, so that a step of 20 m costs a seventh.
    pub(super) fn with_earlier(self, earlier: Option<Arc<GroundCapture>>) -> Self {
        Self { earlier, ..self }
    }

    /// All that a capture about `center` can depend on.
    pub(super) fn area(center: DVec2) -> Area {
        Area::of([center]).grown((SIDE / 2 + BLOCK) as f64)
    }

    fn sample(&self, block: IVec2, mut put: impl FnMut(usize, f32, [u8; 4])) {
        let corner = block.as_dvec2() * BLOCK as f64;
        let mut samples = [Sample::default(); BLOCK * BLOCK];
        self.habitat.ground.fill_samples(corner, 1.0, BLOCK, &mut samples);
        let area = Area { min: corner, max: corner + BLOCK as f64 }.grown(1.0);
        let bare: Vec<_> = self.habitat.clearings_in(area).filter(|it| !it.grassy).collect();
        for (at, Sample { height, color: [red, green, blue], grass, .. }) in (0..).zip(samples) {
            let (x, y) = (at % BLOCK, at / BLOCK);
            let place = corner + DVec2::new(x as f64, y as f64);
            let ashore = (height - self.habitat.water_level - 0.15) * 2.0;
            let room = bare.iter().map(|it| it.distance(place)).fold(ashore.min(1.0), f32::min);
            let amount = (grass * room).max(0.0);
            put(
                y * SIDE + x,
                height,
                [red, green, blue, 255].map(|it| (f32::from(it) * amount).round() as u8),
            );
        }
    }
}

impl PureJob for CaptureGround {
    type Output = Arc<GroundCapture>;

    fn run(self) -> Arc<GroundCapture> {
        let middle =
            (self.center / BLOCK as f64).round().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
        let corner = middle.as_ivec2() - BLOCKS as i32 / 2;
        let (mut heights, mut colors) = (vec![0.0; SIDE * SIDE], vec![[0; 4]; SIDE * SIDE]);
        for (x, y) in (0..BLOCKS).flat_map(|y| (0..BLOCKS).map(move |x| (x, y))) {
            let (block, first) = (corner + ivec2(x as i32, y as i32), (y * SIDE + x) * BLOCK);
            let mut put = |at: usize, height, color| {
                (heights[first + at], colors[first + at]) = (height, color);
            };
            match self.earlier.as_deref().and_then(|it| Some((it, it.find(block)?))) {
                Some((earlier, from)) => (0..BLOCK * BLOCK)
                    .map(|at| at / BLOCK * SIDE + at % BLOCK)
                    .for_each(|at| put(at, earlier.heights[from + at], earlier.colors[from + at])),
                None => self.sample(block, put),
            }
        }
        Arc::new(GroundCapture::from_texels(Texels { corner, heights, colors }))
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::terrain::{Ground, GroundNoise, Paint};
    use crate::testing::same_everywhere;

    #[test]
    fn a_capture_is_the_same_everywhere_and_with_an_earlier_one() {
        let hills = Ground::default()
            .with_feature(GroundNoise::new(4, 260.0, 14.0).with_octaves(3))
            .with_paint(Paint::default().with_sand_below(-1000.0));
        let job = |x: f64| CaptureGround::new(Habitat::new(hills.clone()), dvec2(x, 50_000.0));
        let bytes = same_everywhere(job(21.0));
        assert!(same_everywhere(job(21.0).with_earlier(Some(job(-9.0).run()))) == bytes);
        let capture = job(0.0).run();
        assert_eq!(capture.heights()[1], hills.height(capture.corner() + DVec2::X));
    }
}
