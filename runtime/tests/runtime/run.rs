use std::process::Command;
use std::time::Duration;

use warpweft_backend_api::{Backend, BackendError, Start, WindowOptions};
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Clock, Error, Scene, Settings, Setup, When, Window};

use crate::game;

/// Runs until a second has passed, and returns how many frames that took.
fn frames_in_a_second(headless: Headless, settings: Settings) -> u64 {
    let probe = headless.probe();
    let stop = |setup: &mut Setup<'_>| {
        setup.add_system(When::Update, |clock: Outside<Clock>, mut window: OutsideMut<Window>| {
            if clock.real_elapsed() > 0.999 {
                window.quit();
            }
        });
        Ok(())
    };
    game().with(stop).with_settings(settings).run(headless.with_frames(1000)).unwrap();
    probe.submits() - 1
}

#[test]
fn the_battery_saver_and_a_minimised_window_get_30_frames_a_second_at_most() {
    let fast = || Headless::new().with_frame_time(Duration::from_millis(5));
    let mut saving = Settings::default();
    saving.battery_saver = true;
    assert_eq!(frames_in_a_second(fast(), Settings::default()), 200);
    assert_eq!(frames_in_a_second(fast(), saving), 30);
    assert_eq!(frames_in_a_second(fast().with_size([0, 0]), Settings::default()), 30);
}

#[test]
fn a_backend_gets_the_games_window_and_its_error_reaches_the_caller() {
    struct Refusing;
    impl Backend for Refusing {
        fn run(self: Box<Self>, window: &WindowOptions, _: Start) -> Result<(), BackendError> {
            Err(BackendError::NoDisplay(format!(
                "{} {} {:?}",
                window.id, window.title, window.size
            )))
        }
    }
    let outcome =
        game().with_window(|window| window.with_title("Test!").with_size([3, 2])).run(Refusing);
    let Err(Error::Backend(BackendError::NoDisplay(seen))) = outcome else { panic!("{outcome:?}") };
    assert_eq!(seen, "test Test! [3, 2]");
}

#[test]
fn a_game_that_ends_because_its_scene_cannot_start_returns_that_error() {
    struct Doomed(u64);
    impl Scene for Doomed {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            let frames = self.0;
            setup.wait_until(move |services| services.get::<Clock>().unwrap().frame() >= frames);
            Ok(())
        }

        fn enter(&mut self, _: &mut Setup<'_>) -> SystemResult {
            Err("no map".into())
        }
    }
    for frames in [0, 3] {
        let outcome = game().with_scene(Doomed(frames)).run(Headless::new().with_frames(9));
        assert!(outcome.unwrap_err().to_string().ends_with("could not start: no map"));
    }
}

#[test]
fn a_panic_in_every_frame_reaches_standard_error_once_with_its_place_and_once_as_a_report() {
    const CHILD: &str = "WARPWEFT_TEST_CHILD";
    if std::env::var_os(CHILD).is_some() {
        let broken = |setup: &mut Setup<'_>| {
            setup.add_system(When::Update, || assert_eq!(1, 2, "out of cheese"));
            Ok(())
        };
        return game().with(broken).run(Headless::new().with_frames(50)).unwrap();
    }
    let this_test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output =
        command.args(["--exact", &this_test, "--nocapture"]).env(CHILD, "1").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    let counts = ["panicked at", "warpweft: main: system", "out of cheese"]
        .map(|it| printed.matches(it).count());
    assert_eq!((output.status.success(), counts), (true, [1, 1, 2]), "{printed}");
}
