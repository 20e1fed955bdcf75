use warpweft_backend_api::Severity;
use warpweft_diagnostics::{DiagnosticReport, short_name, slowest_phases, slowest_systems};

use super::*;

#[test]
fn the_report_counts_repeats_and_tells_when_they_were() {
    let mut game = Game::with(|game| {
        game.with(|setup: &mut Setup<'_>| {
            let fails = || -> SystemResult { Err("no {such} door".into()) };
            setup.add_system(When::Update, fails.named("doors"));
            Ok(())
        })
    });
    game.probe.resize([640, 360]);
    game.diagnostics().boot.begin("sign in");
    [20, 20, 60].into_iter().for_each(|time| game.frame(time));
    let report = DiagnosticReport::of(game.engine.services()).unwrap().to_string();
    let (figures, failure) = report.split_once("  x4, frames 1 to 4: main: ").unwrap();
    assert!(failure.contains("doors") && failure.ends_with("no {such} door\n"), "{failure}");
    assert_eq!(
        figures,
        "frame 4, 640 by 360 at a pixel ratio of 1
the last 3 frames: 30.0 fps, 1% low 16.7
  median 20.0ms, p95 60.0ms, worst 60.0ms, hitches 1
lost contexts: 0
boot steps: 1
  sign in: 100.0ms so far
failures: 4
"
    );
}

#[test]
fn a_flood_of_long_failures_makes_a_report_of_bounded_size() {
    let mut game = Game::new();
    let long = "e".repeat(5000);
    // The platform would print each of them.
    game.engine.services_mut().get_mut::<warpweft_backend_api::Devices>().unwrap().platform =
        Box::new(Silent);
    (0..1000).for_each(|it| game.engine.services_mut().report("flood", format_args!("{it}{long}")));
    let report = DiagnosticReport::of(game.engine.services()).unwrap().to_string();
    assert_eq!(report.matches("flood").count(), 256);
    assert!(report.contains("failures: 1000\n") && report.len() < 256 * 4200);
}

struct Silent;

impl warpweft_backend_api::Platform for Silent {
    fn poll(&mut self, _: &mut Vec<warpweft_backend_api::PlatformEvent>) {}

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn size(&self) -> [u32; 2] {
        [1, 1]
    }

    fn log(&mut self, _: Severity, _: &str) {}
}

#[test]
fn the_slowest_phases_and_systems_come_slowest_first() {
    let clock = Headless::new().probe();
    let (mut world, mut schedule, timer) = (World::new(), Schedule::new(), clock.clone());
    world.set_threads(Threads::single());
    world.set_clock(move || timer.now());
    world.keep_times(true).unwrap();
    schedule.add_phase("early").add_phase("late");
    for (phase, name, time) in [("early", "game::a", 4), ("late", "game::b", 3), ("late", "c", 5)] {
        let clock = clock.clone();
        schedule.add_system(phase, (move || clock.advance(ms(time))).named(name));
    }
    schedule.run(&mut world).unwrap();
    assert_eq!(slowest_systems(&world), [Some(("c", ms(5))), Some(("a", ms(4)))]);
    assert_eq!(slowest_phases(&world), [Some(("late", ms(8))), Some(("early", ms(4))), None]);
}

#[test]
fn a_system_is_shown_by_its_functions_name() {
    let paths = ["fly", "game::fly", "game::fly<game::Bird>", "game::fly::{{closure}}"];
    assert_eq!(paths.map(short_name), ["fly"; 4]);
    assert_eq!(short_name("<game::Bird as game::Animal>::fly::{{closure}}"), "fly");
}
