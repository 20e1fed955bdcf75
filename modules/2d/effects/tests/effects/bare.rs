//! Each module in a world with no engine, under the sync test, which replays every step.

use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::Services;

use crate::*;

struct Bare {
    world: World,
    schedule: Schedule,
    services: Services,
    test: SyncTest,
}

impl Bare {
    fn new(install: impl FnOnce(&mut Setup<'_>) -> SystemResult) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.set_strict(true);
        world.insert_resource(DeltaTime::new(0.02).unwrap());
        schedule.add_phase("step").add_phase("late").add_phase(Phase::new("show").presentation());
        let phases = |when: When| match when {
            When::FixedEnd => "late",
            _ if when.is_fixed() => "step",
            _ => "show",
        };
        install(
            &mut Setup::new(&mut world, &mut schedule, &mut services, phases).with_rollback(true),
        )
        .unwrap();
        schedule.prepare(&mut world).unwrap();
        Self { world, schedule, services, test: SyncTest::new(3) }
    }

    fn show(&mut self) -> Vec<Instance> {
        let Self { world, schedule, services, .. } = self;
        services.begin_frame(0.02, &[]);
        services.with_context(|context| schedule.run_phase_with("show", world, context)).unwrap();
        services.end_frame();
        assert_eq!((world.unhashed().len(), services.get::<Failures>().unwrap().total()), (0, 0));
        services
            .get::<Stage>()
            .unwrap()
            .batches()
            .flat_map(|batch| batch.instances)
            .copied()
            .collect()
    }

    /// Gives what the last frame drew.
    fn play(&mut self, steps: u32) -> Vec<Instance> {
        let frames = (0..steps).map(|_| {
            let step = |world: &mut World| self.schedule.run_kind(PhaseKind::Simulation, world);
            self.test.advance(&mut self.world, step).unwrap();
            self.show()
        });
        frames.fold(Vec::new(), |_, drawn| drawn)
    }
}

/// Has the third step send some events.
fn in_third_step<E: Event + Clone, const N: usize>(setup: &mut Setup<'_>, events: [E; N]) {
    setup.add_system(When::Fixed, move |mut steps: Local<u32>, mut writer: EventWriter<E>| {
        *steps += 1;
        if *steps == 3 {
            writer.send_batch(events.clone());
        }
    });
}

#[test]
fn hits_stop_steps_and_entities_and_a_replay_shows_each_text_once() {
    #[derive(Resource, Clone, Default)]
    struct Steps(u32);

    let mut foes = Vec::new();
    let mut bare = Bare::new(|setup| {
        setup.add(FxModule::default())?.world().insert_resource(Steps::default());
        foes.extend(
            [(); 2].map(|()| setup.world().spawn((Sprite::default(), Hittable::default()))),
        );
        let count = |mut steps: ResMut<Steps>, time: Res<DeltaTime>| {
            steps.0 += u32::from(time.seconds() > 0.0)
        };
        setup.add_system(When::Fixed, count);
        let alone = Hit::new(foes[1], Vec2::X, 1.0).with_stop(StopScope::Target);
        in_third_step(setup, [Hit::new(foes[0], Vec2::X, 0.1), alone]);
        in_third_step(setup, [FloatingText::number(Vec2::ZERO, 5)]);
        Ok(())
    });
    bare.play(3);
    assert!(bare.world.resource::<HitStop>().unwrap().is_on());
    assert_eq!(bare.world.get::<Accent>(foes[0]).unwrap().offset, vec2(2.0, 0.0));
    let stopped = [(); 8].map(|()| {
        let is_stopped = bare.world.get::<Hittable>(foes[1]).unwrap().is_stopped();
        bare.play(1);
        is_stopped
    });
    assert_eq!(stopped.map(u8::from), [1, 1, 1, 1, 1, 1, 1, 0], "140 ms is seven steps");
    assert_eq!(bare.world.resource::<Steps>().unwrap().0, 11 - 4, "80 ms is four");
    assert_eq!(bare.world.resource::<FloatingTexts>().unwrap().iter().len(), 1);
}

#[test]
fn a_corrected_step_keeps_what_still_happens_and_takes_back_the_rest() {
    let mut bare = Bare::new(|setup| {
        let world = setup.add(FxModule::default())?.add(ParticlesModule::default())?.world();
        Ok(world.resource_mut::<Particles>()?.define("dust", ParticleStyle::default())?)
    });
    let mut before = Checkpoint::scoped();
    bare.world.set_step(0);
    bare.world.checkpoint_into(&mut before).unwrap();
    for (numbers, x) in [([1_u8, 2], 0.0), ([1, 3], 0.5)] {
        bare.world.restore(&before).unwrap();
        for number in numbers {
            bare.world.send(FloatingText::number(vec2(x, 0.0), number));
            bare.world
                .send(Burst::new("dust", vec2(x, 0.0), number.into()).with_key(number.into()));
        }
        bare.schedule.run_kind(PhaseKind::Simulation, &mut bare.world).unwrap();
        bare.world.set_step(1);
        bare.show();
    }
    let texts = bare.world.resource::<FloatingTexts>().unwrap().iter().map(ToString::to_string);
    assert_eq!(Vec::from_iter(texts), ["1", "3"]);
    assert_eq!(bare.world.resource::<Particles>().unwrap().len(), 1 + 2 + 3);
}

#[test]
fn particles_are_born_once_however_often_a_step_is_replayed() {
    let mut bare = Bare::new(|setup| {
        let world = setup.add(ParticlesModule::default())?.world();
        world.resource_mut::<Particles>()?.define("dust", ParticleStyle::default())?;
        world.spawn(ParticleEmitter::new("dust", 25.0));
        in_third_step(setup, [Burst::new("dust", Vec2::ZERO, 7)]);
        Ok(())
    });
    assert_eq!(bare.play(12).len(), 6 + 7);
}

#[test]
fn the_ambience_draws() {
    let mut bare = Bare::new(|setup| {
        setup.add(AmbientModule::default())?.world().spawn(Chimney::default());
        Ok(())
    });
    assert!(colored(&bare.play(8), Smoke::default().colors[0]).len() > 20);
}

#[test]
fn light_draws() {
    let mut bare = Bare::new(|setup| {
        setup.add(LightModule::default())?.world().spawn(Light::new(20.0).with_flicker(0.5));
        setup.world().insert_resource(Lighting::default().with_darkness(1.0).with_resolution(32));
        Ok(())
    });
    assert_eq!(bare.play(6).len(), 2);
}

#[test]
fn parallax_draws() {
    let mut bare = Bare::new(|setup| {
        let image = Image::from_fn(8, 8, |_, _| [255; 4])?;
        let image =
            setup.add(ParallaxModule::default())?.services().get_mut::<Assets>()?.add("sky", image);
        setup
            .world()
            .spawn(Parallax::new(image, 1.0).with_repeat([false; 2]).with_drift(vec2(50.0, 0.0)));
        Ok(())
    });
    assert_close(bare.play(10)[0].corner().x, 10.0, 1e-3);
}

#[test]
fn a_transition_covers_and_one_that_needs_scenes_is_reported_and_removed() {
    let mut bare = Bare::new(|setup| Ok(setup.add(TransitionsModule::default()).map(drop)?));
    bare.services
        .get_mut::<Transitions>()
        .unwrap()
        .cover(Transition::fade().with_color(RED), "door");
    assert_eq!(bare.play(19)[0].color(), RED);
    assert_eq!(bare.play(25), []);

    let at_once = Transition::fade().with_cover_seconds(0.0);
    bare.services.get_mut::<Transitions>().unwrap().change_scene(at_once, |scenes| scenes.pop());
    bare.services.begin_frame(0.02, &[]);
    assert!(!bare.services.get::<Transitions>().unwrap().is_busy());
    assert!(
        bare.services.get::<Failures>().unwrap().iter().any(|it| it.message().contains("Scenes"))
    );
}

#[test]
fn a_snapshot_holds_every_component() {
    let mut codecs = Codecs::new();
    warpweft_effects::add_codecs(&mut codecs).unwrap();

    let (light, emitter) = (Light::new(9.0), ParticleEmitter::new("dust", 3.0));
    let layer = Parallax::new(Handle::new("sky.png"), 0.5);
    let [mut saved, mut loaded] = [(); 2].map(|()| World::new());
    saved.insert_resource(HitStop::default());
    let marks = (Hittable::default(), Cull::new(4.0), Flower, Chimney::default());
    let placed = (Transform2d::at(5.0, 6.0), Accent::default().with_offset(Vec2::X));
    let entity = saved.spawn((marks, placed, light, emitter.clone(), layer.clone()));
    loaded.load(codecs.read(&codecs.save(&saved).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    let all = loaded
        .query::<((&Hittable, &Cull, &Flower, &Chimney), &Light, &ParticleEmitter, &Parallax)>();
    let marks = (&marks.0, &marks.1, &marks.2, &marks.3);
    assert_eq!(Vec::from_iter(all.iter()), [(marks, &light, &emitter, &layer)]);
    assert_eq!(
        (loaded.get(entity).ok(), loaded.get(entity).ok()),
        (Some(&placed.0), Some(&placed.1))
    );
}
