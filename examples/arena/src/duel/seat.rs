//! A place in a match, and the bot that can take one.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use warpweft::backend::Datagrams;
use warpweft::net::rollback::{Participant, PeerDriver, RollbackOptions};
use warpweft::prelude::*;
use warpweft::runtime::{Driver, Steps};

use super::buttons::Buttons;
use super::{Outcome, bot, ring};

#[derive(Clone)]
pub(super) struct Seat {
    /// The harness clones a game, and the clone that is started takes this.
    socket: Arc<Mutex<Option<Box<dyn Datagrams>>>>,
    players: [Participant; 2],
    options: RollbackOptions,
}

impl Seat {
    pub(super) fn new(
        socket: Box<dyn Datagrams>,
        place: usize,
        rival: SocketAddr,
        options: RollbackOptions,
    ) -> Self {
        let mut players = [Participant::Remote(rival); 2];
        players[place] = Participant::Local;
        Self { socket: Arc::new(Mutex::new(Some(socket))), players, options }
    }

    pub(super) fn driver(
        &self,
        input: impl FnMut(&mut Steps, usize) -> Outcome<Buttons> + 'static,
    ) -> Option<Box<dyn Driver>> {
        let socket = self.socket.lock().ok()?.take()?;
        let driver = PeerDriver::new(socket, &self.players, self.options, input);
        Some(Box::new(driver.expect("the duel's options are in range")))
    }
}

/// A peer like any other, with an engine and a socket of its own, and nothing to draw or hear.
#[derive(Clone)]
pub(super) struct BotPeer {
    pub(super) seat: Seat,
    pub(super) seed: u64,
}

struct BotEngine(Engine);

impl Scene for BotPeer {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        let seed = self.seed;
        self.seat.driver(move |steps, place| bot::buttons(steps.world(), place, seed))
    }

    fn load(&mut self, setup: &mut Setup) -> SystemResult {
        ring::simulation(setup)
    }
}

impl BotPeer {
    /// Gives it a frame in each of the host's.
    pub(super) fn join(self, host: &mut Setup) -> SystemResult {
        let engine =
            Engine::builder("duel-bot").with_scene(self).start(Headless::new().devices())?;
        host.services().insert_pinned(BotEngine(engine));
        host.add_system(When::Update, |mut bot: OutsideMut<BotEngine>, clock: Outside<Clock>| {
            bot.0.frame(clock.real_delta());
        });
        Ok(())
    }
}
