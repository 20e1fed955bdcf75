//! Feeds the reader of gettext catalogues whatever bytes the fuzzer makes.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    warpweft_fuzz::readers::catalogues(input);
});
