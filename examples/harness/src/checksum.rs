//! A hash for comparing runs.

use std::fmt;

/// A running hash of a simulation's state. It depends on the order of its input, and on neither the
/// platform nor the compiler. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(u64);

impl Checksum {
    /// Adds a whole number.
    #[inline]
    pub fn add(&mut self, word: impl Into<u64>) {
        // Each step is a bijection, so one changed word always changes the result.
        let mixed = (self.0 ^ word.into()).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = mixed ^ (mixed >> 29);
    }

    /// Adds the exact bits of each number.
    #[inline]
    pub fn add_floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        floats.into_iter().for_each(|float| self.add(float.to_bits()));
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}
