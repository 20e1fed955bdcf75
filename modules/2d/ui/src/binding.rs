//! Widgets that follow a value.

use std::mem;
use std::sync::Arc;

use warpweft_ecs::prelude::*;
use warpweft_ecs::{Error, Mutable};

use crate::source::{Others, Source};

pub(crate) trait Binding: Send + Sync {
    fn refresh(&mut self, widget: Entity, world: &mut World, others: Others<'_>);
    fn boxed(&self) -> Box<dyn Binding>;
}

struct Bound<T, C> {
    source: Source<T>,
    /// The value that the widget shows.
    seen: Option<T>,
    apply: Arc<dyn Fn(&T, &mut C) + Send + Sync>,
}

pub(crate) fn bound<T: Clone + PartialEq + Send + Sync + 'static, C>(
    source: Source<T>,
    apply: impl Fn(&T, &mut C) + Send + Sync + 'static,
) -> Box<dyn Binding>
where
    C: Component<Mutability = Mutable>,
{
    Box::new(Bound { source, seen: None, apply: Arc::new(apply) })
}

impl<T: Clone + PartialEq + Send + Sync + 'static, C> Binding for Bound<T, C>
where
    C: Component<Mutability = Mutable>,
{
    fn refresh(&mut self, widget: Entity, world: &mut World, others: Others<'_>) {
        let Some(value) = self.source.read(world, others) else { return };
        match &mut self.seen {
            Some(seen) if seen == value => return,
            Some(seen) => seen.clone_from(value),
            None => self.seen = Some(value.clone()),
        }
        if let (Some(seen), Ok(component)) = (&self.seen, world.get_mut(widget)) {
            (self.apply)(seen, component);
        }
    }

    fn boxed(&self) -> Box<dyn Binding> {
        let Self { source, seen, apply } = self;
        Box::new(Self { source: source.clone(), seen: seen.clone(), apply: apply.clone() })
    }
}

impl Clone for Box<dyn Binding> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// What each has seen is here, so that it rolls back with what it wrote.
#[derive(Component, Clone, Default)]
#[component(cosmetic)]
pub(crate) struct Bindings(#[inspect(skip)] pub(crate) Vec<Box<dyn Binding>>);

/// Brings every widget up to date, whether it is shown or not.
pub(crate) fn refresh_all(
    world: &mut World,
    others: Others<'_>,
    widgets: &mut Vec<Entity>,
) -> Result<(), Error> {
    widgets.clear();
    widgets.extend(world.query_filtered_mut::<Entity, With<Bindings>>()?.iter());
    for &widget in widgets.iter() {
        let mut bindings = mem::take(world.get_mut::<Bindings>(widget)?);
        bindings.0.iter_mut().for_each(|binding| binding.refresh(widget, world, others));
        *world.get_mut(widget)? = bindings;
    }
    Ok(())
}
