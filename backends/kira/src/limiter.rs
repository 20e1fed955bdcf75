//! Keeping the mix within full scale.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The seconds in which it lets go of about two thirds.
const RELEASE: f64 = 0.2;

/// It turns the mix down at once for a peak, and back up slowly. So it adds no delay, and leaves a mix
/// that does not clip as it is.
#[derive(Default)]
pub(crate) struct Limiter {
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, block: &mut [Frame], dt: f64, _: &Info<'_>) {
        let kept = (-dt / RELEASE).exp() as f32;
        for frame in block {
            self.peak = (self.peak * kept).max(frame.left.abs()).max(frame.right.abs()).max(1.0);
            *frame /= self.peak;
        }
    }
}
