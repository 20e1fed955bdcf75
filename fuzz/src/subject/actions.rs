//! Giving a command to a real world, directly or through a queue.

use std::ops::Range;
use std::sync::Arc;

use warpweft_ecs::{Children, CommandQueue, Commands, Entity, Error, World};

use super::Kit;
use super::snapshots::merge;
use crate::catalog::{Batch, Kinds, Knock, Part, Ping, Scrap, key_of, look_up, reorder, runes};
use crate::language::{Action, Bulk, CLONE_LIMIT, Cast, Change, Command, SYSTEMS, Size, Sweep};
use crate::ledger::{Fuse, catch_planted, plant_panic};
use crate::trace::{Done, Failure, Seen};

pub(super) fn direct(world: &mut World, command: Command, kit: &Kit) -> Seen {
    Seen::Outcome(catch_planted(|| apply(world, command, kit)))
}

fn apply(world: &mut World, command: Command, kit: &Kit) -> Result<Done, Error> {
    let (Command { action, value }, ledger) = (command, &kit.ledger);
    match action {
        Action::Spawn { bundle, .. } => bundle.spawn(world, value, ledger).map(Done::Spawned),
        Action::Change(entity, change) => apply_change(world, entity, change, value, kit),
        Action::Bulk(bulk) => apply_bulk(world, bulk, value, kit),
    }
}

fn apply_change(
    world: &mut World,
    entity: Entity,
    change: Change,
    value: u32,
    kit: &Kit,
) -> Result<Done, Error> {
    let ledger = &kit.ledger;
    match change {
        Change::Remove(bundle) => return bundle.remove(world, entity).map(Done::Removed),
        Change::Insert(bundle) => bundle.insert(world, entity, value, ledger)?,
        Change::Discard(bundle) => bundle.discard(world, entity)?,
        Change::Despawn => world.despawn(entity)?,
        Change::Write(bundle) => bundle.write(world, entity, value)?,
        Change::Scrap(true) => world.insert(entity, Scrap::new(value, ledger))?,
        Change::Scrap(false) => world.discard::<Scrap>(entity)?,
        Change::Reorder(link, index) => reorder(world, link, entity, index)?,
        Change::Disown => world.discard::<Children>(entity)?,
        Change::InsertBytes(kinds) => {
            runes::pack(world, kinds, value, |world, parts| world.insert_bytes(entity, parts))?;
        }
        Change::WriteBytes(kind) => runes::write(world, entity, kind, value)?,
        Change::DiscardByKey(kind) => {
            let key = key_of(world, kind);
            world.discard_by_key(entity, &key)?;
        }
        Change::Copy(_) if world.len() >= CLONE_LIMIT => {}
        Change::Copy(true) => return world.clone_tree(entity).map(spawned),
        Change::Copy(false) => return world.clone_entity(entity).map(spawned),
    }
    Ok(Done::Nothing)
}

fn apply_bulk(world: &mut World, bulk: Bulk, value: u32, kit: &Kit) -> Result<Done, Error> {
    let ledger = &kit.ledger;
    if bulk.defuses() {
        ledger.defuse();
    }
    match bulk {
        Bulk::Batch { bundle, count, hint, panics } => {
            let batch = Batch { values: values(value, count), hint: hint.of(count.0), panics };
            return bundle.spawn_batch(world, batch, ledger).map(Done::Spawned);
        }
        Bulk::Columns { bundle, count, uneven } => {
            let spawned = bundle.spawn_columns(world, values(value, count), uneven, ledger);
            return spawned.map(Done::Spawned);
        }
        Bulk::Sweep(sweep) => {
            return sweep.types().apply(sweep, world, value, ledger).map(Done::Swept);
        }
        Bulk::Clear => world.clear(),
        Bulk::Reserve(bundle, Size(count)) => bundle.reserve(world, count)?,
        Bulk::Shrink => world.shrink_to_fit(),
        Bulk::Send(count) => values(value, count).for_each(|at| world.send(Ping::new(at, ledger))),
        Bulk::Cascade(bundle) => _ = bundle.queue_spawn(&mut world.commands(), value, ledger),
        Bulk::Panic => plant_panic(),
        Bulk::Knock => world.emit(&Knock(value))?,
        Bulk::Off(pick) => return Ok(Done::Found(kit.stage.off(world, pick))),
        Bulk::Resource(id, present) => id.set(world, present.then_some(value), ledger),
        Bulk::SpawnBytes(kinds) => {
            return runes::pack(world, kinds, value, World::spawn_bytes).map(spawned);
        }
        Bulk::SpawnPrefab => {
            let prefab = kit.stage.props().kept.prefab.clone();
            if let Some(prefab) = prefab.filter(|_| world.len() < CLONE_LIMIT) {
                return world.spawn_prefab(&prefab).map(spawned);
            }
        }
        Bulk::Shift(shift) if kit.stage.allows_shift() => shift.apply(world),
        Bulk::Shift(_) => {}
        Bulk::Merge => return Ok(merge(world, kit).expect("its snapshot is sound")),
    }
    Ok(Done::Nothing)
}

