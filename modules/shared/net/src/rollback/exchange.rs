//! The ggrs session, kept from the network.
//!
//! ggrs trusts what it is sent, and times its handshake, its pings and its timeouts by the wall clock.
//! So its handshake is answered here, its timeouts are off, and of all its messages only inputs and
//! their acknowledgements cross the wire, to be checked before it sees them.

use std::sync::MutexGuard;
use std::time::Duration;

use ggrs::{GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder};

use super::RollbackOptions;
use super::input::{Config, Packed};
use super::mailbox::{Mail, Mailbox};
use super::options::{MOST_DELAY, MOST_WINDOW};
use super::runs::{blank_inputs, count_inputs};
use super::wire::Batch;

/// How far ahead an honest peer's inputs can be. With the window behind, that fits ggrs's queue of
/// 128, which panics when it is full.
const MOST_LEAD: u32 = MOST_WINDOW + 2 * MOST_DELAY;
const NEVER: Duration = Duration::from_secs(u32::MAX as u64);
const HANDSHAKE_ROUNDS: usize = 6;

pub(super) struct Exchange {
    session: P2PSession<Config>,
    mailbox: Mailbox,
    local: usize,
}

impl Exchange {
    pub(super) fn new(
        players: usize,
        local: usize,
        options: &RollbackOptions,
    ) -> Result<Self, GgrsError> {
        // The driver keeps to the game's window. ggrs forgets the inputs that new ones are coded
        // against after twice its own, so that must cover any round trip.
        let mut builder = SessionBuilder::new()
            .with_num_players(players)?
            .with_input_delay(options.input_delay as usize)
            .with_max_prediction_window(MOST_LEAD as usize)
            .with_disconnect_notify_delay(NEVER)
            .with_disconnect_timeout(NEVER);
        for place in 0..players {
            let kind = if place == local { PlayerType::Local } else { PlayerType::Remote(place) };
            builder = builder.add_player(kind, place)?;
        }
        let mailbox = Mailbox::new(players);
        let mut exchange =
            Self { session: builder.start_p2p_session(mailbox.clone())?, mailbox, local };
        (0..HANDSHAKE_ROUNDS).for_each(|_| exchange.session.poll_remote_clients());

        // A peer never sends the steps before its delay. Without them, ggrs would drop all that
        // follows the first datagram for a round trip.
        for place in (0..players).filter(|&place| place != local) {
            let coded = blank_inputs(options.input_delay);
            exchange.take_inputs(place, &Batch { first: 0, received: 0, coded: &coded });
        }
        Ok(exchange)
    }

    /// Passes a peer's inputs on, if they are safe to, and returns whether they were.
    pub(super) fn take_inputs(&mut self, from: usize, inputs: &Batch<'_>) -> bool {
        let limit = self.session.current_frame() as u32 + MOST_LEAD;
        let end = count_inputs(inputs.coded).and_then(|count| inputs.first.checked_add(count));
        let is_safe = end.is_some_and(|end| end <= limit) && inputs.received <= limit;
        if is_safe {
            self.mail().deliver_inputs(from, inputs);
        }
        is_safe
    }

    /// Takes in what has been passed on. It returns a peer that ggrs has given up on, after which the
    /// session must not advance: it may try to go back to the present step, and panic.
    pub(super) fn poll(&mut self) -> Option<usize> {
        self.session.poll_remote_clients();
        self.session.events().find_map(|event| match event {
            GgrsEvent::Disconnected { addr } => Some(addr),
            _ => None,
        })
    }

    /// For how many steps everyone's input is here.
    pub(super) fn known_steps(&self) -> u32 {
        (self.session.confirmed_frame() + 1) as u32
    }

    pub(super) fn advance(&mut self, input: Packed) -> Result<Vec<GgrsRequest<Config>>, GgrsError> {
        self.session.add_local_input(self.local, input)?;
        self.session.advance_frame()
    }

    pub(super) fn mail(&self) -> MutexGuard<'_, Mail> {
        self.mailbox.open()
    }
}
