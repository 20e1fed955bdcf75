//! Feeds the reader of TexturePacker and Aseprite JSON whatever bytes the fuzzer makes.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    warpweft_fuzz::readers::atlas(input);
});
