//! The client on a phone.

use arena::client::{Control, Tuning};
use warpweft::backend::{PlatformEvent, TouchPhase};
use warpweft::prelude::*;
use warpweft::ui::Ui;

use crate::sitting::{Sitting, arena};

fn phone() -> Sitting {
    let mut game = Sitting::on(arena(0, 0), Headless::new().with_size([390, 844]).devices());
    game.frames(60, &[]);
    game
}

fn finger(id: u64, phase: TouchPhase, position: [f32; 2]) -> PlatformEvent {
    PlatformEvent::Touch { id, phase, position }
}

fn drag(id: u64, from: [f32; 2], to: [f32; 2]) -> [PlatformEvent; 2] {
    [finger(id, TouchPhase::Started, from), finger(id, TouchPhase::Moved, to)]
}

fn tap(game: &mut Sitting, at: [f32; 2]) {
    game.frames(2, &[finger(9, TouchPhase::Started, at)]);
    game.frames(2, &[finger(9, TouchPhase::Ended, at)]);
}

#[test]
fn one_thumb_moves_the_other_fires_where_it_pulls_and_a_button_dashes() {
    let mut game = phone();
    let start = game.me().thing.at;
    game.frames(15, &drag(0, [90.0, 600.0], [90.0, 540.0]));
    assert!(game.me().thing.at.y < start.y - 10.0);
    tap(&mut game, [334.0, 740.0]);
    game.frames(5, &drag(1, [280.0, 600.0], [280.0, 610.0]));
    assert_eq!((game.tally().dashes, game.tally().shots), (1, 0));

    game.frames(30, &[finger(1, TouchPhase::Moved, [280.0, 650.0])]);
    assert_eq!(game.tally().shots, 3);
    assert!(Vec2::from_angle(game.me().thing.aim as f32).y > 0.99);
    game.frames(30, &[finger(1, TouchPhase::Ended, [280.0, 650.0])]);
    assert_eq!(game.tally().shots, 3);
}

#[test]
fn the_panel_makes_way_for_a_thumb_until_the_ping_is_tapped() {
    let slider = |game: &Sitting| {
        let widgets = game.engine.world().unwrap().query::<(Entity, &Control)>();
        let widget = widgets.iter().find(|(_, it)| **it == Control::Latency).unwrap().0;
        game.resource::<Ui>().rect(widget)
    };
    let (mut game, ping) = (phone(), [320.0, 818.0]);
    assert_eq!(slider(&game), None);
    game.frames(1, &[PlatformEvent::MouseMoved { position: [90.0, 400.0] }]);
    assert!(slider(&game).is_some());
    tap(&mut game, [90.0, 400.0]);
    assert_eq!(slider(&game), None);
    tap(&mut game, ping);
    let middle = slider(&game).unwrap().center();
    tap(&mut game, middle.into());
    assert_eq!(game.resource::<Tuning>().latency, 150.0);
    tap(&mut game, ping);
    assert_eq!(slider(&game), None);
}
