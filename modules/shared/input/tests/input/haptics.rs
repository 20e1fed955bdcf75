use std::time::Duration;

use warpweft_backend_api::Rumble;

use super::*;

const SHORT: Duration = Duration::from_millis(20);
const HIT: Haptic = Haptic::new("hit", SHORT).with_motors(0.8, 0.3);
const LANDING: Haptic = Haptic::new("landing", SHORT).with_gap(Duration::from_millis(150));

#[test]
fn each_kind_waits_for_its_own_gap() {
    let mut game = Game::new();
    let played = [0.079, 0.002, 0.07, 0.0].map(|seconds| {
        let played = [HIT, LANDING].map(|kind| game.service::<Haptics>().vibrate(kind));
        game.steps(seconds, &[]);
        played
    });
    assert_eq!(played, [[true, true], [false, false], [true, false], [false, true]]);
    assert_eq!(game.probe.vibrations(), [SHORT; 4]);
}

#[test]
fn a_rumble_sets_both_motors_and_each_pad_has_its_own_gap() {
    let mut game = Game::new();
    let pads = [PAD, PadId(1), PAD];
    assert_eq!(pads.map(|pad| game.service::<Haptics>().rumble(pad, HIT)), [true, true, false]);
    game.frame(&[]);
    let rumble = Rumble::new(0.8, 0.3, SHORT);
    assert_eq!(game.probe.rumbles(), [(PAD, rumble), (PadId(1), rumble)]);
}

#[test]
fn nothing_shakes_while_haptics_are_off() {
    let mut game = Game::new();
    let haptics = game.service::<Haptics>();
    haptics.set_enabled(false);
    assert!(!haptics.vibrate(HIT) && !haptics.rumble(PAD, HIT));
    game.frame(&[]);
    assert!(game.probe.vibrations().is_empty() && game.probe.rumbles().is_empty());
}
