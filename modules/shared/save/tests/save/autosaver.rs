use std::time::Duration;

use warpweft_backend_api::PlatformEvent;
use warpweft_ecs::SyncTest;
use warpweft_ecs::prelude::*;
use warpweft_headless::Headless;
use warpweft_runtime::{Clock, Engine, Failures, Jobs, Scene, Scenes, Services, Setup, Window};

use crate::*;

fn module() -> SaveModule<String, u32> {
    SaveModule::new(SaveFormat::new("games", 1)).with_autosave("a")
}

struct Game {
    engine: Engine,
    disk: Disk,
}

impl Game {
    fn new(module: SaveModule<String, u32>) -> Self {
        let disk = Disk::with_room(usize::MAX);
        let devices = Headless::new().with_storage(disk.clone()).devices();
        Self { engine: Engine::builder("test").with(module).start(devices).unwrap(), disk }
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn autosaver(&mut self) -> &mut Autosaver<String, u32> {
        self.service()
    }

    /// Hands a number over, and plays a frame.
    fn hand(&mut self, number: u32) {
        self.autosaver().save(String::new(), number);
        self.play(1);
    }

    /// Each frame is a quarter of a second.
    fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.engine.frame(0.25);
            self.service::<Jobs>().wait();
        }
    }

    fn kept(&self) -> u32 {
        loaded(&slots_in(&self.disk, 1)).unwrap().0
    }
}

#[test]
fn it_saves_at_once_and_then_the_newest_every_30_real_seconds_off_the_frame() {
    let mut game = Game::new(module());
    game.service::<Clock>().pause();
    for frame in 0..250 {
        assert_eq!(game.autosaver().is_ready(), frame % 120 == 0);
        game.hand(frame);
        assert_eq!(game.kept(), frame / 120 * 120);
    }
    let writers = game.disk.writers.lock().unwrap();
    assert!(writers.len() == 5 && !writers.contains(&thread::current().id()));
}

#[test]
fn what_waits_is_written_once_and_after_a_quiet_spell_a_save_is_at_once_again() {
    let mut game = Game::new(module().with_autosave_interval(1.0));
    [1, 2].into_iter().for_each(|number| game.hand(number));
    game.play(20);
    assert_eq!((game.kept(), game.disk.writers.lock().unwrap().len()), (2, 3));
    [3, 4].into_iter().for_each(|number| game.hand(number));
    assert_eq!(game.kept(), 3);
}

#[test]
fn what_waits_is_flushed_however_the_game_ends_or_is_hidden() {
    let endings: [fn(&mut Game); 4] = [
        |game| game.engine.frame_with(0.0, &[PlatformEvent::CloseRequested]),
        |game| game.engine.frame_with(0.0, &[PlatformEvent::Hidden]),
        |game| {
            game.service::<Window>().quit();
            game.engine.frame(0.0);
        },
        |game| game.engine = Game::new(module()).engine,
    ];
    for end in endings {
        let mut game = Game::new(module());
        [1, 2].into_iter().for_each(|number| game.hand(number));
        end(&mut game);
        assert_eq!(game.kept(), 2);
    }
}

#[test]
fn a_save_from_the_last_scenes_exit_is_kept() {
    struct Field;
    impl Scene for Field {
        fn exit(&mut self, setup: &mut Setup<'_>) -> SystemResult {
            setup.services().get_mut::<Autosaver<String, u32>>()?.save(String::new(), 9);
            Ok(())
        }
    }

    let mut game = Game::new(module());
    game.service::<Scenes>().replace(Field);
    game.hand(1);
    game.engine = Game::new(module()).engine;
    assert_eq!(game.kept(), 9);
}

#[test]
fn a_job_never_puts_an_older_save_over_a_flush() {
    let mut game = Game::new(module().with_autosave_interval(0.0));
    for number in 0..200 {
        game.autosaver().save(String::new(), 1000);
        game.engine.frame(0.0);
        game.autosaver().save(String::new(), number);
        game.autosaver().flush().unwrap();
        game.service::<Jobs>().wait();
        assert_eq!(game.kept(), number);
    }
}

