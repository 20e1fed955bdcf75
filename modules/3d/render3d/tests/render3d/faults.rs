//! Covered scenes, rollback, windows with no size, small GPUs and bad numbers.

use warpweft_assets::Handle;
use warpweft_backend_api::Capabilities;
use warpweft_headless::Headless;
use warpweft_runtime::{Driver, Quality, Scene, Scenes, Settings, Setup, Steps};

use crate::*;

const SHADOW: RenderPass = RenderPass::Shadow(0);

fn with_cube(mut rig: Rig) -> Rig {
    rig.put("cube", cube(1.0), Material::toon(), dvec3(0.0, 0.0, -5.0));
    rig
}

fn on_gpu(limit: impl FnOnce(&mut Capabilities)) -> Rig {
    let mut capabilities = Capabilities::default();
    limit(&mut capabilities);
    let backend = Headless::new().with_size(GPU).with_capabilities(capabilities);
    with_cube(Rig::on(backend, |builder| builder))
}

fn cube_at(x: f64) -> impl Bundle {
    (MeshInstance::new(Handle::new("cube"), Handle::new("cube")), Transform3d::at(x, 0.0, -5.0))
}

struct Menu;

impl Scene for Menu {}

/// A cube ahead, and one that only a wide window shows.
struct Backdrop;

impl Scene for Backdrop {
    fn enter(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().spawn(Camera3d::default());
        setup.world().spawn(cube_at(0.0));
        setup.world().spawn(cube_at(9.0));
        setup.services().get_mut::<Scenes>()?.push(Menu);
        Ok(())
    }
}

#[test]
fn a_scene_that_is_covered_from_its_start_is_drawn_and_follows_the_window() {
    let mut rig = with_cube(Rig::new());
    rig.service::<Scenes>().replace(Backdrop);
    rig.play(2);
    assert_eq!(rig.drawn(OPAQUE), [("cube", 1)]);
    rig.probe.resize([900, 180]);
    rig.play(1);
    assert_eq!(rig.drawn(OPAQUE), [("cube", 2)]);
}

#[test]
fn two_scenes_never_get_each_others_shadows() {
    let mut rig = with_cube(Rig::new());
    rig.service::<Scenes>().push(Backdrop);
    rig.play(3);
    assert_eq!(rig.drawn(SHADOW), [("cube", 2)]);
    (0..2).for_each(|_| rig.service::<Scenes>().pop());
    rig.play(2);
    assert_eq!(rig.drawn(SHADOW), [("cube", 1)]);
}

#[test]
fn drawing_stops_at_0_by_0_and_resumes() {
    let mut rig = with_cube(Rig::new());
    for (size, draws) in [([0, 0], 0), (GPU, 1), ([320, 0], 0), ([1, 1], 1)] {
        rig.probe.resize(size);
        rig.play(2);
        assert_eq!(rig.drawn(OPAQUE).len(), draws, "at {size:?}");
    }
}

#[test]
fn light_that_is_not_finite_counts_as_black() {
    let mut rig = with_cube(Rig::new());
    let light = rig.resource::<Lighting>();
    [light.color, light.sky, light.ground, light.direction] = [Vec3::NAN; 4];
    [light.zenith, light.horizon, light.glow, light.glow_direction] = [Vec3::INFINITY; 4];
    rig.world().spawn(PointLight::new(Vec3::NAN, 9.0));
    rig.world().spawn(PointLight::new(Vec3::ONE, f32::INFINITY));
    rig.play(1);
    assert_eq!((rig.drawn(OPAQUE).len(), rig.drawn(SHADOW).len()), (1, 0));
}

#[test]
fn the_high_tier_fits_the_least_textures_of_webgl2() {
    let mut rig = on_gpu(|gpu| gpu.max_texture_size = 2048);
    rig.service::<Settings>().quality = Quality::High;
    rig.play(1);
    assert_eq!(rig.renderer().tier().shadow_side, 1024);
    assert_eq!(rig.drawn(RenderPass::Shadow(3)), [("cube", 1)]);
}

#[test]
fn a_mesh_that_is_too_large_is_reported_and_tried_again_only_once_it_changes() {
    let mut rig = on_gpu(|gpu| gpu.max_buffer_size = 1 << 16);
    rig.play(1);
    let buffers = rig.probe.stats().buffers;
    // Its vertices fit, and its indices do not.
    let large = Mesh::new(cube(1.0).vertices().into(), vec![[0, 1, 2]; 6000]).unwrap();
    rig.put("large", large, Material::toon(), dvec3(0.0, 0.0, -5.0));
    (0..2).for_each(|_| rig.engine.frame(0.02));
    assert!(rig.failures()[0].contains("large"));
    assert_eq!((rig.probe.stats().buffers, rig.probe.stats().uploads), (buffers, 1));
    rig.add("large", cube(1.0));
    rig.engine.frame(0.02);
    assert_eq!(rig.drawn(OPAQUE).len(), 2);
}

#[test]
fn shadows_are_not_taken_for_drawn_in_a_frame_that_failed() {
    let mut rig = on_gpu(|gpu| gpu.max_buffer_size = 1 << 16);
    let ghost = rig.add("ghost", Material::toon().with_casts_shadow(false));
    let ghost = (MeshInstance::new(Handle::new("cube"), ghost), Transform3d::at(0.0, 0.0, -5.0));
    let ghosts: Vec<_> = (0..1000).map(|_| rig.world().spawn(ghost.clone())).collect();
    rig.engine.frame(0.02);
    assert!(rig.failures()[0].contains("3D instances"));
    ghosts.into_iter().for_each(|ghost| rig.world().despawn(ghost).unwrap());
    rig.engine.frame(0.02);
    assert_eq!(rig.drawn(SHADOW), [("cube", 1)]);
}

/// It takes back each step that it runs.
struct Rewinding;

impl Scene for Rewinding {
    fn enter(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().spawn(Camera3d::default());
        setup.world().spawn(cube_at(0.0));
        Ok(())
    }

    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        let mut start = Checkpoint::scoped();
        Some(Box::new(move |steps: &mut Steps<'_>| {
            steps.world().checkpoint_into(&mut start)?;
            steps.run(&[()])?;
            steps.world().restore(&start)?;
            Ok(())
        }))
    }
}

#[test]
fn a_scene_that_rolls_back_is_drawn_once_and_keeps_its_shadows() {
    let mut rig = with_cube(Rig::new());
    rig.service::<Scenes>().replace(Rewinding);
    rig.play(4);
    assert_eq!((rig.drawn(OPAQUE), rig.drawn(SHADOW)), (vec![("cube", 1)], vec![]));
}
