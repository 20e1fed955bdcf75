//! The UI in an overlay, under a camera, and in a bare world.

use warpweft_backend_api::DrawList;
use warpweft_ecs::SyncTest;
use warpweft_runtime::{Services, Window};
use warpweft_stage::Stage;
use warpweft_transform::Transform2d;

use crate::*;

/// A pixel-art scene in a window that leaves bars, with something in its overlay.
fn overlaid<W: Bundle>(node: fn(Entity) -> Node<W>) -> Game {
    let mut game =
        Game::on(Headless::new().with_size([1300, 800]), move |setup: &mut Setup<'_>| {
            setup
                .add(UiModule::default())?
                .world()
                .insert_resource(Camera::pixel_art(320.0, 180.0));
            let hero = setup.world().spawn(Transform2d::at(100.0, 90.0));
            setup.add_to_overlay(move |overlay: &mut Setup<'_>| {
                node(hero).spawn(overlay.add(UiModule::default())?.add(listen)?.world());
                Ok(())
            })?;
            Ok(())
        });
    game.frame();
    game
}

#[test]
fn an_anchored_widget_follows_its_target_through_the_scenes_camera() {
    let mut game = overlaid(|hero| button("Talk").anchor(Anchor::to(hero, vec2(0.0, -10.0))));
    let foot = |game: &Game| {
        let rect = game.ui().visible_rect(game.widget::<PushButton>())?;
        Some(vec2(rect.center().x.floor(), rect.max.y))
    };
    assert_eq!(foot(&game), Some(vec2(410.0, 360.0)));
    game.resource::<Camera>().position.x += 50.0;
    assert_eq!((foot(game.frame()), game.ui().layout_count()), (Some(vec2(210.0, 360.0)), 1));
    game.resource::<Camera>().position.x += 49.0;
    assert_eq!(game.frame().rect::<PushButton>().min.x, 16.0);
    game.resource::<Camera>().position.x += 9.0;
    assert_eq!((foot(game.frame()), game.texts()), (None, vec![]));
    game.resource::<Camera>().position.x = 160.0;
    game.world().despawn_where::<With<Transform2d>>();
    assert_eq!(foot(game.frame()), None);
}

#[test]
fn under_a_pixel_art_camera_widgets_are_drawn_at_the_windows_resolution_within_the_bars() {
    let mut game = overlaid(|_| column(()));
    let go = game.show(button("Go").width(100.0).anchor(Anchor::at(Vec2::ZERO)));
    let rect = game.world().resource::<Ui>().unwrap().rect(go).unwrap();
    assert_eq!(rect, Rect::new(26.0, 56.0, 100.0, 40.0));
    let batch = game.service::<Stage>().batches().last().unwrap();
    let drawn = batch.instances[1].bounds();
    assert_eq!([drawn.min, drawn.max].map(|it| batch.view.to_pixels(it)), [rect.min, rect.max]);
}

#[test]
fn an_overlays_widgets_get_input_before_the_scenes() {
    let mut game = overlaid(|_| button("Front").place(Place::Center).on_press(Said::Yes));
    game.show(button("Behind").width(400.0).place(Place::Center).on_press(Said::No));
    for hand in HANDS {
        assert_eq!(game.press(hand, "Front").said(), [Said::Yes], "{hand:?}");
    }
    let beside = game.rect::<PushButton>().center() + vec2(150.0, 0.0);
    assert_eq!(game.tap(Hand::Mouse, beside).said(), [Said::No]);
}

#[test]
fn a_tree_is_spawned_through_commands_and_shows_in_that_frame() {
    let mut game = Game::on(Headless::new(), |setup: &mut Setup<'_>| {
        let open = |mut commands: Commands, mut done: Local<bool>| {
            if !std::mem::replace(&mut *done, true) {
                confirm("Quit", "Really?").spawn(&mut commands);
            }
        };
        setup.add(UiModule::default())?.add_system(When::Update, open);
        Ok(())
    });
    assert_eq!(game.frame().texts(), ["Quit", "Really?", "Cancel", "OK"]);
}

#[test]
fn it_works_in_a_bare_world_and_passes_the_sync_test() {
    #[derive(Resource, Clone, PartialEq)]
    struct Steps(u32);

    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    world.set_strict(true);
    schedule.add_phase("step").add_phase(Phase::new("show").presentation());
    let phases = |when: When| if when.is_fixed() { "step" } else { "show" };
    let mut setup =
        Setup::new(&mut world, &mut schedule, &mut services, phases).with_rollback(true);
    setup
        .add(UiModule::default())
        .unwrap()
        .add_system(When::Fixed, |mut it: ResMut<Steps>| it.0 += 1);
    drop(setup);
    world.insert_resource(Steps(0));
    let steps = label("").bind(resource::<Steps>(), |steps, label| label.words.set(steps.0));
    let values =
        (slider(0.0..=9.0, 0.0).step(1.0), text_field(""), select(["a"], 0), bar(0.5).tip("b"));
    window("All", (steps, values, tabs([tab("c", split(list(["d"]), grid(1, ["e"])))])))
        .spawn(&mut world);

    let mut test = SyncTest::new(3);
    for step in 1..=6 {
        test.advance(&mut world, |world| schedule.run_kind(PhaseKind::Simulation, world)).unwrap();
        services.begin_frame(
            0.02,
            &[PlatformEvent::key_down(Key::Right), PlatformEvent::key_up(Key::Right)],
        );
        assert!(services.get::<Window>().unwrap().is_visible());
        services.with_context(|lent| schedule.run_phase_with("show", &mut world, lent)).unwrap();
        assert!(world.resource::<Ui>().unwrap().texts().any(|it| it.text == step.to_string()));
        let slid = world.query::<&Slider>().single().unwrap().value;
        assert_eq!(slid > 0.0, step > 1);
        services.get_mut::<DrawList>().unwrap().discard();
        services.end_frame();
    }
    assert!(world.unhashed().is_empty());
}
