//! Feeds the reader of Tiled maps, tilesets, templates and worlds whatever bytes the fuzzer makes.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    warpweft_fuzz::readers::tiled(input);
});
