//! Feeds the reader of LDtk projects and levels whatever bytes the fuzzer makes.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    warpweft_fuzz::readers::ldtk(input);
});