fn spawned(entity: Entity) -> Done {
    Done::Spawned(vec![entity])
}

/// If it goes `abroad`, it is spawned in an empty world and taken from there.
pub(super) fn keep_prefab(
    world: &World,
    root: Entity,
    abroad: bool,
    kit: &Kit,
) -> Result<Done, Error> {
    kit.ledger.defuse();
    let mut prefab = world.prefab(root)?;
    if abroad {
        let mut workshop = World::new();
        let root = workshop.spawn_prefab(&prefab)?;
        prefab = workshop.prefab(root)?;
    }
    kit.stage.props().kept.prefab = Some(Arc::new(prefab));
    Ok(Done::Nothing)
}

fn values(first: u32, Size(count): Size) -> Range<u32> {
    first..first + count as u32
}

/// Queues a command, reserving an id if it asks for one.
pub(super) fn defer(commands: &mut Commands<'_>, command: Command, kit: &Kit) -> Option<Seen> {
    if let Action::Spawn { bundle, reserve: true } = command.action {
        return Some(Seen::Reserved(bundle.queue_spawn(commands, command.value, &kit.ledger)));
    }
    enqueue(commands, command, kit);
    None
}

/// Queues a command in its own deferred form, or as a closure if it has none.
pub(super) fn enqueue(queue: &mut CommandQueue, command: Command, kit: &Kit) {
    let (Command { action, value }, ledger) = (command, &kit.ledger);
    match action {
        Action::Spawn { bundle, .. } => bundle.queue_anonymous(queue, value, ledger),
        Action::Change(entity, Change::Insert(bundle)) => {
            bundle.queue_insert(queue, entity, value, ledger);
        }
        Action::Change(entity, Change::Discard(bundle)) => bundle.queue_discard(queue, entity),
        Action::Change(entity, Change::Despawn) => queue.despawn(entity),
        Action::Bulk(Bulk::Batch { bundle, count, hint, panics }) => {
            let batch = Batch { values: values(value, count), hint: hint.of(count.0), panics };
            bundle.queue_batch(queue, batch, ledger);
        }
        Action::Bulk(Bulk::Sweep(sweep)) => {
            let defuser = ledger.clone();
            queue.run(move |_| _ = defuser.defuse());
            sweep.types().queue(sweep, queue, value, ledger);
        }
        _ => {
            let kit = kit.clone();
            queue.run(move |world| apply(world, command, &kit).map(drop));
        }
    }
}

/// Makes a query-wide change with a fuse burning, and finds out how far it got. In a tangled
/// world that cannot be told, so the fuse is not lit.
pub(super) fn sabotage(
    world: &mut World,
    sweep: Sweep,
    fuse: Fuse,
    cast: &Cast,
    kit: &Kit,
) -> Seen {
    let command = cast.command(Action::Bulk(Bulk::Sweep(sweep)), SYSTEMS, 0);
    if cast.tangled {
        return direct(world, command, kit);
    }
    let (types, value, ledger) = (sweep.types(), command.value, &kit.ledger);
    let matches = types.matches(world);
    ledger.arm(fuse);
    let outcome = catch_planted(|| types.apply(sweep, world, value, ledger));
    let interrupted = outcome == Err(Failure::PlantedPanic);
    assert_ne!(ledger.defuse(), interrupted, "a panic was swallowed");
    if !interrupted {
        return Seen::Outcome(outcome.map(Done::Swept));
    }
    let is_done = |&&entity: &&Entity| {
        let values = look_up(world, entity);
        match sweep {
            Sweep::Insert(_) => {
                types.kinds().and(Kinds::OWNED).iter().all(|kind| values[kind] == Some(value))
            }
            Sweep::Remove(_) => types.kinds().iter().all(|kind| values[kind].is_none()),
            Sweep::Despawn(_) => !world.contains(entity),
        }
    };
    Seen::Interrupted(matches.iter().take_while(is_done).count())
}
