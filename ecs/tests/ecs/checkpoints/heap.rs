//! A warm ring of checkpoints allocates nothing.

use super::stored::*;
use crate::statistics::{allocations, steady_allocations};

fn churn(mut old: Query<Entity, With<Blue>>, mut commands: Commands, mut runs: Local<u32>) {
    *runs += 1;
    old.for_each(|entity| commands.despawn(entity));
    (0..5 + *runs % 2).for_each(|n| _ = commands.spawn((Id(n), B(n), Blue)));
}

fn grow(mut all: Query<&mut A>, mut pings: EventWriter<Ping>, mut recent: Local<Vec<u32>>) {
    all.for_each(|a| a.0 += 1);
    recent.clear();
    recent.extend(all.iter().take(4).map(|a| a.0));
    pings.send_batch(recent.iter().copied().map(Ping));
}

fn tally(
    changed: Query<&A, (Changed<A>, Added<Id>)>,
    mut pings: EventReader<Ping>,
    mut lost: EventReader<Removed<B>>,
    mut score: ResMut<Score>,
) {
    score.0 += (changed.count() + pings.read().count() + lost.read().count()) as u32;
}

fn sound(mut pings: EventReader<Ping>, mut lost: EventReader<Removed<B>>) {
    assert!(pings.read().count() > 0);
    lost.clear();
    assert_eq!(pings.cancelled().count() + lost.cancelled().count(), 0);
}

#[test]
fn saving_and_restoring_into_a_warm_ring_allocates_nothing() {
    for is_whole in [true, false] {
        let empty = if is_whole { Checkpoint::whole } else { Checkpoint::scoped };
        let (mut world, mut schedule) = (strict_world(), step_and_draw());
        for system in [churn.in_set("game"), grow.in_set("game"), tally.in_set("game")] {
            schedule.add_system("step", system);
        }
        schedule.add_system("draw", sound).prepare(&mut world).unwrap();
        world.insert_resource(Score(0));
        world.on(|_: &OnRemove<B>, world| world.resource_mut::<Score>().map(|score| score.0 += 1));
        let all = spawn_numbered(&mut world, 200);
        for (at, &child) in all.iter().enumerate().skip(1) {
            world.insert(child, (ChildOf(all[at / 8]), Sprite(0))).unwrap();
        }

        let (mut ring, mut now) = ([(); 4].map(|()| empty()), 0u64);
        let mut frame = || {
            let first = now.saturating_sub(3);
            if now > 0 {
                world.restore(&ring[first as usize % 4]).unwrap();
            }
            for step in first..=now {
                world.set_step(step);
                world.checkpoint_into(&mut ring[step as usize % 4]).unwrap();
                schedule.run_kind(PhaseKind::Simulation, &mut world).unwrap();
                // A whole checkpoint takes presentation back too, so that is replayed as well.
                if is_whole || step == now {
                    schedule.run_kind(PhaseKind::Presentation, &mut world).unwrap();
                }
            }
            std::hint::black_box(world.checksum());
            now += 1;
        };
        assert_eq!(steady_allocations(|| (0..2).for_each(|_| frame())), 0);
    }
}

#[test]
fn heap_data_is_copied_in_place_where_its_type_writes_clone_from() {
    components! {
        struct Path(Vec<u32>);
    }
    impl Clone for Path {
        fn clone(&self) -> Self {
            Self(self.0.clone())
        }

        fn clone_from(&mut self, source: &Self) {
            self.0.clone_from(&source.0);
        }
    }
    let (mut world, mut checkpoint) = (strict_world(), Checkpoint::whole());
    world.spawn_batch((0..20).map(|n| Path(vec![n; 5]))).unwrap();
    let frame = || {
        world.checkpoint_into(&mut checkpoint).unwrap();
        world.restore(&checkpoint).unwrap();
    };
    assert_eq!(steady_allocations(frame), 0);
}

#[test]
fn reserved_room_reaches_checkpoints_and_presentation_before_the_first_event_does() {
    let (mut world, mut schedule, mut checkpoint) =
        (strict_world(), step_and_draw(), Checkpoint::scoped());
    schedule.add_system("draw", |mut pings: EventReader<Ping>| _ = pings.read().count());
    schedule.prepare(&mut world).unwrap();
    world.reserve_events::<Ping>(8);
    let mut frame = |pings: u32| {
        (0..pings).for_each(|ping| world.send(Ping(ping)));
        world.checkpoint_into(&mut checkpoint).unwrap();
        schedule.run(&mut world).unwrap();
        world.checkpoint_into(&mut checkpoint).unwrap();
    };
    frame(0);
    assert_eq!(allocations(|| frame(8)), 0);
}
