use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

/// Each is 12 by 24, and stands on its origin.
fn builds() -> [Collider; 2] {
    [Collider::rect(12.0, 24.0), Collider::capsule(12.0, 24.0)]
        .map(|it| it.with_offset(vec2(0.0, -12.0)))
}

impl Bare {
    fn hero(&mut self, build: &Collider, x: f32, y: f32) -> Entity {
        self.world.spawn((Character::default(), build.clone(), Transform2d::at(x, y)))
    }

    fn character(&mut self, hero: Entity) -> &mut Character {
        self.world.get_mut(hero).unwrap()
    }

    /// Returns the number of steps that ended in the air.
    fn walk(&mut self, hero: Entity, speed: f32, steps: usize) -> usize {
        let in_air = |_: &usize| {
            self.velocity(hero).x = speed;
            self.run(1);
            self.character(hero).ground().is_none()
        };
        (0..steps).filter(in_air).count()
    }
}

#[test]
fn it_lands_flush_with_the_floor_and_stays_exactly_there() {
    for build in builds() {
        let mut bare = Bare::new();
        let (floor, hero) = (bare.floor(), bare.hero(&build, 3.0, -50.0));
        bare.run(30);
        let landed = bare.at(hero);
        assert_near(landed, [3.0, 0.0], 0.005);
        assert_eq!(bare.walk(hero, 0.0, 100), 0);
        assert_eq!((bare.at(hero), *bare.velocity(hero)), (landed, Vec2::ZERO));
        let ground = bare.character(hero).ground().unwrap();
        assert_eq!((ground.entity, ground.normal), (floor, Vec2::NEG_Y));
    }
}

#[test]
fn it_keeps_its_pace_and_its_footing_over_hills_of_tiles() {
    for build in builds() {
        for (speed, steps) in [(30.0, 480), (120.0, 120), (-480.0, 30), (1440.0, 10)] {
            let mut bare = Bare::new();
            bare.level(&["      /#\\         ", "     /###\\  /\\    ", "##--##############"]);
            let start = if speed > 0.0 { 20.0 } else { 260.0 };
            let hero = bare.hero(&build, start, 32.0);
            bare.run(1);
            assert_eq!(bare.walk(hero, speed, steps), 0, "{speed} {build:?}");
            assert_near(bare.at(hero), [280.0 - start, 32.0], 0.05);
        }
    }
}

#[test]
fn it_stands_still_on_a_slope() {
    for build in builds() {
        let mut bare = Bare::new();
        bare.polygon(&[[-100.0, 100.0], [100.0, -100.0], [100.0, 100.0]]);
        let hero = bare.hero(&build, 0.0, -20.0);
        bare.run(30);
        let landed = bare.at(hero);
        assert_eq!((bare.walk(hero, 0.0, 200), bare.at(hero), landed.x), (0, landed, 0.0));
    }
}

#[test]
fn a_slope_that_is_too_steep_stops_it_and_sheds_it() {
    for build in builds() {
        let mut bare = Bare::new();
        bare.floor();
        let cliff = bare.polygon(&[[50.0, 0.0], [150.0, -173.0], [150.0, 0.0]]);
        let hero = bare.hero(&build, 0.0, 0.0);
        bare.walk(hero, 100.0, 90);
        assert!(bare.at(hero).x < 50.0 && bare.at(hero).y.abs() < 0.01, "{}", bare.at(hero));
        assert_eq!(bare.character(hero).wall().map(|it| it.entity), Some(cliff));

        bare.transform(hero).position = vec2(100.0, -110.0);
        assert_eq!(bare.walk(hero, 0.0, 20), 20);
        bare.walk(hero, 0.0, 40);
        assert!(bare.at(hero).x < 50.0 && bare.at(hero).y.abs() < 0.01, "{}", bare.at(hero));

        bare.character(hero).max_slope = 65_f32.to_radians();
        assert_eq!(bare.walk(hero, 60.0, 60), 0);
        assert!(bare.at(hero).y < -90.0);
    }
}

#[test]
fn it_walks_up_a_step_that_is_no_higher_than_its_limit_at_any_pace() {
    for build in builds() {
        for (height, limit, climbs) in
            [(4.0, 4.0, true), (4.5, 4.0, false), (8.0, 8.0, true), (1.0, 0.0, false)]
        {
            for speed in [20.0, 150.0, 900.0] {
                let mut bare = Bare::new();
                bare.floor();
                bare.block([10.0, 500.0], [-height, 0.0]);
                let hero = bare.hero(&build, 0.0, 0.0);
                *bare.character(hero) =
                    Character::default().with_step_height(limit).with_max_slope(0.3);
                bare.run(1);
                assert_eq!(bare.walk(hero, speed, (1800.0 / speed) as usize), 0);
                match climbs {
                    true => assert_near(bare.at(hero), [30.0, -height], 0.05),
                    false => assert!(bare.at(hero).x < 7.0 && bare.at(hero).y > -0.01),
                }
            }
        }
    }
}

