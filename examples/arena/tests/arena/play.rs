//! The client, by its real controls.

use std::sync::Arc;
use std::time::Duration;

use arena::client::{Arena, Board, Control, Tuning};
use arena::rules::point;
use arena::server::Server;
use arena::view::Figure;
use example_harness::Game;
use warpweft::backend::{PadAxis, PadId, PlatformEvent};
use warpweft::headless::MemoryNetwork;
use warpweft::net::Hello;
use warpweft::net::client::{Client, ClientStatus};
use warpweft::prelude::*;
use warpweft::runtime::Failures;
use warpweft::ui::Ui;

use crate::sitting::{Sitting, arena};

#[test]
fn the_script_fights_through_a_bad_network_and_a_dropped_connection() {
    let mut game = Sitting::on(arena(7, 0), Headless::new().with_size([1280, 720]).devices());
    game.follow_script(105);
    game.draw(false);
    let (id, mut most_voices) = (game.service::<Client>().id(), 0);
    for _ in 105..600 {
        game.follow_script(1);
        most_voices = most_voices.max(game.service::<Sounds>().voices());
    }
    let (tally, tuning) = (game.tally(), *game.resource::<Tuning>());
    assert!(tally.walked > 300.0 && tally.dashes > 0 && tally.hits > 0, "{tally:?}");
    assert!(tally.shots > tally.hits && (tally.drops, tally.resumes) == (1, 1), "{tally:?}");
    assert!(tuning.latency >= 60.0 && tuning.jitter >= 15.0 && most_voices >= 3, "{tuning:?}");
    assert!(game.service::<Client>().round_trip() > Some(Duration::from_millis(80)));
    assert_eq!((game.figures().len(), Some(game.me().id)), (8, id));

    let (host, board) = (game.service::<Server>().host(), game.resource::<Board>());
    assert_eq!((host.stats().strikes, host.stats().players), (0, 8));
    let knockouts: u16 = game.figures().iter().map(|it| board.record(it.id).knockouts).sum();
    assert!(knockouts >= 3 && knockouts == board.round.scores.iter().sum::<u16>(), "{board:?}");
    let left = board.time_left(game.service()).unwrap().as_secs_f32();
    assert!((169.9..170.3).contains(&left), "{left}");
}

#[test]
fn a_key_moves_the_player_at_once_and_the_server_follows_a_round_trip_later() {
    let mut game = Sitting::new(arena(0, 100));
    let confirmed =
        |game: &Sitting| point(game.service::<Client>().prediction().unwrap().confirmed().position);
    let start = game.me().thing.at;
    game.frames(10, &[PlatformEvent::key_down(Key::W)]);
    assert!(game.me().thing.at.y < start.y - 10.0 && confirmed(&game) == start);
    game.frames(30, &[PlatformEvent::key_up(Key::W)]);
    assert!(game.me().thing.at.distance(confirmed(&game)) < 0.01);
}

#[test]
fn a_pad_moves_aims_fires_and_dashes() {
    let (mut game, pad) = (Sitting::new(arena(0, 0)), PadId(0));
    let start = game.me().thing.at;
    let axes = [(PadAxis::LeftY, -1.0), (PadAxis::RightY, 1.0), (PadAxis::RightTrigger, 1.0)];
    game.frames(1, &[PlatformEvent::PadConnected(pad)]);
    game.frames(20, &axes.map(|(axis, value)| PlatformEvent::PadAxis { pad, axis, value }));
    game.frames(10, &[PlatformEvent::PadButton { pad, button: PadButton::South, pressed: true }]);
    let me = game.me().thing;
    assert!(me.at.x == start.x && me.at.y < start.y - 55.0, "{me:?}");
    assert!(Vec2::from_angle(me.aim as f32).y > 0.99);
    assert_eq!((game.tally().shots, game.tally().dashes), (3, 1));
}

#[test]
fn the_panel_spoils_the_network_and_takes_no_shot_and_no_key_from_the_game() {
    let mut game = Sitting::new(arena(0, 0));
    game.draw(true);
    game.click(Control::Latency, 0.5);
    game.click(Control::Drops, 0.99);
    let Tuning { latency, drops, .. } = *game.resource();
    assert_eq!((latency, drops, game.tally().shots), (150.0, 20.0, 0));
    assert_eq!(game.resource::<Ui>().flaws(), []);
    game.draw(false);

    game.frames(1200, &[PlatformEvent::key_down(Key::W)]);
    let tally = game.tally();
    assert!(
        tally.walked > 50.0 && tally.drops >= 2 && tally.resumes + 1 >= tally.drops,
        "{tally:?}"
    );
    assert_eq!(game.figures().iter().map(|figure| figure.id).collect::<Vec<_>>(), [1]);
}

