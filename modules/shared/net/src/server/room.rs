//! One match, with no sockets: messages go in, and messages come out.

use std::fmt;
use std::time::Duration;

use warpweft_ecs::SystemResult;

use super::conduct::Conduct;
use super::inputs::InputQueue;
use super::view::View;
use crate::protocol::{Micros, Moment, STEPS_A_SNAPSHOT, Seating, UNEXPECTED, kind};
use crate::server::{Player, Referee, RoomOptions, Tick};
use crate::{Replica, Rules, Wire, WireError};

/// How long a player that is away keeps its place.
const GRACE: Duration = Duration::from_secs(30);

/// A [`Referee`] and its players. A [`Host`](crate::server::Host) runs many; step one yourself to test a game,
/// or to put it on another transport. Calls that name a player who is not here do nothing.
pub struct Room<G: Referee> {
    referee: G,
    options: RoomOptions,
    players: Vec<Player<G::Rules>>,
    /// One for each player, in the same order.
    seats: Vec<Seat<G::Rules>>,
    /// Those whom the last step took out, and why.
    kicked: Vec<(i32, String)>,
    last_id: i32,
    moment: Moment,
    /// As of the last snapshot, in order of id.
    bodies: Vec<<G::Rules as Rules>::Body>,
    /// Kept for its memory.
    snapshot: Vec<u8>,
}

impl<G: Referee> fmt::Debug for Room<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Room").field("players", &self.players).finish_non_exhaustive()
    }
}

/// What a referee does not see of a player.
struct Seat<R: Rules> {
    token: u128,
    conduct: Conduct,
    inputs: InputQueue<R::Input>,
    view: View,
    is_owed_snapshot: bool,
}

impl<G: Referee> Room<G> {
    /// An empty room.
    pub fn new(referee: G, options: RoomOptions) -> Self {
        Self {
            referee,
            options,
            players: Vec::new(),
            seats: Vec::new(),
            kicked: Vec::new(),
            last_id: 0,
            moment: Moment::default(),
            bodies: Vec::new(),
            snapshot: Vec::new(),
        }
    }

    /// Its game.
    pub fn referee(&self) -> &G {
        &self.referee
    }

    /// Its players, with those who are away, in the order in which they joined.
    pub fn players(&self) -> &[Player<G::Rules>] {
        &self.players
    }

    /// Adds a player and welcomes it, unless the room is full. Whoever knows `token` can take the
    /// player over, so it must be random.
    pub fn join(&mut self, name: &str, token: u128) -> Option<i32> {
        let id = self
            .last_id
            .checked_add(1)
            .filter(|_| self.players.len() < self.options.max_players)?;
        self.last_id = id;
        self.players.push(Player::new(id, name, self.referee.join(id, name)));
        let (conduct, inputs, view) = (Conduct::CLEAN, InputQueue::new(), View::default());
        self.seats.push(Seat { token, conduct, inputs, view, is_owed_snapshot: false });
        Some(self.welcome(self.seats.len() - 1, false))
    }

    /// Welcomes back the player who has this token, if there is one. A token of 0 is nobody's.
    pub fn resume(&mut self, token: u128) -> Option<i32> {
        let index = self.seats.iter().position(|seat| token != 0 && seat.token == token)?;
        Some(self.welcome(index, true))
    }

    /// Marks a player as away. It leaves in 30 s unless it resumes.
    pub fn disconnect(&mut self, id: i32) {
        if let Some(index) = self.find(id) {
            self.players[index].away_since.get_or_insert(self.moment.time.0);
            self.players[index].outbox.clear();
            self.seats[index].inputs.restart();
        }
    }

    /// Takes a player out now.
    pub fn leave(&mut self, id: i32) {
        if let Some(index) = self.find(id) {
            self.remove(index);
        }
    }

    /// Takes a client's inputs, or one of the game's own messages.
    ///
    /// # Errors
    /// If it is neither. Then nothing of it is used.
    pub fn receive(&mut self, id: i32, mut message: &[u8]) -> Result<(), WireError> {
        let Some(index) = self.find(id) else { return Ok(()) };
        match u8::read(&mut message)? {
            kind::INPUTS => self.seats[index].inputs.receive(message),
            kind::TO_GAME => self.referee.receive(&mut self.players[index], message),
            _ => Err(UNEXPECTED),
        }
    }