#[test]
fn it_does_not_step_up_where_it_has_no_headroom() {
    let mut bare = Bare::new();
    bare.floor();
    bare.block([10.0, 500.0], [-4.0, 0.0]);
    bare.block([-50.0, 500.0], [-40.0, -26.0]);
    let hero = bare.hero(&builds()[0], 0.0, 0.0);
    bare.walk(hero, 100.0, 30);
    assert_near(bare.at(hero), [4.0, 0.0], 0.01);
}

#[test]
fn it_snaps_down_stairs_but_falls_from_a_ledge_or_with_no_snap() {
    for build in builds() {
        for (drop, snap, stays_down) in [(4.0, 4.0, true), (4.0, 0.0, false), (16.0, 4.0, false)] {
            let mut bare = Bare::new();
            for stair in (0..8_u8).map(f32::from) {
                bare.block([-100.0, 20.0 + stair * 20.0], [stair * drop, 200.0]);
            }
            let hero = bare.hero(&build, 0.0, 0.0);
            *bare.character(hero) = Character::default().with_snap(snap);
            assert_eq!(bare.walk(hero, 150.0, 50) == 0, stays_down, "{drop} {snap} {build:?}");
        }
    }
}

#[test]
fn a_jump_leaves_the_ground_at_once_and_a_ceiling_ends_it() {
    for build in builds() {
        let mut bare = Bare::new();
        bare.floor();
        let roof = bare.block([-50.0, 50.0], [-60.0, -40.0]);
        let hero = bare.hero(&build, 0.0, 0.0);
        bare.run(2);
        bare.velocity(hero).y = -400.0;
        assert_eq!(bare.walk(hero, 0.0, 3), 3);
        assert_near(bare.at(hero), [0.0, -16.0], 0.01);
        assert_eq!(bare.character(hero).ceiling().map(|it| it.entity), Some(roof));
        assert_eq!(*bare.velocity(hero), Vec2::ZERO);
    }
}

#[test]
fn a_wall_takes_its_pace_and_leaves_its_jump_alone() {
    for build in builds() {
        let mut bare = Bare::new();
        bare.level(&[" # ", " ##"].repeat(8));
        let [free, pressed] = [-100.0, 10.0].map(|x| bare.hero(&build, x, 200.0));
        [free, pressed].into_iter().for_each(|hero| bare.velocity(hero).y = -400.0);
        for _ in 0..50 {
            bare.walk(pressed, 300.0, 1);
            assert_near(bare.at(pressed), [10.0, bare.at(free).y], 0.001);
            assert_eq!(bare.velocity(pressed).x, 0.0);
        }
        assert_eq!(bare.character(pressed).wall().map(|it| it.normal), Some(Vec2::NEG_X));
    }
}

#[test]
fn it_fits_a_gap_of_exactly_its_size() {
    let mut bare = Bare::new();
    bare.level(&["  ####", "      ", "######"]);
    let hero = bare.hero(&Collider::rect(16.0, 16.0), 8.0, 24.0);
    assert_eq!(bare.walk(hero, 80.0, 60), 0);
    assert_near(bare.at(hero), [88.0, 24.0], 0.01);
}

#[test]
fn it_jumps_up_through_platforms_and_drops_through_one_at_a_time() {
    for build in builds() {
        let mut bare = Bare::new();
        bare.level(&["---", "---", "   ", "###"]);
        let hero = bare.hero(&build, 24.0, 48.0);
        bare.velocity(hero).y = -350.0;
        bare.run(60);
        for floor in [0.0, 16.0, 48.0, 48.0] {
            assert_near(bare.at(hero), [24.0, floor], 0.01);
            assert!(bare.character(hero).ground().is_some());
            bare.character(hero).drop_through();
            bare.run(30);
        }
    }
}

#[test]
fn platforms_carry_it_exactly_in_every_direction_and_at_any_speed() {
    for build in builds() {
        for way in [vec2(70.0, 0.0), vec2(0.0, -90.0), vec2(-50.0, 300.0), vec2(3900.0, -3900.0)] {
            for slab in [Collider::rect(80.0, 8.0), Collider::rect(80.0, 8.0).with_one_way(true)] {
                let mut bare = Bare::new();
                let platform = bare.world.spawn((Body::KINEMATIC, slab));
                let hero = bare.hero(&build, 0.0, -4.0);
                bare.run(2);
                for way in [way, -way] {
                    *bare.velocity(platform) = way;
                    assert_eq!(bare.walk(hero, 20.0, 30), 0, "{way}");
                }
                assert_near(bare.at(hero) - bare.at(platform), [20.0, -4.0], 0.05);
            }
        }
    }
}

#[test]
fn a_wall_scrapes_it_off_a_platform() {
    let mut bare = Bare::new();
    bare.block([30.0, 40.0], [-100.0, -5.0]);
    bare.world.spawn((Body::KINEMATIC, Collider::rect(200.0, 8.0), Velocity::new(60.0, 0.0)));
    let hero = bare.hero(&builds()[0], 0.0, -4.0);
    bare.run(60);
    assert_near(bare.at(hero), [24.0, -4.0], 0.01);
}

