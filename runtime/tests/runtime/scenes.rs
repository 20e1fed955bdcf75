use warpweft_ecs::{Codecs, prelude::*};
use warpweft_headless::Headless;
use warpweft_runtime::{
    Engine, Error, FixedTime, GameWorld, Scene, SceneChanged, Scenes, Services, Setup, When, Window,
};

use crate::{FRAME, Log, failures, frame, game, note, note_in, service, start, take_log};

/// A scene that notes its hooks, its update and its drawing.
#[derive(Clone, Copy, Default)]
struct Noting {
    name: &'static str,
    /// The hook that returns an error, and the one that panics.
    fails: &'static str,
    panics: &'static str,
    waits: bool,
}

/// The service for which a scene waits.
struct Arrived;

fn scene(name: &'static str) -> Noting {
    Noting { name, ..Noting::default() }
}

impl Noting {
    fn hook(&self, hook: &str, setup: &mut Setup<'_>) -> SystemResult {
        note(setup.services(), format!("{} {hook}", self.name));
        assert!(hook != self.panics, "no {hook} today");
        if hook == self.fails { Err(format!("no {hook} today").into()) } else { Ok(()) }
    }
}

impl Scene for Noting {
    fn name(&self) -> &'static str {
        self.name
    }

    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        for when in [When::Update, When::Draw] {
            note_in(setup, when, format!("{} {}", self.name, when.name()));
        }
        if self.waits {
            setup.wait_until(|services| services.has::<Arrived>());
        }
        self.hook("load", setup)
    }

    fn enter(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        self.hook("enter", setup)
    }

    fn pause(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        self.hook("pause", setup)
    }

    fn resume(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        self.hook("resume", setup)
    }

    fn exit(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        self.hook("exit", setup)
    }
}

fn playing(scene: Noting) -> Engine {
    let mut engine = start(game().with_scene(scene)).0;
    assert_eq!(take_log(engine.services_mut()), ["map load", "map enter"]);
    engine
}

/// Asks for changes, runs a frame, and returns the hooks that were called.
fn change(engine: &mut Engine, ask: impl FnOnce(&mut Scenes)) -> String {
    ask(service(engine));
    let mut log = frame(engine, FRAME);
    log.retain(|line| !line.ends_with("update") && !line.ends_with("draw"));
    log.join(", ")
}

#[test]
fn a_game_that_names_no_scene_gets_one() {
    assert_eq!(service::<Scenes>(&mut start(game()).0).names(), ["main"]);
}

#[test]
fn push_replace_pop_and_clear_call_the_hooks_in_order() {
    let engine = &mut playing(scene("map"));
    assert_eq!(change(engine, |it| it.push(scene("bag"))), "bag load, map pause, bag enter");
    assert_eq!(change(engine, |it| it.replace(scene("shop"))), "shop load, bag exit, shop enter");
    assert_eq!(service::<Scenes>(engine).names(), ["map", "shop"]);
    assert_eq!(change(engine, Scenes::pop), "shop exit, map resume");
    change(engine, |it| it.push(scene("bag")));
    let to_title = |scenes: &mut Scenes| {
        scenes.clear();
        scenes.push(scene("title"));
    };
    assert_eq!(change(engine, to_title), "bag exit, map exit, title load, title enter");
    assert_eq!((change(engine, Scenes::pop), engine.is_running()), ("title exit".into(), false));
}

#[test]
fn only_the_top_scene_updates_and_all_draw_from_the_bottom_up() {
    let engine = &mut playing(scene("map"));
    change(engine, |it| it.push(scene("bag")));
    assert_eq!(frame(engine, FRAME), ["bag update", "map draw", "bag draw"]);
    change(engine, Scenes::pop);
    assert_eq!(engine.world().unwrap().resource::<FixedTime>().unwrap().steps(), 1);
}

