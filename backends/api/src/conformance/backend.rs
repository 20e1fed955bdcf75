//! Checks of a [`Backend`]'s loop.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::{Outcome, Report, check_gpu, check_platform, ensure};
use crate::{Backend, BackendError, Devices, Next, WindowOptions};

const FRAMES: usize = 5;
const WAIT: Duration = Duration::from_millis(70);

#[derive(Default)]
struct Log {
    report: Report,
    /// For each frame, when it was allowed and when it came.
    frames: Vec<(Duration, Duration)>,
    asked: Duration,
}

/// Runs a backend for five frames and checks its loop, and in the second frame its platform and its GPU.
///
/// The backend's `run` must return when the loop ends.
pub fn check_backend(backend: Box<dyn Backend>) -> Report {
    let log = Rc::new(RefCell::new(Log::default()));
    let shared = log.clone();
    let window = WindowOptions::default().with_id("warpweft-conformance").with_size([320, 200]);
    let ended = backend.run(
        &window,
        Box::new(|mut devices| Box::new(move || shared.borrow_mut().frame(&mut devices))),
    );

    let is_dropped = Rc::strong_count(&log) == 1;
    let Log { mut report, frames, .. } = log.take();
    report.record("the_loop_ends_when_the_game_quits", ends(ended, frames.len(), is_dropped));
    report.record("no_frame_comes_early", is_punctual(&frames));
    report
}

impl Log {
    fn frame(&mut self, devices: &mut Devices) -> Next {
        self.frames.push((self.asked, devices.platform.now()));
        if self.frames.len() == 2 {
            self.report.merge(check_platform(&mut *devices.platform));
            self.report.merge(check_gpu(&mut *devices.gpu));
        }
        self.asked = devices.platform.now() + WAIT;
        if self.frames.len() < FRAMES { Next::Frame { not_before: self.asked } } else { Next::Quit }
    }
}

fn ends(ended: Result<(), BackendError>, frames: usize, is_dropped: bool) -> Outcome {
    ended?;
    ensure!(frames == FRAMES, "the game quit in frame {FRAMES}, and there were {frames}");
    ensure!(is_dropped, "the game was not dropped");
    Ok(())
}

fn is_punctual(frames: &[(Duration, Duration)]) -> Outcome {
    for (allowed, came) in frames {
        ensure!(came >= allowed, "a frame for {allowed:?} came at {came:?}");
    }
    Ok(())
}
