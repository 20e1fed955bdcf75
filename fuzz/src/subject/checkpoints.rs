//! Saving and restoring a real world, and its steps.

use warpweft_ecs::{Checkpoint, Error, EventCursor, World};

use super::Subject;
use super::observers::Kept;
use crate::catalog::Cue;
use crate::language::{Beat, Cast, Copying, Listening, Slot};
use crate::ledger::{Fuse, Ledger, catch_planted};
use crate::trace::{Done, Failure, Outcome, Seen};

pub(super) struct Saved {
    pub(super) checkpoint: Checkpoint,
    pub(super) kept: Kept,
}

impl Saved {
    pub(super) fn empty(slot: Slot) -> Self {
        let checkpoint = if slot.is_scoped() { Checkpoint::scoped() } else { Checkpoint::whole() };
        Self { checkpoint, kept: Kept::default() }
    }
}

/// Does `work` with a fuse burning, and returns whether that ended it.
fn interrupts<T>(ledger: &Ledger, fuse: Fuse, work: impl FnOnce() -> Result<T, Error>) -> bool {
    ledger.arm_everything(fuse);
    let interrupted = catch_planted(work).err() == Some(Failure::PlantedPanic);
    assert_ne!(ledger.defuse(), interrupted, "a panic was swallowed");
    interrupted
}

impl Subject {
    pub(super) fn save(&mut self, Copying { slot, fuse }: Copying) -> Outcome {
        let Self { world, kit, slots, .. } = self;
        let Saved { checkpoint, kept } = &mut slots[slot.0];
        kit.ledger.defuse();
        if fuse
            .is_some_and(|fuse| interrupts(&kit.ledger, fuse, || world.checkpoint_into(checkpoint)))
        {
            let refusal = world.restore(checkpoint);
            assert!(matches!(refusal, Err(Error::EmptyCheckpoint)), "half a checkpoint was kept");
        }
        world.checkpoint_into(checkpoint)?;
        assert_eq!(checkpoint.step(), Some(world.step()), "a checkpoint has another step");
        kept.clone_from(&kit.stage.props().kept);
        Ok(Done::Nothing)
    }

    pub(super) fn restore(&mut self, Copying { slot, fuse }: Copying, cast: &Cast) -> Outcome {
        let before = self.world.digest();
        let checkpoint = &self.slots[slot.0].checkpoint;
        self.kit.ledger.defuse();
        if fuse.is_some_and(|fuse| {
            interrupts(&self.kit.ledger, fuse, || self.world.restore(checkpoint))
        }) {
            // The values may be of either time, but each must be whole, and where it is looked for.
            for (entity, values) in self.census().rows {
                assert_eq!(self.look_up(entity), Some(values), "a restore left {entity} torn");
            }
        }
        let restored = self.world.restore(checkpoint)?;
        self.kit.stage.props().kept.clone_from(&self.slots[slot.0].kept);
        if !cast.keeps_audience[slot.0] {
            self.audience = EventCursor::new(&mut self.world);
        }
        if slot.is_scoped() {
            // To a scoped checkpoint these are presentation, which `audience` stands for.
            self.cursors = Default::default();
            self.removals.clear();
        }
        let difference = before.difference(&self.world.digest());
        self.seen.push(Seen::Differs(
            difference.map(|at| (at.entity, at.name.as_deref().map(String::from), at.present)),
        ));
        // After an interruption, the lists may have gone to the first attempt.
        let (revived, removed) = (restored.revived().to_vec(), restored.removed().to_vec());
        Ok(if fuse.is_some() { Done::Nothing } else { Done::Restored { revived, removed } })
    }

    pub(super) fn beat(&mut self, beat: Beat, cast: &Cast) -> Result<(), Error> {
        let Self { world, kit, audience, seen, .. } = self;
        beat.keys().for_each(|key| world.send(Cue::new(key, cast.turn, &kit.ledger)));
        let published = world.publish_events();
        if beat.advances {
            world.set_step(world.step() + 1);
        }
        if let Some(step) = beat.confirms.and_then(|lag| world.step().checked_sub(lag)) {
            world.confirm_step(step);
        }
        if let Some(listening) = beat.listening {
            listen(audience, world, listening, seen);
        }
        published
    }
}

fn listen(
    cursor: &mut EventCursor<Cue>,
    world: &World,
    listening: Listening,
    seen: &mut Vec<Seen>,
) {
    let mut cues = cursor.reader(world).expect("the world is the same");
    seen.push(Seen::Count(cues.len()));
    match listening {
        Listening::UpTo(most) => {
            let read = cues.read_with_steps().take(most);
            seen.extend(read.map(|(step, cue)| Seen::Cue(step, cue.key())));
        }
        Listening::Confirmed => seen.extend(cues.read_confirmed().map(Cue::key).map(Seen::Event)),
    }
    let mut cancelled = Vec::from_iter(cues.cancelled().map(|(step, cue)| (step, cue.key())));
    assert!(cancelled.is_sorted_by_key(|&(step, _)| step), "cancellations are out of order");
    cancelled.sort_unstable();
    seen.extend(cancelled.into_iter().map(|(step, key)| Seen::Cancelled(step, key)));
}
