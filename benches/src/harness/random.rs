/// Scrambles a word, so that each bit of the input affects each bit of the output.
#[inline]
pub const fn mix(word: u64) -> u64 {
    // The SplitMix64 finaliser.
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// A seeded generator of input data, the same on every platform.
pub struct Random(u64);

impl Random {
    /// Starts the sequence that belongs to `seed`.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// The next 32 bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (mix(self.0) >> 32) as u32
    }

    /// A number less than `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.bits()) * bound as u64) >> 32) as usize
    }

    /// A number between `-limit` and `limit`.
    #[inline]
    pub fn within(&mut self, limit: f32) -> f32 {
        self.bits() as i32 as f32 * (limit / i32::MAX as f32)
    }

    /// The numbers less than `count`, in random order.
    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..count).collect();
        for last in (1..count).rev() {
            numbers.swap(last, self.below(last + 1));
        }
        numbers
    }
}
