//! The camera, the view and the floating origin.

use warpweft_climate::Wind;

use crate::*;

fn origin_at(rig: &mut Rig, eye: DVec3) -> DVec3 {
    rig.look(eye, eye + DVec3::NEG_Z);
    rig.play(1);
    rig.resource::<View3d>().origin()
}

#[test]
fn the_origin_jumps_by_multiples_of_512_m_once_the_eye_is_1024_m_away_horizontally() {
    let mut rig = Rig::new();
    assert_eq!(origin_at(&mut rig, dvec3(1024.0, 9000.0, 0.0)), DVec3::ZERO);
    assert_eq!(origin_at(&mut rig, dvec3(1000.0, 0.0, -300.0)), dvec3(1024.0, 0.0, -512.0));
    assert_eq!(origin_at(&mut rig, dvec3(900.0, 0.0, 0.0)), dvec3(1024.0, 0.0, -512.0));
    assert_eq!(origin_at(&mut rig, dvec3(-50e3, 7.0, 0.0)), dvec3(-50_176.0, 0.0, 0.0));
}

#[test]
fn the_highest_camera_is_used_with_its_offset_and_rays_undo_projection() {
    let mut rig = Rig::new();
    let mut camera = Camera3d::default().with_priority(1).with_field_of_view(1.2);
    (camera.offset, camera.turn) = (dvec3(0.0, 0.0, 4.0), Quat::from_rotation_x(-0.3));
    let turned = Transform3d::at(50e3, 2.0, 0.0)
        .with_rotation(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    rig.world().spawn((camera, turned));
    rig.play(1);
    let view = rig.resource::<View3d>();
    assert!(view.eye().abs_diff_eq(dvec3(50_004.0, 2.0, 0.0), 1e-5));
    assert!(view.ray(vec2(0.5, 0.5)).abs_diff_eq(vec3(-0.3_f32.cos(), -0.3_f32.sin(), 0.0), 1e-5));
    assert!((view.ray(vec2(0.5, 0.0)).angle_between(view.ray(vec2(0.5, 1.0))) - 1.2).abs() < 1e-4);

    let place = view.eye() + view.ray(vec2(0.2, 0.9)).as_dvec3() * 30.0;
    assert!(view.project(place).unwrap().abs_diff_eq(vec2(0.2, 0.9), 1e-5));
    assert!(
        view.to_clip()
            .project_point3(view.to_local(place))
            .truncate()
            .abs_diff_eq(vec2(-0.6, -0.8), 1e-4)
    );
    assert_eq!(view.project(view.eye() + DVec3::X), None);
}

#[test]
fn a_bad_camera_is_named_and_leaves_the_view_and_no_camera_draws_nothing() {
    let good = Camera3d::default();
    let cases = [
        (good.with_field_of_view(60.0), Transform3d::IDENTITY, "field of view"),
        (good.with_near(0.0).with_far(9.0), Transform3d::IDENTITY, "near"),
        (good, Transform3d::from(DVec3::NAN), "position"),
        (good, Transform3d::at(f64::MAX, 0.0, 0.0), "position"),
    ];
    for (bad, place, fault) in cases {
        let mut rig = Rig::new();
        origin_at(&mut rig, DVec3::Y);
        let camera = rig.camera;
        rig.world().insert(camera, (bad, place)).unwrap();
        rig.engine.frame(0.02);
        let failures = rig.failures();
        assert!(failures.len() == 1 && failures[0].contains(fault), "{failures:?}");
        assert_eq!(rig.resource::<View3d>().eye(), DVec3::Y);

        rig.world().despawn(camera).unwrap();
        rig.engine.frame(0.02);
        assert_eq!(rig.probe.stats().draws, 0);
    }
}

#[test]
#[ignore = "needs GL"]
fn an_origin_shift_changes_the_picture_by_under_1_in_255_at_50_km_too() {
    for middle in [dvec3(700.0, 0.0, 0.0), dvec3(50e3, 0.0, -50e3)] {
        let mut rig = Rig::offscreen(GPU, |builder| builder);
        rig.world().insert_resource(Wind::default());
        let card = rig.add("card", half_card());
        rig.put("floor", square(Vec3::Y, 60.0), Material::toon(), middle);
        rig.put("ball", ball(1.0), Material::toon(), middle + DVec3::Y);
        rig.put("leaf", square(Vec3::Z, 2.0), Material::leaf(card), middle + dvec3(3.0, 1.0, 0.0));
        let [(here, first), (there, second)] = [-1.0, 1.0].map(|side| {
            rig.look(middle + DVec3::X * side * 9000.0, middle);
            rig.picture();
            rig.look(middle + DVec3::X * side * 600.0, middle);
            rig.picture();
            rig.look(middle + dvec3(1.0, 3.0, 7.0), middle);
            let picture = rig.picture();
            (rig.resource::<View3d>().origin(), picture)
        });
        keep("origin", &second);
        assert!(here.distance(there) >= 1024.0);
        assert!(difference(&first, &second) < 0.2, "{}", difference(&first, &second));
        assert!(rig.color_at(&first, middle + DVec3::Y) != first.get(0, 0).unwrap()[..3]);
    }
}
