//! Which threads the work runs on.

use std::rc::Rc;

use super::*;

fn attend(meeting: Res<Meeting>) {
    meeting.attend();
}

fn met(world: &World) -> bool {
    world.resource::<Meeting>().unwrap().took_place()
}

#[test]
fn a_pool_can_be_passed_in() {
    assert_eq!([1, 2, 4].map(|threads| world_on(threads).threads().count()), [1, 2, 4]);
}

#[test]
fn writers_that_a_table_filter_separates_run_at_the_same_time() {
    fn write<F: QueryFilter>(
        mut all: Query<(&mut Id, &mut Loose), F>,
        _: &mut CommandQueue,
        meeting: Res<Meeting>,
    ) {
        meeting.attend();
        all.for_each(|(id, loose)| (id.0, loose.0) = (1, 1));
    }
    for threads in [2, 4] {
        let mut world = world_on(threads);
        world.insert_resource(Meeting::default());
        for _ in 0..50 {
            world.spawn((Id(0), Loose(0)));
            world.spawn((Id(0), Loose(0), Red));
        }
        let mut changed = Watch::<(Changed<Id>, Changed<Loose>)>::caught_up(&mut world);
        step(world.add_system(write::<With<Red>>).add_system(write::<Without<Red>>));
        assert!(met(&world));
        assert_eq!(changed.ids(&world), [1; 100]);
    }
}

#[test]
fn every_parallel_walk_uses_several_threads() {
    for threads in [2, 4] {
        let mut world = world_on(threads);
        spawn_ids(&mut world, 2000);
        let (mut all, meetings) = (world.query::<&Id>(), <[Meeting; 4]>::default());
        all.par().for_each(|_| meetings[0].attend());
        all.par().for_each_slice(|_| meetings[1].attend());
        all.par().for_each_into(&mut Vec::<()>::new(), |_, _| meetings[2].attend());
        all.par().fold(|| (), |(), _| meetings[3].attend(), |(), ()| ());
        assert!(meetings.iter().all(Meeting::took_place));
    }
}

#[test]
fn systems_and_conditions_that_take_a_pinned_value_run_on_the_calling_thread() {
    type Visits = Rc<Log<ThreadId>>;
    fn visit(visits: Outside<Visits>) {
        visits.push(thread::current().id());
    }
    let mut world = world_on(4);
    world.add_system(attend).add_system(attend);
    for _ in 0..4 {
        world.add_system(visit).add_system((|| {}).run_if(|visits: Outside<Visits>| {
            visit(visits);
            true
        }));
    }
    let mut visits: Visits = Rc::new(Log::new());
    for _ in 0..10 {
        world.insert_resource(Meeting::default());
        world.update_with(0.0, Context::new().lend_pinned(&mut visits)).unwrap();
        assert!(met(&world));
        assert_eq!(visits.take(), [thread::current().id(); 8]);
    }
}

/// A world with a pool and the default threshold, whose work takes no time until it says so.
fn paced_world() -> (World, FakeClock) {
    let mut world = strict_world();
    world.set_threads(Threads::pool(
        rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap(),
    ));
    let clock = FakeClock::install(&mut world);
    (world, clock)
}

#[test]
fn cheap_systems_and_small_walks_stay_on_the_calling_thread() {
    fn cheap(mut all: Query<&Id>, clock: Res<FakeClock>, log: Res<Log<ThreadId>>) {
        all.par().with_range(64).for_each_slice(|_| {
            clock.spend(1);
            log.push(thread::current().id());
            thread::yield_now();
        });
    }
    let (mut world, _) = paced_world();
    let log = Log::<ThreadId>::of(&mut world);
    spawn_ids(&mut world, 640);
    world.add_system(cheap).add_system(cheap).add_system(cheap);
    (0..40).for_each(|_| step(&mut world));
    assert_eq!(log.take(), [thread::current().id(); 1200]);
}

#[test]
fn systems_that_grow_costly_come_to_be_shared() {
    fn costly(clock: Res<FakeClock>, score: Res<Score>, meeting: Option<Res<Meeting>>) {
        clock.spend(score.0.into());
        meeting.into_iter().for_each(attend);
    }
    let (mut world, _) = paced_world();
    world.add_system(costly).add_system(costly);
    for micros in [0, 5000] {
        world.insert_resource(Score(micros));
        (0..40).for_each(|_| step(&mut world));
    }
    world.insert_resource(Meeting::default());
    step(&mut world);
    assert!(met(&world));
}

#[test]
fn a_costly_walk_is_shared_from_its_first_run() {
    let (mut world, clock) = paced_world();
    spawn_ids(&mut world, 64 * 40);
    let meeting = Meeting::default();
    world.query::<&Id>().par().with_range(64).for_each_slice(|ids| {
        clock.spend(5000);
        if ids[0].0 >= 64 * 10 {
            meeting.attend();
        }
    });
    assert!(meeting.took_place());
}
