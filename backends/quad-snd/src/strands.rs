//! How a long fade has no click, although a volume can only jump.
//!
//! Music is baked as two strands that add up to it. They take turns: one sounds alone for two blocks or
//! more, and hands over in the course of the next. Each is given its volume while it is silent.

use std::time::Duration;

use crate::{BLOCK, RATE};

/// The fewest blocks in a turn. The other strand is then silent at three edges of blocks, so a volume
/// that is meant for the middle one may come a block early or late.
const TURN: usize = 3;
/// The fewest blocks in which both strands have a turn.
pub(crate) const ROUND: usize = 2 * TURN;
/// A volume is sent within this share of a block of its moment, or waits for the next round.
const PUNCTUALITY: f64 = 0.125;

/// The turns in one lap of a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strands {
    blocks: usize,
    turns: usize,
}

impl Strands {
    pub(crate) fn new(frames: usize) -> Option<Self> {
        let blocks = frames.div_ceil(BLOCK);
        (blocks >= ROUND).then_some(Self { blocks, turns: blocks / ROUND * 2 })
    }

    /// Whether a fade is long enough for turns to shape it.
    pub(crate) fn suit(fade: Duration) -> bool {
        blocks_in(fade) >= ROUND as f64
    }

    /// A strand's share of a frame.
    pub(crate) fn share(self, strand: usize, frame: usize) -> f32 {
        let turn = self.turn_of(frame / BLOCK);
        let left = self.first_block(turn + 1) * BLOCK - frame;
        let own = (left as f32 / BLOCK as f32).min(1.0);
        if turn % 2 == strand { own } else { 1.0 - own }
    }

    /// The strand that can be given a volume unheard, this long after the sound was started.
    pub(crate) fn silent(self, age: Duration) -> Option<usize> {
        let position = blocks_in(age) % self.blocks as f64;
        let turn = self.turn_of(position as usize);
        let moment = (self.first_block(turn) + 1) as f64;
        ((position - moment).abs() <= PUNCTUALITY).then_some(1 - turn % 2)
    }

    fn first_block(self, turn: usize) -> usize {
        turn * self.blocks / self.turns
    }

    fn turn_of(self, block: usize) -> usize {
        ((block + 1) * self.turns - 1) / self.blocks
    }
}

fn blocks_in(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(RATE) / BLOCK as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strand_is_silent_where_its_volume_lands_even_a_block_early_or_late() {
        for blocks in ROUND..40 {
            let frames = blocks * BLOCK;
            let strands = Strands::new(frames).unwrap();
            let mut order = Vec::new();
            for edge in (0..2 * frames).step_by(BLOCK) {
                let Some(strand) = strands.silent(Duration::from_secs(edge as u64) / RATE) else {
                    continue;
                };
                for frame in [edge - BLOCK, edge, edge + BLOCK] {
                    assert_eq!(strands.share(strand, frame % frames), 0.0, "{blocks}, {frame}");
                }
                order.push(strand);
            }
            assert_eq!(order, [1, 0].repeat(blocks / ROUND * 2));
        }
    }

    #[test]
    fn the_strands_add_up_and_hand_over_smoothly_through_a_loop() {
        let frames = 17 * BLOCK;
        let strands = Strands::new(frames).unwrap();
        for frame in 0..frames {
            let [own, other] = [0, 1].map(|strand| strands.share(strand, frame));
            assert_eq!(own + other, 1.0);
            assert!((strands.share(0, (frame + 1) % frames) - own).abs() <= 1.0 / BLOCK as f32);
        }
    }
}
