//! Where a binding reads from.

use std::fmt;
use std::sync::Arc;

use warpweft_ecs::{Component, Entity, Resource, World};

/// The worlds that a UI can read.
#[derive(Clone, Copy)]
pub(crate) struct Others<'a> {
    /// In an overlay, the scene's.
    pub(crate) scene: Option<&'a World>,
    pub(crate) game: Option<&'a World>,
}

#[derive(Clone, Copy, Debug)]
enum Home {
    Own,
    Scene,
    Game,
}

/// A value that widgets are [bound](crate::Node::bind) to. While it is missing they stay as they
/// are, and its items are none.
pub struct Source<T: ?Sized> {
    home: Home,
    find: Arc<dyn Fn(&World) -> Option<&T> + Send + Sync>,
}

/// A resource of the widget's own world.
pub fn resource<R: Resource>() -> Source<R> {
    Source::new(Home::Own, |world| world.resource().ok())
}

/// A component of an entity in the widget's own world.
pub fn component<C: Component>(entity: Entity) -> Source<C> {
    Source::new(Home::Own, move |world| world.get(entity).ok())
}

impl<T: ?Sized + 'static> Source<T> {
    fn new(home: Home, find: impl Fn(&World) -> Option<&T> + Send + Sync + 'static) -> Self {
        Self { home, find: Arc::new(find) }
    }

    /// Looks in the scene's main world, even from its overlay.
    #[must_use]
    pub fn in_scene(self) -> Self {
        Self { home: Home::Scene, ..self }
    }

    /// Looks in the `GameWorld`.
    #[must_use]
    pub fn in_game(self) -> Self {
        Self { home: Home::Game, ..self }
    }

    /// A part of the value, so that a change to the rest is silent.
    pub fn field<F: ?Sized + 'static>(
        self,
        part: impl Fn(&T) -> &F + Send + Sync + 'static,
    ) -> Source<F> {
        Source::new(self.home, move |world| (self.find)(world).map(&part))
    }

    pub(crate) fn read<'a>(&self, own: &'a World, others: Others<'a>) -> Option<&'a T> {
        (self.find)(match self.home {
            Home::Own => own,
            Home::Scene => others.scene.unwrap_or(own),
            Home::Game => others.game?,
        })
    }
}

impl<T: ?Sized> Clone for Source<T> {
    fn clone(&self) -> Self {
        Self { home: self.home, find: self.find.clone() }
    }
}

impl<T: ?Sized> fmt::Debug for Source<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("home", &self.home).finish_non_exhaustive()
    }
}
