//! Trying the device as quad-snd will. Its own thread would panic at a refusal, and tell no one.

use std::ffi::{CStr, c_char, c_int};
use std::ptr::null_mut;

use quad_alsa_sys::*;

use crate::{BLOCK, RATE};

pub(super) fn probe() -> Result<(), String> {
    // With no card, ALSA prints a dozen lines about its configuration.
    extern "C" fn ignore(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: *mut __va_list_tag,
    ) {
    }
    // SAFETY: the handler is for this thread alone, and reads no argument.
    let former = unsafe { snd_lib_error_set_local(Some(ignore)) };
    let opened = Device::open(c"default").or_else(|cause| Device::open(c"pipewire").or(Err(cause)));
    let outcome = opened.and_then(Device::configure);
    // SAFETY: ALSA gave this handler.
    unsafe { snd_lib_error_set_local(former) };
    outcome
}

/// An open device, and settings for it that may be null.
struct Device(*mut snd_pcm_t, *mut snd_pcm_hw_params_t);

impl Device {
    fn open(name: &CStr) -> Result<Self, String> {
        // One that is busy then gives an error, where it would have blocked.
        const NONBLOCK: c_int = 1;
        let mut pcm = null_mut();
        // SAFETY: both pointers are valid for the call.
        let code =
            unsafe { snd_pcm_open(&mut pcm, name.as_ptr(), SND_PCM_STREAM_PLAYBACK, NONBLOCK) };
        check("ALSA's default does not open", code).map(|()| Self(pcm, null_mut()))
    }

    fn configure(mut self) -> Result<(), String> {
        let refuses = |what: &str, code| check(&format!("it refuses {what}"), code);
        // SAFETY: the device is open, and no call follows one that has failed to make the settings.
        unsafe {
            refuses("to be set up", snd_pcm_hw_params_malloc(&mut self.1))?;
            let Self(pcm, settings) = self;
            refuses("to be set up", snd_pcm_hw_params_any(pcm, settings))?;
            let access = SND_PCM_ACCESS_RW_INTERLEAVED;
            refuses("interleaved samples", snd_pcm_hw_params_set_access(pcm, settings, access))?;
            refuses(
                "floats",
                snd_pcm_hw_params_set_format(pcm, settings, SND_PCM_FORMAT_FLOAT_LE),
            )?;
            refuses(
                "our buffer size",
                snd_pcm_hw_params_set_buffer_size(pcm, settings, BLOCK as _),
            )?;
            refuses("stereo", snd_pcm_hw_params_set_channels(pcm, settings, 2))?;
            // quad-snd would take the nearest rate, and play out of tune.
            refuses("44,100 Hz", snd_pcm_hw_params_set_rate(pcm, settings, RATE, 0))?;
            refuses("44,100 Hz", snd_pcm_hw_params(pcm, settings))
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: both are ours, and are not used again. Freeing null does nothing.
        unsafe {
            snd_pcm_hw_params_free(self.1);
            snd_pcm_close(self.0);
        }
    }
}

fn check(what: &str, code: c_int) -> Result<(), String> {
    if code >= 0 {
        return Ok(());
    }
    // SAFETY: ALSA gives a terminated string for any code.
    let cause = unsafe { CStr::from_ptr(snd_strerror(code)) };
    Err(format!("{what} ({})", cause.to_string_lossy()))
}
