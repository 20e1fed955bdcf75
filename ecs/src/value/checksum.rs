/// A running hash that gives the same value on every platform. See [`Inspect`](crate::Inspect).
///
/// It finds accidents and is no defence against an opponent. Its values may change between
/// releases.
#[derive(Clone, Copy, Debug)]
pub struct Checksum(u64);

impl Default for Checksum {
    fn default() -> Self {
        Self(0x243f_6a88_85a3_08d3)
    }
}

impl Checksum {
    /// Adds a number. Two sequences that differ in one number never hash alike.
    #[inline]
    pub fn write_u64(&mut self, word: u64) {
        // Each step can be undone, so no difference is lost.
        let mixed = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ mixed >> 29;
    }

    /// Adds bytes, and how many they are.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        self.write_u64(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    /// The hash so far. Its bits are mixed well enough to be added to others, which is how a
    /// collection with no order is hashed.
    #[inline]
    pub fn finish(&self) -> u64 {
        let mut end = *self;
        end.write_u64(0x1319_8a2e_0370_7344);
        end.write_u64(0xa409_3822_299f_31d0);
        end.0
    }

    /// The hash of what `write` adds.
    #[inline]
    pub(crate) fn of(write: impl FnOnce(&mut Self)) -> u64 {
        let mut sum = Self::default();
        write(&mut sum);
        sum.finish()
    }
}
