//! Nine-slice frames.

use warpweft_assets::Image;
use warpweft_runtime::OutOfRange;
use warpweft_stage::NineSlice;

use super::blank;
use crate::PixelError;

/// Mirrors a top left corner into a whole frame, and says how to slice that.
///
/// The corner's last column is what runs along the top and the bottom, its last row what runs down the
/// sides, and its last pixel the middle. Each is one pixel, so stretching the frame distorts none.
///
/// # Errors
/// If a side of the corner is over 1,024 pixels.
pub fn frame_from_corner(corner: &Image) -> Result<(Image, NineSlice), PixelError> {
    let [width, height] = corner.size();
    OutOfRange::check("longer side of a corner", width.max(height), 1..=1024)?;
    let (left, top) = (width - 1, height - 1);
    let mut frame = blank([width + left, height + top]);
    for (index, pixel) in (0..).zip(frame.pixels_mut()) {
        let (x, y) = (index % (width + left), index / (width + left));
        let (x, y) = (left - left.abs_diff(x), top - top.abs_diff(y));
        *pixel = corner.pixels()[(y * width + x) as usize];
    }
    Ok((frame, NineSlice::new([left, top, left, top].map(|border| border as u16))))
}
