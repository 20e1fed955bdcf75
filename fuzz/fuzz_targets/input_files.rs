//! Feeds the readers of recordings, keymaps and sheets' paths whatever the fuzzer's bytes decode to.

#![no_main]

use warpweft_fuzz::input_files::Input;

libfuzzer_sys::fuzz_target!(|input: Input| {
    input.check();
});
