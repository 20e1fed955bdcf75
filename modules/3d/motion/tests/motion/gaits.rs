//! The table of gaits, row by row, with its numbers.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, vec3};
use warpweft_motion::Gait::*;
use warpweft_motion::*;

use crate::rig::*;

fn wall(height: f64) -> Collision {
    build(flat(), &[Block::ahead(height)])
}

fn climber(height: f64) -> Rig {
    let mut rig = Rig::on(wall(height));
    rig.push(FORWARD).until(Climb);
    rig.run(1.0);
    rig
}

fn glider(world: Collision, feet: [f64; 3]) -> Rig {
    let mut rig = Rig::new(world, feet);
    rig.until(Fall);
    assert_eq!(rig.press(jump), Glide);
    rig
}

fn swimmer() -> Rig {
    let mut rig = Rig::on(lake());
    rig.push(FORWARD).until(Swim);
    rig.run(2.0);
    rig
}

#[test]
fn it_runs_at_5_and_walks_at_2_by_a_toggle_or_a_stick_under_half() {
    for (push, walking, gait, speed) in [
        (0.0, false, Idle, 0.0),
        (0.49, false, Walk, 2.0),
        (1.0, true, Walk, 2.0),
        (0.5, false, Run, 5.0),
    ] {
        let mut rig = Rig::on(flat());
        rig.push(FORWARD * push).intent().walking = walking;
        assert!(rig.pace().length() < 1.0, "it gathers speed");
        assert_eq!(rig.run(0.5).gait(), gait);
        assert_near(-rig.pace().z, speed, 1e-4);
    }
}

#[test]
fn a_sprint_press_dashes_then_sprints_while_held_and_runs_when_released_or_spent() {
    for (push, is_spent) in [(0.0, false), (0.3, true), (1.0, false), (1.0, true)] {
        let mut rig = Rig::on(flat());
        rig.push(FORWARD * push).run(0.5).intent().sprinting = true;
        assert_eq!(rig.press(dash), Dash);
        assert_eq!(*rig.stamina(), 85.0);
        assert_near(-rig.pace().z, 12.0, 1e-4);
        assert_near(rig.push(FORWARD).until(Sprint) + STEP, 0.3, 1e-3);
        assert_near(-rig.run(0.5).pace().z, 7.5, 1e-4);
        rig.intent().sprinting = is_spent;
        assert_near(rig.until(Run), if is_spent { 85.0 / 12.0 - 0.5 } else { 0.0 }, 0.04);
        assert_eq!(rig.press(dash) == Dash, !is_spent);
    }
}

#[test]
fn from_any_gait_on_foot_it_jumps_falls_climbs_and_swims() {
    let contact = |edit: fn(&mut Contact)| {
        let mut contact = Contact::default();
        contact.grounded = true;
        edit(&mut contact);
        contact
    };
    let (still, mut jumps) = (Intent::default(), Intent::default());
    jumps.jump = true;
    for gait in [Idle, Walk, Run, Dash, Sprint] {
        let next =
            |intent, contact| gait.next(0.1, &intent, 50.0, &contact, &BodyTuning::default());
        assert_eq!(next(jumps, contact(|_| ())), Jump);
        assert_eq!(next(still, contact(|it| it.grounded = false)), Fall);
        assert_eq!(next(still, contact(|it| it.at_wall = true)), Climb);
        assert_eq!(next(still, contact(|it| it.depth = 1.1)), Swim);
        assert!(next(still, contact(|it| it.depth = 1.09)).is_on_foot());
    }
}

#[test]
fn a_jump_peaks_within_5_cm_of_its_height_and_falls_at_22() {
    let mut rig = Rig::on(flat());
    rig.intent().jump = true;
    let paces: Vec<_> = (0..60).map(|_| (rig.pace().y, rig.feet().y)).collect();
    assert_near(paces.iter().map(|it| it.1).fold(0.0, f64::max), 1.4, 0.05);
    assert_near((paces[30].0 - paces[31].0) / STEP, 22.0, 1e-2);
    assert_eq!((rig.story(), rig.feet()), (vec![Jump, Fall, Idle], DVec3::ZERO));
}

#[test]
fn it_takes_a_step_of_40_cm_up_and_down_and_falls_past_a_higher_one() {
    for speed in [0.3, 1.0] {
        let pace = if speed < 0.5 { Walk } else { Run };
        let mut rig = Rig::on(wall(0.4));
        assert_near(rig.push(FORWARD * speed).run(1.5).feet().y, 0.4, 1e-3);
        assert_eq!((rig.run(4.0).feet().y, rig.story()), (0.0, vec![pace]));

        let mut rig = Rig::on(wall(0.5));
        rig.push(FORWARD * speed).run(6.0);
        assert_eq!(rig.story(), [pace, Climb, Mantle, pace, Fall, pace]);
    }
}

