//! Values lent from outside the world.

use std::cell::Cell;
use std::rc::Rc;

use crate::fixtures::*;

fn add(amount: Outside<u8>, mut total: OutsideMut<u32>) {
    *total += u32::from(*amount);
}

#[test]
fn a_world_and_what_runs_it_can_cross_threads() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let mut world = strict_world();
    world.spawn(Id(4));
    let parts =
        (CachedQuery::<&Id>::new(&mut world).unwrap(), EventCursor::<Ping>::new(&mut world));
    let ((mut cached, _), mut world, mut schedule) = shared((parts, world, Schedule::new()));
    let mut queue = CommandQueue::new();
    let elsewhere = std::thread::spawn(move || {
        queue.apply(&mut world).and(schedule.run(&mut world)).unwrap();
        *cached.query(&world).unwrap().single().unwrap()
    });
    assert_eq!(elsewhere.join().unwrap(), Id(4));
}

#[test]
fn loans_are_looked_up_afresh_on_every_run() {
    let (mut world, mut schedule) = (strict_world(), Schedule::new());
    schedule.add_phase("p").add_system("p", add);
    let (mut first, mut second) = (0u32, 0u32);
    schedule.run_with(&mut world, Context::new().lend(&1u8).lend_mut(&mut first)).unwrap();
    schedule
        .run_phase_with("p", &mut world, Context::new().lend_mut(&mut second).lend(&9u8).lend(&2u8))
        .unwrap();
    assert_eq!((first, second), (1, 2));
    assert!(schedule.run(&mut world).is_err());
}

#[test]
fn a_missing_or_read_only_loan_skips_the_system_or_gives_none() {
    let mut world = lenient_world();
    world.add_system(add).add_system(
        |read: Option<Outside<u8>>, write: Option<OutsideMut<u32>>| {
            assert!(read.is_none() && write.is_none())
        },
    );
    world.update_with(0.0, Context::new().lend(&0u32)).unwrap();
    assert_matches!(world.reports(), [report] if matches!(report.error(), Error::MissingOutside { value: "u8", mutably: false }));
    world.update_with(0.0, Context::new().lend(&0u32).lend(&0u8)).unwrap();
    assert_matches!(
        world.reports()[1].error(),
        Error::MissingOutside { value: "u32", mutably: true }
    );
}

#[test]
fn a_recycled_context_lends_nothing() {
    let (mut world, mut context) = (strict_world(), Context::new());
    context.lend(&1u8);
    world.add_system(|loan: Option<Outside<u8>>| assert!(loan.is_none()));
    assert_matches!(world.update_with(0.0, &mut context.recycle()), Ok(()));
}

#[test]
fn an_exclusive_system_can_take_a_value_that_is_not_send() {
    let (mut world, mut counter) = (strict_world(), Rc::new(Cell::new(0usize)));
    world.spawn(());
    world.add_system(|world: &mut World, counter: Outside<Rc<Cell<usize>>>| {
        counter.set(world.len())
    });
    world.update_with(0.0, Context::new().lend_pinned(&mut counter)).unwrap();
    assert_eq!(counter.get(), 1);
}
