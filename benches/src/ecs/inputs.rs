//! Seeded input data. Entities are named by their place in the order of spawning.

use std::array;

use super::components::{Body, Color, Health, Matrix, Mover, Position, Shield, Velocity};
use crate::harness::Random;

/// The rows in each table of a fragmented world.
pub const FRAGMENT_ROWS: usize = 100;

/// One entity in this many has the tag of the mixed join.
pub const MARKED_ONE_IN: usize = 10;

/// The health that an entity starts with.
pub const FULL_HEALTH: i32 = 1000;

/// The mover with this index.
#[inline]
pub fn mover(index: usize) -> Mover {
    let mut random = Random::new(index as u64);
    (
        Position([random.within(1000.0), random.within(1000.0)]),
        Velocity([random.within(100.0), random.within(100.0)]),
    )
}

/// The body with this index.
pub fn body(index: usize) -> Body {
    let (position, velocity) = mover(index);
    let color = Color([0.25, 0.5, index as f32, 1.0]);
    (position, velocity, Health(FULL_HEALTH), color)
}

/// The first `count` bodies.
pub fn bodies(count: usize) -> Vec<Body> {
    (0..count).map(body).collect()
}

/// A matrix near enough to the identity that inverting it again and again stays well-behaved.
pub fn matrix(index: usize) -> Matrix {
    let mut random = Random::new(!(index as u64));
    Matrix(array::from_fn(|entry| f32::from(entry % 5 == 0) + random.within(0.15)))
}

/// All indices below `size`, in random order.
pub fn shuffled(size: usize) -> Vec<usize> {
    Random::new(1).permutation(size)
}

/// A random one in `one_in` of the indices below `size`, in random order.
pub fn scattered(size: usize, one_in: usize) -> Vec<usize> {
    shuffled(size)[..size / one_in].to_vec()
}

/// One in `one_in` of the indices below `size`, in one stretch.
pub fn clustered(size: usize, one_in: usize) -> Vec<usize> {
    (size / 3..).take(size / one_in).collect()
}

/// One of the 8 tables of the mixed commands: which components a body has besides its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extras {
    /// It has `Tag0`.
    pub tag0: bool,
    /// It has `Tag1`.
    pub tag1: bool,
    /// It has this `Shield`.
    pub shield: Option<u32>,
}

impl Extras {
    /// The table that the body with this index starts in.
    pub fn of(index: usize) -> Self {
        Self {
            tag0: index & 1 != 0,
            tag1: index & 2 != 0,
            shield: (index & 4 != 0).then_some(index as u32),
        }
    }
}

/// `with_bundle!(body, extras, |bundle| expression)` evaluates the expression on one flat tuple of
/// the body and its extras, whose type depends on the extras.
macro_rules! with_bundle {
    ($body:expr, $extras:expr, |$bundle:ident| $expression:expr) => {{
        use crate::ecs::components::{Shield, Tag0, Tag1};
        let (a, b, c, d) = $body;
        match ($extras.tag0, $extras.tag1, $extras.shield.map(Shield)) {
            (false, false, None) => {
                let $bundle = (a, b, c, d);
                $expression;
            }
            (true, false, None) => {
                let $bundle = (a, b, c, d, Tag0);
                $expression;
            }
            (false, true, None) => {
                let $bundle = (a, b, c, d, Tag1);
                $expression;
            }
            (true, true, None) => {
                let $bundle = (a, b, c, d, Tag0, Tag1);
                $expression;
            }
            (false, false, Some(s)) => {
                let $bundle = (a, b, c, d, s);
                $expression;
            }
            (true, false, Some(s)) => {
                let $bundle = (a, b, c, d, Tag0, s);
                $expression;
            }
            (false, true, Some(s)) => {
                let $bundle = (a, b, c, d, Tag1, s);
                $expression;
            }
            (true, true, Some(s)) => {
                let $bundle = (a, b, c, d, Tag0, Tag1, s);
                $expression;
            }
        }
    }};
}
pub(crate) use with_bundle;

/// A step of the mixed commands.
#[derive(Clone, Copy, Debug)]
pub enum Command<Id> {
    /// Spawn a body with its extras.
    Spawn(Body, Extras),
    /// Insert a `Shield`, which the entity lacks.
    Insert(Id, Shield),
    /// Remove the `Shield`, which the entity has.
    Remove(Id),
    /// Despawn the entity.
    Despawn(Id),
}

/// The mixed commands for bodies that started with [`Extras::of`] their index: a command a body.
pub fn script<Id: Copy>(ids: &[Id]) -> impl Iterator<Item = Command<Id>> {
    let mut random = Random::new(2);
    shuffled(ids.len()).into_iter().map(move |index| match random.below(4) {
        0 => Command::Spawn(body(ids.len() + index), Extras::of(index)),
        1 => Command::Despawn(ids[index]),
        _ if Extras::of(index).shield.is_some() => Command::Remove(ids[index]),
        _ => Command::Insert(ids[index], Shield(index as u32)),
    })
}
