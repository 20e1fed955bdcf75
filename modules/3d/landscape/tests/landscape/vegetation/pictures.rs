use warpweft_backend_api::Pixels;
use warpweft_climate::Wind;
use warpweft_landscape::kits::{Block, Kit};
use warpweft_transform::Transform3d;

use super::*;
use crate::kits::place;

const SIZE: [u32; 2] = [240, 135];

/// Plays frames in which no time passes, with the eye where it costs the GPU little.
fn settle(rig: &mut Rig, at: DVec2) {
    let eye = at.extend(60.0).xzy();
    rig.look(eye, eye + DVec3::Y);
    (0..5).for_each(|_| rig.engine.frame(0.0));
}

fn mean_green(picture: &Pixels) -> f64 {
    let greens = picture.rgba.iter().skip(1).step_by(4);
    greens.map(|&it| f64::from(it)).sum::<f64>() / (picture.rgba.len() / 4) as f64
}

#[test]
#[ignore = "needs GL"]
fn an_origin_shift_at_50_km_changes_no_blade_or_tree() {
    let species = Species::default().with_cover(0.5).with_detail(50.0).with_reach(200.0);
    let scatter = ScatterModule::default().with_species([species]);
    let mut rig =
        Rig::offscreen(SIZE, |builder| builder.with(GrassModule::default()).with(scatter));
    rig.world().insert_resource(Terrain::new(hills()));
    rig.world().insert_resource(Wind::default());
    let at = dvec2(50e3, -50e3);
    rig.world().spawn(Clearing::glade(at, 25.0));
    let [(here, first), (there, second)] = [-600.0, 600.0].map(|side| {
        settle(&mut rig, at + DVec2::X * side);
        settle(&mut rig, at);
        stand(&mut rig, at, 2.0);
        (rig.resource::<warpweft_render3d::View3d>().origin(), rig.picture())
    });
    keep("plants", &second);
    assert!(here.distance(there) >= 1024.0 && rig.renderer().draws().count() >= 4);
    assert!(difference(&first, &second) < 1.0, "{}", difference(&first, &second));
}

#[test]
#[ignore = "needs GL"]
fn blades_part_for_a_foot_brighten_in_the_wind_and_take_shadows() {
    let mut rig = Rig::offscreen(SIZE, |builder| builder.with(GrassModule::default()));
    settle(&mut rig, DVec2::ZERO);
    rig.look(dvec3(0.0, 3.0, 0.1), DVec3::ZERO);
    let still = rig.picture();
    let sky = |picture: &Pixels| {
        let middle = (62..73).flat_map(|y| (115..126).map(move |x| (x, y)));
        middle.filter(|&(x, y)| picture.get(x, y).is_some_and(|it| it[2] > it[1])).count()
    };
    let foot = rig.world().spawn((Trample::new(1.0), Transform3d::IDENTITY));
    let parted = rig.picture();
    keep("parted", &parted);
    // No ground is drawn, so the sky shows between the blades.
    assert!(sky(&parted) > sky(&still) && difference(&still, &parted) > 1.0);
    assert_eq!(still.rgba[..40], parted.rgba[..40]);
    rig.world().despawn(foot).unwrap();

    rig.look(dvec3(0.0, 1.5, 0.0), dvec3(0.0, 0.0, -4.0));
    let calm = rig.picture();
    rig.world().insert_resource(Wind::default());
    let windy = rig.picture();
    rig.resource::<Grass>().sheen = glam::Vec3::ZERO;
    let dull = rig.picture();
    assert!(difference(&calm, &dull) > 2.0 && mean_green(&windy) > mean_green(&dull) + 1.0);

    let roof = Block::default().with_width(60.0).with_depth(60.0);
    place(&mut rig, Kit::Box(roof), DVec3::Y * 9.0);
    assert!(mean_green(&rig.picture()) < mean_green(&dull) - 20.0);
}

#[test]
#[ignore = "needs GL"]
fn impostors_look_like_the_meshes_that_they_replace() {
    let [nothing, impostors, meshes] =
        [(1.0, 0.0), (200.0, 0.0), (200.0, 1000.0)].map(|(reach, detail)| {
            let species = Species::default().with_cover(0.7).with_reach(reach).with_detail(detail);
            // Impostors shrink towards the reach, so all stand well within it.
            let ground = Ground::from_fn(|at| {
                if (100.0..130.0).contains(&-at.y) && at.x.abs() < 60.0 { 0.0 } else { -9.0 }
            });
            let scatter = ScatterModule::default().with_species([species]);
            let mut rig = Rig::offscreen(SIZE, |builder| builder.with(scatter));
            rig.world().insert_resource(Terrain::new(ground));
            rig.world().insert_resource(Water::default().with_level(-5.0));
            settle(&mut rig, DVec2::ZERO);
            let camera = rig.camera;
            rig.world()
                .insert(camera, warpweft_render3d::Camera3d::default().with_field_of_view(0.3))
                .unwrap();
            rig.look(DVec3::Y * 5.0, dvec3(0.0, 5.0, -100.0));
            rig.picture()
        });
    keep("impostors", &impostors);
    keep("meshes", &meshes);
    assert!(difference(&impostors, &meshes) < 0.35 * difference(&nothing, &meshes));
    assert!((mean_green(&impostors) - mean_green(&meshes)).abs() < 3.0);
}