#[test]
fn a_moving_wall_pushes_it_but_never_into_another() {
    let mut bare = Bare::new();
    bare.floor();
    bare.block([50.0, 52.0], [-100.0, 0.0]);
    let press = (Body::KINEMATIC, Collider::rect(20.0, 100.0), Velocity::new(60.0, 0.0));
    bare.world.spawn((press, Transform2d::at(-30.0, -50.0)));
    let hero = bare.hero(&builds()[0], 0.0, 0.0);
    bare.run(40);
    assert_near(bare.at(hero), [26.0, 0.0], 0.05);
    bare.run(26);
    assert_near(bare.at(hero), [44.0, 0.0], 0.05);
}

#[test]
fn it_climbs_out_of_a_floor_that_it_was_put_in() {
    for build in builds() {
        let mut bare = Bare::new();
        bare.floor();
        let hero = bare.hero(&build, 0.0, 7.0);
        assert_eq!(bare.walk(hero, 0.0, 1), 0);
        assert_near(bare.at(hero), [0.0, 0.0], 0.01);
    }
}

#[test]
fn it_pushes_what_it_has_the_strength_for_and_stands_on_it() {
    for (strength, moves) in [(500_000.0, true), (50_000.0, false)] {
        let mut bare = Bare::new();
        bare.floor();
        let (parcel, hero) = (bare.parcel(20.0, -8.0), bare.hero(&builds()[0], 0.0, 0.0));
        *bare.character(hero) = Character::default().with_strength(strength);
        bare.walk(hero, 60.0, 60);
        assert_eq!(bare.at(parcel).x > 55.0, moves, "{}", bare.at(parcel));
        assert_close(bare.at(parcel).x - bare.at(hero).x, 14.0, 1.1);
        bare.transform(hero).position = bare.at(parcel) - vec2(0.0, 30.0);
        bare.walk(hero, 0.0, 40);
        assert_eq!(bare.character(hero).ground().map(|it| it.entity), Some(parcel));
    }
}

#[test]
fn what_has_gone_to_sleep_on_its_head_falls_when_it_walks_away() {
    let mut bare = Bare::new();
    bare.floor();
    let (hero, parcel) = (bare.hero(&builds()[0], 0.0, 0.0), bare.parcel(0.0, -32.0));
    bare.run(90);
    assert!(bare.physics().is_asleep(parcel));
    bare.walk(hero, 200.0, 60);
    assert_close(bare.at(parcel).y, -8.0, 0.2);
}

#[test]
fn with_no_gravity_it_slides_along_walls_and_stops_in_corners() {
    let mut bare = Bare::weightless();
    bare.level(&["#######", "      #", "      #"]);
    let hero = bare.hero(&Collider::circle(6.0), 10.0, 40.0);
    for (steps, end, left) in [(30, [40.0, 22.0], [60.0, 0.0]), (90, [90.0, 22.0], [0.0, 0.0])] {
        for _ in 0..steps {
            *bare.velocity(hero) = vec2(60.0, -60.0);
            bare.run(1);
        }
        assert_near(bare.at(hero), end, 0.01);
        assert_near(*bare.velocity(hero), left, 0.01);
        assert!(bare.character(hero).ground().is_none() && bare.character(hero).wall().is_some());
    }
}

#[test]
fn up_is_against_gravity() {
    let mut bare = Bare::with(PhysicsSettings::default().with_gravity(vec2(0.0, -980.0)), |_| {});
    bare.floor();
    let hero = bare.hero(&Collider::circle(6.0), 0.0, 80.0);
    bare.walk(hero, 60.0, 60);
    assert_near(bare.at(hero), [60.0, 46.0], 0.01);
    assert_eq!(bare.character(hero).ground().map(|it| it.normal), Some(Vec2::Y));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_puts_it_inside_a_level_near_the_origin_or_far_from_it(
        inputs in prop::collection::vec((-900.0..900_f32, -900.0..0_f32, 0..4_u8), 30),
        build in 0..2_usize,
        corner in prop::sample::select(&[0.0, 30_000.0][..]),
    ) {
        let mut bare = Bare::new();
        let rows = ["############", "#          #", "#     # -- #", "#  --      #", "#     /#\\  #", "## /\\/###\\/#", "############"];
        let ground = bare.level(&rows);
        bare.transform(ground).position = Vec2::splat(corner);
        let (build, mut inside) = (&builds()[build], Vec::new());
        let hero = bare.hero(build, corner + 30.0, corner + 60.0);
        for (pace, jump, action) in inputs {
            match action {
                0 => bare.velocity(hero).y = jump,
                1 => bare.character(hero).drop_through(),
                _ => {}
            }
            for _ in 0..5 {
                bare.walk(hero, pace, 1);
                let (middle, filter) = (bare.at(hero) + build.offset, ColliderFilter::SOLID.with_except(hero).with_one_way(false));
                bare.physics().overlaps(&ColliderShape::capsule(11.7, 23.7), middle, filter, &mut inside).unwrap();
                prop_assert!(inside.is_empty() && (middle - corner - 96.0).abs().max_element() < 96.0, "{middle}");
            }
        }
    }
}
