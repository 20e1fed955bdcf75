//! Worlds that change round a body, long steps, thin bodies, and drowning far from home.

use glam::{DVec3, Vec2, Vec3, dvec3};
use warpweft_ecs::prelude::*;
use warpweft_motion::Gait::*;
use warpweft_motion::*;

use crate::rig::*;

/// Where a body ends up when it is spent in deep water.
fn drown(rig: &mut Rig) -> DVec3 {
    rig.body().teleport(dvec3(0.0, -2.0, -30.0));
    *rig.push(Vec2::ZERO).stamina() = 0.0;
    rig.until(Drown);
    rig.run(3.1).feet()
}

#[test]
fn a_shape_that_arrives_on_a_body_pushes_it_aside() {
    let mut rig = Rig::new(flat(), [0.0, 0.0, -1.9]);
    rig.run(0.1).world.insert_resource(build(flat(), &[Block::ahead(3.0)]));
    assert!(rig.run(0.1).feet().abs_diff_eq(dvec3(0.0, 0.0, -1.7), 1e-4));
}

#[test]
fn a_closed_shape_that_arrives_round_a_body_puts_it_on_top() {
    // Under the diagonal of the top, just within a side, and under a second block.
    let upper = Block::between([3.0, 2.0, -8.0], [5.0, 7.0, -2.0]);
    for (x, z, top) in [(0.0, -5.0, 3.0), (1.0, -2.1, 3.0), (4.0, -4.0, 7.0)] {
        let mut rig = Rig::new(flat(), [x, 0.0, z]);
        rig.run(0.1).world.insert_resource(build(flat(), &[upper, Block::ahead(3.0)]));
        assert!(rig.run(0.1).feet().abs_diff_eq(dvec3(x, top, z), 1e-3), "{}", rig.feet());
        assert_eq!(rig.story(), []);
    }
}

#[test]
fn a_body_stays_under_a_roof_whether_that_is_closed_or_a_sheet() {
    let slab = Block::between([-9.0, 3.0, -9.0], [9.0, 4.0, 9.0]);
    let mut world = build(flat(), &[slab]);
    let sheet = CollisionMesh::new(&[Vec3::X, -Vec3::X - Vec3::Z, Vec3::Z - Vec3::X], &[[0, 1, 2]]);
    world.insert(9, &sheet.unwrap(), MeshPlacement::at(DVec3::Y * 2.0).with_scale(9.0)).unwrap();
    assert_eq!(Rig::on(world).run(0.1).feet(), DVec3::ZERO);
}

#[test]
fn it_falls_when_its_floor_goes_and_rises_with_the_ground() {
    let mut rig = Rig::new(build(flat(), &[Block::ahead(3.0)]), [0.0, 3.0, -5.0]);
    rig.run(0.1).world.insert_resource(flat());
    assert_eq!((rig.run(1.0).feet().y, rig.story()), (0.0, vec![Fall, Idle]));
    rig.world.insert_resource(profile(|_| 20.0));
    assert_eq!((rig.run(STEP).feet().y, rig.story()), (20.0, vec![Fall, Idle]));
}

#[test]
fn at_4_steps_a_second_a_plunge_still_lands_on_a_thin_slab() {
    let slab = Block::between([-2.0, 3.0, -2.0], [2.0, 3.001, 2.0]);
    let mut rig = Rig::new(build(flat(), &[slab]), [0.0, 40.0, 0.0]);
    rig.world.insert_resource(DeltaTime::new(0.25).unwrap());
    rig.until(Fall);
    assert_eq!(rig.press(attack), Plunge);
    rig.until(Idle);
    assert_near(rig.feet().y, 3.001, 5e-3);
}

#[test]
fn a_body_and_an_eye_with_no_size_still_meet_the_world() {
    for odd in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let screen = Block::between([-3.0, 0.0, 1.2], [3.0, 4.0, 1.21]);
        let mut rig = Rig::new(build(flat(), &[screen]), [0.0, 1.0, 0.0]);
        *rig.world.get_mut(rig.body).unwrap() =
            BodyTuning::default().with_radius(odd).with_height(odd);
        rig.world.get_mut::<FollowCamera>(rig.body).unwrap().radius = odd;
        assert_eq!((rig.run(1.0).feet(), rig.gait()), (DVec3::ZERO, Idle));
        assert_near(rig.get::<FollowView>().eye.z, 1.19, 1e-3);
    }
}

#[test]
fn a_teleport_ends_a_climb_or_a_drowning_and_the_place_of_return_follows_it() {
    let (tower, far) = (Block::between([-5.0, 0.0, 2.0], [5.0, 9.0, 4.0]), dvec3(900.0, 0.0, 9.0));
    for (push, gait) in [(Vec2::Y, Climb), (FORWARD, Drown)] {
        let mut rig = Rig::on(build(lake(), &[tower]));
        *rig.push(push).run(STEP).stamina() = 5.0;
        rig.world.get_mut::<Stamina>(rig.body).unwrap().spend(1.0);
        rig.until(gait);
        rig.push(Vec2::ZERO).body().teleport(far);
        assert_eq!((rig.step(), rig.feet(), rig.body().wall_normal()), (Idle, far, None));
        assert!(*rig.stamina() < 100.0);
        assert_eq!(drown(&mut rig), far);
    }
}

#[test]
fn one_that_never_stood_comes_round_where_it_sank() {
    for time in [3.0, 0.0, f32::NAN] {
        let mut rig = Rig::new(lake(), [0.0, -2.0, -30.0]);
        rig.world.get_mut::<BodyTuning>(rig.body).unwrap().drown_time = time;
        assert_eq!((drown(&mut rig).z, rig.gait(), *rig.stamina()), (-30.0, Swim, 100.0));
        assert_near(rig.run(3.0).feet().y, -1.63, 0.01);
    }
}
