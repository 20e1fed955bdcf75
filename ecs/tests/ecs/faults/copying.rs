//! User code that panics inside a save or a restore.

use warpweft_ecs::Handling;

use super::stored::*;

/// Owns a token in each place that a checkpoint copies: rows, a resource, events and a local.
struct Mine {
    world: World,
    ledger: Ledger,
    cursor: EventCursor<Token>,
}

#[derive(Component, Clone)]
struct Beside(Token);

#[derive(Component)]
#[component(sparse, left_out)]
struct Aside(Token);

impl Mine {
    fn new() -> Self {
        let (mut world, ledger) = (strict_world(), Ledger::default());
        // A token's clone has a number of its own, which must not reach the checksum.
        world.handle_resource(Handling::<Token>::new().with_clone());
        let (cursor, source) = (EventCursor::new(&mut world), ledger.clone());
        world.add_system(move |mut kept: Local<Option<Token>>| *kept = Some(source.token()));
        let mut mine = Self { world, ledger, cursor };
        mine.grow();
        mine
    }

    fn grow(&mut self) {
        let Self { world, ledger, .. } = self;
        let parent = world.spawn((Owned(ledger.token()), Aside(ledger.token())));
        for _ in 0..2 {
            world.spawn((Owned(ledger.token()), Beside(ledger.token()), ChildOf(parent)));
        }
        world.insert_resource(ledger.token());
        world.send(ledger.token());
        step(world);
        world.send(ledger.token());
    }

    /// Reads every value, checks the links, and drops everything.
    #[track_caller]
    fn assert_whole<T>(mut self, checkpoints: T) {
        let Self { world, ledger, cursor } = &mut self;
        assert_eq!(matching::<()>(world).len(), world.len());
        for (entity, owned, link) in &world.query::<(Entity, &Owned, Option<&ChildOf>)>() {
            assert!(ledger.holds(&owned.0));
            assert!(link.is_none_or(|link| children(world, link.0).contains(&entity)));
        }
        assert!(world.query::<&Beside>().iter().all(|beside| ledger.holds(&beside.0)));
        assert!(cursor.reader(world).unwrap().read().all(|token| ledger.holds(token)));
        self.grow();
        let ledger = self.ledger.clone();
        drop((self, checkpoints));
        assert_eq!(ledger.live(), 0);
    }
}

/// Runs `attempt` with each count of clones that succeed, until it says that none panicked.
fn for_each_failing_clone(attempt: impl Fn(usize) -> bool) {
    let clones = (0..).find(|&count| !attempt(count)).unwrap();
    assert!(clones >= 9, "only {clones} clones were made");
}

#[test]
fn fault_03_a_clone_that_panics_in_a_save_leaves_the_checkpoint_empty_and_the_world_whole() {
    for reused in [false, true] {
        for_each_failing_clone(|count| {
            let (mut mine, mut checkpoint) = (Mine::new(), Checkpoint::whole());
            if reused {
                mine.world.checkpoint_into(&mut checkpoint).unwrap();
            }
            mine.grow();
            let expected = contents(&mine.world);
            mine.ledger.fail_clone_after(count);
            let failed = panics(|| mine.world.checkpoint_into(&mut checkpoint));
            mine.ledger.fail_clone_after(usize::MAX);
            if failed {
                assert_matches!(mine.world.restore(&checkpoint), Err(Error::EmptyCheckpoint));
                mine.world.checkpoint_into(&mut checkpoint).unwrap();
            }
            mine.world.restore(&checkpoint).unwrap();
            assert_eq!(contents(&mine.world), expected);
            mine.assert_whole(checkpoint);
            failed
        });
    }
}

#[test]
fn fault_03_a_clone_that_panics_in_a_restore_leaves_a_value_in_every_row() {
    for (target, retried) in [(0, false), (0, true), (1, false), (1, true)] {
        for_each_failing_clone(|count| {
            let mut mine = Mine::new();
            let saved = [(); 2].map(|()| {
                mine.grow();
                (mine.world.checkpoint().unwrap(), mine.world.checksum())
            });
            mine.world.restore(&saved[1 - target].0).unwrap();
            mine.ledger.fail_clone_after(count);
            let failed = panics(|| mine.world.restore(&saved[target].0));
            mine.ledger.fail_clone_after(usize::MAX);
            if retried {
                mine.world.restore(&saved[target].0).unwrap();
                assert_eq!(mine.world.checksum(), saved[target].1);
            }
            mine.assert_whole(saved);
            failed
        });
    }
}

#[test]
fn fault_03_a_destructor_that_panics_in_a_restore_drops_nothing_twice() {
    let plants: [fn(&mut World, Token); 7] = [
        |world, bomb| _ = world.spawn(Owned(bomb)),
        |world, bomb| _ = world.spawn(Aside(bomb)),
        |world, bomb| world.insert(matching::<With<Owned>>(world)[0], Owned(bomb)).unwrap(),
        |world, bomb| world.insert(matching::<With<Beside>>(world)[1], Beside(bomb)).unwrap(),
        |world, bomb| _ = world.insert_resource(bomb),
        |world, bomb| world.send(bomb),
        |world, bomb| {
            world.send(bomb);
            world.publish_events().unwrap();
        },
    ];
    for plant in plants {
        for retried in [false, true] {
            let mut mine = Mine::new();
            let (before, checksum) = (mine.world.checkpoint().unwrap(), mine.world.checksum());
            mine.grow();
            plant(&mut mine.world, mine.ledger.bomb());
            assert!(panics(|| mine.world.restore(&before)));
            if retried {
                mine.world.restore(&before).unwrap();
                assert_eq!(mine.world.checksum(), checksum);
            }
            mine.assert_whole(before);
        }
    }
}

#[test]
fn fault_03_a_destructor_that_panics_in_a_save_drops_nothing_twice() {
    for despawned in [false, true] {
        let mut mine = Mine::new();
        mine.ledger.arm_next_clone();
        let mut checkpoint = mine.world.checkpoint().unwrap();
        if despawned {
            mine.world.clear();
        }
        assert!(panics(|| mine.world.checkpoint_into(&mut checkpoint)));
        assert_matches!(mine.world.restore(&checkpoint), Err(Error::EmptyCheckpoint));
        mine.world.checkpoint_into(&mut checkpoint).unwrap();
        mine.assert_whole(checkpoint);
    }
}
