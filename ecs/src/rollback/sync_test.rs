use alloc::{boxed::Box, collections::VecDeque};

use crate::{Checkpoint, Digest, Error, World};

/// Finds state that checkpoints miss: it rolls back after every step, replays, and compares.
///
/// ```
/// # use warpweft_ecs::{SyncTest, prelude::*};
/// # #[derive(Component, Clone)] struct Age(u32);
/// let mut world = World::new();
/// world.spawn(Age(0));
/// world.add_system(|mut ages: Query<&mut Age>| ages.for_each(|age| age.0 += 1));
///
/// let mut test = SyncTest::new(4);
/// for _ in 0..20 {
///     test.advance(&mut world, |world| world.update(1.0 / 60.0))?;
/// }
/// assert_eq!(world.query::<&Age>().single()?.0, 20);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[derive(Debug)]
pub struct SyncTest {
    depth: usize,
    /// The latest steps, oldest first: the world before each, and its digest after.
    steps: VecDeque<(Checkpoint, Digest)>,
}

impl SyncTest {
    /// A test that goes back `depth` steps each time, or one if that is 0.
    pub fn new(depth: usize) -> Self {
        Self { depth: depth.max(1), steps: VecDeque::new() }
    }

    /// Runs the world's next step, and then the latest steps again from a
    /// [scoped](Checkpoint::scoped) checkpoint. It leaves the world's step one higher.
    ///
    /// `step` runs the simulation once. It must supply the input for [`World::step`] itself, the
    /// same each time. Presentation can run between calls, and nothing else should change the world.
    ///
    /// # Errors
    /// [`Error::Desync`], which names the first component and entity that differ. Or the error of
    /// `step`, or of [`World::checkpoint_into`].
    pub fn advance(
        &mut self,
        world: &mut World,
        mut step: impl FnMut(&mut World) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let oldest = (self.steps.len() == self.depth).then(|| self.steps.pop_front()).flatten();
        let mut before = oldest.map_or_else(Checkpoint::scoped, |(checkpoint, _)| checkpoint);
        world.checkpoint_into(&mut before)?;
        let number = before.step;
        step(world)?;
        self.steps.push_back((before, world.digest()));

        world.restore(&self.steps[0].0)?;
        for (before, expected) in &self.steps {
            world.set_step(before.step);
            step(world)?;
            if let Some(difference) = expected.difference(&world.digest()) {
                return Err(Error::Desync { step: before.step, difference: Box::new(difference) });
            }
        }
        world.set_step(number.wrapping_add(1));
        Ok(())
    }
}
