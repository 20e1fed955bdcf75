//! The events.

use warpweft_ecs::Event;

use super::codecs::written_as;
use crate::ledger::{Holder, Ledger, Token};

/// What systems and cursors read.
#[derive(Event, Clone)]
pub(crate) struct Ping(u32, #[inspect(skip)] Token);

impl Ping {
    pub(crate) fn new(value: u32, ledger: &Ledger) -> Self {
        Self(value, ledger.issue(Holder::Other))
    }

    pub(crate) fn get(&self) -> u32 {
        self.1.assert_undropped();
        self.0
    }
}

written_as!(Ping, Ping::get);

/// What presentation reads. A replay makes it with the same key and another `turn`.
#[derive(Event, Clone)]
pub(crate) struct Cue {
    #[event(key)]
    key: u32,
    turn: u32,
    #[inspect(skip)]
    token: Token,
}

impl Cue {
    pub(crate) fn new(key: u32, turn: u32, ledger: &Ledger) -> Self {
        Self { key, turn, token: ledger.issue(Holder::Other) }
    }

    pub(crate) fn key(&self) -> u32 {
        self.token.assert_undropped();
        self.key
    }
}

written_as!(Cue, |cue: &Cue| (cue.key(), cue.turn));

/// What is emitted to observers by hand.
#[derive(Event)]
pub(crate) struct Knock(pub(crate) u32);
