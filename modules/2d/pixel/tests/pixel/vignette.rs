use warpweft_stage::Layer;

use crate::*;

fn showing(vignette: Vignette) -> Game {
    let mut game = Game::new(VignetteModule::default());
    *game.resource() = vignette;
    game
}

fn full() -> Vignette {
    Vignette::default().with_strength(1.0).with_color(Color::BLACK)
}

#[test]
fn it_closes_in_with_its_strength_in_four_levels_and_leaves_the_middle_clear() {
    assert!(Game::new(VignetteModule::default()).frame().drawn().is_empty());
    let [weak, strong] =
        [0.3, 1.0].map(|strength| showing(full().with_strength(strength)).frame().shown());
    assert!(!weak.is_empty() && 2 * weak.len() < strong.len());
    assert_eq!(
        BTreeSet::from_iter(strong.values().map(|color| color.a)),
        [64, 128, 191, 255].into()
    );
    assert_eq!([(0, 0), (95, 63)].map(|at| strong[&at]), [Color::BLACK; 2]);
    assert!((18..78).all(|x| !strong.contains_key(&(x, 32))));
}

#[test]
fn it_pulses_once_a_second_alike_at_any_frame_rate() {
    let mut game = showing(full().with_pulse(0.8));
    let [low, high, low_again] = [(); 3].map(|()| game.play(6, 12.0).shown());
    assert!(low == low_again && 2 * low.len() < high.len());
    assert_alike_at_30_and_144(3, || showing(full().with_pulse(0.8)));
}

#[test]
fn reduced_effects_or_motion_hold_it_still() {
    for is_motion in [false, true] {
        let mut game = showing(full().with_pulse(0.8));
        (game.settings().reduced_motion, game.settings().reduced_effects) = (is_motion, !is_motion);
        assert!(!game.frame().shown().is_empty());
        assert_eq!((0..30).map(|_| game.frame().uploads).sum::<usize>(), 0);
    }
}

#[test]
fn its_pattern_lies_on_the_grid_of_its_layer() {
    let on_screen = |layer, moved: i32| {
        let mut game = showing(full().with_layer(layer));
        game.resource::<Camera>().position.x += moved as f32;
        let moved = if layer == Layer::World { moved } else { 0 };
        Pixels::from_iter(
            game.frame().shown().into_iter().map(|((x, y), color)| ((x - moved, y), color)),
        )
    };
    let still = on_screen(Layer::World, 0);
    assert!(still != on_screen(Layer::World, 1) && still == on_screen(Layer::World, 4));
    assert!(still == on_screen(Layer::Screen, 1));
}

#[test]
fn its_clear_share_levels_and_period_are_options() {
    let narrow = showing(full().with_clear(0.2).with_levels(1)).frame().shown();
    assert!(narrow.contains_key(&(70, 32)) && narrow.values().all(|color| color.a == 255));
    let slow = showing(full().with_pulse(0.8).with_period(2.0)).play(4, 4.0).shown();
    assert!(slow == showing(full().with_pulse(0.8)).play(2, 4.0).shown());
}
