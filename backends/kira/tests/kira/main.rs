//! What kira really plays, to a device and into memory.

mod offline;

use warpweft_kira::Kira;
use warpweft_kira::kira::AudioManagerSettings;
use warpweft_kira::kira::backend::cpal::CpalBackendSettings;
use warpweft_kira::kira::backend::cpal::cpal::{BufferSize, StreamConfig};

warpweft_capture::tests!(open: Kira::open());

#[test]
#[ignore = "needs ALSA"]
fn a_device_that_refuses_our_rate_gives_an_error() {
    warpweft_capture::with_alsa(warpweft_capture::ONLY_48_KHZ, || {
        let config =
            StreamConfig { channels: 2, sample_rate: 44_100, buffer_size: BufferSize::Default };
        let backend_settings = CpalBackendSettings { device: None, config: Some(config) };
        let error =
            Kira::with_settings(AudioManagerSettings { backend_settings, ..Default::default() });
        let error = error.unwrap_err().to_string();
        assert!(
            error.starts_with("no usable sound device: it does not open at 44100 Hz"),
            "{error}"
        );
    });
}
