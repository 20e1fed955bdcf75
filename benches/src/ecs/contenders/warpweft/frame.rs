//! The game through our schedule, commands, events and change tracking.

use warpweft_ecs::QueryFilter;
use warpweft_ecs::prelude::*;

use crate::ecs::components::*;
use crate::ecs::frame_rules::{self as rules, Chance, Tally, Wave};
use crate::ecs::kernels;
use crate::harness::Contender;

type Hit = rules::Hit<Entity>;
type Keys<'w, F> = Query<'w, (Entity, &'static Key), F>;

#[derive(Resource)]
struct Frame(u64);

pub(super) fn contender(size: usize) -> Contender {
    let mut world = World::new();
    world.set_threads(Threads::single());
    world.set_strict(true);
    world.insert_resource(Frame(0));
    world.insert_resource(Tally::default());
    spawn(&mut world.commands(), &Wave::first(size));
    world.flush().unwrap();

    let mut schedule = Schedule::new();
    schedule.add_phase("act").add_phase("react");
    macro_rules! arithmetic {
        ($($terms:ty: |$item:pat_param| $work:expr;)*) => {
            $(schedule.add_system("act", |mut query: Query<$terms>| query.for_each_wide(|$item| $work));)*
        };
    }
    arithmetic! {
        (&mut Velocity, &Position): |(v, p)| rules::attract(v, p);
        &mut Velocity: |v| rules::drag(v);
        (&mut Position, &Velocity): |(p, v)| kernels::advance(p, v);
        &mut Lifetime: |lifetime| rules::age(lifetime);
        &mut Spin: |spin| rules::turn(spin);
        (&mut Color, &Lifetime): |(color, lifetime)| rules::fade(color, lifetime);
        &mut Energy: |energy| rules::recharge(energy);
    }
    schedule
        .add_system("act", add_tag::<Burning>(rules::IGNITE))
        .add_system("act", remove_tag::<Burning>(rules::DOUSE))
        .add_system("act", add_tag::<Frozen>(rules::FREEZE))
        .add_system("act", remove_tag::<Frozen>(rules::THAW))
        .add_system("act", send_hits::<()>(rules::STRIKE))
        .add_system("act", send_hits::<With<Energy>>(rules::OVERLOAD))
        .add_system("react", take_hits)
        .add_system("react", tally_damage)
        .add_system("react", show_health)
        .add_system("react", tally_visible)
        .add_system("react", tally_health)
        .add_system("react", expire)
        .add_system("react", move |queue: &mut CommandQueue, frame: Res<Frame>| {
            spawn(queue, &Wave::of(frame.0, size));
        });

    Contender::new(
        world,
        move |world| {
            schedule.run(world).unwrap();
            world.resource_mut::<Frame>().unwrap().0 += 1;
        },
        |world| (*world.resource::<Tally>().unwrap()).checksum(world),
    )
}

#[inline(always)]
fn pick<F: QueryFilter>(
    mut keys: Keys<F>,
    chance: Chance,
    frame: &Frame,
    mut picked: impl FnMut(Entity, &Key),
) {
    let draw = chance.draw(frame.0);
    keys.for_each(move |(id, key)| {
        if draw.picks(key) {
            picked(id, key);
        }
    });
}

fn add_tag<T: Part + Component>(
    chance: Chance,
) -> impl Fn(Keys<Without<T>>, Res<Frame>, &mut CommandQueue) {
    move |keys, frame, queue| pick(keys, chance, &frame, |id, _| queue.insert(id, T::default()))
}

fn remove_tag<T: Component>(
    chance: Chance,
) -> impl Fn(Keys<With<T>>, Res<Frame>, &mut CommandQueue) {
    move |keys, frame, queue| pick(keys, chance, &frame, |id, _| queue.remove::<T>(id))
}

fn send_hits<F: QueryFilter>(chance: Chance) -> impl Fn(Keys<F>, Res<Frame>, EventWriter<Hit>) {
    move |keys, frame, mut hits| pick(keys, chance, &frame, |id, key| hits.send(Hit::on(id, key)))
}

fn take_hits(mut hits: EventReader<Hit>, mut healths: Query<&mut Health>) {
    for hit in hits.read() {
        rules::wound(healths.get_mut(hit.target).unwrap(), hit);
    }
}

fn tally_damage(mut hits: EventReader<Hit>, mut tally: ResMut<Tally>) {
    tally.damage = hits.read().fold(tally.damage, rules::add_damage);
}

fn show_health(mut changed: Query<(&mut HealthBar, &Health), Changed<Health>>) {
    changed.for_each(|(bar, health)| rules::show_health(bar, health));
}

fn tally_visible(positions: Query<&Position>, mut tally: ResMut<Tally>) {
    tally.visible += u64::from(positions.iter().fold(0, rules::add_visible));
}

fn tally_health(healths: Query<&Health, Without<Frozen>>, mut tally: ResMut<Tally>) {
    tally.health = healths.iter().fold(tally.health, kernels::add_health);
}

fn expire(mut lifetimes: Query<(Entity, &Lifetime)>, queue: &mut CommandQueue) {
    lifetimes.for_each(|(id, lifetime)| {
        if rules::expired(lifetime) {
            queue.despawn(id);
        }
    });
}

fn spawn(queue: &mut CommandQueue, wave: &Wave) {
    queue.spawn_batch(wave.spinners());
    queue.spawn_batch(wave.sparks());
    queue.spawn_batch(wave.turrets());
}
