//! States that pick clips.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Entity};

use super::transition::{Edge, Kind, Test};
use crate::{AnimError, Animator, ClipTransition, Name, StateChanged};

/// A state of a [`StateMachine`], and the clip that it plays. A plain name is a state that plays the
/// clip of that name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClipState {
    name: Name,
    clip: Name,
}

impl ClipState {
    /// A state whose clip has another name.
    pub fn new(name: impl Into<Name>, clip: impl Into<Name>) -> Self {
        Self { name: name.into(), clip: clip.into() }
    }
}

impl<T: Into<Name>> From<T> for ClipState {
    fn from(name: T) -> Self {
        let name = name.into();
        Self { clip: name.clone(), name }
    }
}

/// Picks the clip of an entity's [`Animator`], from parameters that the game sets. It takes at most
/// one transition in an update, and entering a state starts its clip.
///
/// Clones share their states and transitions, so build one and clone it for each entity.
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Animator))]
pub struct StateMachine {
    #[inspect(skip)]
    graph: Arc<Graph>,
    state: usize,
    has_entered: bool,
    values: Vec<f32>,
}

/// The clip of a state that has been entered.
pub(super) struct Cue {
    pub(super) clip: Name,
    pub(super) fade: Option<f32>,
    /// There is none if no transition led there.
    pub(super) change: Option<StateChanged>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Graph {
    states: Vec<ClipState>,
    parameters: Vec<(Name, Kind)>,
    /// In the order in which they are tried.
    edges: Vec<Edge<usize>>,
}

impl Graph {
    fn state(&self, name: &str) -> Result<usize, AnimError> {
        let found = self.states.iter().position(|state| state.name == name);
        found.ok_or_else(|| AnimError::UnknownState(Name::new(name)))
    }

    fn parameter(&self, name: &str, kind: Kind) -> Result<usize, AnimError> {
        match self.parameters.iter().enumerate().find(|(_, known)| known.0 == name) {
            Some((index, known)) if known.1 == kind => Ok(index),
            Some((_, (name, is))) => Err(AnimError::ParameterKind {
                what: name.clone(),
                expected: is.name(),
                found: kind.name(),
            }),
            None => Err(AnimError::UnknownParameter(Name::new(name))),
        }
    }

    fn add(&mut self, Edge { from, to, conditions, rules }: Edge<Name>) -> Result<(), AnimError> {
        let (from, to) = (from.map(|from| self.state(&from)).transpose()?, self.state(&to)?);
        let number = |(name, test): (Name, Test)| {
            if self.parameters.iter().all(|known| known.0 != name) {
                self.parameters.push((name.clone(), test.kind()));
            }
            Ok((self.parameter(&name, test.kind())?, test))
        };
        let conditions = conditions.into_iter().map(number).collect::<Result<_, AnimError>>()?;
        self.edges.push(Edge { from, to, conditions, rules });
        Ok(())
    }
}

impl StateMachine {
    /// A machine that starts in the earliest of its states. Its parameters are those that the
    /// transitions read, and start as false or 0.
    ///
    /// # Errors
    /// If there is no state, two have one name, a transition names one that is missing, or a
    /// parameter is read as two kinds.
    pub fn new(
        states: impl IntoIterator<Item: Into<ClipState>>,
        transitions: impl IntoIterator<Item = ClipTransition>,
    ) -> Result<Self, AnimError> {
        let mut graph = Graph { states: Vec::new(), parameters: Vec::new(), edges: Vec::new() };
        for state in states.into_iter().map(Into::into) {
            if graph.state(&state.name).is_ok() {
                return Err(AnimError::NamedTwice(state.name));
            }
            graph.states.push(state);
        }
        graph.states.first().ok_or(AnimError::NoStates)?;
        transitions.into_iter().try_for_each(|transition| graph.add(transition.0))?;
        graph.edges.sort_by_key(|edge| Reverse(edge.rules.priority));
        let values = vec![0.0; graph.parameters.len()];
        Ok(Self { graph: Arc::new(graph), state: 0, has_entered: false, values })
    }

    /// The name of the state that it is in.
    pub fn state(&self) -> &str {
        self.graph.states.get(self.state).map_or("", |state| &state.name)
    }

    /// Goes to a state with no transition and no event, as after a respawn.
    ///
    /// # Errors
    /// If there is no such state.
    pub fn set_state(&mut self, state: &str) -> Result<(), AnimError> {
        (self.state, self.has_entered) = (self.graph.state(state)?, false);
        Ok(())
    }

    /// Sets a bool.
    ///
    /// # Errors
    /// If no transition reads a bool of that name.
    pub fn set_bool(&mut self, name: &str, value: bool) -> Result<(), AnimError> {
        self.set(name, Kind::Bool, value.into())
    }

    /// Sets a number.
    ///
    /// # Errors
    /// If no transition reads a number of that name.
    pub fn set_number(&mut self, name: &str, value: f32) -> Result<(), AnimError> {
        self.set(name, Kind::Number, value)
    }

    /// Sets a trigger, which stays set until a transition takes it.
    ///
    /// # Errors
    /// If no transition reads a trigger of that name.
    pub fn trigger(&mut self, name: &str) -> Result<(), AnimError> {
        self.set(name, Kind::Trigger, 1.0)
    }

    /// Clears a trigger that no transition has taken.
    ///
    /// # Errors
    /// As for [`trigger`](Self::trigger).
    pub fn clear_trigger(&mut self, name: &str) -> Result<(), AnimError> {
        self.set(name, Kind::Trigger, 0.0)
    }

    fn set(&mut self, name: &str, kind: Kind, value: f32) -> Result<(), AnimError> {
        let slot = self.values.get_mut(self.graph.parameter(name, kind)?);
        *slot.ok_or_else(|| AnimError::UnknownParameter(Name::new(name)))? = value;
        Ok(())
    }

    /// Indices may have come from a damaged snapshot, so none is trusted.
    pub(super) fn update(&mut self, entity: Entity, progress: f32) -> Option<Cue> {
        let Self { graph, state, has_entered, values } = self;
        let from = graph.states.get(*state)?;
        let is_entering = !std::mem::replace(has_entered, true);
        let progress = if is_entering { 0.0 } else { progress };
        let holds =
            |&(at, test): &(usize, Test)| values.get(at).is_some_and(|&value| test.passes(value));
        let edge = graph.edges.iter().find(|edge| {
            edge.from.is_none_or(|from| from == *state)
                && (edge.to != *state || edge.rules.reenters)
                && progress >= edge.rules.exit_time
                && edge.conditions.iter().all(holds)
        });
        let Some(edge) = edge else {
            return is_entering.then(|| Cue { clip: from.clip.clone(), fade: None, change: None });
        };

        let to = graph.states.get(edge.to)?;
        for (at, _) in edge.conditions.iter().filter(|(_, test)| *test == Test::Triggered) {
            values[*at] = 0.0;
        }
        *state = edge.to;
        let change = StateChanged { entity, from: from.name.clone(), to: to.name.clone() };
        Some(Cue { clip: to.clip.clone(), fade: edge.rules.fade, change: Some(change) })
    }
}

impl Clone for StateMachine {
    fn clone(&self) -> Self {
        Self { graph: self.graph.clone(), values: self.values.clone(), ..*self }
    }

    /// The derived one would allocate at every checkpoint.
    fn clone_from(&mut self, source: &Self) {
        self.graph.clone_from(&source.graph);
        self.values.clone_from(&source.values);
        (self.state, self.has_entered) = (source.state, source.has_entered);
    }
}
