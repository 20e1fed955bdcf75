//! One player's input for one step or one frame.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpweft_ecs::{Checksum, Inspect};
use warpweft_runtime::math::Vec2;

use crate::Action;
use crate::action::{MOST_ACTIONS, bit, count};

/// One player's input for one fixed step, or for one frame. It is plain data, to be copied, sent
/// and replayed, and every number in it is finite.
///
/// Systems read it through [`Actions`](crate::Actions). Directions have y down, as the screen does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "A: Action")]
pub struct Controls<A> {
    pub(crate) values: Values<A>,
    pub(crate) pressed: u64,
    pub(crate) released: u64,
    #[serde(deserialize_with = "capped_vector")]
    pub(crate) movement: Vec2,
    #[serde(deserialize_with = "finite_vector")]
    pub(crate) look: Vec2,
    #[serde(deserialize_with = "finite_number")]
    pub(crate) zoom: f32,
    #[serde(deserialize_with = "finite_position")]
    pub(crate) pointer: Option<Vec2>,
}

impl<A: Action> Controls<A> {
    /// Whether any of the action's bindings is down.
    pub fn held(&self, action: A) -> bool {
        self.values.0[action.index()] > 0
    }

    /// Whether it has gone down since the last step or frame. After a quick tap it is pressed and
    /// released, and not held.
    pub fn pressed(&self, action: A) -> bool {
        self.pressed & bit(action) != 0
    }

    /// Whether it has come up since the last step or frame.
    pub fn released(&self, action: A) -> bool {
        self.released & bit(action) != 0
    }

    /// How far its strongest binding is down, from 0 to 1 in 255ths.
    pub fn value(&self, action: A) -> f32 {
        f32::from(self.values.0[action.index()]) / 255.0
    }

    /// One action's value less another's, from -1 to 1.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        self.value(positive) - self.value(negative)
    }

    /// Two axes as a vector no longer than 1, so that a diagonal is no faster.
    pub fn vector(&self, left: A, right: A, up: A, down: A) -> Vec2 {
        Vec2::new(self.axis(left, right), self.axis(up, down)).clamp_length_max(1.0)
    }

    /// The sum of the [move keys](crate::InputModule::with_wasd_and_arrows), the
    /// [move actions](crate::InputModule::with_move_actions), the left stick and the touch stick, no
    /// longer than 1.
    pub fn movement(&self) -> Vec2 {
        self.movement
    }

    /// The radians to turn right and down: the sum of the locked mouse, the right stick and a drag
    /// on the right half of the screen.
    pub fn look(&self) -> Vec2 {
        self.look
    }

    /// The notches that the wheel has turned away from the player.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Where the mouse or the first finger is, in physical pixels from the window's top left. It is
    /// `None` until one of them has given a position.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// These controls for a reader who last saw `previous`. However much the reader has missed,
    /// nothing that it knows to have gone down comes up without being released.
    pub(crate) fn after(self, previous: &Self) -> Self {
        let come_up = (previous.values.held() | self.pressed) & !self.values.held();
        Self { released: self.released | come_up, ..self }
    }
}

/// # Input that no device made
/// For a bot or a test, starting from the default, in which nothing is touched.
impl<A: Action> Controls<A> {
    /// Sets an action's value. Above 0 it is held.
    #[must_use]
    pub fn with_value(mut self, action: A, value: f32) -> Self {
        self.values.0[action.index()] = quantize(value);
        self
    }

    /// Has an action pressed, and held fully.
    #[must_use]
    pub fn with_press(self, action: A) -> Self {
        Self { pressed: self.pressed | bit(action), ..self.with_value(action, 1.0) }
    }

    /// Has an action released, and not held.
    #[must_use]
    pub fn with_release(self, action: A) -> Self {
        Self { released: self.released | bit(action), ..self.with_value(action, 0.0) }
    }

    /// Sets the movement, shortened to 1 if it is longer.
    #[must_use]
    pub fn with_movement(self, movement: Vec2) -> Self {
        Self { movement: capped(movement), ..self }
    }

    /// Sets the look.
    #[must_use]
    pub fn with_look(self, look: Vec2) -> Self {
        Self { look: look.map(finite), ..self }
    }

    /// Sets the zoom.
    #[must_use]
    pub fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom: finite(zoom), ..self }
    }

    /// Sets the pointer.
    #[must_use]
    pub fn with_pointer(self, pointer: Vec2) -> Self {
        Self { pointer: pointer.is_finite().then_some(pointer), ..self }
    }
}

impl<A: Action> Default for Controls<A> {
    fn default() -> Self {
        let (movement, look, pointer) = Default::default();
        Self {
            values: Values::default(),
            pressed: 0,
            released: 0,
            movement,
            look,
            zoom: 0.0,
            pointer,
        }
    }
}

impl<A: Action> Inspect for Controls<A> {
    fn checksum(&self, sum: &mut Checksum) {
        let Self { values, pressed, released, movement, look, zoom, pointer } = self;
        sum.write_bytes(&values.0[..count::<A>()]);
        (pressed, released, movement, look, zoom, pointer).checksum(sum);
    }
}

/// Whatever is down at all stays above 0.
pub(crate) fn quantize(value: f32) -> u8 {
    ((value * 255.0).round() as u8).max(u8::from(value > 0.0))
}

pub(crate) fn finite(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}

/// A vector that has been capped may measure a hair over 1, and must come through again unchanged.
fn capped(vector: Vec2) -> Vec2 {
    let vector = vector.map(finite);
    if vector.length_squared() > 1.000_01 { vector.normalize_or_zero() } else { vector }
}

fn finite_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    f32::deserialize(deserializer).map(finite)
}

fn finite_vector<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    Vec2::deserialize(deserializer).map(|vector| vector.map(finite))
}

fn finite_position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec2>, D::Error> {
    Ok(Option::<Vec2>::deserialize(deserializer)?.filter(|position| position.is_finite()))
}

fn capped_vector<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    Vec2::deserialize(deserializer).map(capped)
}

/// Each action's value. Only as many bytes as there are actions are serialised.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Values<A>(pub(crate) [u8; MOST_ACTIONS], PhantomData<A>);

impl<A: Action> Values<A> {
    /// The set of actions that are held.
    pub(crate) fn held(&self) -> u64 {
        self.0[..count::<A>()].iter().rev().fold(0, |set, &value| set << 1 | u64::from(value > 0))
    }
}

impl<A> Default for Values<A> {
    fn default() -> Self {
        Self([0; MOST_ACTIONS], PhantomData)
    }
}

impl<A> fmt::Debug for Values<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.0.iter().enumerate().filter(|(_, value)| **value > 0)).finish()
    }
}

impl<A: Action> Serialize for Values<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(count::<A>())?;
        self.0[..count::<A>()].iter().try_for_each(|value| tuple.serialize_element(value))?;
        tuple.end()
    }
}

impl<'de, A: Action> Deserialize<'de> for Values<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(count::<A>(), Self::default())
    }
}

impl<'de, A: Action> Visitor<'de> for Values<A> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a value for each of {} actions", count::<A>())
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut values: S) -> Result<Self, S::Error> {
        for index in 0..count::<A>() {
            self.0[index] =
                values.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        Ok(self)
    }
}
