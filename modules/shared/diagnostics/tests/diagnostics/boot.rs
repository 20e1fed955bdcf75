use warpweft_backend_api::PlatformEvent;
use warpweft_diagnostics::BootWatch;
use warpweft_runtime::{Clock, Scene};

use super::*;

#[test]
fn the_step_that_stalls_is_named_once_after_15_seconds() {
    let mut game = Game::new();
    let boot = &mut game.diagnostics().boot;
    ["settings", "sign in"].into_iter().for_each(|step| boot.begin(step));
    game.frame(300);
    assert!(game.diagnostics().boot.finish("settings"));
    game.frame(14_700);
    assert!(game.failures().is_empty() && game.diagnostics().boot.stalled().is_none());

    (0..3).for_each(|_| game.frame(1));
    assert_eq!(game.failures(), [("boot: the step `sign in` has stalled".into(), 1)]);
    let boot = &mut game.diagnostics().boot;
    assert_eq!(boot.stalled().unwrap().name, "sign in");
    assert!(boot.finish("sign in") && !boot.finish("sign in") && boot.stalled().is_none());
    assert_eq!(Vec::from_iter(boot.steps().iter().map(|step| step.time)), [300, 15_003].map(ms));
}

#[test]
fn a_scene_that_does_not_load_is_named_with_the_module_that_it_waits_for() {
    fn download(setup: &mut Setup<'_>) -> SystemResult {
        setup.wait_until(|services| services.get::<Clock>().unwrap().frame() == 3);
        Ok(())
    }
    struct Title;
    impl Scene for Title {
        fn name(&self) -> &'static str {
            "title"
        }
    }
    let mut game = Game::with(|game| game.with(download).with_scene(Title));
    game.frame(16_000);
    let [(failure, 1)] = &game.failures()[..] else { panic!("it was not reported once") };
    assert!(failure.starts_with("boot: loading the scene `title` has stalled, waiting for `"));
    assert!(failure.ends_with("::download`"), "{failure}");

    (0..2).for_each(|_| game.frame(16));
    assert!(matches!(game.diagnostics().boot.steps(), [step] if step.finished));
}

#[test]
fn time_in_the_background_is_no_stall() {
    let mut game = Game::new();
    game.diagnostics().boot.begin("sign in");
    game.probe.send(PlatformEvent::Hidden);
    (0..3).for_each(|_| game.frame(60_000));
    game.probe.send(PlatformEvent::Resumed { away: ms(240_000) });
    game.frame(60_000);
    assert_eq!(game.failures(), []);
}

#[test]
fn a_step_can_be_tried_again_and_the_latest_64_are_kept() {
    let (mut boot, mut stalls) = (BootWatch::default().with_patience(ms(10)), 0);
    for _ in 0..2 {
        boot.begin("connect");
        boot.advance(Duration::MAX, |_| stalls += 1);
    }
    assert_eq!((stalls, boot.steps().len()), (2, 1));
    (0..100).for_each(|step| boot.begin(step.to_string()));
    assert_eq!((boot.steps().len(), &*boot.steps()[0].name), (64, "36"));
}
