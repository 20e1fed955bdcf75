//! Values that come round every day.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Checksum, Inspect};
use warpweft_tween::Tweenable;

use crate::error::{Checked, check};
use crate::{ClimateError, DAY_MINUTES};

/// Keyframes round the clock, each at a minute of the day. The last leads on to the first, through
/// midnight. A clone shares them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Keys<T>")]
pub struct Daily<T> {
    keys: Arc<[(f32, T)]>,
}

#[derive(Deserialize)]
struct Keys<T> {
    keys: Vec<(f32, T)>,
}

impl<T> TryFrom<Keys<T>> for Daily<T> {
    type Error = ClimateError;

    fn try_from(Keys { keys }: Keys<T>) -> Checked<Self> {
        Self::new(keys)
    }
}

impl<T> Daily<T> {
    /// Takes keyframes in any order. Two at one minute make a jump, from the earlier to the later.
    ///
    /// # Errors
    /// If there are none, or a minute is outside 0 to 1,440.
    pub fn new(keys: impl IntoIterator<Item = (f32, T)>) -> Checked<Self> {
        let mut keys = Vec::from_iter(keys);
        keys.first().ok_or(ClimateError::Empty("keyframes"))?;
        keys.iter().try_for_each(|key| check("minute of a keyframe", key.0, 0.0..=DAY_MINUTES))?;
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { keys: keys.into() })
    }

    /// The value of the last keyframe that has passed. Minutes wrap round the day.
    pub fn latest(&self, minute: f32) -> &T {
        self.around(minute).0
    }

    /// The value on the straight line between the keyframes on each side.
    pub fn at(&self, minute: f32) -> T
    where
        T: Tweenable,
    {
        let (before, after, share) = self.around(minute);
        let (from, to) = (before.to_numbers(), after.to_numbers());
        T::from_numbers(std::array::from_fn(|at| from[at] + (to[at] - from[at]) * f64::from(share)))
    }

    fn around(&self, minute: f32) -> (&T, &T, f32) {
        let minute = if minute.is_finite() { minute.rem_euclid(DAY_MINUTES) } else { 0.0 };
        let (count, passed) = (self.keys.len(), self.keys.partition_point(|key| key.0 <= minute));
        let ((start, before), (end, after)) =
            (&self.keys[(passed + count - 1) % count], &self.keys[passed % count]);
        let start = if passed == 0 { start - DAY_MINUTES } else { *start };
        let end = if passed == count { end + DAY_MINUTES } else { *end };
        (before, after, (minute - start) / (end - start).max(f32::MIN_POSITIVE))
    }
}

impl<T: Inspect> Inspect for Daily<T> {
    fn checksum(&self, sum: &mut Checksum) {
        self.keys[..].checksum(sum);
    }
}
