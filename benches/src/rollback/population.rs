//! The world that is copied: bodies of 36 bytes in four tables.

use crate::ecs::components::*;
use crate::ecs::store::{Holds, combine};
use crate::ecs::{inputs, kernels};
use crate::harness::Random;

/// Whether a body has `Tag0`, and whether it has `Tag1`.
pub(super) type Tags = [bool; 2];

/// How any library's world is filled, changed and read. None of it is timed.
///
/// [`Store::checksum`] will not do here. It asks for every component type, which leaves some
/// libraries with empty stores that each copy would pay for.
pub(super) trait Population: 'static {
    /// The library's handle.
    type Handle: Copy + 'static;

    /// A world with no entities.
    fn unpopulated() -> Self;

    /// Spawns a body in a vacant place of the [`Roster`].
    fn add(&mut self, place: usize, body: Body, tags: Tags) -> Self::Handle;

    /// Despawns a live entity.
    fn discard(&mut self, handle: Self::Handle);

    /// Applies [`rewrite`] to every body.
    fn rewrite_all(&mut self);

    /// What an entity holds, if it is alive.
    fn read(&self, handle: Self::Handle) -> Option<(Body, Tags)>;

    /// The number of live entities.
    fn headcount(&self) -> usize;
}

/// Changes all four components.
#[inline(always)]
pub(super) fn rewrite(
    (position, velocity, health, color): (&mut Position, &mut Velocity, &mut Health, &mut Color),
) {
    kernels::advance(position, velocity);
    velocity.0 = [-velocity.0[1], velocity.0[0]];
    health.0 = health.0.wrapping_add(1);
    color.0 = [color.0[1], color.0[2], color.0[3], color.0[0]];
}

/// [`Population::add`] for a library of the `ecs/` suite.
pub(super) fn add<W: Holds<Tag0> + Holds<Tag1>>(world: &mut W, body: Body, tags: Tags) -> W::Id {
    let id = world.create_body(body);
    if tags[0] {
        world.attach(id, Tag0);
    }
    if tags[1] {
        world.attach(id, Tag1);
    }
    id
}

/// The handles that a game would hold. A place stands for an entity in every library.
pub(super) struct Roster<W: Population> {
    places: Vec<Option<W::Handle>>,
}

impl<W: Population> Roster<W> {
    /// A new world of `size` bodies, whose ids rise from each table to the next.
    pub(super) fn populate(size: usize) -> (W, Self) {
        let (mut world, mut roster) = (W::unpopulated(), Self { places: vec![None; size] });
        roster.fill(&mut world);
        (world, roster)
    }

    /// Spawns a body in every vacant place.
    pub(super) fn fill(&mut self, world: &mut W) {
        let size = self.places.len();
        for (place, handle) in self.places.iter_mut().enumerate() {
            handle.get_or_insert_with(|| {
                // The last three sixteenths have a table each.
                let table = (place * 16 / size).saturating_sub(12);
                world.add(place, inputs::body(place), [table & 1 != 0, table & 2 != 0])
            });
        }
    }

    /// Despawns `count` bodies at random.
    pub(super) fn cull(&mut self, world: &mut W, mut count: usize, random: &mut Random) {
        while count > 0 {
            let place = random.below(self.places.len());
            if let Some(handle) = self.places[place].take() {
                world.discard(handle);
                count -= 1;
            }
        }
    }

    /// Sums up a world. It reads by handle, so a copy that loses the ids gets another sum.
    pub(super) fn checksum(&self, world: &W) -> u64 {
        let digest = |((a, b, c, d), [tag0, tag1]): (Body, Tags)| {
            combine([a.digest(), b.digest(), c.digest(), d.digest(), tag0.into(), tag1.into()])
        };
        let bodies = self.places.iter().map(|handle| world.read((*handle)?));
        combine(bodies.map(|body| body.map_or(0, digest)).chain([world.headcount() as u64]))
    }
}

impl<W: Population> Clone for Roster<W> {
    fn clone(&self) -> Self {
        Self { places: self.places.clone() }
    }
}