    /// Runs the step that was due at `time`. Call it 60 times a second, and then
    /// [`deliver`](Self::deliver) to each player.
    ///
    /// # Errors
    /// The referee's error, or that it gave two bodies one id.
    pub fn step(&mut self, time: Duration) -> SystemResult {
        self.moment = Moment { tick: self.moment.tick.wrapping_add(1), time: Micros(time) };
        for (player, seat) in self.players.iter_mut().zip(&mut self.seats) {
            player.inputs.clear();
            seat.inputs.tick(&mut player.inputs);
            for input in &player.inputs {
                self.referee.rules().step(&mut player.state, input);
            }
        }
        self.referee.step(Tick { number: self.moment.tick, time }, &mut self.players)?;
        self.remove_kicked_and_absent(time);

        let has_snapshot = self.moment.tick.is_multiple_of(STEPS_A_SNAPSHOT);
        for (player, seat) in self.players.iter_mut().zip(&mut self.seats) {
            player.is_welcomed = false;
            seat.is_owed_snapshot = has_snapshot && !player.is_away();
        }
        if has_snapshot { self.gather_bodies() } else { Ok(()) }
    }

    /// Passes a player's messages to `send`, in order. With `is_congested`, a snapshot is left out,
    /// and the next one makes up for it.
    pub fn deliver(&mut self, id: i32, is_congested: bool, mut send: impl FnMut(&[u8])) {
        let Some(index) = self.find(id) else { return };
        self.players[index].outbox.iter().for_each(|((), message)| send(message));
        self.players[index].outbox.clear();
        if std::mem::take(&mut self.seats[index].is_owed_snapshot) && !is_congested {
            self.write_snapshot(index);
            send(&self.snapshot);
        }
    }

    /// Why the last step took a player out, if it [did](Player::kick).
    pub fn kicked(&self, id: i32) -> Option<&str> {
        self.kicked.iter().find(|(kicked, _)| *kicked == id).map(|(_, reason)| reason.as_str())
    }

    pub(super) fn conduct(&mut self, id: i32) -> Option<&mut Conduct> {
        self.find(id).map(|index| &mut self.seats[index].conduct)
    }

    fn find(&self, id: i32) -> Option<usize> {
        self.players.iter().position(|player| player.id == id)
    }

    fn remove(&mut self, index: usize) -> Player<G::Rules> {
        self.seats.remove(index);
        let player = self.players.remove(index);
        self.referee.leave(player.id);
        player
    }

    fn remove_kicked_and_absent(&mut self, now: Duration) {
        let is_out = |player: &Player<_>| {
            player.kick.is_some() || player.away_since.is_some_and(|since| now > since + GRACE)
        };
        self.kicked.clear();
        while let Some(index) = self.players.iter().position(is_out) {
            let Player { id, kick, .. } = self.remove(index);
            self.kicked.extend(kick.map(|reason| (id, reason)));
        }
    }

    fn welcome(&mut self, index: usize, resumed: bool) -> i32 {
        let (player, seat) = (&mut self.players[index], &mut self.seats[index]);
        (player.away_since, player.is_welcomed, seat.is_owed_snapshot) = (None, true, false);
        seat.inputs.restart();
        seat.view.clear();
        player.outbox.clear();
        player.outbox.push((), |out| {
            out.push(kind::WELCOME);
            Seating { id: player.id, token: seat.token, resumed }.write(out);
            self.referee.rules().write(out);
            player.state.write(out);
        });
        player.id
    }

    fn gather_bodies(&mut self) -> SystemResult {
        self.bodies.clear();
        self.referee.bodies(&self.players, &mut self.bodies)?;
        self.bodies.sort_unstable_by_key(Replica::id);
        match self.bodies.array_windows().find(|[a, b]| a.id() == b.id()) {
            Some([body, _]) => Err(format!("two bodies have the id {}", body.id()).into()),
            None => Ok(()),
        }
    }

    fn write_snapshot(&mut self, index: usize) {
        let Self { referee, players, snapshot: out, .. } = self;
        let (state, seat) = (&players[index].state, &mut self.seats[index]);
        out.clear();
        out.push(kind::SNAPSHOT);
        self.moment.write(out);
        seat.inputs.last_applied().write(out);
        state.write(out);

        let sight = (G::Rules::position(state), self.options.interest_radius);
        let label = |id, out: &mut _| referee.label(id, players.iter().find(|it| it.id == id), out);
        seat.view.write(&self.bodies, sight, label, out);
    }
}
