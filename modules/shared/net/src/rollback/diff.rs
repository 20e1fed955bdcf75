//! Finding where two peers' worlds differ, in a few small datagrams whatever their size.
//!
//! Each side has a digest of the same step. One asks for sums over the first so many of the other's
//! parts, and so narrows the first part that differs sixteenfold in each round trip.

use std::array;

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Difference, Digest, Entity};

const FAN: usize = 16;
const MOST_NAME: usize = 200;

/// The digests agree on their first `start` parts, and not on their first `end`.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Question {
    step: u32,
    start: u32,
    end: u32,
}

impl Question {
    /// The end of one of the `FAN` pieces of the range.
    fn cut(&self, piece: usize) -> u32 {
        let len = u64::from(self.end.saturating_sub(self.start));
        self.start + (len * (piece as u64 + 1)).div_ceil(FAN as u64) as u32
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Answer {
    question: Question,
    sums: [u64; FAN],
    /// The part at `start`: an entity's bits, a type's name and a hash.
    part: Option<(Option<u64>, Option<String>, u64)>,
}

impl Answer {
    /// The part as a digest. Its name is a peer's text, and ends up in logs.
    fn digest(&self) -> Digest {
        let Some((entity, name, hash)) = &self.part else { return Digest::default() };
        let name = name.as_deref().map(|name| shortened(name).replace(char::is_control, "?"));
        [(entity.and_then(Entity::from_bits), name.as_deref(), *hash)].into_iter().collect()
    }
}

fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(MOST_NAME)]
}

pub(super) struct Inquiry {
    digest: Digest,
    /// Of the hashes of the first 0, 1, 2... parts.
    sums: Vec<u64>,
    question: Question,
}

impl Inquiry {
    pub(super) fn new(step: u32, digest: Digest) -> Self {
        let mut sums = vec![0];
        for (_, _, hash) in digest.parts() {
            sums.push(hash.wrapping_add(sums[sums.len() - 1]));
        }
        // One more than there are, in case the other has all of these and another.
        let question = Question { step, start: 0, end: sums.len() as u32 };
        Self { digest, sums, question }
    }

    pub(super) fn question(&self) -> Question {
        self.question
    }

    pub(super) fn answer(&self, question: Question) -> Option<Answer> {
        let sum = |piece| self.sums[(question.cut(piece) as usize).min(self.sums.len() - 1)];
        let part = self.digest.parts().nth(question.start as usize).map(|(entity, name, hash)| {
            (entity.map(Entity::to_bits), name.map(|name| shortened(name).into()), hash)
        });
        let answer = Answer { question, sums: array::from_fn(sum), part };
        (question.step == self.question.step).then_some(answer)
    }

    /// Narrows the question, and gives the difference once it is down to one part.
    pub(super) fn learn(&mut self, theirs: &Answer) -> Option<Difference> {
        let asked = self.question;
        let ours = self.answer(asked).filter(|_| theirs.question == asked)?;
        if asked.end - asked.start <= 1 {
            return ours.digest().difference(&theirs.digest());
        }
        let piece = (0..FAN).find(|&piece| ours.sums[piece] != theirs.sums[piece])?;
        self.question.end = asked.cut(piece);
        if let Some(before) = piece.checked_sub(1) {
            self.question.start = asked.cut(before);
        }
        None
    }
}
