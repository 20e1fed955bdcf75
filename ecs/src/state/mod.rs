//! A game's modes: which one it is in, what runs when that changes, and what ends with it.

mod transition;

pub(crate) use transition::{Machine, Transitions};

use crate::{Component, Condition, Handling, Immutable, InTable, Inspect, IntoCondition};
use crate::{Res, Resource};

/// A type whose values can be [`State`]s: any with these traits, and usually an enum.
pub trait States: Clone + PartialEq + Inspect + Send + Sync + 'static {}

impl<S: Clone + PartialEq + Inspect + Send + Sync + 'static> States for S {}

/// A resource that holds which `S` the game is in.
///
/// A change takes effect between the phases of the simulation: at the end of the one that asks for
/// it, or at the start of the next if the host does. The old state's
/// [exit systems](crate::World::on_exit) run, its [`During`] entities are despawned, and the new
/// state's [enter systems](crate::World::on_enter) run. The first state is entered in the same way.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Clone, Debug, PartialEq, Inspect)]
/// enum Screen {
///     Menu,
///     Game,
/// }
///
/// fn build_menu(mut commands: Commands) {
///     commands.spawn(During(Screen::Menu));
/// }
///
/// let mut world = World::new();
/// world.insert_resource(State::new(Screen::Menu));
/// world.on_enter(Screen::Menu, build_menu);
/// world.update(0.1)?;
/// assert_eq!(world.len(), 1);
///
/// world.resource_mut::<State<Screen>>()?.set(Screen::Game);
/// world.update(0.1)?;
/// assert!(world.is_empty());
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State<S> {
    current: S,
    next: Option<S>,
    /// Whether the enter systems of `current` have run.
    entered: bool,
}

impl<S: States> State<S> {
    /// A state that is yet to be entered.
    pub fn new(first: S) -> Self {
        Self { current: first, next: None, entered: false }
    }

    /// The state that the game is in.
    pub fn get(&self) -> &S {
        &self.current
    }

    /// Asks for a change, in place of any that was asked for. Asking for the present state changes
    /// nothing.
    pub fn set(&mut self, next: S) {
        self.next = Some(next).filter(|next| *next != self.current);
    }

    /// Asks to exit the present state and enter it again.
    pub fn restart(&mut self) {
        self.next = Some(self.current.clone());
    }
}

impl<S: States> Resource for State<S> {
    const MACHINE: Option<Machine> = Some(Machine::of::<S>());

    fn handling() -> Handling<Self> {
        Handling::<Self>::new()
            .with_tag("State")
            .with_clone()
            .with_checksum_fn(|state, sum| {
                (&state.current, &state.next, state.entered).checksum(sum)
            })
            .with_entities_fn(|state, map| {
                state.current.map_entities(map);
                state.next.map_entities(map);
            })
    }
}

/// Has its entity despawned when this state is exited, even if it is [`Disabled`](crate::Disabled).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct During<S>(pub S);

impl<S: States> Component for During<S> {
    type Storage = InTable;
    type Mutability = Immutable;

    fn handling() -> Handling<Self> {
        Handling::<Self>::new()
            .with_tag("During")
            .with_clone()
            .with_checksum_fn(|during, sum| during.0.checksum(sum))
            .with_entities_fn(|during, map| during.0.map_entities(map))
    }
}

/// A run condition that holds while the game is in this state.
pub fn in_state<S: States>(wanted: S) -> Condition {
    (move |state: Option<Res<State<S>>>| state.is_some_and(|state| state.current == wanted))
        .into_condition()
}
