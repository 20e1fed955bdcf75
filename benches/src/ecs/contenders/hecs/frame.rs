//! The game as one walk after another.

use hecs::{Entity, Query, With, Without, World};

use crate::ecs::components::*;
use crate::ecs::contenders::by_hand::Ledger;
use crate::ecs::frame_rules::{self as rules, Draw, Hit, Wave};
use crate::ecs::kernels;
use crate::harness::Contender;

type Keyed = (Entity, &'static Key);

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

fn act(world: &mut World, ledger: &mut Ledger<Entity>) {
    each::<(&mut Velocity, &Position)>(world, |(v, p)| rules::attract(v, p));
    each::<&mut Velocity>(world, rules::drag);
    each::<(&mut Position, &Velocity)>(world, |(p, v)| kernels::advance(p, v));
    each::<&mut Lifetime>(world, rules::age);
    each::<&mut Spin>(world, rules::turn);
    each::<(&mut Color, &Lifetime)>(world, |(c, l)| rules::fade(c, l));
    each::<&mut Energy>(world, rules::recharge);

    let Ledger { frame, hits, ignited, doused, frozen, thawed, .. } = ledger;
    pick::<Without<Keyed, &Burning>>(world, rules::IGNITE.draw(*frame), |id, _| ignited.push(id));
    pick::<With<Keyed, &Burning>>(world, rules::DOUSE.draw(*frame), |id, _| doused.push(id));
    pick::<Without<Keyed, &Frozen>>(world, rules::FREEZE.draw(*frame), |id, _| frozen.push(id));
    pick::<With<Keyed, &Frozen>>(world, rules::THAW.draw(*frame), |id, _| thawed.push(id));

    hits.clear();
    let mut send = |id, key: &Key| hits.push(Hit::on(id, key));
    pick::<Keyed>(world, rules::STRIKE.draw(*frame), &mut send);
    pick::<With<Keyed, &Energy>>(world, rules::OVERLOAD.draw(*frame), &mut send);
    ledger.flush(world);
}

fn react(world: &mut World, ledger: &mut Ledger<Entity>, size: usize) {
    let Ledger { tally, hits, expired, .. } = ledger;
    let mut healths = world.view_mut::<&mut Health>();
    for hit in &*hits {
        rules::wound(healths.get_mut(hit.target).unwrap(), hit);
    }
    drop(healths);
    tally.damage = hits.iter().fold(tally.damage, rules::add_damage);
    each::<(&mut HealthBar, &Health)>(world, |(bar, health)| rules::show_health(bar, health));

    let positions = world.query_mut::<&Position>().into_iter();
    tally.visible += u64::from(positions.fold(0, rules::add_visible));
    let healths = world.query_mut::<Without<&Health, &Frozen>>().into_iter();
    tally.health = healths.fold(tally.health, kernels::add_health);

    each::<(Entity, &Lifetime)>(world, |(id, lifetime)| {
        if rules::expired(lifetime) {
            expired.push(id);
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

#[inline(always)]
fn each<'w, Q: Query + 'w>(world: &'w mut World, work: impl FnMut(Q::Item<'w>)) {
    world.query_mut::<Q>().into_iter().for_each(work);
}

#[inline(always)]
fn pick<Q>(world: &mut World, draw: Draw, mut picked: impl FnMut(Entity, &Key))
where
    Q: for<'a> Query<Item<'a> = (Entity, &'a Key)>,
{
    each::<Q>(world, |(id, key)| {
        if draw.picks(key) {
            picked(id, key);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: usize = 20_000;

    fn picked<Q>(world: &mut World, chance: rules::Chance, frame: u64) -> usize
    where
        Q: for<'a> Query<Item<'a> = (Entity, &'a Key)>,
    {
        let mut count = 0;
        pick::<Q>(world, chance.draw(frame), |_, _| count += 1);
        count
    }

    #[test]
    fn the_game_keeps_the_proportions_that_its_rules_state() {
        let (mut world, mut ledger) = (World::new(), Ledger::new());
        spawn(&mut world, &Wave::first(SIZE));
        let (mut tag_changes, mut hits) = (0, 0);
        for frame in 0..100 {
            tag_changes += picked::<Without<Keyed, &Burning>>(&mut world, rules::IGNITE, frame)
                + picked::<With<Keyed, &Burning>>(&mut world, rules::DOUSE, frame)
                + picked::<Without<Keyed, &Frozen>>(&mut world, rules::FREEZE, frame)
                + picked::<With<Keyed, &Frozen>>(&mut world, rules::THAW, frame);
            ledger.frame = frame;
            act(&mut world, &mut ledger);
            hits += ledger.hits.len();
            react(&mut world, &mut ledger, SIZE);
            assert_eq!(world.len() as usize, SIZE);
        }
        // Over 100 frames, a total divided by the population is a percentage a frame.
        let percent = |total: usize| total as f64 / SIZE as f64;
        assert!((0.9..1.1).contains(&percent(tag_changes)), "{}", percent(tag_changes));
        assert!((1.9..2.1).contains(&percent(hits)), "{}", percent(hits));
        assert_eq!(world.archetypes().filter(|table| !table.is_empty()).count(), 12);
    }
}
