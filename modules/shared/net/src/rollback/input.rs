//! A game's input, in the one form that ggrs is given.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use warpweft_runtime::Steps;

use super::RollbackError;

/// What one player does in one step. It must serialise to at most 63 bytes. Its default stands for
/// an input that is not known yet, and for one that does not deserialise.
pub trait PlayerInput:
    Serialize + DeserializeOwned + Default + Clone + Send + Sync + 'static
{
}

impl<I: Serialize + DeserializeOwned + Default + Clone + Send + Sync + 'static> PlayerInput for I {}

pub(super) type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Gives the next input of the player at a place.
pub(super) type Source<I> = Box<dyn FnMut(&mut Steps<'_>, usize) -> Fallible<I>>;

/// An input's length and its bytes. Any 64 bytes are one, so ggrs never meets an input that it cannot
/// read, and it compares bytes, so a NaN is predicted as well as a number. The zeros cost next to
/// nothing on the wire. It is in halves because serde's arrays end at 32.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Packed([[u8; 32]; 2]);

impl Packed {
    pub(super) const BYTES: usize = size_of::<Self>();

    pub(super) fn new(input: &impl PlayerInput) -> Result<Self, RollbackError> {
        let mut packed = Self::default();
        let bytes = packed.0.as_flattened_mut();
        let written = postcard::to_slice(input, &mut bytes[1..]).map_err(|cause| {
            RollbackError::InvalidInput { limit: Self::BYTES - 1, cause: cause.to_string() }
        })?;
        bytes[0] = written.len() as u8;
        Ok(packed)
    }

    pub(super) fn unpack<I: PlayerInput>(&self) -> I {
        let bytes = self.0.as_flattened();
        let input = bytes.get(1..=usize::from(bytes[0]));
        input.and_then(|input| postcard::from_bytes(input).ok()).unwrap_or_default()
    }
}

/// ggrs holds no state, since the timeline does, and knows a peer by its place.
pub(super) struct Config;

impl ggrs::Config for Config {
    type Input = Packed;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    type Address = usize;
}
