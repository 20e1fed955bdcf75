//! Operations that are worth more in a row than chance would put them.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::{Beat, Bulk, Change, Copying, Edit, Export, Op, Queue, Targets};
use crate::catalog::{Kinds, Shift};
use crate::ledger::Fuse;

#[derive(Clone, Copy, Debug)]
pub(super) enum Phrase {
    Alone(Op),
    /// After the queues have been applied, without which a checkpoint is often refused.
    AtRest(Op),
    /// Saves, makes an edit and some beats, restores, and makes other beats.
    Misprediction(Copying, Edit, [Beat; 2], [Beat; 2]),
    /// Asks for a change of state, and runs a frame.
    Transition(Shift),
    /// Gives some entities every runtime component, and walks every runtime query twice.
    Survey(Targets),
    /// Keeps a prefab, makes an edit, and spawns it twice, the second time with a clone that panics.
    Instance(Targets, bool, Edit),
    /// Keeps a snapshot, makes an edit, and loads it if this is set, or else merges it.
    Reload(Export, Edit, bool),
    /// Saves, makes another operation, and sends the checkpoint to a late joiner, who runs a frame.
    LateJoin(Copying, Op),
}

impl Arbitrary<'_> for Phrase {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=63u8)? {
            0..47 => Self::Alone(u.arbitrary()?),
            47 => Self::Survey(u.arbitrary()?),
            49..51 => Self::Reload(u.arbitrary()?, u.arbitrary()?, u.arbitrary()?),
            51 => Self::LateJoin(u.arbitrary()?, u.arbitrary()?),
            52..55 => Self::Transition(u.arbitrary()?),
            48 | 55 => Self::Instance(u.arbitrary()?, u.arbitrary()?, u.arbitrary()?),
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
        let direct = |bulk| Op::Direct(Edit::Bulk(bulk));
        match self {
            Self::Alone(op) => vec![op],
            Self::AtRest(op) => vec![rest, op],
            Self::Transition(shift) => vec![direct(Bulk::Shift(shift)), Op::Step(None)],
            Self::Reload(export, edit, replaces) => {
                let last = if replaces { Op::Load } else { direct(Bulk::Merge) };
                vec![Op::Export(export), Op::Direct(edit), rest, last]
            }
            Self::LateJoin(copying, op) => {
                vec![rest, Op::Save(copying), op, Op::Join(copying.slot), Op::Step(None)]
            }
            Self::Instance(root, abroad, edit) => {
                let (spawn, arm) = (direct(Bulk::SpawnPrefab), Op::Arm(Fuse::NEXT_CLONE));
                vec![Op::KeepPrefab(root, abroad), Op::Direct(edit), spawn, arm, spawn]
            }
            Self::Survey(targets) => {
                let insert = Edit::Each(targets, Change::InsertBytes(Kinds::RUNTIME));
                vec![Op::Direct(insert), Op::Scan(u8::MAX), Op::Scan(u8::MAX)]
            }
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
