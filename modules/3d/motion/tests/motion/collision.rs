use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec3, dvec2, dvec3, vec3};
use warpweft_motion::*;

use crate::rig::*;

const ORIGINS: [DVec3; 2] = [DVec3::ZERO, dvec3(50_000.123, 900.0, -50_000.456)];

fn cube() -> CollisionMesh {
    Block::between([-1.0; 3], [1.0; 3]).shape()
}

fn holding(shape: &CollisionMesh, placement: MeshPlacement) -> Collision {
    let mut world = Collision::default();
    world.insert(7, shape, placement).unwrap();
    world
}

#[test]
fn the_ground_and_its_normal_come_from_the_height_function() {
    let world = Collision::default().with_ground(|at| 0.75 * at.x).with_water_level(2.0);
    assert_eq!(world.ground_height(dvec2(50e3, 3.0)), Some(37_500.0));
    assert!(world.ground_normal(dvec2(50e3, 3.0)).unwrap().abs_diff_eq(vec3(-0.6, 0.8, 0.0), 1e-6));
    assert_eq!(world.water_level(), Some(2.0));
    assert_eq!(Collision::default().ground_height(DVec2::ZERO), None);
}

#[test]
fn a_capsule_of_radius_half_a_quarter_from_a_face_is_pushed_a_quarter_along_its_normal() {
    let capsule = Capsule { height: 1.6, radius: 0.5 };
    for (origin, yaw) in ORIGINS.into_iter().flat_map(|it| [(it, 0.0_f32), (it, 0.7)]) {
        let world = holding(&cube(), MeshPlacement::at(origin).with_yaw(yaw).with_scale(3.0));
        let normal = dvec3(yaw.sin().into(), 0.0, yaw.cos().into());
        let feet = origin + normal * 3.25;
        let push = world.push_out(capsule, feet) - feet;
        assert!(push.abs_diff_eq(normal * 0.25, 1e-5), "{push}");
        assert_eq!(world.push_out(capsule, feet + push), feet + push);
    }
}

#[test]
fn a_capsule_that_a_face_cuts_leaves_by_the_front_and_one_underground_comes_up() {
    let capsule = BodyTuning::default().capsule();
    let world = holding(&cube(), MeshPlacement::default().with_scale(3.0));
    assert!(world.push_out(capsule, dvec3(1.0, 2.2, 0.3)).abs_diff_eq(dvec3(1.0, 3.0, 0.3), 1e-5));
    assert_eq!(flat().push_out(capsule, dvec3(1.0, -9.0, 2.0)), dvec3(1.0, 0.0, 2.0));
}

#[test]
fn a_sphere_stops_at_a_face_an_edge_and_a_corner_as_exactly_at_50_km() {
    for origin in ORIGINS {
        let world = holding(&cube(), MeshPlacement::at(origin));
        let cast = |x, y| world.cast_sphere(origin + dvec3(x, y, 5.0), 0.5, Vec3::NEG_Z * 100.0);
        for (x, y, z) in [(0.2, 0.1, 1.5), (1.3, 0.0, 1.4), (1.24, 1.32, 1.3)] {
            let hit = cast(x, y).unwrap();
            assert_near(hit.position.z - origin.z, z, 3e-4);
            assert!((hit.point + hit.normal.as_dvec3() * 0.5).abs_diff_eq(hit.position, 3e-4));
        }
        assert_eq!(cast(1.51, 0.0), None);
    }
}

#[test]
fn a_sphere_stops_on_the_ground_and_may_leave_what_it_overlaps() {
    let hit = flat().cast_sphere(dvec3(0.0, 3.2, 0.0), 0.2, vec3(8.0, -6.0, 0.0)).unwrap();
    assert!(hit.position.abs_diff_eq(dvec3(4.0, 0.2, 0.0), 2e-3) && hit.normal == Vec3::Y);

    let (world, start) = (holding(&cube(), MeshPlacement::default()), dvec3(1.1, 0.0, 0.0));
    assert_eq!(world.cast_sphere(start, 0.5, Vec3::X), None);
    assert!(world.cast_sphere(start, 0.5, Vec3::NEG_X).unwrap().position.abs_diff_eq(start, 1e-9));
}

#[test]
fn one_shape_is_placed_replaced_and_removed_by_key_with_no_allocation() {
    let plank = Block::between([-4.0, -1.0, -0.1], [4.0, 1.0, 0.1]).shape();
    let mut world = Collision::default();
    world.reserve(2);
    let stop = |world: &Collision| {
        let hit = world.cast_sphere(dvec3(0.0, 0.0, 20.0), 0.5, Vec3::NEG_Z * 40.0);
        hit.map(|hit| (hit.position.z * 10.0).round())
    };
    let heap = allocation_counter::measure(|| {
        world.insert(2, &plank, MeshPlacement::default()).unwrap();
        world.insert(1, &plank, MeshPlacement::at(DVec3::Z * 5.0)).unwrap();
        assert_eq!(stop(&world), Some(56.0));
        world
            .insert(1, &plank, MeshPlacement::default().with_yaw(FRAC_PI_2).with_scale(2.0))
            .unwrap();
        assert_eq!(stop(&world), Some(85.0));
        assert!(world.remove(1) && !world.remove(1) && world.contains(2));
        assert_eq!(stop(&world), Some(6.0));
        world.retain(|_, position| position.length() > 1.0);
        assert_eq!(stop(&world), None);
    });
    assert_eq!(heap.count_total, 0);
}

#[test]
fn bad_meshes_and_placements_are_refused_with_the_cause() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NAN, Vec3::MAX];
    let error = |triangle| CollisionMesh::new(&corners, &[triangle]).unwrap_err().to_string();
    assert!(error([0, 1, 9]).contains("position 9, but there are 5"));
    assert!(error([0, 1, 3]).contains("100 km") && error([0, 1, 4]).contains("100 km"));
    let sound = MeshPlacement::default();
    for bad in [MeshPlacement::at(DVec3::NAN), sound.with_yaw(f32::NAN), sound.with_scale(0.0)] {
        assert!(Collision::default().insert(0, &cube(), bad).is_err());
    }
}

#[test]
fn empty_flat_and_repeated_triangles_and_odd_queries_do_no_harm() {
    let corners = [vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), Vec3::Y];
    for (triangles, hits) in [(&[][..], false), (&[[0, 1, 1]], false), (&[[0, 1, 2]; 2000], true)] {
        let world =
            holding(&CollisionMesh::new(&corners, triangles).unwrap(), MeshPlacement::default());
        assert_eq!(world.cast_sphere(DVec3::Z, 0.1, Vec3::NEG_Z * 2.0).is_some(), hits);
    }
    let world = build(flat(), &[Block::ahead(2.0)]);
    assert_eq!(world.cast_sphere(DVec3::NAN, 0.1, Vec3::X), None);
    assert_eq!(world.cast_sphere(DVec3::Y, f32::NAN, Vec3::NEG_Y), None);
    assert_eq!(world.cast_sphere(DVec3::Y, 0.1, Vec3::INFINITY), None);
    assert_eq!(world.cast_sphere(DVec3::Y, 0.1, Vec3::X * 1e18), None);
}
