//! Operations that are worth more in a row than chance would put them.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{Beat, Copying, Edit, Op, Queue};

#[derive(Clone, Copy, Debug)]
pub(super) enum Phrase {
    Alone(Op),
    /// After the queues have been applied, without which a checkpoint is often refused.
    AtRest(Op),
    /// Saves, makes an edit and some beats, restores, and makes other beats.
    Misprediction(Copying, Edit, [Beat; 2], [Beat; 2]),
}

impl Arbitrary<'_> for Phrase {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=63u8)? {
            0..56 => Self::Alone(u.arbitrary()?),
            56..59 => Self::AtRest(Op::Save(u.arbitrary()?)),
            59..62 => Self::AtRest(Op::Restore(u.arbitrary()?)),
            _ => {
                let (copying, edit, predicted, corrected) = u.arbitrary()?;
                Self::Misprediction(copying, edit, predicted, corrected)
            }
        })
    }
}

impl Phrase {
    pub(super) fn ops(self) -> Vec<Op> {
        let rest = Op::Apply(Queue::Loose);
        match self {
            Self::Alone(op) => vec![op],
            Self::AtRest(op) => vec![rest, op],
            Self::Misprediction(copying, edit, predicted, corrected) => [
                &[rest, Op::Save(copying), Op::Direct(edit)][..],
                &predicted.map(Op::Beat),
                &[Op::Restore(copying)],
                &corrected.map(Op::Beat),
            ]
            .concat(),
        }
    }
}