#[test]
fn keys_or_a_pad_work_the_panel_and_go_back_to_the_game() {
    let (mut game, pad) = (Sitting::new(arena(0, 0)), PadId(0));
    game.draw(true);
    game.frames(1, &[PlatformEvent::PadConnected(pad)]);
    let keys = [Key::Tab, Key::P, Key::Right, Key::Escape]
        .map(|key| [PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
    let buttons =
        [PadButton::Select, PadButton::Start, PadButton::Right, PadButton::East].map(|button| {
            [true, false].map(|pressed| PlatformEvent::PadButton { pad, button, pressed })
        });
    let start = game.me().thing.at;
    for (taps, latency) in [(keys, 10.0), (buttons, 20.0)] {
        let has_keys = taps.map(|tap| {
            tap.into_iter().for_each(|event| game.frames(1, &[event]));
            game.resource::<Ui>().has_keys()
        });
        assert_eq!(has_keys, [false, true, true, false]);
        assert_eq!((game.resource::<Tuning>().latency, game.me().thing.at), (latency, start));
    }
}

#[test]
fn the_checksum_follows_the_room_and_not_what_is_shown_of_it() {
    let checksum = |events: &[PlatformEvent], is_shown: bool| {
        let mut game = Sitting::new(arena(0, 0));
        game.frames(20, events);
        let world = game.engine.world_mut().unwrap();
        let figure = world.query::<(Entity, &Figure)>().iter().next().unwrap().0;
        if !is_shown {
            world.despawn(figure).unwrap();
        }
        arena(0, 0).checksum(&game.engine).unwrap()
    };
    let still = checksum(&[], true);
    assert_eq!(still, checksum(&[], false));
    assert_ne!(still, checksum(&[PlatformEvent::key_down(Key::W)], true));
}

#[test]
fn a_name_is_shown_as_it_is_unless_it_is_too_wide() {
    let shown = |name: &str| Sitting::new(Arena { name: name.into(), ..arena(0, 0) }).me().name;
    assert_eq!(shown("[b]{0}<i> שלום"), "[b]{0}<i> שלום");
    assert_eq!(shown("WWWWWWWWWWWWWW"), "WWWWWWWW…");
}

#[test]
fn a_refusal_says_why() {
    let full = Arena { bots: 32, ..arena(0, 0) };
    let mut game = Sitting::on(full, Headless::new().devices());
    game.draw(false);
    (0..20).for_each(|_| game.frame(&[]));
    assert_eq!(game.service::<Client>().status(), ClientStatus::Stopped);
    let failures = Vec::from_iter(game.service::<Failures>().iter().map(|it| it.message()));
    assert!(matches!(failures[..], [only] if only.contains("the room is full")), "{failures:?}");
}

#[test]
fn bots_keep_their_pace_at_any_frame_rate() {
    let walked_at = |rate: u32| {
        let network = Arc::new(MemoryNetwork::new());
        let server = Server::new(&*network, ([127, 0, 0, 1], 0).into(), 1).unwrap();
        let mut server = server.with_bots(network.clone(), "room", 1, 1);
        let mut watcher: Client =
            Client::new(network, &server.url(), Hello::new("room", "Watcher"));
        let (mut before, mut walked) = (None, 0.0);
        for frame in 0..2 * rate {
            let now = Duration::from_secs(frame.into()) / rate;
            server.update(now);
            watcher.update(now);
            let bot =
                watcher.bodies().find(|(body, _)| body.id > 0 && Some(body.id) != watcher.id());
            let at = bot.map(|(body, _)| point(body.position));
            walked += before.zip(at).map_or(0.0, |(before, at): (Vec2, _)| before.distance(at));
            before = at;
        }
        assert_eq!(server.host().stats().strikes, 0);
        walked
    };
    let [slow, usual, fast] = [30, 60, 240].map(walked_at);
    assert!(usual > 50.0, "{usual}");
    assert!(
        [slow, fast].iter().all(|it| (it / usual - 1.0).abs() < 0.2),
        "{slow}, {usual}, {fast}"
    );
}
