//! The counts of what a world holds, and the heap use of a steady frame.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::fixtures::*;

#[test]
fn a_new_world_holds_nothing() {
    assert_eq!(World::new().stats(), warpweft_ecs::Stats::default());
}

#[test]
fn statistics_count_each_kind_of_content() {
    let mut world = strict_world();
    spawn_ids(&mut world, 1000);
    world.spawn((Red, Loose(0), Flag));
    world.insert_resource(Score(0));
    world.insert_resource(DeltaTime::default());
    world.remove_resource::<Score>().unwrap();
    world.send(Ping(0));
    world.commands().spawn(Blue);
    (0..2).for_each(|_| world.commands().run(|_| {}));
    let stats = world.stats();
    assert_eq!([stats.entities, stats.tables, stats.rows], [1001, 2, 1003]);
    assert_eq!([stats.resources, stats.channels, stats.pending_commands], [1, 1, 3]);
    // A record, a handle and an `Id` for each, with room to spare of at most as much again.
    assert!((24_000..50_000).contains(&stats.bytes), "{stats:?}");
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

/// Counts for each thread, so that other tests do not disturb a count.
struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How often some work allocates.
pub(crate) fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// How often the frames after the warm-up allocate.
pub(crate) fn steady_allocations(mut frame: impl FnMut()) -> usize {
    assert!(allocations(|| (0..10).for_each(|_| frame())) > 0);
    allocations(|| (0..130).for_each(|_| frame()))
}

#[test]
fn a_steady_frame_allocates_nothing() {
    fn churn(mut old: Query<Entity, With<Blue>>, mut commands: Commands) {
        old.for_each(|entity| commands.despawn(entity));
        (0..20).for_each(|n| _ = commands.spawn((Id(n), Blue, Loose(n))));
        commands.insert_resource(Score(0));
    }
    fn toggle(
        mut all: Query<(Entity, Has<Red>), Without<Blue>>,
        queue: &mut CommandQueue,
        mut pings: EventWriter<Ping>,
    ) {
        all.par().for_each_into((queue, &mut pings), |(entity, red), (queue, pings)| {
            if red {
                queue.remove::<Red>(entity)
            } else {
                queue.insert(entity, Red)
            }
            pings.push(Ping(0));
        });
    }
    fn read(
        mut joined: Query<(&mut Id, &Loose), Changed<Id>>,
        mut pings: EventReader<Ping>,
        mut total: OutsideMut<usize>,
    ) {
        joined.for_each(|(id, loose)| id.0 += loose.0);
        *total += pings.read().count() + joined.par().fold(|| 0, |sum, _| sum + 1, |a, b| a + b);
    }
    fn exclusive(world: &mut World) -> Result<(), Error> {
        world.insert_where::<With<Red>>(Flag)?;
        world.query_mut::<&mut Id>()?.for_each_slice(|ids| ids[0].0 = 0);
        world.remove_where::<(), Flag>().map(drop)
    }
    let (mut world, mut total, mut spare) = (strict_world(), 0usize, Context::new());
    world.keep_times(true).unwrap();
    spawn_ids(&mut world, 600);
    world
        .add_system(churn)
        .add_system(toggle)
        .add_system(read.run_if(|| true))
        .add_system(exclusive);
    let allocations = steady_allocations(|| {
        let mut context = std::mem::take(&mut spare).recycle();
        world.update_with(0.1, context.lend_mut(&mut total)).unwrap();
        spare = context.recycle();
    });
    assert!(total > 0);
    assert_eq!(allocations, 0);
}

#[test]
fn a_steady_schedule_and_a_cached_query_allocate_nothing() {
    let (mut world, mut schedule) = (strict_world(), Schedule::new());
    world.spawn((Id(0), Flag));
    let mut cached = CachedQuery::<&Id, (With<Flag>, Changed<Id>)>::new(&mut world).unwrap();
    schedule
        .add_phase("a")
        .add_phase("b")
        .add_system("b", |mut all: Query<&mut Id>| all.for_each(|id| id.0 += 1));
    let allocations = steady_allocations(|| {
        schedule.run(&mut world).and(schedule.run_phase("b", &mut world)).unwrap();
        assert_eq!(cached.query(&world).unwrap().count(), 1);
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_burst_allocates_nothing_in_room_that_was_reserved() {
    let (mut world, mut queue) = (strict_world(), CommandQueue::new());
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    world.reserve::<(Id, Loose)>(5000).unwrap();
    world.reserve_events::<Ping>(5000);
    queue.reserve(5000);
    let mut frame = |count: u32| {
        let before = ALLOCATIONS.get();
        for n in 0..count {
            queue.despawn(world.spawn((Id(n), Loose(n))));
            world.send(Ping(n));
        }
        queue.apply(&mut world).and(world.publish_events()).unwrap();
        assert_eq!(cursor.reader(&world).unwrap().read().count(), count as usize);
        ALLOCATIONS.get() - before
    };
    frame(2);
    assert_eq!([frame(5000), frame(5000)], [0, 0]);
}
