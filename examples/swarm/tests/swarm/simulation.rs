use std::ops::Range;
use std::time::Duration;

use example_harness::{Game, Rewinding};
use glam::Vec2;
use swarm::*;
use warpweft_ecs::prelude::*;

/// In strict mode, so that any failure of a system or a command fails the test.
fn game(entities: u32) -> Swarm {
    let mut game = Swarm::new(entities, 1).unwrap();
    game.world_mut().set_strict(true);
    game.world_mut().set_threads(Threads::single());
    game
}

/// The values and ids, and the order of the rows.
fn state(world: &World) -> (u64, Vec<Entity>) {
    (world.checksum(), world.query::<Entity>().iter().collect())
}

fn play(game: &mut impl Game, frames: Range<u32>) {
    for frame in frames {
        game.play_script(frame).unwrap();
        game.step().unwrap();
    }
}

fn tally(game: &Swarm) -> Tally {
    *game.world().resource().unwrap()
}

fn boids(game: &Swarm) -> Vec<(Flock, Vec2, Vec2)> {
    let boids = game.world().query::<(&Flock, &Position, &Velocity)>();
    boids.iter().map(|(&flock, position, velocity)| (flock, position.0, velocity.0)).collect()
}

fn boids_near(game: &Swarm, point: Vec2) -> usize {
    boids(game).iter().filter(|(_, position, _)| position.distance(point) < 70.0).count()
}

#[test]
fn the_script_gathers_boids_then_kills_some_and_scatters_the_rest() {
    let point = scripted_pointer(170).position.unwrap();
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
    let order = |game: &Swarm| {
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
    let tagged = |game: &Swarm| {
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
    shared.world_mut().set_threads(Threads::pool(pool).with_inline_below(Duration::ZERO));
    for frame in 0..50 {
        play(&mut alone, frame..frame + 1);
        play(&mut shared, frame..frame + 1);
        assert_eq!(state(alone.world()), state(shared.world()), "frame {frame}");
    }
}

#[test]
fn rolling_back_changes_no_frame() {
    let (mut straight, mut rewinding) = (game(1000), Rewinding::new(game(1000), 3));
    for frame in 0..180 {
        play(&mut straight, frame..frame + 1);
        play(&mut rewinding, frame..frame + 1);
        assert_eq!(state(straight.world()), state(rewinding.world()), "frame {frame}");
    }
    assert!(tally(&straight).blasted > 0);
    assert_eq!(rewinding.replayed_steps(), 1 + 2 + 3 * 178);
}

#[test]
fn the_checksum_sees_every_covered_field() {
    let mut game = game(300);
    play(&mut game, 0..2);
    assert_eq!(game.world().unhashed(), []);
}

#[test]
fn a_pointer_outside_the_sky_does_nothing() {
    let checksum = |position| {
        let mut game = game(300);
        game.set_pointer(Pointer { position, pressed: true }).unwrap();
        (0..2).for_each(|_| game.step().unwrap());
        game.world().checksum()
    };
    for outside in [Vec2::NAN, Vec2::INFINITY, Vec2::NEG_ONE, SKY * 1e6] {
        assert_eq!(checksum(Some(outside)), checksum(None), "{outside}");
    }
    for corner in [Vec2::ZERO, SKY] {
        assert_ne!(checksum(Some(corner)), checksum(None), "{corner}");
    }
}
