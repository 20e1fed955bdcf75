//! The duel as a whole: who it is against, and its scene.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use example_harness::Game;
use warpweft::backend::{Network, PlatformEvent};
use warpweft::headless::MemoryNetwork;
use warpweft::native_network::NativeNetwork;
use warpweft::net::link::{Conditions, Link};
use warpweft::net::rollback::{RollbackOptions, SessionState, SyncTestDriver};
use warpweft::prelude::*;
use warpweft::runtime::{Driver, Error, Steps};

use super::bout::Bout;
use super::buttons::{self, Action, Buttons};
use super::seat::{BotPeer, Seat};
use super::{DuelFlags, Outcome, bot, hud, noise, picture, ring};

/// With the default input delay, this plays at full speed through nearly 300 ms each way.
const WINDOW: u32 = 16;
const SYNC_TEST_WINDOW: u32 = 7;
/// A script may share its machine with a build, and has nobody to keep waiting.
pub(super) const SCRIPT_PATIENCE: Duration = Duration::from_secs(60);

/// The game of `--duel`. It can be started once, since the engine takes its sockets.
#[derive(Clone)]
pub struct Duel {
    place: usize,
    seed: u64,
    rival: Rival,
    link: Link,
}

#[derive(Clone)]
enum Rival {
    Process(Seat),
    Bot(Seat, BotPeer),
    SyncTest,
}

impl Duel {
    /// Opens the sockets. `script` is how long the demo script plays, unless a person does.
    pub fn new(flags: &DuelFlags, delay_ms: u32, seed: u64, script: Option<u32>) -> Outcome<Self> {
        let network: Arc<dyn Network> = match (script, flags.peer) {
            (Some(_), None) => Arc::new(MemoryNetwork::new()),
            _ => Arc::new(NativeNetwork::new()),
        };
        let link = Link::new(network.clone(), seed);
        link.set_conditions(
            Conditions::default().with_delay(Duration::from_millis(delay_ms.into())),
        );
        let place = flags.place();
        let any_port = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        let mut options = RollbackOptions::default().with_prediction_window(WINDOW);

        let rival = if flags.sync_test {
            Rival::SyncTest
        } else if let Some(peer) = flags.peer {
            let own = flags.own_address(peer)?;
            if let Some(steps) = script {
                options = options.with_length(steps).with_timeout(SCRIPT_PATIENCE);
            }
            Rival::Process(Seat::new(link.bind(own)?, place.into(), peer, options))
        } else {
            let (ours, theirs) = (link.bind(any_port)?, network.bind(any_port)?);
            let addresses = [ours.address(), theirs.address()];
            let bot = BotPeer { seat: Seat::new(theirs, 1, addresses[0], options), seed };
            Rival::Bot(Seat::new(ours, 0, addresses[1], options), bot)
        };
        Ok(Self { place: place.into(), seed, rival, link })
    }
}

impl Scene for Duel {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        let Self { place: own, seed, .. } = *self;
        let input = move |steps: &mut Steps, place| match place == own {
            true => Ok(Buttons::take(steps.services().get_mut()?)),
            false => bot::buttons(steps.world(), place, seed),
        };
        match &self.rival {
            Rival::Process(seat) | Rival::Bot(seat, _) => seat.driver(input),
            Rival::SyncTest => {
                let options = RollbackOptions::default().with_prediction_window(SYNC_TEST_WINDOW);
                let driver = SyncTestDriver::new(2, options, input);
                Some(Box::new(driver.expect("the duel's options are in range")))
            }
        }
    }

    fn load(&mut self, setup: &mut Setup) -> SystemResult {
        setup.add(buttons::bindings())?.add(picture::install)?.add(noise::install)?;
        setup.add(ring::simulation)?;
        let link = self.link.clone();
        setup.add_system(When::Input, move |clock: Outside<Clock>| {
            link.set_time(Duration::from_secs_f64(clock.real_elapsed()));
        });
        let rival = match &self.rival {
            Rival::Process(_) => "PEER",
            Rival::Bot(_, bot) => bot.clone().join(setup).map(|()| "BOT")?,
            Rival::SyncTest => "SYNC TEST",
        };
        hud::install(setup, self.place, rival);
        Ok(())
    }
}

impl Game for Duel {
    const NAME: &'static str = "duel";

    fn build(&self) -> EngineBuilder {
        Engine::builder(Self::NAME).with_scene(self.clone())
    }

    fn needs_real_time(&self) -> bool {
        matches!(self.rival, Rival::Process(_))
    }

    fn script(&self, _: u32, engine: &Engine, events: &mut Vec<PlatformEvent>) {
        if let (Ok(world), Ok(input)) = (engine.world(), engine.services().get::<Input<Action>>())
            && let Ok(buttons) = bot::buttons(world, self.place, self.seed)
        {
            buttons.press(input, events);
        }
    }

    fn counts(&self, engine: &Engine) -> Result<Vec<(&'static str, u64)>, Error> {
        let world = engine.world()?;
        let bout = world.resource::<Bout>()?;
        let session = world.resource::<SessionState>().cloned().unwrap_or_default();
        Ok(vec![
            ("steps", world.step()),
            ("agreed_steps", session.agreed_steps),
            ("rollbacks", session.rollbacks),
            ("replayed_steps", session.replayed_steps),
            ("skipped_steps", session.skipped_steps),
            ("ping_ms", session.ping.unwrap_or_default().as_millis() as u64),
            ("hits", bout.hits),
            ("knockouts", bout.knockouts),
        ])
    }
}
