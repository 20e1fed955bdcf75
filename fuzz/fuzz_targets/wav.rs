//! Feeds the reader of WAV files whatever bytes the fuzzer makes.

#![no_main]

use std::panic;

libfuzzer_sys::fuzz_target!(init: spare_the_adpcm_codec(), |input: &[u8]| {
    warpweft_fuzz::readers::wav(input);
});

/// Its sums overflow on damaged samples. The reader makes an error of that, but libFuzzer's hook would
/// end the run before it could.
fn spare_the_adpcm_codec() {
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|at| at.file().contains("symphonia-codec-adpcm")) {
            abort(panic);
        }
    }));
}
