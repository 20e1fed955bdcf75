//! Bodies that mash their buttons in a wilderness, 50 km out, judged by the test's own geometry.

use std::collections::HashMap;

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3Swizzles, dvec3, vec2};
use warpweft_ecs::prelude::*;
use warpweft_motion::*;
use warpweft_procgen::Random;
use warpweft_transform::{Transform3d, WorldTransform3d};

use crate::rig::*;

const MIDDLE: DVec3 = dvec3(50_000.0, 0.0, -50_000.0);
const WATER: f64 = -1.0;

/// Much like a sine with a period of 2, at a fraction of the cost.
fn wave(phase: f64) -> f64 {
    let phase = phase + 1001.0;
    let phase = phase - 2.0 * (phase / 2.0) as i64 as f64 - 1.0;
    4.0 * phase * (1.0 - phase.abs())
}

/// Rough hills, a lake, a steep bluff and a sheer mesa.
fn ground(place: DVec2) -> f64 {
    let at = place - MIDDLE.xz();
    let hills = 1.5 * wave(at.x * 0.06) * wave(at.y * 0.045 + 0.5);
    let bumps = 0.15 * wave(at.x * 0.7 + at.y * 0.3) * wave(at.y * 0.9);
    let lake = (at.distance(DVec2::new(-14.0, 10.0)) * 0.5 - 6.0).min(0.0);
    let bluff = ((at.x + wave(at.y * 0.16) - 14.0) * 4.0).clamp(0.0, 9.0);
    let mesa = if at.distance_squared(DVec2::new(-8.0, -14.0)) < 36.0 { 7.0 } else { 0.0 };
    hills + bumps + lake + bluff + mesa
}

fn somewhere(random: &mut Random) -> DVec3 {
    let place = MIDDLE.xz() + random.in_disc().as_dvec2() * 26.0;
    dvec3(place.x, ground(place), place.y)
}

/// Boxes, ramps, thin walls, arches and overhangs, which overlap as they fall.
fn clutter(random: &mut Random) -> Vec<Block> {
    let mut blocks = Vec::new();
    for kind in 0..80 {
        let (foot, yaw) = (somewhere(random), random.within(0.0..6.3_f32));
        let [a, b, c] = [(); 3].map(|()| f64::from(random.within(0.2..2.0_f32)));
        let mut add = |center: [f64; 3], half: [f64; 3], tilt: f64| {
            let center = foot + DQuat::from_rotation_y(yaw.into()) * DVec3::from(center);
            blocks.push(Block { center, half: half.into(), yaw, tilt });
        };
        match kind % 5 {
            0 => add([0.0; 3], [a, b, c], 0.0),
            1 => add([0.0, 0.5, 0.0], [a, 0.1, 1.0 + b], c * 0.75),
            2 => add([0.0, 1.0, 0.0], [1.0 + a, 1.0 + b, 0.005], 0.0),
            3 => {
                add([-a - 0.3, 0.0, 0.0], [0.3, 1.0 + b, 0.4], 0.0);
                add([a + 0.3, 0.0, 0.0], [0.3, 1.0 + b, 0.4], 0.0);
                add([0.0, 1.1 + b, 0.0], [a + 0.7, 0.25, 0.5], 0.0);
            }
            _ => {
                add([0.0, 1.0, 0.0], [0.5, 2.0 + b, 0.5], 0.0);
                add([0.0, 3.0 + b, 0.0], [0.5 + a, 0.1, 0.5 + c], 0.2);
            }
        }
    }
    blocks
}

fn mash(world: &mut World, body: Entity, random: &mut Random) {
    let mut once_in = |steps: u32| random.within(0..steps) == 0;
    let [jump, dash, attack, drop, veers, hurries, looks, is_hit, tires, resets] =
        [50, 150, 250, 300, 70, 120, 40, 1500, 2500, 900].map(&mut once_in);
    let home = (MIDDLE - world.get::<Transform3d>(body).unwrap().position).as_vec3().with_y(0.0);
    let intent = world.get_mut::<Intent>(body).unwrap();
    (intent.jump, intent.dash, intent.attack, intent.drop) = (jump, dash, attack, drop);
    intent.sprinting ^= hurries;
    if home.length() > 28.0 {
        intent.steer(home);
    } else if veers {
        intent.movement = random.direction_2d() * *random.pick(&[0.0, 0.4, 1.0, 1.0, 1.0]).unwrap();
    }
    let orbit = world.get_mut::<Orbit>(body).unwrap();
    orbit.look = if looks { random.in_disc() * vec2(1.0, 1.5) } else { Vec2::ZERO };
    (orbit.zoom, orbit.reset) = (random.within(-0.1..0.1_f32), resets);
    if is_hit {
        world.get_mut::<Body>(body).unwrap().knock_back(random.in_ball() * 40.0);
    }
    if tires {
        world.get_mut::<Stamina>(body).unwrap().spend(95.0);
    }
}

