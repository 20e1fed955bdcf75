//! Finding where two worlds differ.

use alloc::{sync::Arc, vec::Vec};
use core::cmp::Ordering;
use core::fmt;

use crate::{Entity, World};

/// A world's [checksum](World::checksum) in its parts: a hash for each entity, each covered
/// component of one, and each covered resource. Two can say where their worlds differ.
#[derive(Clone, Debug, Default)]
pub struct Digest(Vec<Line>);

#[derive(Clone, Debug)]
struct Line {
    entity: Option<Entity>,
    name: Option<Arc<str>>,
    hash: u64,
}

impl Line {
    /// Entities in order, each before its components; then the resources.
    fn order(&self, other: &Line) -> Ordering {
        let owner = |line: &Line| (line.entity.is_none(), line.entity);
        owner(self).cmp(&owner(other)).then_with(|| self.name.cmp(&other.name))
    }
}

/// The first place where two worlds differ: the lowest entity, and of its components the first by
/// name. Resources come after every entity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// `None` for a resource.
    pub entity: Option<Entity>,
    /// The type of the component or the resource. `None` if the entity is alive in only one world.
    pub name: Option<Arc<str>>,
    /// Whether each of the two worlds has it. If both do, its value differs.
    pub present: [bool; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.entity, &self.name) {
            (Some(entity), Some(name)) => write!(f, "the `{name}` of entity {entity}")?,
            (Some(entity), None) => write!(f, "entity {entity}")?,
            (None, name) => write!(f, "the resource `{}`", name.as_deref().unwrap_or_default())?,
        }
        f.write_str(match self.present {
            [true, false] => " is missing from the second",
            [false, true] => " is missing from the first",
            _ => " differs",
        })
    }
}

impl Digest {
    /// Each hash in order, after its entity and the name of its type, as a [`Difference`] has them.
    /// Collecting them makes a digest again, so parts can be sent to another machine.
    ///
    /// ```
    /// # use warpweft_ecs::{Digest, prelude::*};
    /// # #[derive(Component)] struct Health(u32);
    /// let mut world = World::new();
    /// let hero = world.spawn(Health(10));
    /// let whole = world.digest();
    /// assert_eq!(whole.difference(&whole.parts().rev().collect()), None);
    ///
    /// let bare: Digest = whole.parts().filter(|(_, name, _)| name.is_none()).collect();
    /// let difference = whole.difference(&bare).expect("the component is missing");
    /// assert_eq!((difference.entity, difference.present), (Some(hero), [true, false]));
    /// ```
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = (Option<Entity>, Option<&str>, u64)> {
        self.0.iter().map(|line| (line.entity, line.name.as_deref(), line.hash))
    }

    fn sorted(mut lines: Vec<Line>) -> Self {
        lines.sort_unstable_by(|a, b| a.order(b).then(a.hash.cmp(&b.hash)));
        Self(lines)
    }

    /// Where the two worlds differ, or `None` if they do not.
    pub fn difference(&self, other: &Digest) -> Option<Difference> {
        let alike = |(a, b): &(&Line, &Line)| a.hash == b.hash && a.order(b).is_eq();
        let at = self.0.iter().zip(&other.0).take_while(alike).count();
        let (line, present) = match (self.0.get(at), other.0.get(at)) {
            (Some(a), Some(b)) => match a.order(b) {
                Ordering::Less => (a, [true, false]),
                Ordering::Equal => (a, [true, true]),
                Ordering::Greater => (b, [false, true]),
            },
            (Some(a), None) => (a, [true, false]),
            (None, b) => (b?, [false, true]),
        };
        Some(Difference { entity: line.entity, name: line.name.clone(), present })
    }
}

impl<'a> FromIterator<(Option<Entity>, Option<&'a str>, u64)> for Digest {
    fn from_iter<T: IntoIterator<Item = (Option<Entity>, Option<&'a str>, u64)>>(parts: T) -> Self {
        let line = |(entity, name, hash): T::Item| Line { entity, name: name.map(Arc::from), hash };
        Self::sorted(parts.into_iter().map(line).collect())
    }
}

impl World {
    /// The world's checksum in its parts, to compare with another world's or with its own later.
    /// It takes 32 bytes for each entity and each component, and sorts them.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Health(u32);
    /// let [mut ours, mut theirs] = [World::new(), World::new()];
    /// let hero = ours.spawn(Health(10));
    /// theirs.spawn(Health(9));
    /// let difference = ours.digest().difference(&theirs.digest()).expect("they differ");
    /// assert_eq!(difference.entity, Some(hero));
    /// assert!(difference.to_string().ends_with("Health` of entity 0v1 differs"));
    /// ```
    pub fn digest(&self) -> Digest {
        let mut lines = Vec::new();
        self.facts(|fact| {
            let name = fact.ty.map(|ty| ty.name.clone());
            lines.push(Line { entity: fact.entity, name, hash: fact.hash });
        });
        Digest::sorted(lines)
    }
}
