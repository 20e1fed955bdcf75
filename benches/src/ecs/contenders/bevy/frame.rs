//! The game through bevy_ecs's own schedule, commands, messages and change detection.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, QueryFilter};

use super::{serial_schedule, update_from};
use crate::ecs::components::*;
use crate::ecs::frame_rules::{self as rules, Chance, Draw, Tally, Wave};
use crate::ecs::kernels;
use crate::harness::Contender;

type Hit = rules::Hit<Entity>;
type Keys<'w, 's, F> = Query<'w, 's, (Entity, &'static Key), F>;

impl Message for Hit {}

#[derive(Resource, Default)]
struct Frame(u64);

pub(super) fn contender(size: usize) -> Contender {
    let mut world = World::new();
    world.init_resource::<Frame>();
    world.init_resource::<Tally>();
    world.init_resource::<Messages<Hit>>();
    spawn(world.commands(), &Wave::first(size));
    world.flush();

    let act = (
        |query: Query<(&mut Velocity, &Position)>| update_from(query, rules::attract),
        |query: Query<&mut Velocity>| update(query, rules::drag),
        |query: Query<(&mut Position, &Velocity)>| update_from(query, kernels::advance),
        |query: Query<&mut Lifetime>| update(query, rules::age),
        |query: Query<&mut Spin>| update(query, rules::turn),
        |query: Query<(&mut Color, &Lifetime)>| update_from(query, rules::fade),
        |query: Query<&mut Energy>| update(query, rules::recharge),
        add_tag::<Burning>(rules::IGNITE),
        remove_tag::<Burning>(rules::DOUSE),
        add_tag::<Frozen>(rules::FREEZE),
        remove_tag::<Frozen>(rules::THAW),
        send_hits::<()>(rules::STRIKE),
        send_hits::<With<Energy>>(rules::OVERLOAD),
    );
    let react = (
        take_hits,
        tally_damage,
        show_health,
        tally_visible,
        tally_health,
        expire,
        move |commands: Commands, frame: Res<Frame>| spawn(commands, &Wave::of(frame.0, size)),
    );
    let mut schedule = serial_schedule();
    schedule.add_systems((act.chain_ignore_deferred(), react.chain_ignore_deferred()).chain());

    Contender::new(
        world,
        move |world| {
            schedule.run(world);
            world.resource_mut::<Messages<Hit>>().update();
            world.resource_mut::<Frame>().0 += 1;
            world.clear_trackers();
        },
        |world| (*world.resource::<Tally>()).checksum(world),
    )
}

fn update<A: Component<Mutability = Mutable>>(mut query: Query<&mut A>, kernel: impl Fn(&mut A)) {
    for mut column in query.contiguous_iter_mut().unwrap() {
        column.bypass_change_detection().iter_mut().for_each(&kernel);
    }
}

fn pick<F: ArchetypeFilter>(query: Keys<F>, draw: Draw, mut picked: impl FnMut(Entity, &Key)) {
    for (ids, keys) in query.contiguous_iter().unwrap() {
        for (&id, key) in ids.iter().zip(keys) {
            if draw.picks(key) {
                picked(id, key);
            }
        }
    }
}

fn add_tag<T: Part + Component>(chance: Chance) -> impl Fn(Keys<Without<T>>, Res<Frame>, Commands) {
    move |query, frame, mut commands| {
        let mut batch = Vec::new();
        pick(query, chance.draw(frame.0), |id, _| batch.push((id, T::default())));
        commands.insert_batch(batch);
    }
}

fn remove_tag<T: Component>(chance: Chance) -> impl Fn(Keys<With<T>>, Res<Frame>, Commands) {
    move |query, frame, mut commands| {
        pick(query, chance.draw(frame.0), |id, _| _ = commands.entity(id).remove::<T>());
    }
}

fn send_hits<F>(chance: Chance) -> impl Fn(Keys<F>, Res<Frame>, MessageWriter<Hit>)
where
    F: QueryFilter + ArchetypeFilter,
{
    move |query, frame, mut hits| {
        pick(query, chance.draw(frame.0), |id, key| _ = hits.write(Hit::on(id, key)));
    }
}

fn take_hits(mut hits: MessageReader<Hit>, mut healths: Query<&mut Health>) {
    for hit in hits.read() {
        rules::wound(&mut healths.get_mut(hit.target).unwrap(), hit);
    }
}

fn tally_damage(mut hits: MessageReader<Hit>, mut tally: ResMut<Tally>) {
    tally.damage = hits.read().fold(tally.damage, rules::add_damage);
}

fn show_health(mut query: Query<(&mut HealthBar, &Health), Changed<Health>>) {
    query.iter_mut().for_each(|(mut bar, health)| {
        rules::show_health(bar.bypass_change_detection(), health);
    });
}

fn tally_visible(positions: Query<&Position>, mut tally: ResMut<Tally>) {
    tally.visible += u64::from(positions.iter().fold(0, rules::add_visible));
}

fn tally_health(healths: Query<&Health, Without<Frozen>>, mut tally: ResMut<Tally>) {
    tally.health = healths.iter().fold(tally.health, kernels::add_health);
}

fn expire(query: Query<(Entity, &Lifetime)>, mut commands: Commands) {
    for (ids, lifetimes) in query.contiguous_iter().unwrap() {
        for (&id, lifetime) in ids.iter().zip(lifetimes) {
            if rules::expired(lifetime) {
                commands.entity(id).despawn();
            }
        }
    }
}

fn spawn(mut commands: Commands, wave: &Wave) {
    commands.spawn_batch(wave.spinners());
    commands.spawn_batch(wave.sparks());
    commands.spawn_batch(wave.turrets());
}
