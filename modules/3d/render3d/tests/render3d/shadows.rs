//! Cascades, and when they are drawn.

use crate::*;

fn yard(mut rig: Rig) -> (Rig, Entity) {
    rig.resource::<Lighting>().direction = vec3(1.0, 1.0, 0.0);
    let floor =
        rig.put("floor", square(Vec3::Y, 2000.0), Material::new([ShaderPart::toon()]), DVec3::ZERO);
    // White would clip, and hide a faint shadow.
    rig.world().get_mut::<MeshInstance>(floor).unwrap().tint = Vec3::splat(0.6).extend(1.0);
    let cube = rig.put("cube", cube(2.0), Material::toon(), dvec3(0.0, 1.0, -8.0));
    rig.look(dvec3(0.0, 4.0, 0.0), dvec3(0.0, 0.0, -9.0));
    (rig, cube)
}

#[test]
fn shadows_are_drawn_again_only_when_something_in_them_has_moved() {
    let (mut rig, cube) = yard(Rig::new());
    let far = rig.put("far", ball(1.0), Material::toon(), dvec3(0.0, 1.0, -900.0));
    let redraws = |rig: &mut Rig| {
        rig.play(1);
        !rig.drawn(RenderPass::Shadow(0)).is_empty()
    };
    assert!(redraws(&mut rig) && !redraws(&mut rig));
    rig.world().get_mut::<Transform3d>(far).unwrap().position.x += 1.0;
    assert!(!redraws(&mut rig));

    let changes: [&dyn Fn(&mut Rig); 5] = [
        &|rig| rig.world().get_mut::<Transform3d>(cube).unwrap().position.x += 0.01,
        &|rig| rig.resource::<Lighting>().direction.z += 0.01,
        &|rig| rig.look(dvec3(1.0, 4.0, 0.0), dvec3(0.0, 0.0, -9.0)),
        &|rig| _ = rig.add("cube", ball(1.0)),
        &|rig| rig.world().despawn(cube).unwrap(),
    ];
    for change in changes {
        change(&mut rig);
        assert!(redraws(&mut rig) && !redraws(&mut rig));
    }
    rig.put(
        "reed",
        square(Vec3::Z, 1.0),
        Material::toon().with_part(ShaderPart::wind()),
        dvec3(0.0, 1.0, -8.0),
    );
    assert!(redraws(&mut rig) && redraws(&mut rig));
    rig.resource::<Lighting>().color = Vec3::ZERO;
    assert!(!redraws(&mut rig));
}

#[test]
fn a_caster_out_of_view_towards_the_sun_is_in_the_shadows() {
    let (mut rig, _) = yard(Rig::new());
    rig.put("peak", ball(9.0), Material::toon(), dvec3(1000.0, 1000.0, -8.0));
    rig.put("ghost", ball(1.0), Material::toon().with_casts_shadow(false), dvec3(0.0, 1.0, -8.0));
    rig.play(1);
    assert_eq!(rig.drawn(RenderPass::Shadow(0)), [("floor", 1), ("cube", 1), ("peak", 1)]);
    assert_eq!(rig.drawn(OPAQUE), [("floor", 1), ("cube", 1), ("ghost", 1)]);
}

#[test]
#[ignore = "needs GL"]
fn a_shadow_is_unbroken_across_cascades_and_fades_out_by_320_m() {
    let (mut rig, cube) = yard(Rig::plain([64, 720]));
    rig.world().despawn(cube).unwrap();
    rig.look(dvec3(0.0, 12.0, 0.0), dvec3(0.0, 0.0, -30.0));
    let open = rig.picture();
    let roof = Transform3d::at(400.0, 400.0, 0.0).with_scale(vec3(0.05, 1.0, 1.0));
    rig.put("roof", square(Vec3::Y, 2000.0), Material::toon(), roof);
    let covered = rig.picture();
    let mut shade = |meters: i32| {
        let place = dvec3(0.0, 0.0, -f64::from(meters));
        i32::from(rig.color_at(&open, place)[0]) - i32::from(rig.color_at(&covered, place)[0])
    };
    let full = shade(20);
    assert!(full > 60, "{full}");
    assert_eq!((20..240).find(|&meters| (shade(meters) - full).abs() > 1), None);
    assert!((8..full - 8).contains(&shade(290)) && shade(340) == 0);
}

#[test]
#[ignore = "needs GL"]
fn open_ground_has_no_acne_however_low_the_sun() {
    let (mut rig, cube) = yard(Rig::plain(GPU));
    keep("yard", &rig.picture());
    rig.world().despawn(cube).unwrap();
    for height in [0.08, 0.3, 1.0, 1e6] {
        rig.resource::<Lighting>().direction = vec3(1.0, height, 0.4);
        let picture = rig.picture();
        let reds = || {
            (40..180)
                .flat_map(|y| (0..320).map(move |x| (x, y)))
                .map(|(x, y)| picture.get(x, y).unwrap()[0])
        };
        assert!(reds().max().unwrap() - reds().min().unwrap() <= 2, "at {height}");
    }
}

#[test]
#[ignore = "needs GL"]
fn the_nearest_cascade_shows_the_shadow_of_a_pole() {
    let (mut rig, cube) = yard(Rig::plain(GPU));
    rig.world()
        .insert(cube, Transform3d::at(0.0, 1.0, -4.0).with_scale(vec3(0.06, 1.0, 0.06)))
        .unwrap();
    rig.look(dvec3(-1.0, 2.0, -2.0), dvec3(-1.0, 0.0, -4.0));
    let picture = rig.picture();
    let [before, under, after] =
        [-3.8, -4.0, -4.2].map(|z| rig.color_at(&picture, dvec3(-1.0, 0.0, z))[0]);
    assert!(before.abs_diff(after) <= 1 && under + 70 < before, "{before} {under} {after}");
}

#[test]
#[ignore = "needs GL"]
fn clouds_shade_about_their_share_of_the_land_and_drift_over_it() {
    let (mut rig, _) = yard(Rig::plain([180, 180]));
    rig.look(dvec3(0.0, 2000.0, 0.0), DVec3::ZERO);
    let mut shaded = |share: f32, drift: f64| {
        let light = rig.resource::<Lighting>();
        (light.cloud_shadows, light.cloud_drift.x) = (share, drift);
        let picture = rig.picture();
        let spots =
            (-9..9).flat_map(|z| (-8..8).map(move |x| dvec3(x.into(), 0.0, z.into()) * 100.0));
        spots
            .map(|spot| rig.color_at(&picture, spot + DVec3::X * drift)[0] < 175)
            .collect::<Vec<_>>()
    };
    let (clear, half, drifted) = (shaded(0.0, 0.0), shaded(0.5, 0.0), shaded(0.5, 150.0));
    assert!(!clear.contains(&true));
    assert!((100..190).contains(&half.iter().filter(|&&is_shaded| is_shaded).count()));
    assert!(half.iter().zip(drifted).filter(|(a, b)| *a != b).count() < 20);
}