#[test]
fn it_slides_along_a_wall_that_it_does_not_push_into() {
    let mut rig = Rig::on(wall(9.0));
    rig.push(Vec2::new(0.8, -0.6)).run(1.2);
    assert_eq!(rig.story(), [Run]);
    assert!(rig.feet().x > 4.0 && (rig.feet().z + 1.7).abs() < 0.01, "{}", rig.feet());
}

#[test]
fn in_the_air_a_jump_press_glides_from_3_m_up() {
    for (height, gait) in [(2.95, Fall), (3.05, Glide)] {
        for world in [flat(), Collision::default().with_water_level(0.0)] {
            let mut rig = Rig::new(world, [0.0, height, 0.0]);
            rig.until(Fall);
            assert_eq!(rig.press(jump), gait);
        }
    }
    let mut rig = Rig::new(wall(9.0), [0.0, 9.0, -7.0]);
    rig.push(FORWARD).run(0.2).press(jump);
    assert_eq!((rig.run(0.2).gait(), rig.press(jump)), (Jump, Glide));
}

#[test]
fn in_the_air_it_is_steered_plunges_climbs_lands_and_swims() {
    let mut rig = Rig::on(flat());
    rig.press(jump);
    assert!(rig.push(Vec2::X).run(0.2).pace().x > 2.0);
    assert_eq!(rig.press(attack), Plunge);

    let mut rig = Rig::new(wall(9.0), [0.0, 0.0, -1.4]);
    rig.press(jump);
    rig.push(FORWARD).run(0.4);
    assert_eq!(rig.story(), [Jump, Climb]);

    for (z, push, end) in [(-1.0, FORWARD, Climb), (0.0, Vec2::ZERO, Idle)] {
        let mut rig = Rig::new(wall(9.0), [0.0, 8.0, z]);
        assert_eq!(rig.push(push).run(1.0).story(), [Fall, end]);
    }
    assert_eq!(Rig::new(lake(), [0.0, 8.0, -20.0]).run(5.0).story(), [Fall, Swim]);
}

#[test]
fn a_glide_goes_8_sinks_2_and_a_half_and_ends_on_a_press_or_when_spent() {
    let mut rig = glider(flat(), [0.0, 90.0, 0.0]);
    assert!(rig.push(FORWARD).run(2.0).pace().abs_diff_eq(vec3(0.0, -2.5, -8.0), 1e-3));
    assert_near(*rig.stamina(), 92.0, 0.2);
    assert_eq!((rig.press(jump), rig.press(jump)), (Fall, Glide));
    *rig.stamina() = 3.0;
    assert_near(rig.until(Fall), 1.0, 0.04);
    assert_eq!(rig.press(jump), Fall);
}

#[test]
fn a_glide_plunges_climbs_lands_and_swims() {
    assert_eq!(glider(flat(), [0.0, 9.0, 0.0]).press(attack), Plunge);
    for (world, end) in [(wall(9.0), Climb), (flat(), Run), (lake(), Swim)] {
        let mut rig = glider(world, [0.0, 4.0, 0.0]);
        assert_eq!(rig.push(FORWARD).run(3.0).story(), [Fall, Glide, end]);
    }
}

#[test]
fn a_plunge_drops_at_30_and_tells_where_it_lands_or_swims() {
    let sheet = build(flat(), &[Block::between([-2.0, 3.0, -22.0], [2.0, 3.01, -18.0])]);
    for (world, end, y) in [(sheet, Idle, 3.01), (lake(), Swim, -1.85)] {
        let mut rig = Rig::new(world, [0.0, 20.0, -20.0]);
        rig.until(Fall);
        rig.press(attack);
        assert!(rig.pace().abs_diff_eq(Vec3::NEG_Y * 30.0, 1e-3));
        assert_eq!((rig.press(jump), rig.run(3.0).story()), (Plunge, vec![Fall, Plunge, end]));
        let landing = rig.changes()[2];
        assert_eq!((landing.body, landing.from, landing.velocity.y), (rig.body, Plunge, -30.0));
        assert_near(landing.position.y, y, if end == Idle { 1e-2 } else { 0.25 });
    }
}

#[test]
fn a_climb_goes_1_point_6_each_way_facing_the_wall_and_ends_at_the_ground() {
    let mut rig = climber(9.0);
    for (push, way) in [(FORWARD, Vec3::Y), (Vec2::X, Vec3::X), (Vec2::Y, Vec3::NEG_Y)] {
        assert!(rig.push(push).run(0.2).pace().abs_diff_eq(way * 1.6, 1e-3));
        assert_near(rig.body().facing, 0.0, 1e-3);
        assert!(rig.body().wall_normal().unwrap().abs_diff_eq(Vec3::Z, 1e-3));
    }
    assert_eq!(rig.run(2.0).story(), [Run, Climb, Run]);
}

