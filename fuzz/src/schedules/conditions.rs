//! The run conditions that a scenario chooses from.

use arbitrary::Arbitrary;
use warpweft_ecs::Condition;
use warpweft_ecs::prelude::*;

use super::contents::{Charge, Gold, Mass, Omen, PING, Signal, Wind};
use crate::ledger::plant_panic;

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(super) enum Gate {
    If(Test),
    Unless(Test),
    Both(Test, Test),
    Either(Test, Test),
}

impl Gate {
    pub(super) fn condition(self) -> Condition {
        match self {
            Self::If(test) => test.condition(),
            Self::Unless(test) => test.condition().not(),
            Self::Both(first, second) => first.condition().and(second.condition()),
            Self::Either(first, second) => first.condition().or(second.condition()),
        }
    }
}

/// Most read something that systems write, so a condition that is asked at the wrong moment shows.
#[derive(Clone, Copy, Debug, Arbitrary)]
pub(super) enum Test {
    EveryOtherTime,
    GoldIsEven,
    WindChanged,
    /// Fails while there is no `Omen`.
    OmenIsEven,
    MassIsEven,
    ChargeChanged,
    Pinged,
    PanicsIfWindIsEven,
}

impl Test {
    fn condition(self) -> Condition {
        let even = |value: u64| value.is_multiple_of(2);
        match self {
            Self::EveryOtherTime => (|mut open: Local<bool>| {
                *open = !*open;
                *open
            })
            .into_condition(),
            Self::GoldIsEven => (move |gold: Res<Gold>| even(gold.0)).into_condition(),
            Self::WindChanged => (|wind: Res<Wind>| wind.is_changed()).into_condition(),
            Self::OmenIsEven => (move |omen: Res<Omen>| even(omen.0)).into_condition(),
            Self::MassIsEven => {
                (move |masses: Query<&Mass>| even(masses.iter().fold(0, |all, mass| all ^ mass.0)))
                    .into_condition()
            }
            Self::ChargeChanged => {
                (|changed: Query<(), Changed<Charge>>| !changed.is_empty()).into_condition()
            }
            Self::Pinged => {
                (|mut pings: EventReader<Signal<PING>>| pings.read().count() > 0).into_condition()
            }
            Self::PanicsIfWindIsEven => {
                (move |wind: Res<Wind>| !even(wind.0) || plant_panic()).into_condition()
            }
        }
    }
}
