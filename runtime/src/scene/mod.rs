//! Scenes: a stack of worlds, of which the top one plays.

mod driver;
mod live;
mod realm;
mod stack;

use std::any::type_name;
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use warpweft_ecs::{SystemResult, World};

pub use driver::{Driver, Steps};
pub(crate) use live::Extras;
pub(crate) use stack::Stack;

use crate::Setup;

/// A screen or a level, with a world and a schedule of its own. The engine's modules are installed
/// into them before [`load`](Self::load). A function of a [`Setup`] is a scene, with that as its
/// `load`.
///
/// An error or a panic in `load` or `enter` takes the scene off. In the other hooks it is reported,
/// and the change goes ahead.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scene",
    note = "a function or a closure is one if it takes `&mut Setup`, with that type written out, and returns `SystemResult`"
)]
pub trait Scene: Send + Sync + 'static {
    /// What reports and [`Scenes`] call it. The default is its type's name.
    fn name(&self) -> &'static str {
        type_name::<Self>()
    }

    /// What runs its fixed steps in place of the engine's loop. It is asked once, before anything is
    /// installed. With one, the scene [rolls back](Setup::rolls_back).
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        None
    }

    /// Adds modules and systems, and asks for assets. The scene below plays on until everything
    /// given to [`Setup::wait_until`] is ready.
    fn load(&mut self, _: &mut Setup<'_>) -> SystemResult {
        Ok(())
    }

    /// It has loaded, and is now on top.
    fn enter(&mut self, _: &mut Setup<'_>) -> SystemResult {
        Ok(())
    }

    /// Another is about to cover it. It will draw, and not update.
    fn pause(&mut self, _: &mut Setup<'_>) -> SystemResult {
        Ok(())
    }

    /// It is on top again.
    fn resume(&mut self, _: &mut Setup<'_>) -> SystemResult {
        Ok(())
    }

    /// It is about to be dropped, by a change or because the game ends.
    fn exit(&mut self, _: &mut Setup<'_>) -> SystemResult {
        Ok(())
    }
}

impl<F: FnMut(&mut Setup<'_>) -> SystemResult + Send + Sync + 'static> Scene for F {
    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        self(setup)
    }
}

/// The stack of scenes. Changes are made in order when the frame ends, and wait behind a scene that
/// is loading. The game ends when no scene is left.
#[derive(Default)]
pub struct Scenes {
    changes: VecDeque<Change>,
    names: Vec<&'static str>,
    loading: Option<&'static str>,
    awaited: Option<&'static str>,
}

enum Change {
    Push(Box<dyn Scene>),
    Replace(Box<dyn Scene>),
    Pop,
    Clear,
}

impl Scenes {
    /// Loads a scene, and puts it on top.
    pub fn push(&mut self, scene: impl Scene) {
        self.push_boxed(Box::new(scene));
    }

    pub(crate) fn push_boxed(&mut self, scene: Box<dyn Scene>) {
        self.changes.push_back(Change::Push(scene));
    }

    /// Loads a scene, and puts it in the top one's place.
    pub fn replace(&mut self, scene: impl Scene) {
        self.changes.push_back(Change::Replace(Box::new(scene)));
    }

    /// Takes the top scene off.
    pub fn pop(&mut self) {
        self.changes.push_back(Change::Pop);
    }

    /// Takes every scene off, top first.
    pub fn clear(&mut self) {
        self.changes.push_back(Change::Clear);
    }

    /// The scenes' names, bottom first.
    pub fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// The name of the scene that is loading.
    pub fn loading(&self) -> Option<&'static str> {
        self.loading
    }

    /// The type's name of a module that [holds it back](Setup::wait_until), unless it is the scene's
    /// own hook that does.
    pub fn awaited(&self) -> Option<&'static str> {
        self.loading.and(self.awaited)
    }
}

/// On the engine's bus: the stack has changed. Each holds the scene's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneChanged {
    /// It was pushed, or has replaced another.
    Entered(&'static str),
    /// It was popped, replaced or cleared. Input that is pending was meant for it, and is discarded.
    Exited(&'static str),
    /// It failed to load or to enter. [`Failures`](crate::Failures) has the cause.
    Failed(&'static str),
}

/// A world that outlives scenes, for what a save file holds: the party, the inventory, the quests.
/// It runs no systems of its own.
#[derive(Default)]
pub struct GameWorld(World);

impl Deref for GameWorld {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl DerefMut for GameWorld {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}
