//! Writing a real world as bytes, and giving those to it or to another.

use std::mem;
use std::sync::Arc;

use warpweft_ecs::{Codecs, EventCursor, Snapshot, SnapshotError, World};

use super::observers::{Kept, observe};
use super::{Kit, Subject};
use crate::catalog::{Cue, codecs};
use crate::language::{CLONE_LIMIT, Cast, Export, Slot};
use crate::trace::{Done, Outcome};

/// A snapshot's bytes, and the codecs that wrote them.
pub(super) struct File {
    bytes: Vec<u8>,
    text: bool,
    codecs: Codecs,
}

impl File {
    fn read(&self) -> Result<Snapshot, SnapshotError> {
        match self.text {
            true => self.codecs.deserialize(&mut serde_json::Deserializer::from_slice(&self.bytes)),
            false => self.codecs.read(&self.bytes),
        }
    }
}

pub(super) fn merge(world: &mut World, kit: &Kit) -> Outcome {
    let file = kit.stage.props().kept.file.clone();
    match file.filter(|_| world.len() < CLONE_LIMIT && kit.stage.allows_shift()) {
        Some(file) => Ok(Done::Merged(world.merge(file.read()?)?)),
        None => Ok(Done::Nothing),
    }
}

impl Subject {
    pub(super) fn export(&mut self, export: Export, cast: &Cast) -> Outcome {
        let Export { only, resources, lossy, text } = export;
        let codecs = codecs(&self.kit.ledger, lossy)?;
        let saving = match only.map(|targets| cast.entities(targets)) {
            None => codecs.save(&self.world)?,
            Some(chosen) if resources => {
                codecs.save_entities(&self.world, chosen)?.with_resources()?
            }
            Some(chosen) => codecs.save_entities(&self.world, chosen)?,
        };
        let bytes = match text {
            true => serde_json::to_vec(&saving).expect("JSON can hold every value"),
            false => saving.to_bytes()?,
        };
        self.kit.stage.props().kept.file = Some(Arc::new(File { bytes, text, codecs }));
        Ok(Done::Nothing)
    }

    pub(super) fn load(&mut self) -> Outcome {
        self.kit.ledger.defuse();
        let Some(file) = self.kit.stage.props().kept.file.clone() else { return Ok(Done::Nothing) };
        self.world.load(file.read()?)?;
        // The steps are now another timeline's.
        self.world.clear_events::<Cue>();
        self.audience = EventCursor::new(&mut self.world);
        Ok(Done::Nothing)
    }

    /// Sends a checkpoint to a new world that is set up in the same way, and goes on with that one.
    pub(super) fn join(&mut self, Slot(slot): Slot, cast: &Arc<Cast>) -> Outcome {
        self.kit.ledger.defuse();
        let (codecs, saved) = (codecs(&self.kit.ledger, false)?, &self.slots[slot]);
        let bytes = codecs.save_checkpoint(&self.world, &saved.checkpoint)?.to_bytes()?;

        let mut guest = Self::with_kit(self.threads.clone(), self.scheduled, self.kit.clone());
        self.setup.iter().for_each(|&op| _ = guest.run(op, cast));
        let Kept { observers, file, .. } = saved.kept.clone();
        guest.kit.stage.props().kept = Kept { file, ..Kept::default() };
        observers.into_iter().for_each(|(_, it)| observe(&mut guest.world, it, &guest.kit));
        guest.world.load(codecs.read(&bytes)?)?;

        // No cursor outside a system is sent.
        guest.audience = EventCursor::new(&mut guest.world);
        guest.cursors = Default::default();
        guest.removals.clear();
        guest.known_faults = mem::take(&mut self.known_faults);
        *self = guest;
        Ok(Done::Nothing)
    }
}
