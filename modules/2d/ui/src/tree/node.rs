//! What every node can be told.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use warpweft_ecs::Mutable;
use warpweft_ecs::prelude::*;

use super::children::{Nodes, Plan, Spawner};
use crate::binding::bound;
use crate::{Align, Anchor, Deed, Place, Source, Style, Surface, Tip, Words};

/// A widget that is still to be spawned, with its children. `W` is its component.
#[must_use = "a node does nothing until it is spawned"]
pub struct Node<W> {
    pub(super) widget: W,
    pub(super) plan: Plan,
}

/// Each line is a method, and what it does to the [`Style`].
macro_rules! styles {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $Type:ty),*) => $field:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $($argument: $Type),*) -> Self {
            self.plan.style.$field = $value;
            self
        }
    )*};
}

impl<W: Bundle> Node<W> {
    pub(super) fn new(widget: W) -> Self {
        Self { widget, plan: Plan::default() }
    }

    pub(super) fn edit(mut self, edit: impl FnOnce(&mut W)) -> Self {
        edit(&mut self.widget);
        self
    }

    pub(super) fn into_plan(mut self) -> Plan {
        self.plan.add(self.widget);
        self.plan.additions.rotate_right(1);
        self.plan
    }

    /// Spawns an entity for it and for each descendant, and gives its own. Despawning that takes
    /// them all away.
    ///
    /// # Panics
    /// In a world, where `World::spawn` would. Commands report that instead.
    pub fn spawn(self, into: &mut impl Spawner) -> Entity {
        into.spawn_plan(self.into_plan())
    }

    /// Gives its entity more components: a marker to find it by, or a `ChildOf`.
    pub fn with(mut self, bundle: impl Bundle) -> Self {
        self.plan.add(bundle);
        self
    }

    /// Adds children, after those that it has.
    pub fn children(mut self, children: impl Nodes) -> Self {
        children.append_to(&mut self.plan.children);
        self
    }

    /// Gives it a [`Tip`].
    pub fn tip(self, words: impl Into<Words>) -> Self {
        self.with(Tip(words.into()))
    }

    /// Has it follow a point of the world, behind the other roots.
    pub fn anchor(self, anchor: Anchor) -> Self {
        self.with(anchor).layer(-1)
    }

    styles! {
        /// Sets its [width](Style::width).
        width(units: f32) => width = Some(units);
        /// Sets its [height](Style::height).
        height(units: f32) => height = Some(units);
        /// Has it take an equal share of the room that its siblings leave.
        grow() => grow = 1.0;
        /// Has the children of a row start another where they do not fit.
        wrap() => wraps = true;
        /// Sets the [gap](Style::gap) between its children.
        gap(units: f32) => gap = Some(units);
        /// Sets its [padding](Style::padding) at the sides, and at the top and bottom.
        padding(x: f32, y: f32) => padding = Some(Vec2::new(x, y));
        /// Sets where its children lie [across](Style::align) it.
        align(align: Align) => align = Some(align);
        /// Sets where its children, or its lines, lie [along](Style::justify) it.
        justify(align: Align) => justify = align;
        /// [Places](Style::place) it on the screen, or over its parent.
        place(place: Place) => place = Some(place);
        /// Sets how far it [keeps from the edges](Style::margin) of that place.
        margin(units: f32) => margin = Some(units);
        /// Sets a root's [layer](Style::layer). A dialog starts at 1, and an anchored widget at -1.
        layer(layer: i32) => layer = layer;
        /// Sets what it is drawn on.
        surface(surface: Surface) => surface = Some(surface);
        /// Sets whether it starts [hidden](Style::hidden).
        hidden(hidden: bool) => hidden = hidden;
        /// Sets whether it starts [disabled](Style::disabled).
        disabled(disabled: bool) => disabled = disabled;
        /// Has it take the focus when it appears.
        focused() => takes_focus = true;
        /// Keeps the focus from it and its descendants.
        unfocusable() => skips_focus = true;
    }

    /// Calls `apply` with the source's value and the widget's component, before it is first drawn
    /// and whenever the value is no longer equal to the last.
    pub fn bind<T: Clone + PartialEq + Send + Sync + 'static>(
        mut self,
        source: Source<T>,
        apply: impl Fn(&T, &mut W) + Send + Sync + 'static,
    ) -> Self
    where
        W: Component<Mutability = Mutable>,
    {
        self.plan.bindings.push(bound(source, apply));
        self
    }

    /// As [`bind`](Self::bind), for its [`Style`]: to hide it or disable it, say.
    pub fn bind_style<T: Clone + PartialEq + Send + Sync + 'static>(
        mut self,
        source: Source<T>,
        apply: impl Fn(&T, &mut Style) + Send + Sync + 'static,
    ) -> Self {
        self.plan.bindings.push(bound(source, apply));
        self
    }

    /// Sends a game's own event for each deed that `react` gives one for. The `on_*` methods of
    /// each kind are short for this.
    pub fn on<E: Event>(
        mut self,
        react: impl Fn(&Deed) -> Option<E> + Send + Sync + 'static,
    ) -> Self {
        self.plan.reactions.push(Arc::new(move |deed, world| {
            react(deed).into_iter().for_each(|event| world.send(event));
        }));
        self
    }
}

/// Each line is an `on_*` method that makes an event from what a [`Deed`] holds.
macro_rules! reactions {
    ($($(#[$doc:meta])* $name:ident: $Deed:ident($($value:ident: $Type:ty),*);)*) => {$(
        $(#[$doc])*
        pub fn $name<E: warpweft_ecs::Event>(
            self,
            event: impl Fn($($Type),*) -> E + Send + Sync + 'static,
        ) -> Self {
            self.on(move |deed| match deed.clone() {
                $crate::Deed::$Deed($($value),*) => Some(event($($value),*)),
                _ => None,
            })
        }
    )*};
}
pub(super) use reactions;

impl<W: Bundle> Node<W> {
    pub(super) fn on_deed<E: Event + Clone>(self, wanted: Deed, event: E) -> Self {
        self.on(move |deed| (*deed == wanted).then(|| event.clone()))
    }
}

impl<W: fmt::Debug> fmt::Debug for Node<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("widget", &self.widget)
            .field("children", &self.plan.children.len())
            .finish_non_exhaustive()
    }
}
