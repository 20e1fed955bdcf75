use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{DVec2, DVec3, dvec3};
use warpweft_backend_api::{Command, Pixels};
use warpweft_landscape::terrain::*;
use warpweft_render3d::{DrawOrder, Lighting, Material, Post, RenderPass, ShaderPart, View3d};
use warpweft_runtime::{EngineBuilder, Scene, Scenes};

use super::country;
use crate::rig::{Rig, difference, keep};

fn with(ground: Ground, levels: u8) -> impl FnOnce(EngineBuilder) -> EngineBuilder {
    move |it| {
        it.with(TerrainModule::new(ground).with_quadtree(Quadtree::default().with_levels(levels)))
    }
}

fn settled_picture(rig: &mut Rig) -> Pixels {
    rig.play(2);
    assert!(rig.resource::<Tiles>().is_complete());
    rig.picture()
}

#[test]
fn the_tiles_are_one_draw_in_each_pass_with_no_outline_and_most_are_out_of_view() {
    let mut rig = Rig::headless(with(Ground::default(), 6));
    rig.look(dvec3(5.0, 2.0, 9.0), dvec3(40.0, 2.0, -90.0));
    let shaders = rig.check_shaders(2);
    assert!(shaders.iter().any(|label| label.starts_with("tile + toon")), "{shaders:?}");

    let draws: Vec<_> = rig.renderer().draws().map(|draw| (draw.pass, draw.count)).collect();
    let [shadows @ .., (RenderPass::Lit(DrawOrder::Opaque), in_view)] = &draws[..] else {
        panic!("{draws:?}")
    };
    let cascades = 0..rig.renderer().tier().shadow_cascades;
    assert!(shadows.iter().map(|draw| draw.0).eq(cascades.map(RenderPass::Shadow)), "{draws:?}");
    assert!((70..130).contains(in_view), "{in_view}");

    rig.look(dvec3(5.0, 2.0, 9.0), dvec3(-40.0, 2.0, 90.0));
    rig.play(1);
    assert!(rig.resource::<Tiles>().is_complete(), "turning round shows no hole");
}

#[test]
fn a_lost_context_has_every_tile_uploaded_again_at_once() {
    let mut rig = Rig::headless(with(Ground::default(), 2));
    rig.play(3);
    let (cached, writes) =
        (rig.resource::<Tiles>().cache().iter().count(), Arc::new(AtomicUsize::new(0)));
    let counted = writes.clone();
    rig.probe.watch(move |command| {
        if matches!(command, Command::WriteTexture { rect, .. } if rect.size == [66, 66]) {
            counted.fetch_add(1, Relaxed);
        }
    });
    rig.play(1);
    assert_eq!(writes.load(Relaxed), 0);
    rig.probe.lose_context();
    rig.play(2);
    assert!(writes.load(Relaxed) == cached && rig.renderer().draws().count() > 0);
}

#[test]
fn a_scene_that_ends_gives_its_atlas_back() {
    struct Next;
    impl Scene for Next {}

    let mut rig = Rig::headless(with(Ground::default(), 1));
    rig.play(2);
    let deletions = Arc::new(AtomicUsize::new(0));
    let counted = deletions.clone();
    rig.probe.watch(move |command| {
        counted.fetch_add(matches!(command, Command::DeleteTexture { .. }).into(), Relaxed);
    });
    rig.service::<Scenes>().replace(Next);
    rig.play(6);
    assert_eq!(deletions.load(Relaxed), 2);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_games_material_covers_all_below_the_horizon_with_no_crack() {
    let rough = Ground::default().with_feature(GroundNoise::new(1, 30.0, 9.0));
    let mut rig = Rig::offscreen([320, 180], with(rough, 4));
    let black = ShaderPart::new("black")
        .with_fragment("void black_surface(inout Surface surface) { surface.albedo = vec3(0.0); }");
    rig.resource::<TerrainLook>().material = rig.add("black", Material::new([black]));
    let light = rig.resource::<Lighting>();
    (light.horizon, light.color) = (glam::Vec3::ONE, glam::Vec3::ZERO);
    *rig.resource() = Post::plain();
    rig.look(dvec3(3.0, 50.0, 5.0), dvec3(30.0, 0.0, -60.0));
    let picture = settled_picture(&mut rig);
    keep("terrain_cracks", &picture);
    let brightest = picture.rgba.chunks(4).map(|pixel| pixel[1]).max().unwrap();
    assert!(brightest < 60, "{brightest}");
}

#[test]
#[ignore = "needs OpenGL"]
fn an_origin_shift_at_50_km_does_not_show() {
    let middle = DVec2::splat(50_400.0);
    let mut rig = Rig::offscreen([240, 135], with(country(middle), 5));
    let eye = dvec3(middle.x, 34.0, middle.y + 20.0);
    let [(first, before), (second, after)] =
        [dvec3(-1200.0, 0.0, -1200.0), dvec3(1200.0, 0.0, 1200.0)].map(|away| {
            // It comes from far enough to move the origin, and then from near enough to leave it.
            for step in [away * 3.0, away / 2.4, DVec3::ZERO] {
                rig.look(eye + step, eye + step + dvec3(25.0, -4.0, -60.0));
                rig.play(1);
            }
            let picture = settled_picture(&mut rig);
            (rig.resource::<View3d>().origin(), picture)
        });
    keep("terrain", &after);
    let greens = after.rgba.chunks(4).filter(|pixel| pixel[1] > pixel[0] && pixel[1] > pixel[2]);
    assert!(first != second && greens.count() > 240 * 135 / 5);
    assert!(difference(&before, &after) < 1.0, "{}", difference(&before, &after));
}

#[test]
fn a_tile_that_fails_is_reported_and_the_ground_is_still_drawn() {
    let not_finite = Ground::from_fn(|at| if at == DVec2::splat(7.5) { f32::NAN } else { 0.0 });
    let panics = Ground::from_fn(|at| if at == DVec2::splat(7.5) { panic!("a pit") } else { 0.0 });
    for (ground, cause) in [
        (not_finite, "the height at [7.5, 7.5] is not finite"),
        (panics, "the job panicked: a pit"),
    ] {
        let mut rig = Rig::headless(with(ground, 2));
        rig.look(dvec3(3.0, 2.0, 3.0), dvec3(9.0, 0.0, 9.0));
        (0..8).for_each(|_| rig.engine.frame(0.02));
        let (failures, message) = (rig.failures(), format!("level 0 tile at [0, 0]: {cause}"));
        assert!(matches!(&failures[..], [only] if only.contains(&message)), "{failures:?}");
        assert!(rig.renderer().draws().count() > 0 && !rig.resource::<Tiles>().is_complete());
    }
}
