//! Getting to a late picture quickly, where drawing is slow.

use warpweft::backend::{Capabilities, Command, Gpu, GpuError, Target};

/// Leaves out the passes of the first frames, and carries out all else.
pub(crate) struct Skipper {
    pub(crate) gpu: Box<dyn Gpu>,
    pub(crate) frames_left: u32,
}

impl Gpu for Skipper {
    fn capabilities(&self) -> Capabilities {
        self.gpu.capabilities()
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        use Command::{BeginPass, Draw, EndFrame, EndPass, SetScissor, SetViewport};

        match command {
            BeginPass { .. }
            | SetViewport { .. }
            | SetScissor { .. }
            | Draw { .. }
            | EndPass { .. }
                if self.frames_left > 0 =>
            {
                return Ok(());
            }
            EndFrame { .. } => self.frames_left = self.frames_left.saturating_sub(1),
            _ => {}
        }
        self.gpu.execute(command)
    }

    fn read_pixels(
        &mut self,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        self.gpu.read_pixels(source, size, pixels)
    }
}
