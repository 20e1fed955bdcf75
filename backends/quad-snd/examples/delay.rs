//! Measures the time from a request to its first sample, on a private sound server.

fn main() {
    warpweft_capture::print_delay(warpweft_quad_snd::QuadSnd::open);
}