#[test]
fn the_stick_that_took_it_onto_a_wall_takes_it_up() {
    let mut rig = Rig::new(wall(9.0), [0.0, 0.0, -10.0]);
    rig.push(Vec2::Y).until(Climb);
    assert_near(rig.run(1.0).feet().y, 1.6, 0.05);
}

#[test]
fn a_climb_falls_on_a_drop_or_when_spent_and_steps_onto_the_top() {
    let mut rig = climber(9.0);
    assert_eq!((rig.press(|it| &mut it.drop), rig.run(0.25).gait()), (Fall, Fall));

    let mut rig = climber(9.0);
    *rig.stamina() = 5.0;
    assert_near(rig.until(Fall), 1.0, 0.04);
    assert_eq!(rig.run(0.9).story(), [Run, Climb, Fall, Run]);

    let mut rig = climber(4.0);
    rig.until(Mantle);
    assert_eq!(rig.push(Vec2::ZERO).run(2.0).story(), [Run, Climb, Mantle, Idle]);
    assert!((rig.feet().y - 4.0).abs() < 1e-3 && rig.feet().z < -2.0, "{}", rig.feet());
}

#[test]
fn a_climb_jump_goes_2_and_a_half_in_0_point_6_then_climbs_steps_onto_the_top_or_falls() {
    let mut rig = climber(9.0);
    let (from, stamina) = (rig.feet().y, *rig.stamina());
    assert_eq!((rig.press(jump), *rig.stamina()), (ClimbJump, stamina - 18.0));
    assert_near(rig.until(Climb), 0.6, 1e-3);
    assert_near(rig.changes()[3].position.y - from, 2.5, 1e-3);
    *rig.stamina() = 17.0;
    assert_eq!(rig.press(jump), Climb);

    let mut rig = climber(4.0);
    rig.press(jump);
    assert_eq!(rig.run(1.0).story()[2..], [ClimbJump, Mantle, Run]);

    let mut rig = climber(9.0);
    rig.press(jump);
    rig.world.resource_mut::<Collision>().unwrap().remove(0);
    assert_eq!(rig.run(0.1).story()[2..], [ClimbJump, Fall]);
}

#[test]
fn a_swimmer_goes_2_and_a_half_or_4_and_a_half_with_its_head_above_water() {
    let mut rig = swimmer();
    assert_near(rig.feet().y + 1.6 + 0.5, 0.47, 0.02);
    assert_near(rig.pace().xz().length(), 2.5, 1e-3);
    rig.intent().sprinting = true;
    assert_near(rig.run(0.5).pace().xz().length(), 4.5, 1e-3);
    rig.intent().sprinting = false;
    assert_eq!(rig.run(0.5).story(), [Run, Swim, SwimDash, Swim]);
}

#[test]
fn a_swimmer_stands_where_it_is_under_1_point_1_deep() {
    let mut rig = swimmer();
    assert_eq!(rig.push(Vec2::Y).run(4.0).story(), [Run, Swim, Run]);
    let [_, wading, standing] = rig.changes() else { unreachable!() };
    assert_near(wading.position.y, -1.62, 0.02);
    assert_near(standing.position.y, -1.59, 0.01);
}

#[test]
fn a_spent_swimmer_drowns_for_3_s_and_returns_to_where_its_stamina_was_last_full_on_foot() {
    let mut rig = Rig::new(lake(), [3.0, 0.0, 2.0]);
    let rested = rig.push(FORWARD).run(0.3).feet();
    assert!(rested.z < 1.0, "it has left the place where it first stood");
    rig.press(dash);
    rig.until(Swim);
    *rig.stamina() = 6.0;
    assert_near(rig.until(Drown), 2.0, 0.04);
    assert_near(rig.push(Vec2::ZERO).until(Idle), 3.0, 1e-3);
    assert_eq!((rig.feet(), *rig.stamina()), (rested, 100.0));
}

#[test]
fn stamina_refills_at_20_a_second_after_1_s_but_never_climbing_swimming_or_gliding() {
    let mut rig = Rig::on(flat());
    rig.world.get_mut::<Stamina>(rig.body).unwrap().spend(60.0);
    assert_eq!(*rig.run(1.0).stamina(), 40.0);
    assert_near(*rig.run(2.0).stamina(), 80.0, 0.4);
    assert_eq!(*rig.run(2.0).stamina(), 100.0);

    for mut rig in [climber(9.0), swimmer(), glider(flat(), [0.0, 90.0, 0.0])] {
        let (gait, before) = (rig.gait(), *rig.stamina());
        assert!(*rig.push(Vec2::ZERO).run(3.0).stamina() <= before && before < 100.0);
        assert_eq!(rig.gait(), gait);
    }
}
