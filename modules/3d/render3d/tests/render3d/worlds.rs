//! A world with no engine, rollback and snapshots.

use warpweft_assets::{Assets, Handle};
use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::{Services, Setup, When};

use crate::*;

fn cube_at(z: f64) -> impl Bundle {
    (
        MeshInstance::new(Handle::new("cube"), Handle::new("toon")),
        Marked,
        Transform3d::at(0.0, 0.0, z),
    )
}

#[test]
fn it_draws_in_a_bare_world_that_passes_the_sync_test() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("tick").add_phase("show");
    let phases = |when: When| if when == When::Input || when.is_fixed() { "tick" } else { "show" };
    Setup::new(&mut world, &mut schedule, &mut services, phases)
        .add(Render3dModule::default())
        .unwrap();
    schedule.add_system("tick", |mut all: Query<&mut Transform3d, With<Marked>>| {
        all.for_each(|it| it.position.z -= 0.1)
    });
    let assets = services.get_mut::<Assets>().unwrap();
    assets.add("cube", cube(1.0));
    assets.add("toon", Material::toon());
    world.spawn(cube_at(-5.0));
    world.spawn((Camera3d::default(), PointLight::new(Vec3::ONE, 3.0)));

    let mut test = SyncTest::new(3);
    let resized =
        [warpweft_backend_api::PlatformEvent::Resized { size: [320, 180], pixel_ratio: 1.0 }];
    for _ in 0..10 {
        services.begin_frame(0.02, &resized);
        test.advance(&mut world, |world| {
            services.with_context(|context| schedule.run_with(world, context))
        })
        .unwrap();
        services.end_frame();
    }
    assert_eq!(world.unhashed().len(), 0);
    assert!(services.get::<Renderer>().unwrap().draws().any(|draw| draw.pass == OPAQUE));
}

#[test]
fn a_saved_world_draws_the_same() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    warpweft_transform::add_codecs(&mut codecs).unwrap();
    let mut saved = World::new();
    saved.spawn(cube_at(-5.0));
    saved.spawn((
        Camera3d::default().with_priority(3),
        PointLight::new(Vec3::X, 2.0),
        Transform3d::at(0.0, 1.0, 0.0),
    ));
    let bytes = codecs.save(&saved).unwrap().to_bytes().unwrap();

    let mut rig = Rig::new();
    rig.add("cube", cube(1.0));
    rig.add("toon", Material::toon());
    rig.world().load(codecs.read(&bytes).unwrap()).unwrap();
    rig.play(1);
    assert_eq!(rig.resource::<View3d>().eye(), DVec3::Y);
    let draw = rig.renderer().draws().find(|draw| draw.pass == OPAQUE).unwrap();
    assert_eq!(
        (draw.shape, draw.material.path(), &draw.instances[64..]),
        ("cube", "toon", &1.0_f32.to_ne_bytes()[..])
    );
}
