//! Window options, in miniquad's terms.

use std::array;

use miniquad::conf::{self, AppleGfxApi, Conf, LinuxBackend};
use warpweft_backend_api::{BackendError, Icon, WindowOptions};

use super::Display;

const MAX_SIDE: u32 = 16_384;

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(super) fn from_options(
    options: &WindowOptions,
    display: &Display,
) -> Result<Conf, BackendError> {
    if !options.size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        let size = options.size;
        return Err(BackendError::InvalidOption(format!(
            "a window of the size {size:?}; give each side 1 to {MAX_SIDE} pixels"
        )));
    }
    #[cfg(target_os = "linux")]
    let x11_ratio = display.x11.as_ref().map(|x11| x11.pixel_ratio());
    #[cfg(not(target_os = "linux"))]
    let x11_ratio = None;

    // X11 sizes windows in physical pixels.
    let [width, height] = x11_ratio.map_or(options.size, |ratio| physical(options.size, ratio));
    Ok(Conf {
        // miniquad panics at a NUL.
        window_title: options.title.replace('\0', " "),
        window_width: width as i32,
        window_height: height as i32,
        window_resizable: options.resizable,
        fullscreen: options.fullscreen,
        high_dpi: true,
        sample_count: 1,
        icon: options.icon.as_ref().map(|icon| conf::Icon {
            small: scaled(icon),
            medium: scaled(icon),
            big: scaled(icon),
        }),
        platform: conf::Platform {
            linux_backend: if x11_ratio.is_some() {
                LinuxBackend::X11Only
            } else {
                LinuxBackend::WaylandOnly
            },
            // Desktops group windows by this. It leaks once, since there is one window in a process.
            linux_wm_class: options.id.replace('\0', " ").leak(),
            apple_gfx_api: AppleGfxApi::OpenGl,
            swap_interval: Some(options.vsync.into()),
            ..conf::Platform::default()
        },
    })
}

pub(super) fn physical(size: [u32; 2], pixel_ratio: f32) -> [u32; 2] {
    size.map(|side| ((side as f32 * pixel_ratio).round() as u32).clamp(1, MAX_SIDE))
}

/// The icon as a square of `BYTES` bytes. Each pixel is the mean of those that it covers, weighted by alpha.
fn scaled<const BYTES: usize>(icon: &Icon) -> [u8; BYTES] {
    let (side, [width, height]) = ((BYTES / 4).isqrt(), icon.size().map(|side| side as usize));
    let span = |at: usize, length: usize| {
        at * length / side..((at + 1) * length / side).max(at * length / side + 1)
    };
    let source = icon.rgba().as_chunks::<4>().0;
    array::from_fn(|byte| {
        let (x, y, channel) = (byte / 4 % side, byte / 4 / side, byte % 4);
        let covered = span(y, height).flat_map(|row| &source[row * width..][span(x, width)]);
        let (sum, weights) = covered.fold((0, 0), |(sum, weights), pixel| {
            let weight = if channel == 3 { 1 } else { u64::from(pixel[3]) };
            (sum + u64::from(pixel[channel]) * weight, weights + weight)
        });
        sum.checked_div(weights).unwrap_or(0) as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_icon_grows_with_hard_edges() {
        let icon = Icon::new([2, 1], [255, 0, 0, 255, 0, 0, 255, 255]).unwrap();
        let row = [[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255]];
        assert_eq!(scaled::<64>(&icon), [row; 4].as_flattened().as_flattened());
    }

    #[test]
    fn a_large_icon_shrinks_without_the_colour_of_clear_pixels() {
        let icon = Icon::new([2, 1], [200, 0, 0, 255, 0, 255, 0, 0]).unwrap();
        assert_eq!(scaled::<4>(&icon), [200, 0, 0, 127]);
    }
}