#[test]
fn a_failed_write_is_reported_once_and_tried_again_after_each_interval() {
    let mut game = Game::new(module());
    game.disk.writes_left.store(0, SeqCst);
    game.hand(1);
    game.play(125);
    assert!(matches!(game.autosaver().error(), Some(SaveError::Storage(_))));
    let failures =
        Vec::from_iter(game.service::<Failures>().iter().map(|it| (it.source(), it.count())));
    assert_eq!(failures, [("autosave", 2)]);

    game.disk.writes_left.store(9, SeqCst);
    game.play(120);
    assert_eq!((game.kept(), game.autosaver().error()), (1, None));
}

#[test]
fn a_busy_pool_delays_a_write_and_does_not_starve_it() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    // It runs one job a frame, and the game starts as many.
    let (jobs, (storage, slots)) = (Jobs::on_main_thread(Duration::ZERO), saved(&[]));
    services.insert(jobs.clone());
    let module = module().with_storage(Arc::new(storage)).with_autosave_interval(0.0);
    Setup::new(&mut world, &mut schedule, &mut services, |_| "step").add(module).unwrap();

    services.get_mut::<Autosaver<String, u32>>().unwrap().save(String::new(), 5);
    let mut others = Vec::new();
    for _ in 0..4 {
        services.begin_frame(0.02, &[]);
        others.push(jobs.spawn(|| ()));
        services.end_frame();
    }
    assert_eq!(loaded(&slots), Ok((5, None)));
}

#[test]
fn an_idle_or_resting_autosaver_allocates_nothing() {
    let mut game = Game::new(module());
    game.hand(1);
    game.play(130);
    assert_eq!(allocation_counter::measure(|| game.play(130)).count_total, 0);
    game.hand(2);
    game.play(1);
    assert_eq!(allocation_counter::measure(|| (0..50).for_each(|it| game.hand(it))).count_total, 0);
}

#[test]
fn a_bad_slot_name_stops_the_start() {
    let game = Engine::builder("test").with(module().with_autosave(""));
    assert!(game.start(Headless::new().devices()).err().unwrap().to_string().contains("1 to 60"));
}

#[test]
fn a_second_group_of_the_same_types_is_refused_and_not_given_the_slots_of_the_first() {
    let mut game = Game::new(module());
    let mut install = |group| {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        Setup::new(&mut world, &mut schedule, game.engine.services_mut(), |_| "step")
            .add(SaveModule::<String, u32>::new(SaveFormat::new(group, 1)))
            .map(drop)
    };
    assert!(install("games").is_ok());
    assert!(install("scores").unwrap_err().to_string().contains("another group's"));
}

#[test]
fn it_installs_in_a_bare_world_with_no_threads_and_passes_the_sync_test() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    let (storage, slots) = saved(&[]);
    services.insert(Jobs::on_main_thread(Duration::ZERO));
    schedule.add_phase("step");
    let settings = SaveModule::<(), bool>::new(SaveFormat::new("settings", 1));
    let mut setup = Setup::new(&mut world, &mut schedule, &mut services, |_| "step");
    setup.add(module().with_storage(Arc::new(storage.clone()))).unwrap();
    setup.add(settings.with_storage(Arc::new(storage))).unwrap();
    drop(setup);

    services.get_mut::<Autosaver<String, u32>>().unwrap().save(String::new(), 5);
    let mut test = SyncTest::new(4);
    for _ in 0..10 {
        services.begin_frame(0.02, &[]);
        test.advance(&mut world, |world| schedule.run(world)).unwrap();
        services.end_frame();
    }
    assert_eq!((world.unhashed().len(), loaded(&slots)), (0, Ok((5, None))));
    assert_eq!(services.get::<Slots<(), bool>>().unwrap().list(), Ok(vec![]));
}
