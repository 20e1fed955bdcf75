use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use warpweft_ecs::SyncTest;
use warpweft_runtime::Services;

use super::*;

/// Counts its clones, and its `Arc` counts those that are alive.
#[derive(Resource, Default)]
struct Witness(#[inspect(skip)] Arc<AtomicU32>);

impl Clone for Witness {
    fn clone(&self) -> Self {
        self.0.fetch_add(1, Relaxed);
        Self(self.0.clone())
    }
}

fn drifting(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().spawn(Transform2d::default());
    let drift = |mut all: Query<&mut Transform2d>| all.for_each(|it| it.position.x += 1.0);
    setup.add_system(When::Fixed, drift);
    Ok(())
}

fn allocations(game: &mut Game, frames: u32) -> u64 {
    allocation_counter::measure(|| game.wait(frames)).count_total
}

#[test]
fn hidden_it_allocates_times_saves_and_draws_nothing_even_after_it_was_open() {
    let (mut game, saves) = (Game::new(module(), drifting), Arc::<AtomicU32>::default());
    game.world().insert_resource(Witness(saves.clone()));
    let resources = game.world().stats().resources;
    for round in 0..2 {
        game.wait(3);
        let before = saves.load(Relaxed);
        assert_eq!(allocations(&mut game, 40), 0);
        assert_eq!((saves.load(Relaxed), Arc::strong_count(&saves)), (before, 2));
        assert!(game.world().times().is_empty() && game.words().is_empty());
        assert_eq!((game.probe.stats().draws, game.world().stats().resources), (0, resources));
        assert!(round > 0 || game.probe.stats().textures == 0);

        game.tap(Key::F3);
        game.wait(5);
        assert_eq!((saves.load(Relaxed), game.probe.stats().draws), (before + 6, 1));
        assert!(!game.world().times().is_empty());
        game.tap(Key::F3);
    }
}

#[test]
fn a_world_that_kept_times_before_goes_on_keeping_them() {
    let mut game = Game::new(module(), drifting);
    game.world().keep_times(true).unwrap();
    (0..2).for_each(|_| game.tap(Key::F3));
    assert!(game.world().times().len() > 1);
}

#[test]
fn the_corner_is_one_draw_and_no_checkpoint_and_allocates_nothing_as_its_figures_grow() {
    let (mut game, saves) = (Game::new(module().with_corner(true), drifting), Arc::default());
    game.world().insert_resource(Witness(Arc::clone(&saves)));
    game.service::<Debugger>().set_line("score", 1);
    game.wait(3);
    for score in (1..20).map(|digits| 10_u64.pow(digits)) {
        let counted = allocation_counter::measure(|| {
            game.service::<Debugger>().set_line("score", score);
            game.wait(7);
        });
        assert_eq!(counted.count_total, 0, "{score}");
    }
    assert_eq!((saves.load(Relaxed), game.probe.stats().draws), (0, 1));
}

#[test]
fn open_it_allocates_nothing_once_its_history_is_full() {
    let mut game = Game::new(module().with_history(20, usize::MAX), drifting).open();
    game.wait(60);
    assert_eq!(allocations(&mut game, 60), 0);
}

#[test]
fn it_works_in_a_bare_world_whose_checksum_it_leaves_alone_under_the_sync_test() -> SystemResult {
    let checksums =
        [false, true].map(|is_open| -> Result<u64, Box<dyn std::error::Error + Send + Sync>> {
            let (mut world, mut schedule, mut services) =
                (World::new(), Schedule::new(), Services::new());
            schedule.add_phase("step").add_phase(Phase::new("show").presentation());
            let phases =
                |when: When| if when.is_fixed() || when == When::Update { "step" } else { "show" };
            world.insert_resource(DeltaTime::new(FRAME)?);
            Setup::new(&mut world, &mut schedule, &mut services, phases)
                .add(garden)?
                .add(module())?;
            schedule.prepare(&mut world)?;
            services.get_mut::<Debugger>()?.set_open(is_open);

            let mut test = SyncTest::new(3);
            for _ in 0..20 {
                services.begin_frame(FRAME, &[]);
                services.with_context(|context| {
                    test.advance(&mut world, |world| {
                        schedule.run_phase_with("step", world, context)
                    })?;
                    schedule.run_phase_with("show", &mut world, context)
                })?;
                warpweft_debug::run_overlay(&mut world, &mut services)?;
                services.end_frame();
            }
            assert_eq!(services.get::<Debugger>()?.words().any(|(it, _)| it == "20/20"), is_open);
            assert_eq!(services.get::<Failures>()?.total(), 0);
            Ok(world.checksum())
        });
    let [closed, open] = checksums;
    assert_eq!(closed?, open?);
    Ok(())
}
