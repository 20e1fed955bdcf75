//! A small game, with a type of each sort that a snapshot can hold. Its systems accept any values.

use std::alloc::Layout;

use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, Error, RuntimeComponent, SnapshotError};

macro_rules! saved {
    ($($item:item)*) => { $(#[derive(Clone, Serialize, Deserialize)] $item)* };
}

saved! {
    #[derive(Component, Copy)]
    pub(super) struct Mass(pub(super) u32);

    /// Owns memory, so the sanitizer sees a value that is lost or dropped twice.
    #[derive(Component)]
    pub(super) struct Name(pub(super) String);

    #[derive(Component)]
    #[component(sparse)]
    struct Foes(Vec<Entity>);

    #[derive(Component)]
    #[component(sparse)]
    struct Flag;

    #[derive(Component)]
    #[component(requires(Mass = Mass(1), Scratchpad = Scratchpad(String::from("new"))))]
    #[repr(align(64))]
    struct Heavy(u8);

    #[derive(Component, Copy)]
    #[component(link, sparse)]
    pub(super) struct Follows(pub(super) Entity);

    #[derive(Resource)]
    struct Score(u64, Option<Entity>);

    #[derive(Event)]
    struct Hit(Entity, String);

    #[derive(Inspect, Copy, PartialEq)]
    enum Round {
        Even,
        Odd,
    }
}

/// Required, and has no codec.
#[derive(Component, Clone)]
#[component(sparse, cosmetic)]
struct Scratchpad(String);

/// Only its presence is saved.
#[derive(Component, Clone, Default)]
#[component(cosmetic)]
struct Glow(u32);

fn mana() -> RuntimeComponent {
    RuntimeComponent::new("mana", Layout::new::<u64>()).with_entity_at(0)
}

/// The names are of one length, so that changing a byte can turn one into another.
pub(super) fn codecs() -> Result<Codecs, SnapshotError> {
    let mut codecs = Codecs::new();
    codecs.component("a", 2)?.migrate(1, |mass: u8| Mass(mass.into()));
    codecs.component::<Name>("b", 1)?;
    codecs.component::<Foes>("c", 1)?;
    codecs.component::<Flag>("d", 1)?;
    codecs.component::<Heavy>("e", 1)?;
    codecs.component::<Follows>("f", 1)?;
    codecs.component::<During<Round>>("g", 1)?;
    codecs.placeholder::<Glow>("h")?;
    codecs.runtime(&mana(), 1)?;
    codecs.resource::<Score>("a", 1)?;
    codecs.resource::<State<Round>>("b", 1)?;
    codecs.event::<Hit>("a", 1)?;
    codecs.event::<Removed<Flag>>("b", 1)?;
    codecs.local::<Vec<u32>>()?;
    Ok(codecs)
}

/// A world with its systems and observers, and nothing that a snapshot holds.
pub(super) fn empty() -> World {
    let mut world = World::new();
    world.set_error_handler(|_| {});
    world.add_system(grow).add_system(strike).add_system(suffer).add_system(turn);
    world.add_system(mourn.run_if(in_state(Round::Odd)));
    world.on_enter(Round::Odd, |mut commands: Commands| {
        commands.spawn((During(Round::Odd), Flag));
    });
    world.on(|added: &OnAdd<Heavy>, world| world.insert(added.entity, Flag));
    world.once(|gone: &OnRemove<Name>, world| _ = world.spawn(gone.old.clone()));
    world
}

/// A game that has run for some frames.
pub(super) fn aged(frames: usize) -> Result<World, Error> {
    let mut world = empty();
    let root = world.spawn((Mass(2), Name("root".into())));
    let gone = world.spawn((Mass(0), Glow(0)));
    let [first, second] = [3, 4].map(|mass| world.spawn((Mass(mass), ChildOf(root))));
    let heavy = world.spawn((Heavy(5), ChildOf(first), Follows(second), Glow(1)));
    world.spawn((Name("idle".into()), Disabled, Follows(second), Foes(vec![gone, heavy])));
    let mana = world.define_component(&mana())?;
    world.insert_bytes(second, &[(&mana, &heavy.to_bits().to_le_bytes())])?;
    world.reorder::<ChildOf>(second, 0)?;
    world.despawn(gone)?;
    world.insert_resource(Score(0, Some(heavy)));
    world.insert_resource(State::new(Round::Even));
    (0..frames).try_for_each(|_| frame(&mut world))?;
    world.send(Hit(root, "late".into()));
    Ok(world)
}

pub(super) fn frame(world: &mut World) -> Result<(), Error> {
    world.set_step(world.step().wrapping_add(1));
    world.update(1.0)?;
    // A system may lack its resource, or name a dead entity.
    for report in world.reports() {
        assert!(!matches!(report.error(), Error::Panicked { .. }), "{report}");
    }
    Ok(())
}

fn grow(mut rows: Query<Mut<Mass>, Or<(Changed<Mass>, Added<Flag>, Changed<Children>)>>) {
    rows.for_each(|mut mass| {
        if mass.0 % 3 != 0 {
            mass.0 = mass.0.wrapping_add(1);
        }
    });
}

fn strike(rows: Query<Entity, With<Mass>>, mut hits: EventWriter<Hit>, mut turns: Local<Vec<u32>>) {
    turns.push(rows.count() as u32);
    hits.send_batch(rows.iter().skip(turns.len() % 2).take(2).map(|it| Hit(it, "hit".into())));
}

/// Falls behind.
fn suffer(mut hits: EventReader<Hit>, mut score: ResMut<Score>, mut commands: Commands) {
    score.0 = score.0.wrapping_add(hits.take_missed()) ^ u64::from(score.is_changed());
    for (step, Hit(entity, how)) in hits.read_with_steps().take(1) {
        score.0 = score.0.rotate_left(5) ^ step ^ how.len() as u64;
        commands.spawn((Mass(step as u32), Follows(*entity)));
    }
}

fn turn(mut round: ResMut<State<Round>>, mut turns: Local<u8>) {
    *turns = turns.wrapping_add(1);
    round.set(if *turns % 3 == 1 { Round::Odd } else { Round::Even });
}

fn mourn(mut lost: EventReader<Removed<Flag>>, mut score: ResMut<Score>) {
    score.1 = lost.read().last().map(|removed| removed.entity).or(score.1);
}
