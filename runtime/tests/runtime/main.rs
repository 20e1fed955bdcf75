//! The runtime through its public API, on the headless backend.

mod clock;
mod driver;
mod failures;
mod frame;
mod jobs;
mod modules;
mod run;
mod scenes;
mod services;
#[cfg(feature = "tracing")]
mod spans;
mod tools;
mod workers;

use std::process::Command;

use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_runtime::{Engine, EngineBuilder, Failures, Services, Setup, When};

const FRAME: f32 = 1.0 / 60.0;

/// A service in which tests note what has run.
#[derive(Default)]
struct Log(Vec<String>);

fn note(services: &mut Services, line: impl Into<String>) {
    services.provide(|_| Log::default()).0.push(line.into());
}

/// Adds a system that notes a line.
fn note_in(setup: &mut Setup<'_>, when: When, line: impl Into<String>) {
    let line = line.into();
    setup.services().provide(|_| Log::default());
    setup.add_system(when, move |mut log: OutsideMut<Log>| log.0.push(line.clone()));
}

fn take_log(services: &mut Services) -> Vec<String> {
    std::mem::take(&mut services.provide(|_| Log::default()).0)
}

fn game() -> EngineBuilder {
    Engine::builder("test").with_threads(Threads::single())
}

fn start(game: EngineBuilder) -> (Engine, Probe) {
    let headless = Headless::new();
    let probe = headless.probe();
    (game.start(headless.devices()).unwrap(), probe)
}

fn service<T: 'static>(engine: &mut Engine) -> &mut T {
    engine.services_mut().get_mut().unwrap()
}

/// Runs a frame, and returns what has been noted since the last call.
fn frame(engine: &mut Engine, seconds: f32) -> Vec<String> {
    engine.frame(seconds);
    take_log(engine.services_mut())
}

fn failures(engine: &Engine) -> Vec<(String, u64)> {
    let failures = engine.services().get::<Failures>().unwrap();
    failures.iter().map(|failure| (failure.to_string(), failure.count())).collect()
}

/// Runs `test` in a process of its own, where it may set what is process-wide, and gives `check`
/// what it wrote to standard error.
fn alone(test: impl FnOnce(), check: impl FnOnce(&str)) {
    const CHILD: &str = "WARPWEFT_TEST_CHILD";
    if std::env::var_os(CHILD).is_some() {
        return test();
    }
    let this_test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output =
        command.args(["--exact", &this_test, "--nocapture"]).env(CHILD, "1").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{printed}");
    check(&printed);
}
