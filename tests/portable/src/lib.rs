//! Simulations whose checksums must be the same natively and in wasm, given the `deterministic`
//! feature. The program prints them, and so does `checksums.mjs` from this library built as wasm.

mod maths;
mod yard;

use swarm::Unwatched;
use warpweft::prelude::*;
use warpweft::runtime::Failures;

const STEPS: u64 = 400;
const SWARM: Unwatched = Unwatched { entities: 1500, seed: 1 };

/// Of the functions in `math`, glam's rotations, noise and random numbers.
// SAFETY: nothing else in the program has this name, or the two below.
#[unsafe(no_mangle)]
pub extern "C" fn checksum_of_maths() -> u64 {
    maths::tabulate().checksum()
}

/// Of stacks, joints, bounces and spins.
#[unsafe(no_mangle)]
pub extern "C" fn checksum_of_physics() -> u64 {
    play(yard::Yard).1
}

/// Of swarm, with its demo's pointer.
#[unsafe(no_mangle)]
pub extern "C" fn checksum_of_swarm() -> u64 {
    play(SWARM).1
}

/// Every step counts towards the checksum, since bodies that differ may yet come to rest alike.
fn play(scene: impl Scene) -> (Engine, u64) {
    let mut engine =
        Engine::builder("portable").with_scene(scene).start(Headless::new().devices()).unwrap();
    let mut checksum = 0_u64;
    while engine.world().unwrap().step() < STEPS {
        engine.frame(1.0 / 60.0);
        assert_eq!(engine.services().get::<Failures>().unwrap().iter().next(), None);
        checksum = checksum.rotate_left(5) ^ engine.world().unwrap().checksum();
    }
    (engine, checksum)
}

#[cfg(test)]
mod tests {
    use swarm::Tally;
    use warpweft::physics::Body;

    use super::*;

    #[test]
    fn boids_hatch_tire_flee_and_die() {
        let (engine, _) = play(SWARM);
        let tally: &Tally = engine.world().unwrap().resource().unwrap();
        let counts = [tally.born, tally.eaten, tally.blasted, tally.frightened, tally.tired];
        assert!(!counts.contains(&0), "{tally:?}");
    }

    #[test]
    fn the_yards_bodies_tumble_and_stay_in_it() {
        let (engine, _) = play(yard::Yard);
        assert!(engine.world().unwrap().unhashed().is_empty());
        let bodies = engine.world().unwrap().query_filtered::<&Transform2d, With<Body>>();
        assert!(bodies.iter().all(|at| at.position.abs().cmplt(yard::HALF_SIZE).all()));
        assert!(bodies.iter().filter(|at| at.rotation.abs() > 0.5).count() > 20);
    }
}
