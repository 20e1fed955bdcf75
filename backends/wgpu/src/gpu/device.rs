//! Finding a device, and hearing of its failures.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use warpweft_backend_api::{Capabilities, GpuError};

/// wgpu's own variables apply, such as `WGPU_BACKEND`.
pub(crate) fn instance() -> wgpu::Instance {
    let mut desc = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    // This compiles shaders for each new device, to check draws that we never make.
    desc.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    wgpu::Instance::new(desc)
}

pub(crate) fn adapter(
    instance: &wgpu::Instance,
    compatible_surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, String> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options)).map_err(|error| error.to_string())
}

/// A device whose errors are returned, where wgpu would panic.
pub(super) struct Device {
    pub(super) raw: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    errors: Receiver<String>,
    loss: Arc<OnceLock<String>>,
}

impl Device {
    pub(super) fn open(adapter: &wgpu::Adapter) -> Result<Self, String> {
        let desc =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (raw, queue) =
            pollster::block_on(adapter.request_device(&desc)).map_err(|error| error.to_string())?;
        let ((reporter, errors), loss) = (mpsc::channel(), Arc::new(OnceLock::new()));
        raw.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = reporter.send(error.to_string());
        }));
        let cause = loss.clone();
        raw.set_device_lost_callback(move |reason, message| {
            _ = cause.set(if message.is_empty() { format!("{reason:?}") } else { message });
        });
        Ok(Self { raw, queue, errors, loss })
    }

    /// wgpu promises four samples and float targets on every adapter of these three APIs.
    pub(super) fn capabilities(&self) -> Capabilities {
        let (limits, usual) = (self.raw.limits(), Capabilities::default());
        usual
            .with_max_texture_size(limits.max_texture_dimension_2d)
            .with_max_buffer_size(limits.max_buffer_size.min(usual.max_buffer_size as u64) as usize)
            .with_multisampling(true)
            .with_float_targets(true)
            .with_read_back(true)
    }

    /// Fails with the first error since the last check. Those after it are its consequences.
    ///
    /// One invalid object would spoil every command that is encoded with it, so each is checked as it is
    /// made, and left out if it fails.
    pub(super) fn check(&self) -> Result<(), GpuError> {
        let first = self.errors.try_iter().reduce(|first, _| first);
        first.map_or(Ok(()), |message| Err(GpuError::Device(message)))
    }

    /// Waits for all that has been submitted.
    pub(super) fn wait(&self) -> Result<(), GpuError> {
        // `wgpu::Device::poll` panics if the device is lost meanwhile.
        let outcome =
            self.raw.as_core().map(|core| core.poll(wgpu::wgt::PollType::wait_indefinitely()));
        outcome.transpose().map(drop).map_err(failure)
    }

    /// Why the device was lost, if it was.
    pub(super) fn loss(&self) -> Option<&str> {
        self.loss.get().map(String::as_str)
    }

    /// Has the device replaced, as if it were lost.
    pub(super) fn abandon(&self, cause: &str) {
        _ = self.loss.set(cause.into());
    }
}

pub(super) fn failure(error: impl ToString) -> GpuError {
    GpuError::Device(error.to_string())
}