/// Takes 20,000 steps with each body, and counts those in each gait.
fn walk(seed: u64, bodies: usize) -> HashMap<Gait, u32> {
    let mut random = Random::new(seed);
    let blocks = clutter(&mut random);
    // How far the first `count` points, 10 cm apart up from `base`, are from every block, up to 1 m.
    let gap = |base: DVec3, count: u32| {
        let reaches = |it: &&Block| it.center.distance(base) < it.half.length() + 2.0;
        let nearest = |it: &Block| {
            let points = (0..count).map(|n| base + DVec3::Y * 0.1 * f64::from(n));
            points.map(|point| it.distance(point)).fold(1.0, f64::min)
        };
        blocks.iter().filter(reaches).map(nearest).fold(1.0, f64::min)
    };
    let world = build(Collision::default().with_ground(ground).with_water_level(WATER), &blocks);
    let mut rig = Rig::silent(world, MIDDLE.with_y(30.0).into());
    let mut all = vec![rig.body];
    all.extend((1..bodies).map(|_| rig.spawn(somewhere(&mut random).with_y(30.0))));

    let (mut visits, mut brushes, mut close_shots) = (HashMap::new(), 0, 0);
    let mut last = HashMap::new();
    for step in 0..20_000 {
        all.iter().for_each(|&body| mash(&mut rig.world, body, &mut random));
        rig.step();
        for &entity in &all {
            let body = rig.world.get::<Body>(entity).unwrap();
            let feet = rig.world.get::<Transform3d>(entity).unwrap().position;
            let drawn = rig.world.get::<WorldTransform3d>(entity).unwrap().position();
            let eye = rig.world.get::<FollowView>(entity).unwrap().eye;
            let (room, eye_room) = (gap(feet + DVec3::Y * 0.3, 11), gap(eye, 1));
            let case = || format!("seed {seed}, step {step}: {feet} {drawn} {eye} {body:?}");
            assert!(room > 0.297, "the body is {room} from a mesh; {}", case());
            assert!(feet.y >= ground(feet.xz()), "the body is underground; {}", case());
            assert!(eye_room > 0.1, "the eye is {eye_room} from a mesh; {}", case());
            assert!(eye.y > ground(eye.xz()) + 0.1, "the eye is underground; {}", case());
            assert!(eye.y > WATER || drawn.y + 1.35 < WATER + 0.2, "the eye is wet; {}", case());
            // A thin wall could be crossed with both ends clear, and a lift out of a block would hide it.
            let (was, before) =
                last.insert(entity, (body.gait(), feet)).unwrap_or((Gait::Idle, feet));
            let halfway = || gap(feet.midpoint(before) + DVec3::Y * 0.8, 1);
            let is_swept = || feet.distance(before) < 1.5 && halfway() > 0.05;
            assert!(was == Gait::Drown || is_swept(), "it leapt from {before}; {}", case());
            assert!(!body.gait().is_in_air() || body.time_in_gait() < 20.0, "stuck; {}", case());
            *visits.entry(body.gait()).or_default() += 1;
            brushes += usize::from(room < 0.32);
            close_shots += usize::from(eye_room < 0.21);
        }
    }
    assert!(brushes > bodies * 1000 && close_shots > bodies * 500, "{brushes} {close_shots}");
    visits
}

#[test]
#[ignore = "slow"]
fn a_million_random_steps_never_put_a_body_or_its_camera_in_a_mesh_or_underground() {
    use Gait::*;
    let walks = [1, 2].map(|seed| walk(seed, 25));
    assert_eq!(walks.iter().flat_map(HashMap::values).sum::<u32>(), 1_000_000);
    let on_foot = [Idle, Walk, Run, Dash, Sprint];
    let others = [Jump, Fall, Glide, Plunge, Climb, ClimbJump, Mantle, Swim, SwimDash, Drown];
    for gait in on_foot.iter().chain(&others) {
        assert!(walks.iter().all(|it| it.get(gait) > Some(&200)), "{gait:?} in {walks:?}");
    }
}
