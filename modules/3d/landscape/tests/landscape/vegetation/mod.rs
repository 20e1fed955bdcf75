mod grass;
mod pictures;
mod scatter;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, SyncTest};
use warpweft_landscape::streaming::Focus;
use warpweft_landscape::terrain::{Area, Footpath, Ground, GroundNoise, Paint, Terrain};
use warpweft_landscape::vegetation::*;
use warpweft_landscape::water::Water;
use warpweft_runtime::{EngineBuilder, Jobs, Services, Setup};

use crate::rig::*;

fn hills() -> Ground {
    Ground::default()
        .with_feature(GroundNoise::new(4, 260.0, 14.0).with_octaves(3))
        .with_paint(Paint::default().with_sand_below(-1000.0))
}

fn plants(builder: EngineBuilder) -> EngineBuilder {
    let species = [Species::default(), Species::conifers(), Species::bushes(), Species::rocks()];
    builder.with(GrassModule::default()).with(ScatterModule::default().with_species(species))
}

/// Puts the eye so high over a place, facing -z and a little down.
fn stand(rig: &mut Rig, at: DVec2, height: f64) {
    let ground = rig.resource::<Terrain>().ground().height(at);
    let eye = at.extend(f64::from(ground) + height).xzy();
    rig.look(eye, eye + dvec3(0.0, -0.15, -1.0));
}

#[test]
fn both_modules_run_in_a_bare_world_with_no_renderer_and_pass_the_sync_test() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("tick").add_phase("show");
    let phases = |when: warpweft_runtime::When| if when.is_fixed() { "tick" } else { "show" };
    let mut setup = Setup::new(&mut world, &mut schedule, &mut services, phases);
    let scatter = ScatterModule::default().with_species([Species::bushes()]);
    setup
        .add(GrassModule::default().with_drawing(false))
        .unwrap()
        .add(scatter.with_drawing(false))
        .unwrap();
    drop(setup);
    world.insert_resource(DeltaTime::new(0.02).unwrap());
    assert!(!services.has::<warpweft_render3d::Renderer>());
    world.insert_resource(Focus(Some(DVec3::Y)));
    world.spawn((Clearing::round(DVec2::ZERO, 3.0), Trample::new(1.0)));

    let mut test = SyncTest::new(3);
    for _ in 0..8 {
        services.get::<Jobs>().unwrap().wait();
        services.begin_frame(0.02, &[]);
        test.advance(&mut world, |world| services.with_context(|it| schedule.run_with(world, it)))
            .unwrap();
        services.end_frame();
    }
    assert!(world.resource::<Meadow>().unwrap().capture().is_some());
    assert!(world.resource::<Scatter>().unwrap().near(DVec2::ZERO, 100.0).count() > 0);
    warpweft_landscape::add_codecs(&mut Codecs::new()).unwrap();
}

#[test]
fn the_shaders_are_valid_and_four_kinds_take_few_draws() {
    let mut rig = Rig::headless(plants);
    rig.world().insert_resource(Terrain::new(hills()));
    stand(&mut rig, DVec2::ZERO, 2.0);
    let shaders = rig.check_shaders(14);
    assert!(rig.resource::<Scatter>().is_complete());
    for name in ["grass + toon (Lit)", "impostor + toon (Lit)", "impostor + toon (Shadow)"] {
        assert!(shaders.iter().any(|it| it == name), "{name} is not in {shaders:?}");
    }
    assert_eq!(shaders.iter().filter(|it| it.contains("grass")).count(), 1, "no shadow or outline");
    let passes = 1 + rig.renderer().tier().shadow_cascades as usize;
    assert!((8..=2 + 5 * passes + 1).contains(&rig.renderer().draws().count()));
}

#[test]
#[ignore = "takes seconds unoptimised"]
fn a_flight_allocates_nothing_in_most_frames() {
    let mut rig = Rig::headless(|builder| plants(builder).with_jobs(Jobs::default()));
    let mut allocating = 0;
    for frame in 0..300 {
        stand(&mut rig, dvec2(0.0, f64::from(frame) * -6.0), 5.0);
        rig.service::<Jobs>().wait();
        let counts = allocation_counter::measure(|| rig.engine.frame(1.0 / 60.0));
        allocating += u32::from(frame >= 100 && counts.count_total > 0);
    }
    assert!(allocating <= 4, "{allocating} of 200 frames allocated");
    assert!(rig.resource::<Meadow>().revision() > 50 && rig.failures().is_empty());
}

#[test]
fn odd_numbers_grow_nothing_and_break_nothing() {
    let mut rig = Rig::headless(plants);
    rig.world().spawn(Clearing::round(DVec2::NAN, f32::INFINITY));
    let camera = rig.camera;
    rig.world().despawn(camera).unwrap();
    for eye in [DVec3::NAN, DVec3::MAX, DVec3::MIN, DVec3::INFINITY] {
        rig.resource::<Focus>().0 = Some(eye);
        rig.play(3);
    }
    assert_eq!(rig.resource::<Scatter>().near(DVec2::ZERO, f64::INFINITY).count(), 0);
    let habitat = Habitat::new(hills());
    assert!(Species::default().with_spacing(0.0).grow(&habitat, Area::EVERYWHERE).is_empty());
    assert!(Species::default().grow(&habitat, Area::EVERYWHERE).len() <= 64 * 64);
}
