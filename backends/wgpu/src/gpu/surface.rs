//! Shows the screen in a window.

use warpweft_backend_api::GpuError;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::renderer::Renderer;

/// These take the screen's bytes as they are. An sRGB format would encode them a second time.
const FORMATS: [TextureFormat; 2] = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];

pub(super) struct Surface {
    raw: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// The size of the window when the surface was configured, unless that must be done again.
    configured: Option<[u32; 2]>,
}

impl Surface {
    pub(super) fn new(
        raw: wgpu::Surface<'static>,
        adapter: &wgpu::Adapter,
        vsync: bool,
    ) -> Result<Self, String> {
        let offered = raw.get_capabilities(adapter).formats;
        let format = offered.iter().copied().find(|format| FORMATS.contains(format));
        let (format, usual) = format
            .zip(raw.get_default_config(adapter, 1, 1))
            .ok_or_else(|| format!("the window takes {offered:?}, and none of {FORMATS:?}"))?;
        let present_mode = if vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync };
        let config = wgpu::SurfaceConfiguration { format, present_mode, ..usual };
        Ok(Self { raw, config, configured: None })
    }

    /// Says whether the system took the picture.
    pub(super) fn present(
        &mut self,
        renderer: &mut Renderer,
        size: [u32; 2],
    ) -> Result<bool, GpuError> {
        let device = &renderer.device;
        if size.contains(&0) {
            return Ok(false);
        }
        if self.configured != Some(size) {
            let most = device.raw.limits().max_texture_dimension_2d;
            [self.config.width, self.config.height] = size.map(|side| side.min(most));
            self.configured = None;
            self.raw.configure(&device.raw, &self.config);
            device.check()?;
            if device.loss().is_some() {
                return Ok(false);
            }
            self.configured = Some(size);
        }

        let acquired = self.raw.get_current_texture();
        match acquired {
            CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated => {
                self.configured = None;
            }
            CurrentSurfaceTexture::Lost => device.abandon("the window's surface went"),
            _ => device.check()?,
        }
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                renderer.present(frame).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}
