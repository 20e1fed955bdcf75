use alloc::vec::Vec;

use super::{Checksum, EntityMapper, Inspect};

/// What checkpoints and checksums do with a type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// Copied and checksummed.
    #[default]
    Covered,
    /// Copied, and never checksummed.
    Cosmetic,
    /// Neither: a restore leaves it alone. A component must be sparse to be left out.
    LeftOut,
}

/// How a world copies and hashes a component, a resource or an event.
///
/// The derives work this out. Build one for a type that they cannot see into, and give it to
/// [`World::handle_component`](crate::World::handle_component) or its like, or return it from
/// `handling` where you implement the trait by hand. The default is covered, and can do nothing.
///
/// ```
/// # use warpweft_ecs::{Handling, prelude::*};
/// mod dice {
///     pub struct Generator(u64);
///     // It is neither `Clone` nor `Inspect`.
///     impl Generator {
///         pub fn resume(state: u64) -> Self { Self(state) }
///         pub fn state(&self) -> u64 { self.0 }
///     }
/// }
///
/// #[derive(Resource)]
/// struct Dice(dice::Generator);
///
/// let mut world = World::new();
/// world.handle_resource(
///     Handling::<Dice>::new()
///         .with_clone_fn(|dice| Dice(dice::Generator::resume(dice.0.state())))
///         .with_checksum_fn(|dice, sum| sum.write_u64(dice.0.state())),
/// );
/// world.insert_resource(Dice(dice::Generator::resume(7)));
/// world.checkpoint()?;
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[must_use = "it does nothing until a world is given it"]
pub struct Handling<T> {
    pub(super) coverage: Coverage,
    pub(super) tag: &'static str,
    pub(super) bitwise: bool,
    pub(super) clone: Option<fn(&T) -> T>,
    pub(super) clone_from: Option<fn(&mut T, &T)>,
    pub(super) checksum: Option<fn(&T, &mut Checksum)>,
    /// Lists the fields that `checksum` could not hash.
    pub(super) unhashed: fn(&mut Vec<&'static str>),
    pub(super) map_entities: fn(&mut T, &mut EntityMapper<'_>),
    pub(super) key: Option<fn(&T, &mut Checksum)>,
}

impl<T> Clone for Handling<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handling<T> {}

impl<T> Default for Handling<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Handling<T> {
    /// Covered, with no way to copy or hash the type.
    pub fn new() -> Self {
        Self {
            coverage: Coverage::Covered,
            tag: "",
            bitwise: false,
            clone: None,
            clone_from: None,
            checksum: None,
            unhashed: |_| {},
            map_entities: |_, _| {},
            key: None,
        }
    }

    /// What checkpoints and checksums do with it.
    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Sets what checkpoints and checksums do with it.
    pub fn with_coverage(self, coverage: Coverage) -> Self {
        Self { coverage, ..self }
    }

    /// Tells it from other types in a checksum. The derives give the type's own name, with no path.
    pub fn with_tag(self, tag: &'static str) -> Self {
        Self { tag, ..self }
    }

    /// Copies its bytes, a whole column at a time.
    pub fn with_copy(self) -> Self
    where
        T: Copy,
    {
        Self { bitwise: true, ..self.with_clone_fn(|value| *value) }
    }

    /// Copies it by `clone`, and by `clone_from` where there is a value to reuse.
    pub fn with_clone(self) -> Self
    where
        T: Clone,
    {
        Self { clone_from: Some(T::clone_from), ..self.with_clone_fn(T::clone) }
    }

    /// Copies it by a function.
    pub fn with_clone_fn(self, clone: fn(&T) -> T) -> Self {
        Self { bitwise: false, clone: Some(clone), clone_from: None, ..self }
    }

    /// Hashes it and replaces its handles through [`Inspect`].
    pub fn with_inspect(self) -> Self
    where
        T: Inspect,
    {
        self.with_checksum_fn(T::checksum).with_entities_fn(T::map_entities)
    }

    /// Hashes it by a function, under the rules of [`Inspect::checksum`].
    pub fn with_checksum_fn(self, checksum: fn(&T, &mut Checksum)) -> Self {
        Self { checksum: Some(checksum), unhashed: |_| {}, ..self }
    }

    /// Replaces its handles by a function, as [`Inspect::map_entities`] does.
    pub fn with_entities_fn(self, map_entities: fn(&mut T, &mut EntityMapper<'_>)) -> Self {
        Self { map_entities, ..self }
    }

    /// Sets what presentation knows an event by, from one replay to the next. The default is its
    /// checksum.
    pub fn with_key_fn(self, key: fn(&T, &mut Checksum)) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Takes the coverage and the tag of a type that this one exists to serve.
    pub(crate) fn filed_with<U>(self, other: &Handling<U>) -> Self {
        Self { coverage: other.coverage, tag: other.tag, ..self }
    }

    pub(crate) fn key_of(&self, event: &T) -> u64 {
        Checksum::of(|sum| self.key.or(self.checksum).into_iter().for_each(|key| key(event, sum)))
    }

    /// # Panics
    /// If the type cannot be cloned.
    #[inline]
    pub(crate) fn clone_of(&self, value: &T) -> T {
        self.clone.expect("what cannot be cloned is refused before any copy")(value)
    }

    /// Makes each of `to` a copy of its like in `from`.
    pub(crate) fn assign(&self, to: &mut [T], from: &[T]) {
        let pairs = to.iter_mut().zip(from);
        match self.clone_from {
            Some(clone_from) => pairs.for_each(|(to, from)| clone_from(to, from)),
            None => pairs.for_each(|(to, from)| *to = self.clone_of(from)),
        }
    }
}
