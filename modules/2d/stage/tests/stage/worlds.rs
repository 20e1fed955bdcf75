use warpweft_backend_api::{Command, DrawList};
use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::{Driver, Scene, Scenes, Services, Steps};

use crate::*;

/// Draws a sprite, and a circle from each of two phases, numbered from `first`.
fn numbered(setup: &mut Setup<'_>, first: u8) {
    setup.world().spawn(mark(first));
    for (when, number) in [(When::Update, first + 1), (When::Draw, first + 2)] {
        setup.add_system(when, move |mut canvas: OutsideMut<Canvas>| {
            canvas.pen(Layer::World).circle(Vec2::ZERO, 3.0, mark(number).color);
        });
    }
}

#[test]
fn scenes_and_overlays_draw_bottom_to_top_each_through_its_own_camera() {
    struct Numbered(u8);
    impl Scene for Numbered {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            let first = self.0;
            // Before the stage, whose place in the frame does not depend on that.
            numbered(setup, first);
            setup.add(
                StageModule::default().with_camera(Camera::default().with_zoom(first.into())),
            )?;
            setup.add_to_overlay(move |overlay: &mut Setup<'_>| {
                numbered(overlay.add(StageModule::default())?, first + 5);
                Ok(())
            })?;
            Ok(())
        }
    }

    let backend = Headless::new();
    let (probe, (send, clears)) = (backend.probe(), std::sync::mpsc::channel());
    let engine = Engine::builder("test").with_scene(Numbered(10)).start(backend.devices()).unwrap();
    let mut game = Game { engine, probe };
    game.service::<Scenes>().push(Numbered(20));
    assert_eq!(game.order(), [10, 11, 12, 15, 16, 17]);
    game.probe.watch(move |command| {
        if let Command::BeginPass { desc, .. } = command {
            send.send(desc.colors()[0].clear.is_some()).unwrap();
        }
    });
    assert_eq!(game.order(), [10, 12, 15, 17, 20, 21, 22, 25, 26, 27]);
    assert_eq!(
        Vec::from_iter(game.batches().iter().map(|batch| batch.view.scale)),
        [10.0, 1.0, 20.0, 1.0]
    );
    assert_eq!(Vec::from_iter(clears.try_iter()), [true, false, false, false]);
}

fn furnish(world: &mut World) {
    let image = Handle::new("a");
    let triangle = Polygon::new([Vec2::ZERO, Vec2::X * 9.0, Vec2::Y * 9.0]).unwrap();
    let group =
        world.spawn((Group::default().with_opacity(0.5), Layer::additive("glow"), Depth(2.0)));
    let sprite = Sprite::new(image).with_size(vec2(20.0, 20.0));
    world.spawn((sprite, NineSlice::new([2; 4]), Tiling::default(), Pickable, ChildOf(group)));
    world.spawn((Shape::polygon(triangle), Blend::Screen, Text::new("a"), BitmapText::new("b")));
    world.spawn((
        mark(1),
        Effect::new(Handle::new("plain")),
        RenderTarget::new(Handle::new("b"), Layer::Screen),
    ));
}

#[test]
fn in_a_bare_world_with_no_gpu_it_draws_plain_data_and_passes_the_sync_test() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    world.set_strict(true);
    schedule.add_phase("early").add_phase("step").add_phase(Phase::new("show").presentation());
    let phases = |when: When| if when.is_fixed() { "step" } else { "show" };
    let mut setup = Setup::new(&mut world, &mut schedule, &mut services, phases);
    setup.add(StageModule::default()).unwrap();
    setup.add_system(
        When::Fixed,
        |mut all: Query<(&mut Transform2d, &mut Sprite)>, mut commands: Commands| {
            all.for_each(|(transform, sprite)| {
                (transform.position.x, sprite.flip_x) = (transform.position.x + 1.0, true)
            });
            commands.spawn(mark(9));
        },
    );
    drop(setup);
    furnish(&mut world);
    schedule.prepare(&mut world).unwrap();

    let mut test = SyncTest::new(3);
    for step in 1..=12 {
        test.advance(&mut world, |world| schedule.run_kind(PhaseKind::Simulation, world)).unwrap();
        services.begin_frame(0.1, &[]);
        services
            .with_context(|context| schedule.run_phase_with("show", &mut world, context))
            .unwrap();
        let drawn = services.get::<Stage>().unwrap().batches().flat_map(|batch| batch.instances);
        let marks = drawn.filter(|instance| instance.color() == mark(9).color);
        assert!(marks.map(|mark| mark.bounds().center().x as u8).eq((0..step).rev()));
        services.get_mut::<DrawList>().unwrap().discard();
    }
    assert!(world.unhashed().is_empty());
}

