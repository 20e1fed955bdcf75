//! A backend of your own, checked by the conformance suite.
//!
//! This one has no window. It runs in real time, and its GPU describes each pass on standard output.

use std::thread;
use std::time::{Duration, Instant};

use warpweft_backend_api::{
    Backend, BackendError, Capabilities, Command, Devices, Gpu, GpuError, Next, Platform,
    PlatformEvent, Start, WindowOptions, conformance,
};

struct Console;

impl Backend for Console {
    fn run(self: Box<Self>, window: &WindowOptions, start: Start) -> Result<(), BackendError> {
        let opened = Instant::now();
        let mut frame =
            start(Devices::new(Desk { opened, size: window.size }, Narrator::default()));
        while let Next::Frame { not_before } = frame() {
            thread::sleep(not_before.saturating_sub(opened.elapsed()));
        }
        Ok(())
    }
}

/// Three methods are required. The rest answer `Unsupported`.
struct Desk {
    opened: Instant,
    size: [u32; 2],
}

impl Platform for Desk {
    fn poll(&mut self, _events: &mut Vec<PlatformEvent>) {}

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }
}

#[derive(Default)]
struct Narrator {
    size: [u32; 2],
    draws: usize,
}

impl Gpu for Narrator {
    /// A backend that makes pixels adds `with_read_back(true)`, and the suite then compares its pictures.
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    /// Every command has been validated, so there is nothing to check here.
    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        match command {
            Command::BeginPass { size, .. } => *self = Self { size, draws: 0 },
            Command::Draw { .. } => self.draws += 1,
            Command::EndPass { .. } => {
                println!("a pass of {} by {} with {} draws", self.size[0], self.size[1], self.draws)
            }
            _ => {}
        }
        Ok(())
    }
}

fn main() {
    let report = conformance::check_backend(Box::new(Console));
    println!("{report}");
    report.assert_passed();
}

#[test]
fn a_backend_from_outside_passes_the_suite() {
    main();
}