#[test]
fn changes_queue_behind_a_scene_that_is_loading_while_the_one_below_plays_on() {
    let engine = &mut playing(scene("map"));
    let ask = |scenes: &mut Scenes| {
        scenes.replace(Noting { waits: true, ..scene("cave") });
        scenes.push(scene("bag"));
    };
    assert_eq!(change(engine, ask), "cave load");
    assert_eq!(frame(engine, FRAME), ["map update", "map draw"]);
    assert_eq!(service::<Scenes>(engine).loading(), Some("cave"));
    engine.services_mut().insert(Arrived);
    assert_eq!(change(engine, |_| {}), "map exit, cave enter, bag load, cave pause, bag enter");
    assert_eq!(service::<Scenes>(engine).loading(), None);
}

#[test]
fn a_scene_that_fails_to_load_or_enter_is_taken_off_and_reported() {
    let cases = [("load", "bag load"), ("enter", "bag load, map pause, bag enter, map resume")];
    for (hook, expected) in cases {
        for broken in
            [Noting { fails: hook, ..scene("bag") }, Noting { panics: hook, ..scene("bag") }]
        {
            let engine = &mut playing(scene("map"));
            assert_eq!(change(engine, |it| it.push(broken)), expected);
            assert_eq!(frame(engine, FRAME), ["map update", "map draw"]);
            let [(message, 1)] = &failures(engine)[..] else { panic!("one failure was expected") };
            assert!(
                message.contains("`bag` could not start")
                    && message.ends_with(&format!("no {hook} today"))
            );
        }
    }
}

#[test]
fn a_failure_in_another_hook_is_reported_and_the_change_goes_ahead() {
    let engine = &mut playing(Noting { fails: "pause", panics: "exit", ..scene("map") });
    change(engine, |it| it.push(scene("bag")));
    assert_eq!(change(engine, Scenes::clear), "bag exit, map exit");
    assert_eq!(
        failures(engine),
        [("map: no pause today".into(), 1), ("map: panicked: no exit today".into(), 1)]
    );
}

#[test]
fn a_first_scene_that_cannot_start_is_the_callers_error() {
    let outcome = game()
        .with_scene(Noting { fails: "enter", ..scene("map") })
        .start(Headless::new().devices());
    assert!(matches!(outcome, Err(Error::Scene { scene: "map", .. })));
}

#[test]
fn the_bus_tells_of_every_change_and_dropping_the_engine_exits_its_scenes() {
    let mut engine = playing(scene("map"));
    let (sender, told) = std::sync::mpsc::channel();
    engine.services_mut().on(move |change: &SceneChanged, _: &mut Services| sender.send(*change));
    change(&mut engine, |it| it.push(Noting { fails: "load", ..scene("cave") }));
    change(&mut engine, |it| it.push(scene("bag")));
    drop(engine);
    use SceneChanged::*;
    assert_eq!(
        Vec::from_iter(told),
        [Failed("cave"), Entered("bag"), Exited("bag"), Exited("map")]
    );
}

#[test]
fn scenes_that_replace_each_other_for_ever_still_let_frames_end() {
    struct Restless;
    impl Scene for Restless {
        fn enter(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            setup.services().get_mut::<Scenes>()?.replace(Self);
            Ok(())
        }
    }
    let mut engine = start(game().with_scene(Restless)).0;
    engine.frame(FRAME);
    assert!(engine.is_running());
}

#[test]
fn a_scene_that_quits_as_it_enters_ends_the_game_with_that_frame() {
    struct Farewell;
    impl Scene for Farewell {
        fn enter(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            setup.services().get_mut::<Window>()?.quit();
            Ok(())
        }
    }
    let engine = &mut playing(scene("map"));
    let ask = |scenes: &mut Scenes| {
        scenes.push(Farewell);
        scenes.push(scene("bag"));
    };
    assert_eq!((change(engine, ask), engine.is_running()), ("map pause, map exit".into(), false));
}

#[test]
fn what_a_world_reports_during_its_last_hook_is_not_lost() {
    struct Careless;
    impl Scene for Careless {
        fn exit(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            let (world, mut commands) = (setup.world(), CommandQueue::default());
            let entity = world.spawn(());
            (0..2).for_each(|_| commands.despawn(entity));
            Ok(commands.apply(world)?)
        }
    }
    let engine = &mut start(game().with_scene(Careless)).0;
    change(engine, Scenes::pop);
    assert_eq!(failures(engine).len(), 1);
}

