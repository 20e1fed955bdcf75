//! The few operations through which [`scenarios`](super::scenarios) fill and read any library's
//! world. A type that implements them for every component is a [`Store`](super::components::Store).

use super::components::{Body, Mover, Part, Position};
use crate::harness::mix;

/// Making and destroying entities, a call each.
pub trait Entities: Sized + 'static {
    /// The library's handle.
    type Id: Copy + 'static;

    /// A world with no entities and nothing reserved.
    fn empty() -> Self;

    /// Spawns a mover.
    fn create_mover(&mut self, mover: Mover) -> Self::Id;

    /// Spawns a body.
    fn create_body(&mut self, body: Body) -> Self::Id;

    /// Despawns a live entity.
    fn destroy(&mut self, id: Self::Id);

    /// Lists the entities that have a `Position`. Never timed.
    fn ids(&mut self) -> Vec<Self::Id>;

    /// Does untimed upkeep between runs, such as clearing a log of removals.
    fn tidy(&mut self) {}
}

/// Storing the component `T`.
pub trait Holds<T>: Entities {
    /// Inserts the component on a live entity that lacks it.
    fn attach(&mut self, id: Self::Id, part: T);

    /// Removes the component from a live entity that has it.
    fn detach(&mut self, id: Self::Id);

    /// Reports each such component, with its entity's position. Never timed.
    fn visit(&mut self, visitor: impl FnMut(Position, T));
}

/// An exact sum that does not depend on the order of its terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checksum(u64);

impl Checksum {
    /// Adds a component. The position stands for the entity, so that one in a wrong row shows.
    ///
    /// A world's checksum has a term for each component other than `Position`.
    pub fn add<T: Part>(&mut self, position: Position, part: T) {
        let name = combine(T::NAME.bytes().map(u64::from));
        self.0 = self.0.wrapping_add(combine([name, position.digest(), part.digest()]));
    }

    /// The sum.
    pub fn finish(self) -> u64 {
        self.0
    }
}

/// Hashes words whose order matters.
pub fn combine(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(1, |hash, word| mix(hash ^ word))
}
