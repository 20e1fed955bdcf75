//! Feeds the reader of saves whatever bytes the fuzzer makes.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    warpweft_fuzz::readers::saves(input);
});
