//! Slopes and cliffs, of ground and of meshes.

use glam::{DVec3, Vec2};
use warpweft_motion::Gait::*;
use warpweft_motion::*;

use crate::rig::*;

/// The same slope, 4 m high from 1 m ahead, as ground and as a mesh.
fn ramps(angle: f64) -> [Collision; 2] {
    let (run, half) = (4.0 / angle.tan(), 2.0 / angle.sin());
    let middle = DVec3::new(0.0, 2.0 - 0.1 * angle.cos(), -1.0 - run / 2.0 - 0.1 * angle.sin());
    let ramp = Block { center: middle, half: DVec3::new(5.0, 0.1, half), yaw: 0.0, tilt: angle };
    let top = Block::between([-5.0, 3.9, -90.0], [5.0, 4.0, -1.0 - run]);
    let ground = profile(move |ahead| ((ahead - 1.0) * angle.tan()).clamp(0.0, 4.0));
    [ground, build(flat(), &[ramp, top])]
}

#[test]
fn it_runs_up_and_dashes_down_a_slope_of_0_point_86_with_its_feet_on_it() {
    for world in ramps(0.86) {
        let mut rig = Rig::on(world);
        assert_near(rig.push(FORWARD).run(1.1).feet().y, 4.0, 1e-3);
        rig.push(Vec2::Y).press(dash);
        assert_eq!((rig.run(1.0).feet().y, rig.story()), (0.0, vec![Run, Dash, Run]));
    }
}

#[test]
fn it_stands_on_a_slope_of_0_point_86_and_slides_down_one_of_0_point_88() {
    for (angle, slides) in [(0.86, false), (0.88, true)] {
        for world in ramps(angle) {
            let mut rig = Rig::new(world, [0.0, 3.0, -3.0]);
            let rest = rig.run(3.0).feet();
            assert_eq!((rest.y < 0.1, rig.story()), (slides, vec![Fall, Idle]));
            assert!(rig.run(1.0).feet().abs_diff_eq(rest, 1e-6));
        }
    }
}

#[test]
fn steeper_slopes_and_sheer_cliffs_are_climbed() {
    let sheer = profile(|ahead| if ahead > 1.0 { 4.0 } else { 0.0 });
    for (case, world) in [0.9, 1.2, 1.5].into_iter().flat_map(ramps).chain([sheer]).enumerate() {
        let mut rig = Rig::on(world);
        assert_eq!(rig.push(FORWARD).run(4.5).story(), [Run, Climb, Mantle, Run], "{case}");
        assert_near(rig.feet().y, 4.0, 1e-3);
    }
}

#[test]
fn one_that_may_not_climb_gets_up_no_steep_slope_by_running_and_jumping() {
    for world in ramps(0.95) {
        let mut rig = Rig::on(world);
        rig.world.get_mut::<BodyTuning>(rig.body).unwrap().climb_cost.entry = f32::INFINITY;
        for _ in 0..600 {
            rig.push(FORWARD).press(jump);
            assert!(rig.feet().y < 2.5 && !rig.gait().is_on_wall(), "{}", rig.feet());
        }
    }
}

#[test]
fn wedged_between_steep_slopes_it_stands_and_can_climb_out() {
    let gully = Collision::default().with_ground(|at| (at.y.abs() * 2.0).min(3.0));
    let mut rig = Rig::new(gully, [0.0, 3.0, 0.7]);
    assert_eq!(rig.run(2.0).story(), [Fall, Idle]);
    assert_near(rig.push(FORWARD).run(4.0).feet().y, 3.0, 1e-3);
}

#[test]
fn it_climbs_round_a_cornice_and_is_stopped_by_a_roof() {
    for (jut, passes) in [(0.1, true), (0.25, true), (0.4, true), (1.5, false)] {
        let cornice = Block::between([-5.0, 3.0, -8.0], [5.0, 3.3, jut - 2.0]);
        let mut rig = Rig::on(build(flat(), &[Block::ahead(6.0), cornice]));
        let highest = (0..400).map(|_| rig.push(FORWARD).run(STEP).feet().y).fold(0.0, f64::max);
        assert_near(highest, if passes { 6.0 } else { 1.4 }, 0.05);
    }
}

#[test]
fn it_climbs_round_an_outer_corner() {
    let mut rig = Rig::new(build(flat(), &[Block::ahead(9.0)]), [4.0, 0.0, 0.0]);
    rig.push(FORWARD).run(1.5).push(Vec2::X).run(2.0);
    assert_eq!(rig.story(), [Run, Climb]);
    assert_near(rig.feet().x, 5.3, 0.02);
    assert_near(rig.body().facing, std::f64::consts::FRAC_PI_2, 0.01);
}
