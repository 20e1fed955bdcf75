//! What quad-snd really plays.

use warpweft_quad_snd::QuadSnd;

#[cfg(feature = "sound")]
warpweft_capture::tests!(open: QuadSnd::open());

#[cfg(feature = "sound")]
#[test]
#[ignore = "needs ALSA"]
fn a_device_that_refuses_our_rate_gives_an_error() {
    warpweft_capture::with_alsa(warpweft_capture::ONLY_48_KHZ, || {
        let error = QuadSnd::open().unwrap_err().to_string();
        assert!(error.starts_with("no usable sound device: it refuses 44,100 Hz"), "{error}");
    });
}

#[cfg(not(feature = "sound"))]
#[test]
fn without_the_feature_the_one_warning_names_it() {
    let warning = warpweft_capture::only_warning(QuadSnd::open());
    assert!(warning.contains("lacks the `sound` feature; turn it on"), "{warning}");
}
