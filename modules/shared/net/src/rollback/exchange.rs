//! The ggrs session, kept from the network.
//!
//! ggrs trusts what it is sent, and times its handshake, its pings and its timeouts by the wall clock.
//! So its handshake is answered here, its timeouts are off, and of all its messages only inputs and
//! their acknowledgements cross the wire, to be checked before it sees them.

use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ggrs::{GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::RollbackOptions;
use super::input::{Config, Packed};
use super::options::{MOST_DELAY, MOST_WINDOW};
use super::runs::{blank_inputs, count_inputs};
use super::wire::Inputs;

/// How far ahead an honest peer's inputs can be. With the window behind, that fits ggrs's queue of
/// 128, which panics when it is full.
const MOST_LEAD: u32 = MOST_WINDOW + 2 * MOST_DELAY;
const NEVER: Duration = Duration::from_secs(u32::MAX as u64);
const HANDSHAKE_ROUNDS: usize = 6;

/// The fields of a [`ggrs::Message`], which are private, in the shape that it serialises to.
#[derive(Serialize, Deserialize)]
struct Message {
    magic: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { statuses: Vec<(bool, i32)>, is_leaving: bool, first: i32, ack: i32, coded: Vec<u8> },
    InputAck(i32),
}

fn convert<T: DeserializeOwned>(message: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_allocvec(message).ok()?).ok()
}

/// What ggrs takes for a socket.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    incoming: Vec<(usize, ggrs::Message)>,
    /// By place.
    outgoing: Vec<Outgoing>,
}

/// What there is to tell one peer. Each item replaces the one before, and includes it.
#[derive(Clone, Default)]
pub(super) struct Outgoing {
    pub(super) inputs: Option<Inputs>,
    /// How many of its inputs have arrived.
    pub(super) received: u32,
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver(&self, from: usize, body: Body) {
        let message = convert(&Message { magic: 1, body });
        self.open().incoming.extend(message.map(|message| (from, message)));
    }
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, &to: &usize) {
        match convert(message).map(|message: Message| message.body) {
            Some(Body::SyncRequest(number)) => self.deliver(to, Body::SyncReply(number)),
            Some(Body::Input { first, ack, coded, .. }) => {
                let inputs = Inputs { first: first as u32, received: (ack + 1) as u32, coded };
                self.open().outgoing[to].inputs = Some(inputs);
            }
            Some(Body::InputAck(ack)) => self.open().outgoing[to].received = (ack + 1) as u32,
            Some(Body::SyncReply(_)) | None => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        take(&mut self.open().incoming)
    }
}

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
        let mailbox = Mailbox::default();
        mailbox.open().outgoing.resize(players, Outgoing::default());
        let mut exchange =
            Self { session: builder.start_p2p_session(mailbox.clone())?, mailbox, local };
        (0..HANDSHAKE_ROUNDS).for_each(|_| exchange.session.poll_remote_clients());

        // A peer never sends the steps before its delay. Without them, ggrs would drop all that
        // follows the first datagram for a round trip.
        for place in (0..players).filter(|&place| place != local) {
            let coded = blank_inputs(options.input_delay);
            exchange.take_inputs(place, Inputs { first: 0, received: 0, coded });
        }
        Ok(exchange)
    }

    /// Passes a peer's inputs on, if they are safe to, and returns whether they were.
    pub(super) fn take_inputs(&mut self, from: usize, inputs: Inputs) -> bool {
        let Inputs { first, received, coded } = inputs;
        let limit = self.session.current_frame() as u32 + MOST_LEAD;
        let end = count_inputs(&coded).and_then(|count| first.checked_add(count));
        let is_safe = end.is_some_and(|end| end <= limit) && received <= limit;
        if is_safe {
            let statuses = vec![(false, ggrs::NULL_FRAME); self.session.num_players()];
            let (first, ack) = (first as i32, received as i32 - 1);
            self.mailbox
                .deliver(from, Body::Input { statuses, is_leaving: false, first, ack, coded });
        }
        is_safe
    }

    /// Notes how many of our inputs a peer has.
    pub(super) fn take_receipt(&mut self, from: usize, received: u32) {
        self.mailbox.deliver(from, Body::InputAck(received.cast_signed().saturating_sub(1)));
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

    /// The inputs are given once.
    pub(super) fn outgoing(&mut self, to: usize) -> Outgoing {
        let outgoing = &mut self.mailbox.open().outgoing[to];
        Outgoing { inputs: outgoing.inputs.take(), received: outgoing.received }
    }
}
