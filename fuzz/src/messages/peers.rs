//! Two peers in a rollback match.

use std::time::Duration;

use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_net::rollback::{MatchStatus, Participant, PeerDriver, RollbackOptions, SessionState};
use warpweft_runtime::{Driver, Engine, Failures, Scene, Setup, StepInputs, Steps, When};

use super::Act;
use super::post::{Post, address};

/// A short match and a short timeout, so that a few acts reach every way in which it can end.
const LENGTH: u32 = 90;
const TIMEOUT: Duration = Duration::from_millis(600);
const MOST_FRAMES: usize = 160;

/// How a match went.
#[derive(Clone, Debug)]
pub struct Match {
    /// Each peer's, at the end.
    pub states: [SessionState; 2],
    /// Whether a pulse, inputs, a question and an answer were damaged.
    pub damaged: [bool; 4],
}

type Input = (u8, Vec<i16>);

/// Depends on every input so far.
#[derive(Component, Clone)]
struct Trail(u8);

/// Makes one peer's steps differ from the other's.
#[derive(Resource)]
#[resource(left_out)]
struct Drift;

fn step(mut trails: Query<&mut Trail>, inputs: Res<StepInputs<Input>>, drift: Option<Res<Drift>>) {
    for (Trail(trail), (held, list)) in trails.iter_mut().zip(inputs.iter()) {
        *trail = trail.rotate_left(1) ^ held ^ list.len() as u8 ^ u8::from(drift.is_some());
    }
}

struct Game {
    place: usize,
    input_delay: u32,
    post: Post,
}

impl Scene for Game {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        let mut players = [0, 1].map(|place| Participant::Remote(address(place)));
        players[self.place] = Participant::Local;
        let options = RollbackOptions::default()
            .with_input_delay(self.input_delay)
            .with_length(LENGTH)
            .with_timeout(TIMEOUT);
        let input = |steps: &mut Steps<'_>, place| {
            let phase = steps.world().step() as usize / (5 + place);
            Ok((phase as u8, vec![-1_i16; phase % 3]))
        };
        let socket = Box::new(self.post.socket(self.place));
        Some(Box::new(PeerDriver::new(socket, &players, options, input).unwrap()))
    }

    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        (0..12).for_each(|trail| _ = setup.world().spawn(Trail(trail)));
        setup.add_system(When::Fixed, step);
        Ok(())
    }
}

/// The engine catches a panic and counts it as a failure, so none may be there but the match's verdict.
fn verdict(peer: &Engine) -> SessionState {
    let state = peer.world().unwrap().resource::<SessionState>().unwrap();
    let expected = match &state.status {
        MatchStatus::Desynced(_) => Some(" differ "),
        MatchStatus::Mismatched { .. } => Some(" has another list of players"),
        _ => None,
    };
    let failures = peer.services().get::<Failures>().unwrap();
    assert!(failures.total() <= 1 && state.status != MatchStatus::Failed, "{failures:?}");
    for failure in failures.iter() {
        let text = failure.to_string();
        assert!(expected.is_some_and(|words| text.contains(words)), "{text}");
    }
    state.clone()
}

pub(super) fn check(acts: &[Act]) -> Match {
    let (post, input_delay) = (Post::default(), acts.len() as u32 % 3);
    let mut peers = [0, 1].map(|place| {
        let game =
            Engine::builder("match").with_scene(Game { place, input_delay, post: post.clone() });
        game.start(Headless::new().devices()).unwrap()
    });
    peers.iter_mut().for_each(|peer| peer.frame(1.0 / 60.0));
    let mut left = MOST_FRAMES;
    for act in acts {
        match act {
            Act::Wait(_) => {}
            Act::Damage(way, damage) => post.damage(*way, damage),
            Act::Inject(way, bytes, times) => {
                (0..=times % 4).for_each(|_| post.inject(*way, bytes))
            }
            Act::Cut => post.cut(),
            Act::Drift => _ = peers[1].world_mut().unwrap().insert_resource(Drift),
        }
        for _ in 0..act.frames().min(left) {
            peers.iter_mut().for_each(|peer| peer.frame(1.0 / 60.0));
            left -= 1;
        }
    }
    Match { states: peers.each_ref().map(verdict), damaged: post.damaged() }
}
