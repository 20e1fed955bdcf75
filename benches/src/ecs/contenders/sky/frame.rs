//! The game as one walk over chunks after another.

use sky_ecs::{EntityId, QueryFilter, With, Without, World};

use crate::ecs::components::*;
use crate::ecs::contenders::by_hand::Ledger;
use crate::ecs::frame_rules::{self as rules, Draw, Hit, Wave};
use crate::ecs::kernels;
use crate::harness::Contender;

pub(super) fn contender(size: usize) -> Contender {
    let mut world = World::new();
    spawn(&mut world, &Wave::first(size));
    Contender::new(
        (world, Ledger::new()),
        move |(world, ledger)| {
            act(world, ledger);
            react(world, ledger, size);
            ledger.frame += 1;
        },
        |(world, ledger)| ledger.tally.checksum(world),
    )
}

fn act(world: &mut World, ledger: &mut Ledger<EntityId>) {
    update_from(world, rules::attract);
    update(world, rules::drag);
    update_from(world, kernels::advance);
    update(world, rules::age);
    update(world, rules::turn);
    update_from(world, rules::fade);
    update(world, rules::recharge);

    let Ledger { frame, hits, ignited, doused, frozen, thawed, .. } = ledger;
    pick::<Without<Burning>>(world, rules::IGNITE.draw(*frame), |id, _| ignited.push(id));
    pick::<With<Burning>>(world, rules::DOUSE.draw(*frame), |id, _| doused.push(id));
    pick::<Without<Frozen>>(world, rules::FREEZE.draw(*frame), |id, _| frozen.push(id));
    pick::<With<Frozen>>(world, rules::THAW.draw(*frame), |id, _| thawed.push(id));

    hits.clear();
    let mut send = |id, key: &Key| hits.push(Hit::on(id, key));
    pick::<()>(world, rules::STRIKE.draw(*frame), &mut send);
    pick::<With<Energy>>(world, rules::OVERLOAD.draw(*frame), &mut send);
    ledger.flush(world);
}

fn react(world: &mut World, ledger: &mut Ledger<EntityId>, size: usize) {
    let Ledger { tally, hits, expired, .. } = ledger;
    let mut healths = world.accessor_mut::<Health>();
    for hit in &*hits {
        rules::wound(healths.get_mut(hit.target).unwrap(), hit);
    }
    tally.damage = hits.iter().fold(tally.damage, rules::add_damage);
    update_from(world, rules::show_health);

    world.query::<&Position>().for_each_chunk(|positions| {
        tally.visible += u64::from(positions.iter().fold(0, rules::add_visible));
    });
    world.query::<&Health>().filter::<Without<Frozen>>().for_each_chunk(|healths| {
        tally.health = healths.iter().fold(tally.health, kernels::add_health);
    });

    world.query::<&Lifetime>().for_each_chunk_with_entities(|ids, lifetimes| {
        for (&id, lifetime) in ids.iter().zip(lifetimes) {
            if rules::expired(lifetime) {
                expired.push(id);
            }
        }
    });
    ledger.flush(world);
    spawn(world, &Wave::of(ledger.frame, size));
}

fn spawn(world: &mut World, wave: &Wave) {
    world.spawn_batch(wave.spinners());
    world.spawn_batch(wave.sparks());
    world.spawn_batch(wave.turrets());
}

fn update<A: Part>(world: &mut World, kernel: impl Fn(&mut A)) {
    world.query_mut::<&mut A>().for_each_chunk(|a| a.iter_mut().for_each(&kernel));
}

fn update_from<A: Part, B: Part>(world: &mut World, kernel: impl Fn(&mut A, &B)) {
    world.query_mut::<(&mut A, &B)>().for_each_chunk(|a, b| kernels::zip(a, b, &kernel));
}

fn pick<F: QueryFilter + 'static>(
    world: &World,
    draw: Draw,
    mut picked: impl FnMut(EntityId, &Key),
) {
    world.query::<&Key>().filter::<F>().for_each_chunk_with_entities(|ids, keys| {
        for (&id, key) in ids.iter().zip(keys) {
            if draw.picks(key) {
                picked(id, key);
            }
        }
    });
}
