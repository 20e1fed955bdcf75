//! `Actions`, wherever a system runs.

use warpweft_runtime::{Failures, Scenes};

use super::*;

/// Where each press was seen.
#[derive(Default)]
struct Presses(Vec<&'static str>);

fn count(setup: &mut Setup<'_>, when: When, place: &'static str) {
    setup.services().provide(|_| Presses::default());
    let count = move |actions: Actions<Do>, mut presses: OutsideMut<Presses>| {
        presses.0.extend(actions.pressed(Do::Jump).then_some(place));
    };
    setup.add_system(when, count);
}

fn overlay(setup: &mut Setup<'_>) -> SystemResult {
    count(setup, When::Update, "overlay");
    Ok(())
}

fn without_module(setup: &mut Setup<'_>) -> SystemResult {
    count(setup, When::Fixed, "fixed");
    Ok(())
}

fn everywhere(setup: &mut Setup<'_>) -> SystemResult {
    setup.add(bindings())?.add_to_overlay(overlay)?;
    count(setup, When::Input, "input");
    count(setup, When::Fixed, "fixed");
    count(setup, When::Update, "update");
    Ok(())
}

fn start(scene: fn(&mut Setup<'_>) -> SystemResult) -> Engine {
    Engine::builder("test").with_scene(scene).start(Headless::new().devices()).unwrap()
}

fn failures(engine: &Engine) -> Vec<&str> {
    engine.services().get::<Failures>().unwrap().iter().map(|it| it.message()).collect()
}

#[test]
fn one_press_is_seen_once_in_every_kind_of_phase_at_30_and_240_frames_a_second() {
    for rate in [30.0, 240.0] {
        let mut engine = start(everywhere);
        engine.frame(1.0 / rate);
        engine.frame_with(1.0 / rate, &[down(Key::Space)]);
        (0..12).for_each(|_| engine.frame(1.0 / rate));
        assert_eq!(failures(&engine), [""; 0]);
        let Presses(presses) = engine.services_mut().get_mut().unwrap();
        presses.sort_unstable();
        assert_eq!(*presses, ["fixed", "input", "overlay", "update"], "at {rate}");
    }
}

#[test]
fn a_missing_module_is_named_even_if_another_scene_has_one() {
    let mut second = start(everywhere);
    second.frame(STEP);
    second.services_mut().get_mut::<Scenes>().unwrap().push(without_module);
    for mut engine in [start(without_module), second] {
        (0..4).for_each(|_| engine.frame(STEP));
        let [failure] = failures(&engine).try_into().unwrap();
        assert!(failure.contains("InputModule"), "{failure}");
    }
}
