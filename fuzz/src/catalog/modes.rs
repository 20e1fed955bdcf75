//! The states.

use arbitrary::{Arbitrary, Result, Unstructured};
use warpweft_ecs::{During, Inspect, State, World};

use super::parts::{Part, Piece};
use crate::ledger::Ledger;

#[derive(Clone, Copy, Debug, PartialEq, Inspect, serde::Serialize, serde::Deserialize)]
pub(crate) struct Mode(pub(crate) u32);

impl Mode {
    /// There are only two, so that most changes have something to run or to end.
    pub(crate) fn of(value: u32) -> Self {
        Self(value % 2)
    }
}

impl Arbitrary<'_> for Mode {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self::of(u.arbitrary::<u8>()?.into()))
    }
}

impl Piece for During<Mode> {
    const KIND: usize = 20;

    fn get(&self) -> u32 {
        self.0.0
    }
}

impl Part for During<Mode> {
    fn new(value: u32, _: &Ledger) -> Self {
        Self(Mode::of(value))
    }
}

/// Something asked of the world's `State`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shift {
    /// Asks for a change, or inserts the resource if there is none.
    To(Mode),
    Restart,
    Replace(Mode),
    Remove,
}

impl Arbitrary<'_> for Shift {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=9u8)? {
            0..6 => Self::To(u.arbitrary()?),
            6..8 => Self::Restart,
            8 => Self::Replace(u.arbitrary()?),
            _ => Self::Remove,
        })
    }
}

impl Shift {
    pub(crate) fn apply(self, world: &mut World) {
        match (self, world.resource_mut::<State<Mode>>()) {
            (Self::To(mode), Ok(state)) => state.set(mode),
            (Self::Restart, state) => _ = state.map(State::restart),
            (Self::To(mode) | Self::Replace(mode), _) => {
                world.insert_resource(State::new(mode));
            }
            (Self::Remove, _) => _ = world.remove_resource::<State<Mode>>(),
        }
    }
}
