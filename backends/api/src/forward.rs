//! Lets a backend or a device that was chosen at run time go wherever one of a known type can.

#![deny(clippy::missing_trait_methods, reason = "a default would hide the device's own method")]

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use crate::{
    Audio, AudioCapabilities, AudioCommand, AudioError, Backend, BackendError, Capabilities,
    Command, Datagrams, Gpu, GpuError, HostKind, HttpRequest, Network, NetworkError, Orientation,
    PadId, PendingRead, PendingResponse, Platform, PlatformEvent, Rumble, Severity, Socket,
    SocketLimits, SocketListener, Start, Storage, StorageError, Target, Unsupported, VoiceId,
    WindowOptions,
};

impl Backend for Box<dyn Backend> {
    fn run(self: Box<Self>, window: &WindowOptions, start: Start) -> Result<(), BackendError> {
        (*self).run(window, start)
    }
}

impl Platform for Box<dyn Platform> {
    fn poll(&mut self, events: &mut Vec<PlatformEvent>) {
        (**self).poll(events)
    }

    fn now(&self) -> Duration {
        (**self).now()
    }

    fn stopwatch(&self) -> Option<fn() -> Duration> {
        (**self).stopwatch()
    }

    fn size(&self) -> [u32; 2] {
        (**self).size()
    }

    fn pixel_ratio(&self) -> f32 {
        (**self).pixel_ratio()
    }

    fn log(&mut self, severity: Severity, message: &str) {
        (**self).log(severity, message)
    }

    fn clipboard(&mut self) -> Result<Option<String>, Unsupported> {
        (**self).clipboard()
    }

    fn set_clipboard(&mut self, text: &str) -> Result<(), Unsupported> {
        (**self).set_clipboard(text)
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<(), Unsupported> {
        (**self).set_fullscreen(fullscreen)
    }

    fn lock_orientation(&mut self, orientation: Option<Orientation>) -> Result<(), Unsupported> {
        (**self).lock_orientation(orientation)
    }

    fn lock_pointer(&mut self, locked: bool) -> Result<(), Unsupported> {
        (**self).lock_pointer(locked)
    }

    fn vibrate(&mut self, duration: Duration) -> Result<(), Unsupported> {
        (**self).vibrate(duration)
    }

    fn rumble(&mut self, pad: PadId, rumble: Rumble) -> Result<(), Unsupported> {
        (**self).rumble(pad, rumble)
    }

    fn prefers_reduced_motion(&self) -> Result<bool, Unsupported> {
        (**self).prefers_reduced_motion()
    }

    fn host(&self) -> Result<HostKind, Unsupported> {
        (**self).host()
    }
}

impl Gpu for Box<dyn Gpu> {
    fn capabilities(&self) -> Capabilities {
        (**self).capabilities()
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        (**self).execute(command)
    }

    fn read_pixels(
        &mut self,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        (**self).read_pixels(source, size, pixels)
    }
}

impl Audio for Box<dyn Audio> {
    fn capabilities(&self) -> AudioCapabilities {
        (**self).capabilities()
    }

    fn now(&self) -> Duration {
        (**self).now()
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        (**self).execute(command)
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        (**self).poll(ended)
    }
}

impl Network for Arc<dyn Network> {
    fn connect(&self, url: &str, limits: SocketLimits) -> Result<Box<dyn Socket>, NetworkError> {
        (**self).connect(url, limits)
    }

    fn request(&self, request: HttpRequest) -> Box<dyn PendingResponse> {
        (**self).request(request)
    }

    fn listen(
        &self,
        address: SocketAddr,
        limits: SocketLimits,
    ) -> Result<Box<dyn SocketListener>, NetworkError> {
        (**self).listen(address, limits)
    }

    fn bind(&self, address: SocketAddr) -> Result<Box<dyn Datagrams>, NetworkError> {
        (**self).bind(address)
    }
}

impl Storage for Arc<dyn Storage> {
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        (**self).read_asset(path, max_bytes)
    }

    fn asset_stamp(&self, path: &str) -> Option<u64> {
        (**self).asset_stamp(path)
    }

    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        (**self).list_assets(folder)
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        (**self).save(name, bytes)
    }

    fn load(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        (**self).load(name)
    }

    fn remove(&self, name: &str) -> Result<(), StorageError> {
        (**self).remove(name)
    }

    fn list(&self) -> Result<Vec<String>, StorageError> {
        (**self).list()
    }

    fn date(&self) -> Duration {
        (**self).date()
    }
}