#[derive(Resource, Default, serde::Serialize, serde::Deserialize)]
struct Coins(u32);

#[test]
fn each_scene_gets_the_engines_modules_and_shares_a_game_world_that_can_be_saved() {
    let earn = |setup: &mut Setup<'_>| {
        setup.world().spawn(());
        setup.add_system(When::Update, |mut game: OutsideMut<GameWorld>| {
            game.init_resource::<Coins>().0 += 1
        });
        Ok(())
    };
    let engine = &mut start(game().with(earn)).0;
    change(engine, |it| it.replace(scene("shop")));
    engine.frame(FRAME);
    assert_eq!(engine.world().unwrap().len(), 1);

    let (mut codecs, mut loaded) = (Codecs::new(), World::new());
    codecs.resource::<Coins>("coins", 1).unwrap();
    let bytes = codecs.save(service::<GameWorld>(engine)).unwrap().to_bytes().unwrap();
    loaded.load(codecs.read(&bytes).unwrap()).unwrap();
    assert_eq!(loaded.resource::<Coins>().unwrap().0, 2);
}

#[test]
fn an_overlay_gets_input_first_reads_its_scene_and_draws_over_it() {
    fn hud(setup: &mut Setup<'_>) -> SystemResult {
        assert!(setup.is_overlay() && setup.add_to_overlay(hud).is_err());
        for when in [When::Input, When::Fixed, When::Draw] {
            note_in(setup, when, format!("hud {}", when.name()));
        }
        setup.add_system(When::Update, |scene: Outside<World>, mut log: OutsideMut<Log>| {
            log.0.push(format!("hud sees {}", scene.len()));
        });
        Ok(())
    }
    let engine = &mut start(game().with(|setup: &mut Setup<'_>| {
        [When::Input, When::Draw].into_iter().for_each(|when| note_in(setup, when, when.name()));
        setup.add_system(When::Update, |mut commands: Commands| _ = commands.spawn(()));
        Ok(setup.add_to_overlay(hud).map(drop)?)
    }))
    .0;
    assert_eq!(frame(engine, FRAME), ["hud input", "input", "hud sees 1", "draw", "hud draw"]);
    assert!(engine.overlay().unwrap().is_empty());
}

#[test]
fn a_function_is_a_scene_and_runs_in_no_other() {
    fn named(name: &'static str) -> impl Scene {
        move |setup: &mut Setup<'_>| -> SystemResult {
            note_in(setup, When::Draw, name);
            Ok(())
        }
    }
    let (mut engine, _) = start(game().with_scene(named("level")));
    service::<Scenes>(&mut engine).push(named("pause"));
    assert_eq!(frame(&mut engine, FRAME), ["level"]);
    assert_eq!(frame(&mut engine, FRAME), ["level", "pause"]);
}

#[test]
fn finish_loading_takes_no_game_time_and_names_what_never_loads() {
    use std::time::Duration;
    use warpweft_runtime::{Clock, Error};

    fn slow(setup: &mut Setup<'_>) -> SystemResult {
        setup.wait_until(|services| services.get::<Clock>().unwrap().frame() >= 5);
        Ok(())
    }
    fn stuck(setup: &mut Setup<'_>) -> SystemResult {
        setup.wait_until(|_| false);
        Ok(())
    }
    let (mut engine, _) = start(game().with_scene(slow));
    engine.finish_loading(Duration::MAX).unwrap();
    assert_eq!(service::<Scenes>(&mut engine).names().len(), 1);
    assert_eq!(service::<Clock>(&mut engine).elapsed(), 0.0);

    let (mut engine, _) = start(game().with(stuck));
    let outcome = engine.finish_loading(Duration::from_millis(5));
    assert!(
        matches!(outcome, Err(Error::StillLoading { scene: "main", awaited }) if awaited.ends_with("stuck"))
    );
}
