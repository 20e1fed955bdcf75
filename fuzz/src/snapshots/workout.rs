//! What a world that has accepted a snapshot must be able to do.

use std::collections::{BTreeMap, BTreeSet};

use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, Link, SnapshotError};

use super::game::{self, Follows, Mass, Name};

/// What can be seen of a world without changing it.
#[derive(Debug, PartialEq)]
pub(super) struct Look {
    order: Vec<Entity>,
    checksum: u64,
    step: u64,
    tables: usize,
}

/// # Panics
/// If the world contradicts itself.
pub(super) fn look(world: &World) -> Look {
    let order = Vec::from_iter(world.query_filtered::<Entity, EvenDisabled>().iter());
    let slots = BTreeSet::from_iter(order.iter().map(|entity| entity.index()));
    assert_eq!([order.len(), slots.len()], [world.len(); 2], "a slot has not one row");
    let rows = world.query_filtered::<(Entity, Option<&Name>), EvenDisabled>();
    for (entity, name) in rows.iter() {
        let found = world.get::<Name>(entity).ok();
        assert!(world.contains(entity), "{entity} is walked, and dead");
        assert_eq!(name.map(|it| &it.0), found.map(|it| &it.0), "{entity} has two rows");
        let parent = |&child: &Entity| world.get::<ChildOf>(child).ok().map(|parent| parent.0);
        let mut line = std::iter::successors(Some(entity), parent);
        assert_eq!(line.nth(order.len()), None, "{entity} has a cycle of ancestors");
    }
    expect_ways_back::<ChildOf>(world);
    expect_ways_back::<Follows>(world);
    Look { order, checksum: world.checksum(), step: world.step(), tables: world.stats().tables }
}

fn expect_ways_back<L: Link>(world: &World) {
    let links = world.query_filtered::<(Entity, &L), EvenDisabled>();
    let links = BTreeMap::from_iter(links.iter().map(|(source, link)| (source, link.target())));
    let lists = world.query_filtered::<(Entity, &Linked<L>), EvenDisabled>();
    let listed = lists.iter().flat_map(|(target, list)| list.iter().map(move |&it| (it, target)));
    let mut listed = Vec::from_iter(listed);
    listed.sort_unstable();
    assert_eq!(Vec::from_iter(links), listed, "links and their ways back differ");
}

/// Saves, sends, runs, restores, edits and empties a world.
pub(super) fn work_out(mut world: World, codecs: &Codecs) -> Result<(), SnapshotError> {
    let start = look(&world);
    let mut copy = World::new();
    copy.load(codecs.read(&codecs.save(&world)?.to_bytes()?)?)?;
    assert_eq!(look(&copy), start, "saving it again gives another world");

    let checkpoint = world.checkpoint()?;
    let bytes = codecs.save_checkpoint(&world, &checkpoint)?.to_bytes()?;
    let end = play(&mut world)?;
    let mut guest = game::empty();
    match codecs.read(&bytes).and_then(|snapshot| guest.load(snapshot)) {
        Ok(()) => assert_eq!(play(&mut guest)?, end, "a late joiner strays"),
        // A count that was only just accepted has grown since.
        Err(SnapshotError::Corrupt { cause: fault }) if fault.ends_with("than any can be") => {}
        Err(error) => return Err(error),
    }
    world.restore(&checkpoint)?;
    assert_eq!(look(&world), start, "a restore gives another world");
    assert_eq!(play(&mut world)?, end, "a replay strays");

    for entity in end.order {
        _ = world.despawn(entity);
    }
    look(&world);
    Ok(())
}

fn play(world: &mut World) -> Result<Look, SnapshotError> {
    game::frame(world)?;
    let old = look(world).order;
    for (turn, &entity) in old.iter().enumerate().take(8) {
        // An earlier turn may have ended it.
        _ = match turn % 4 {
            0 => world.try_spawn((Mass(1), ChildOf(entity))).map(drop),
            1 => world.insert(entity, (Name("new".into()), Follows(old[0]))),
            2 => world.despawn(entity),
            _ => world.clone_tree(entity).map(drop),
        };
    }
    world.spawn_batch([Mass(7); 3])?;
    game::frame(world)?;
    Ok(look(world))
}
