//! Whole games through a bad link.

use std::sync::Arc;

use warpweft_net::client::*;
use warpweft_net::link::{Conditions, Link};
use warpweft_net::movement::*;
use warpweft_net::*;
use warpweft_procgen::Random;

use crate::fixtures::*;

/// Two players, each behind a link of its own.
struct Match {
    rig: Rig,
    links: [Link; 2],
    clients: [Client; 2],
    welcomes: Vec<(usize, i32, bool)>,
}

fn poor() -> Conditions {
    Conditions::default().with_delay(ms(150)).with_jitter(ms(30))
}

impl Match {
    fn new(seed: u64, conditions: Conditions) -> Self {
        let rig = Rig::new();
        let links = [0, 1000].map(|stream| Link::new(Arc::new(rig.network.clone()), seed + stream));
        let client = |link| Client::new(Arc::new(link), &rig.url, Hello::new("x", ""));
        let mut game =
            Self { clients: links.clone().map(client), rig, links, welcomes: Vec::new() };
        game.set(conditions);
        game.idle(120);
        game
    }

    fn set(&self, conditions: Conditions) {
        self.links.iter().for_each(|link| link.set_conditions(conditions));
    }

    fn frame(&mut self, inputs: [MoveInput; 2]) {
        self.links.iter().for_each(|link| link.set_time(self.rig.now + STEP));
        self.rig.run(1, &mut self.clients.each_mut());
        for (index, client) in self.clients.iter_mut().enumerate() {
            client.step(inputs[index]);
            self.welcomes.extend(client.events().filter_map(|event| match event {
                ClientEvent::Welcomed { id, resumed } => Some((index, id, resumed)),
                _ => None,
            }));
        }
    }

    fn idle(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame([walk(0, 0); 2]));
    }

    fn predicted(&self, player: usize) -> &Prediction<Movement> {
        self.clients[player].prediction().unwrap()
    }

    fn actual(&self, player: usize) -> MoveState {
        self.rig.state("x", self.clients[player].id().unwrap()).unwrap()
    }

    /// Where the other player sees this one.
    fn seen(&self, player: usize) -> [f64; 2] {
        self.clients[1 - player].body(self.clients[player].id().unwrap()).unwrap().position
    }

    /// Both walk a pixel a frame. Returns how far player 1 sees player 0 move in each.
    fn strides(&mut self, frames: u32) -> Vec<f64> {
        let stride = |_| {
            let before = self.seen(0)[0];
            self.frame([walk(1, 0); 2]);
            self.seen(0)[0] - before
        };
        (0..frames).map(stride).collect()
    }
}

fn wander(random: &mut Random) -> MoveInput {
    let axes = [(); 2].map(|()| random.within(-1..=1) as i8);
    MoveInput::new(axes, 0.0, random.chance(0.3).into())
}

#[test]
fn through_delay_jitter_and_drops_players_keep_their_bodies_and_end_where_the_server_says() {
    for seed in 0..8 {
        let (mut game, mut random) = (Match::new(seed, poor()), Random::new(seed));
        game.set(poor().with_drops(0.2));
        for _ in 0..200 {
            let inputs = [wander(&mut random), wander(&mut random)];
            (0..12).for_each(|_| game.frame(inputs));
            if random.chance(0.1) {
                _ = game.clients[0].send(&String::from("shove 3"));
            }
        }
        game.set(poor());
        game.idle(720);

        let (firsts, returns) = game.welcomes.split_at(2);
        assert!(returns.len() > 4, "{returns:?}");
        for &(player, id, resumed) in returns {
            assert!(resumed && firsts.contains(&(player, id, false)));
        }
        for player in 0..2 {
            let (predicted, actual) = (game.predicted(player), game.actual(player));
            assert_eq!(*predicted.state(), actual);
            assert_ne!(actual.position, START);
            for axis in 0..2 {
                assert!((predicted.position(0.5)[axis] - actual.position[axis]).abs() < 1e-9);
                assert!((game.seen(player)[axis] - actual.position[axis]).abs() <= 1.0 / 16.0);
            }
        }
        assert_eq!(game.rig.host.stats().strikes, 0);
    }
}

#[test]
fn delay_and_jitter_alone_never_correct_a_prediction() {
    let (mut game, mut random) = (Match::new(1, poor()), Random::new(1));
    let mut expected = MoveState::at(START);
    for _ in 0..1200 {
        let input = wander(&mut random);
        game.frame([input; 2]);
        game.predicted(0).rules().step(&mut expected, &input);
        assert_eq!(game.predicted(0).position(1.0), expected.position);
    }
    let client = &game.clients[0];
    assert!(client.server_time().unwrap().abs_diff(game.rig.now) < ms(30));
    assert!((ms(240)..ms(420)).contains(&client.round_trip().unwrap()));
}

#[test]
fn others_move_smoothly_through_delay_and_jitter() {
    for seed in 0..8 {
        let mut game = Match::new(seed, poor());
        game.strides(60);
        let strides = game.strides(1800);
        let uneven = strides.iter().filter(|stride| (*stride - 1.0).abs() > 0.1).count();
        assert!(strides.iter().all(|stride| (0.3..1.5).contains(stride)), "{seed}: {strides:?}");
        assert!(uneven < 36, "seed {seed} has {uneven} uneven frames");
    }
}

#[test]
fn others_are_shown_a_tenth_of_a_second_behind_the_snapshots() {
    let mut game = Match::new(0, Conditions::default());
    assert!(game.strides(60)[20..].iter().all(|stride| (stride - 1.0).abs() < 1e-3));
    assert!((game.actual(0).position[0] - game.seen(0)[0] - 6.0).abs() < 1e-3);
}

#[test]
fn smoothness_returns_soon_after_the_latency_rises_or_falls() {
    let mut game = Match::new(0, Conditions::default());
    for delay in [300, 20] {
        game.links[1].set_conditions(Conditions::default().with_delay(ms(delay)));
        game.strides(150);
        let strides = game.strides(120);
        assert!(strides.iter().all(|stride| (stride - 1.0).abs() < 0.1), "{delay}: {strides:?}");
    }
}

#[test]
fn nobody_blinks_in_a_reconnection_and_a_late_one_gets_a_new_body() {
    let mut game = Match::new(0, poor());
    game.links[1].cut();
    for _ in 0..180 {
        game.idle(1);
        assert_eq!(game.clients.each_ref().map(|client| client.bodies().count()), [2, 2]);
    }
    assert_eq!(game.welcomes[2..], [(1, game.clients[1].id().unwrap(), true)]);

    game.links[1].cut();
    for _ in 0..31 * 60 {
        game.links[0].set_time(game.rig.now);
        game.rig.run(1, &mut [&mut game.clients[0]]);
    }
    game.idle(120);
    assert_eq!(game.welcomes[3..], [(1, 3, false)]);
    assert_eq!(game.clients.each_ref().map(|client| client.bodies().count()), [2, 2]);
}

#[test]
fn a_steady_frame_allocates_nothing_at_either_end() {
    let mut game = Match::new(0, Conditions::default().with_delay(ms(150)));
    let mut play = || (0..600).for_each(|_| game.frame([walk(1, 0); 2]));
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
