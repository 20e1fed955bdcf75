//! The systems that a scenario chooses from. They share a few types, so most pairs overlap somehow.

mod commands;
mod events;
mod exclusive;
mod parallel;
mod queries;
mod resources;

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};
use warpweft_ecs::System;
use warpweft_ecs::prelude::*;

use super::actor::Actor;
use super::contents::{Charge, Flag, Gold, Heat, Mass, Omen, PING, PONG, Red, Spark, Speed, Wind};

macro_rules! roles {
    ($($role:expr,)*) => {
        const ROLES: &[(&str, fn(Actor) -> System)] = &[$((stringify!($role), $role)),*];
    };
}

roles! {
    queries::read::<Mass, ()>,
    queries::read::<Mass, Changed<Mass>>,
    queries::read::<Mass, Or<(With<Red>, With<Flag>)>>,
    queries::read::<Speed, Added<Heat>>,
    queries::read::<Heat, Or<(Changed<Speed>, Added<Spark>)>>,
    queries::read::<Charge, Changed<Charge>>,
    queries::read::<Spark, Without<Red>>,
    queries::write::<Mass, With<Red>>,
    queries::write::<Mass, Without<Red>>,
    queries::write::<Mass, Or<(Without<Red>, With<Heat>)>>,
    queries::write::<Speed, With<Flag>>,
    queries::write::<Speed, Or<(With<Red>, With<Heat>)>>,
    queries::write::<Speed, Without<Red>>,
    queries::write::<Charge, With<Red>>,
    queries::write::<Charge, Without<Red>>,
    queries::write::<Charge, Or<(With<Red>, Without<Flag>)>>,
    queries::write::<Spark, Changed<Mass>>,
    queries::blend::<Speed, Mass>,
    queries::blend::<Mass, Heat>,
    queries::blend::<Charge, Speed>,
    queries::blend::<Heat, Charge>,
    queries::follow::<Mass, Spark>,
    queries::follow::<Spark, Heat>,
    queries::level::<Heat>,
    queries::stumble::<Speed>,
    resources::read::<Gold>,
    resources::read::<Omen>,
    resources::write::<Gold>,
    resources::write::<Wind>,
    resources::gather::<Mass, Gold>,
    resources::gather::<Charge, Omen>,
    resources::scatter::<Wind, Speed>,
    events::announce::<Mass, PING>,
    events::announce::<Spark, PING>,
    events::announce::<Heat, PONG>,
    events::listen::<PING>,
    events::listen::<PONG>,
    events::relay,
    events::absorb::<Charge, PING>,
    events::absorb::<Mass, PONG>,
    commands::breed::<Mass>,
    commands::breed::<Charge>,
    commands::cull::<Speed>,
    commands::dress::<Mass, Heat>,
    commands::dress::<Speed, Charge>,
    commands::dress::<Heat, Spark>,
    commands::paint::<Speed>,
    commands::hunt,
    commands::conjure,
    parallel::write::<Mass, ()>,
    parallel::write::<Charge, Without<Flag>>,
    parallel::slices,
    parallel::emit::<Speed, (), PING>,
    parallel::emit::<Heat, Changed<Mass>, PONG>,
    parallel::collect::<Charge>,
    parallel::fold::<Mass, Wind>,
    parallel::fold::<Spark, Gold>,
    exclusive::meddle,
    exclusive::switch,
}

/// An index into the catalogue.
#[derive(Clone, Copy)]
pub(super) struct Role(usize);

impl Role {
    pub(super) fn system(self, actor: Actor) -> System {
        ROLES[self.0].1(actor)
    }
}

impl Arbitrary<'_> for Role {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        u.choose_index(ROLES.len()).map(Self)
    }
}

impl fmt::Debug for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ROLES[self.0].0)
    }
}
