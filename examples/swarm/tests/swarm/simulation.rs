use std::ops::Range;
use std::time::Duration;

use example_harness::{FRAME_SECONDS, Game};
use swarm::*;
use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;
use warpweft::runtime::Failures;

/// The game on the headless backend. Any failure in a frame fails the test.
struct Playing(Swarm, Engine);

impl Playing {
    fn new(entities: u32, rollback: u32) -> Self {
        let game = Swarm { entities, seed: 1, rollback, has_corner: true };
        let devices = Headless::new().with_size([1280, 720]).devices();
        Self(game, game.build().with_threads(Threads::single()).start(devices).unwrap())
    }

    fn world(&self) -> &World {
        self.1.world().unwrap()
    }

    fn frame(&mut self, seconds: f32, events: &[PlatformEvent]) {
        self.1.frame_with(seconds, events);
        assert_eq!(self.1.services().get::<Failures>().unwrap().iter().next(), None);
    }
}

fn game(entities: u32) -> Playing {
    Playing::new(entities, 0)
}

/// The values and ids, and the order of the rows.
fn state(world: &World) -> (u64, Vec<Entity>) {
    (world.checksum(), world.query::<Entity>().iter().collect())
}

fn play(game: &mut Playing, frames: Range<u32>) {
    for frame in frames {
        let mut events = Vec::new();
        game.0.script(frame, &game.1, &mut events);
        game.frame(FRAME_SECONDS, &events);
    }
}

fn tally(game: &Playing) -> Tally {
    *game.world().resource().unwrap()
}

fn boids(game: &Playing) -> Vec<(Flock, Vec2, Vec2)> {
    let boids = game.world().query::<(&Flock, &Position, &Velocity)>();
    boids.iter().map(|(&flock, position, velocity)| (flock, position.0, velocity.0)).collect()
}

fn boids_near(game: &Playing, point: Vec2) -> usize {
    boids(game).iter().filter(|(_, position, _)| position.distance(point) < 70.0).count()
}

#[test]
fn the_script_gathers_boids_then_kills_some_and_scatters_the_rest() {
    let point = scripted_pointer(170).unwrap();
    let mut game = game(1000);
    let at_first = boids_near(&game, point);

    play(&mut game, 0..170);
    let (gathered, before) = (boids_near(&game, point), tally(&game));
    assert!(gathered > at_first * 3, "{at_first} became {gathered}");

    play(&mut game, 170..190);
    assert_eq!(tally(&game).clicks, 2, "a held button is one click");
    assert!(tally(&game).blasted > before.blasted);
    assert!(boids_near(&game, point) < gathered / 4);
}

#[test]
fn flocks_form_and_keep_their_size() {
    // Over all close pairs: the share of one flock, and how well their headings agree.
    let order = |game: &Playing| {
        let (boids, mut pairs, mut kin, mut agreement) = (boids(game), 0.0, 0.0, 0.0);
        for (index, one) in boids.iter().enumerate() {
            for other in boids[..index].iter().filter(|other| other.1.distance(one.1) < 30.0) {
                pairs += 1.0;
                kin += f32::from(one.0 == other.0);
                agreement += one.2.normalize().dot(other.2.normalize());
            }
        }
        (kin / pairs, agreement / pairs)
    };
    let mut game = game(1000);
    let (kin, agreement) = order(&game);
    assert!(kin < 0.4 && agreement < 0.1, "{kin}, {agreement}");

    for frame in 0..840 {
        play(&mut game, frame..frame + 1);
        assert!((850..1020).contains(&game.world().len()), "{}", game.world().len());
    }
    let (kin, agreement) = order(&game);
    assert!(kin > 0.8 && agreement > 0.6, "{kin}, {agreement}");
    assert!(tally(&game).eaten > 50 && tally(&game).born > 50);
}

#[test]
fn the_records_agree_with_the_world() {
    let mut game = game(1000);
    play(&mut game, 0..60);
    let (world, boids) = (game.world(), boids(&game));
    for flock in Flock::ALL {
        let alive = boids.iter().filter(|boid| boid.0 == flock).count();
        assert_eq!(world.resource::<Census>().unwrap().alive(flock) as usize, alive);
    }
    let meals: u64 = world.query::<&Predator>().iter().map(|predator| predator.meals).sum();
    assert!(meals > 0 && meals == tally(&game).eaten);
    for (&flock, &mood, &tint) in &world.query::<(&Flock, &Mood, &Tint)>() {
        assert_eq!(tint, Tint::of(flock, mood));
    }
    assert!(boids.iter().all(|boid| boid.1.clamp(Vec2::ZERO, SKY) == boid.1));
}

