use warpweft_backend_api::TouchPhase;
use warpweft_input::{Button, Input, InputModule, RawInput, actions};
use warpweft_runtime::Window;

use super::*;

actions! {
    enum Action { Fire, Walk }
}

const OPEN_GROUND: Vec2 = vec2(640.0, 300.0);

fn game() -> Game {
    Game::new(module(), |setup| {
        let input = InputModule::default().bind(Action::Fire, Button::Pointer);
        setup.add(input.bind(Action::Walk, Key::W))?;
        Ok(())
    })
}

impl Game {
    /// The events that the game got in a frame that had these.
    fn passed<const N: usize>(&mut self, events: [PlatformEvent; N]) -> Vec<PlatformEvent> {
        self.send(events);
        self.service::<Window>().events().into()
    }

    fn holds(&mut self, action: Action) -> bool {
        self.service::<Input<Action>>().frame()[0].held(action)
    }
}

#[test]
fn the_pointer_is_the_overlays_over_a_panel_and_the_games_elsewhere() {
    let mut game = game().open();
    let (panel, wheel) =
        (game.place("COUNTS").center(), PlatformEvent::Wheel { delta: [0.0, 1.0] });
    let using = |point| [moved(point), mouse(true, point), wheel, mouse(false, point)];
    assert_eq!(game.passed(using(panel)), []);
    assert_eq!(game.passed(using(OPEN_GROUND)), using(OPEN_GROUND));
    game.tap(Key::F3);
    assert_eq!(game.passed(using(panel)), using(panel));
}

#[test]
fn the_corner_takes_no_input() {
    let mut game = Game::new(module().with_corner(true), nothing);
    game.wait(1);
    let click = [mouse(true, game.place("entities").center()), PlatformEvent::key_down(Key::F6)];
    assert_eq!(game.passed(click), click);
}

#[test]
fn a_drag_stays_with_whichever_it_started_on() {
    let mut game = game().open();
    let panel = game.place("COUNTS").center();
    game.send([mouse(true, OPEN_GROUND), moved(panel)]);
    assert!(game.holds(Action::Fire) && game.service::<RawInput>().pointer() == Some(panel));
    game.send([mouse(false, panel)]);
    assert!(!game.holds(Action::Fire));
    assert_eq!(
        game.passed([mouse(true, panel), moved(OPEN_GROUND), mouse(false, OPEN_GROUND)]),
        []
    );
}

#[test]
fn a_finger_presses_a_button_while_another_plays() {
    let mut game = game().open();
    let touch = |id, phase, at: Vec2| PlatformEvent::Touch { id, phase, position: at.into() };
    let button = game.place("Pause").center();
    for phase in [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended] {
        let playing = touch(1, phase, OPEN_GROUND);
        assert_eq!(game.passed([playing, touch(2, phase, button)]), [playing]);
    }
    assert!(game.shows("Resume"));
}

#[test]
fn its_own_keys_never_reach_the_game_nor_does_what_they_type() {
    let [open, pause] = [Key::Backquote, Key::P].map(PlatformEvent::key_down);
    let [grave, p] = ['`', 'p'].map(PlatformEvent::Text);
    let debug = module().with_key(Key::Backquote).with_time_keys(Key::P, Key::Comma, Key::Period);
    let mut game = Game::new(debug, nothing);
    assert_eq!(game.passed([pause, p, open, grave]), [pause, p]);
    assert_eq!(game.passed([pause, p]), []);
    assert!(game.service::<Clock>().is_frozen());
}

#[test]
fn a_field_takes_every_key_but_lets_a_held_one_come_up() {
    let mut game = game().open();
    game.send([PlatformEvent::key_down(Key::W)]);
    game.click("Entities");
    game.click("Filter by component");
    assert!(game.holds(Action::Walk));
    game.send([PlatformEvent::key_up(Key::W)]);
    assert!(!game.holds(Action::Walk));

    let typing = [PlatformEvent::key_down(Key::W), PlatformEvent::Text('w')];
    assert_eq!(game.passed(typing), []);
    assert_eq!(game.passed([PlatformEvent::key_down(Key::Escape)]), []);
    assert_eq!(game.passed(typing), typing);

    game.click("w");
    game.click_at(OPEN_GROUND);
    assert_eq!(game.passed(typing), typing);
}