#[test]
fn a_loaded_world_draws_the_same() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    let [mut saved, mut loaded] = [(); 2].map(|()| {
        let mut game = Game::new();
        ["a", "b"].into_iter().for_each(|name| _ = game.image(name, 8, 8));
        game.service::<Assets>().add("plain", SpriteShader::default());
        game
    });
    furnish(saved.world());
    saved.put(5.0, 6.0, mark(1));
    *saved.camera() = Camera::fit(40.0, 20.0).with_position(Vec2::ZERO);
    let bytes = codecs.save(saved.world()).unwrap().to_bytes().unwrap();
    loaded.world().load(codecs.read(&bytes).unwrap()).unwrap();
    assert!(saved.draw().len() > 20);
    assert_eq!(saved.draw(), loaded.draw());
    assert_eq!(saved.camera(), loaded.camera());
}

#[test]
fn a_merged_camera_follows_the_merged_entity() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    let [mut saved, mut busy] = [Game::new(), Game::new()];
    let hero = saved.put(0.0, 0.0, mark(1));
    saved.camera().follow = Some(Follow::new(hero));
    busy.put(0.0, 0.0, ());
    let bytes = codecs.save(saved.world()).unwrap().to_bytes().unwrap();
    let copies = busy.world().merge(codecs.read(&bytes).unwrap()).unwrap();
    assert_eq!(busy.camera().follow.unwrap().target, copies[&hero]);
}

#[test]
fn what_a_system_draws_once_the_camera_has_moved_is_shown_with_its_own_world() {
    struct Marked(u8);
    impl Scene for Marked {
        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            let number = self.0;
            setup.add(StageModule::default())?.world().spawn(mark(number));
            setup.add_system(When::Camera, move |mut canvas: OutsideMut<Canvas>| {
                canvas.debug().circle(Vec2::ZERO, 3.0, mark(number + 1).color);
            });
            Ok(())
        }
    }

    let backend = Headless::new();
    let probe = backend.probe();
    let engine = Engine::builder("test").with_scene(Marked(10)).start(backend.devices()).unwrap();
    let mut game = Game { engine, probe };
    game.service::<Scenes>().push(Marked(20));
    game.draw();
    assert_eq!(game.order(), [10, 20, 21]);
}

#[test]
fn a_scene_that_rolls_back_is_drawn_as_it_was_last_played() {
    struct Rewinding;
    impl Scene for Rewinding {
        fn driver(&mut self) -> Option<Box<dyn Driver>> {
            let mut before = Checkpoint::scoped();
            Some(Box::new(move |steps: &mut Steps<'_>| -> SystemResult {
                steps.world().checkpoint_into(&mut before)?;
                steps.run(&[()])?;
                steps.world().restore(&before)?;
                Ok(steps.run(&[()])?)
            }))
        }

        fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            numbered(setup.add(module())?, 1);
            setup.add_system(When::Fixed, |mut all: Query<&mut Transform2d>| {
                all.for_each(|transform| transform.position.x += 1.0);
            });
            Ok(())
        }
    }

    let backend = Headless::new().with_size(SIZE);
    let probe = backend.probe();
    let engine = Engine::builder("test").with_scene(Rewinding).start(backend.devices()).unwrap();
    let mut game = Game { engine, probe };
    assert_eq!(game.order(), [1, 2, 3]);
    assert_near(game.draw()[0].bounds().center(), 2.0, 0.0);
}