#[test]
fn a_full_sky_has_every_kind_of_change_in_every_frame() {
    let tagged = |game: &Playing| {
        let young = game.world().query_filtered::<Entity, With<Young>>();
        young.iter().collect::<Vec<_>>()
    };
    let mut game = game(30_000);
    play(&mut game, 0..10);
    for frame in 10..15 {
        let (before, young) = (tally(&game), tagged(&game));
        play(&mut game, frame..frame + 1);
        let (after, world) = (tally(&game), game.world());
        assert!(after.born > before.born && after.eaten > before.eaten);
        assert!(after.tired > before.tired && after.frightened > before.frightened);
        assert!(young.iter().any(|&boid| world.contains(boid) && !world.has::<Young>(boid)));
    }
}

#[test]
fn sharing_all_work_among_threads_changes_no_frame() {
    let (mut alone, mut shared) = (game(2000), game(2000));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    shared
        .1
        .world_mut()
        .unwrap()
        .set_threads(Threads::pool(pool).with_inline_below(Duration::ZERO));
    for frame in 0..50 {
        play(&mut alone, frame..frame + 1);
        play(&mut shared, frame..frame + 1);
        assert_eq!(state(alone.world()), state(shared.world()), "frame {frame}");
    }
}

#[test]
fn rolling_back_changes_no_frame() {
    let (mut straight, mut rewinding) = (game(1000), Playing::new(1000, 3));
    for frame in 0..180 {
        play(&mut straight, frame..frame + 1);
        play(&mut rewinding, frame..frame + 1);
        assert_eq!(state(straight.world()), state(rewinding.world()), "frame {frame}");
    }
    assert!(tally(&straight).blasted > 0);
    let counts = rewinding.0.counts(&rewinding.1).unwrap();
    assert!(counts.contains(&("replayed_steps", 1 + 2 + 3 * 178)));
}

#[test]
fn the_checksum_sees_every_covered_field() {
    let mut game = game(300);
    play(&mut game, 0..2);
    assert_eq!(game.world().unhashed(), []);
}

#[test]
fn a_pointer_outside_the_sky_does_nothing() {
    let checksum = |position: Option<Vec2>| {
        let mut game = game(300);
        game.frame(2.0 * FRAME_SECONDS, position.map(click).as_slice());
        game.world().checksum()
    };
    for outside in [Vec2::NAN, Vec2::INFINITY, Vec2::NEG_ONE, SKY * 1e6] {
        assert_eq!(checksum(Some(outside)), checksum(None), "{outside}");
    }
    for corner in [Vec2::ZERO, SKY] {
        assert_ne!(checksum(Some(corner)), checksum(None), "{corner}");
    }
}

fn click(position: Vec2) -> PlatformEvent {
    PlatformEvent::MouseButton {
        button: MouseButton::Left,
        pressed: true,
        position: position.into(),
    }
}

#[test]
fn holding_r_goes_back_through_the_very_same_worlds_for_five_seconds() {
    for rollback in [0, 2] {
        let (mut game, mut past) = (Playing::new(200, rollback), Vec::new());
        for frame in 0..345 {
            past.push(state(game.world()));
            play(&mut game, frame..frame + 1);
        }
        for step in (30..345).rev() {
            game.frame(FRAME_SECONDS, &[PlatformEvent::key_down(Key::R)]);
            assert_eq!(state(game.world()), past[step.max(45)], "step {step}");
        }

        // Released, it goes on from there, and the same input makes the same future.
        game.frame(0.0, &[PlatformEvent::key_up(Key::R)]);
        play(&mut game, 45..200);
        assert_eq!(state(game.world()), past[200]);
    }
}

#[test]
fn the_same_input_gives_the_same_simulation_at_30_60_and_144_frames_a_second() {
    // Something happens at each sixth of a second, which is a whole number of frames at every rate.
    let states = [30, 60, 144].map(|rate| {
        let mut game = game(500);
        for sixth in 0..12 {
            let position = vec2(100.0 * sixth as f32, 360.0);
            let (button, pressed) = (MouseButton::Left, sixth % 2 == 0);
            let event = PlatformEvent::MouseButton { button, pressed, position: position.into() };
            for frame in 0..rate / 6 {
                game.frame(1.0 / rate as f32, (frame == 0).then_some(event).as_slice());
            }
        }
        assert_eq!((tally(&game).clicks, game.world().step()), (6, 120));
        state(game.world())
    });
    assert!(states.iter().all(|state| *state == states[0]));
}

#[test]
fn the_script_plays_the_same_in_a_window_of_any_size() {
    let (mut usual, mut odd) = (game(300), game(300));
    usual.frame(0.0, &[]);
    odd.frame(0.0, &[PlatformEvent::Resized { size: [777, 1001], pixel_ratio: 1.5 }]);
    play(&mut usual, 0..50);
    play(&mut odd, 0..50);
    assert_eq!(state(usual.world()), state(odd.world()));
}
