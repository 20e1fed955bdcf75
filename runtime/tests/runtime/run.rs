use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use warpweft_backend_api::{Backend, BackendError, Next, Start, WindowOptions};
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Clock, Error, Scene, Scenes, Settings, Setup, When, Window};

use crate::{FRAME, alone, game, start};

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

/// Fails to enter, after waiting for this many frames.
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

#[test]
fn a_game_that_ends_because_its_scene_cannot_start_returns_that_error_and_does_not_print_it() {
    for frames in [0, 3] {
        let headless = Headless::new().with_frames(9);
        let probe = headless.probe();
        let outcome = game().with_scene(Doomed(frames)).run(headless);
        // As `main` would show it.
        assert!(format!("{:?}", outcome.unwrap_err()).ends_with("could not start: no map"));
        assert_eq!(probe.problems(), [""; 0]);
    }
    let headless = Headless::new();
    let probe = headless.probe();
    assert!(game().with_scene(Doomed(0)).start(headless.devices()).is_err());
    assert_eq!(probe.problems(), [""; 0]);
}

#[test]
fn that_error_is_printed_when_there_is_no_caller_to_return_it_to() {
    let (mut engine, probe) = start(game().with_scene(Doomed(2)));
    (0..3).for_each(|_| engine.frame(FRAME));
    assert_eq!((engine.is_running(), probe.problems().len()), (false, 1));

    /// As a browser does, it returns before the game has started.
    struct Page(Rc<Cell<Option<Start>>>);
    impl Backend for Page {
        fn run(self: Box<Self>, _: &WindowOptions, start: Start) -> Result<(), BackendError> {
            self.0.set(Some(start));
            Ok(())
        }
    }
    for frames in [0, 3] {
        let (later, headless) = (Rc::new(Cell::new(None)), Headless::new());
        let probe = headless.probe();
        game().with_scene(Doomed(frames)).run(Page(later.clone())).unwrap();
        let mut app = later.take().unwrap()(headless.devices());
        assert!((0..9).any(|_| matches!(app(), Next::Quit)));
        assert_eq!(probe.problems().len(), 1);
    }
}

#[test]
fn a_game_that_went_on_after_a_scene_failed_ends_well() {
    fn direct(clock: Outside<Clock>, mut it: (OutsideMut<Scenes>, OutsideMut<Window>)) {
        match clock.frame() {
            1 => it.0.push(Doomed(0)),
            _ => it.1.quit(),
        }
    }
    let headless = Headless::new().with_frames(9);
    let probe = headless.probe();
    let director = |setup: &mut Setup<'_>| {
        setup.add_system(When::Update, direct);
        Ok(())
    };
    game().with(director).run(headless).unwrap();
    assert_eq!(probe.problems().len(), 1);
}

#[test]
fn a_panic_in_every_frame_reaches_standard_error_once_with_its_place_and_once_as_a_report() {
    let broken = |setup: &mut Setup<'_>| {
        setup.add_system(When::Update, || assert_eq!(1, 2, "out of cheese"));
        Ok(())
    };
    let test = || game().with(broken).run(Headless::new().with_frames(50)).unwrap();
    alone(test, |printed| {
        let counts = ["panicked at", "warpweft: main: system", "out of cheese"]
            .map(|it| printed.matches(it).count());
        assert_eq!(counts, [1, 1, 2], "{printed}");
    });
}
