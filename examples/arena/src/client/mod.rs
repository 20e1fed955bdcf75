//! The client. A [`Client`] is among the engine's services, where `NetModule` updates it as each
//! frame starts. The systems here give it an input in each step, and follow what it hears.

pub(crate) mod board;
pub(crate) mod controls;
pub(crate) mod panel;
mod script;
pub(crate) mod touch;
mod venue;

use example_harness::Game;
use warpweft::backend::PlatformEvent;
use warpweft::net::Hello;
use warpweft::net::client::{Client, ClientEvent, ClientStatus, NetModule};
use warpweft::prelude::*;
use warpweft::runtime::Error;

pub use self::board::Board;
pub use self::panel::{Control, Tuning};
use crate::look::sounds;
use crate::server::Server;
use crate::view;

/// The game's options, and its one scene.
#[derive(Clone, Debug)]
pub struct Arena {
    /// A server to join. Without one, the game starts its own.
    pub url: Option<String>,
    /// The room's name.
    pub room: String,
    /// The player's name.
    pub name: String,
    /// How many bots its own server has.
    pub bots: u8,
    /// Where the latency slider starts, in milliseconds each way.
    pub latency: u32,
    /// Decides everything random.
    pub seed: u64,
}

/// What the player has done and been through.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Tally {
    /// In pixels.
    pub walked: f64,
    /// The dashes that it has made.
    pub dashes: u32,
    /// The shots that it has fired.
    pub shots: u32,
    /// Those that the server says have hit.
    pub hits: u32,
    /// The connections that it has lost.
    pub drops: u32,
    /// The times that it has got its fighter back.
    pub resumes: u32,
}

/// The scene. With `is_scripted`, its own server runs in step with its frames, so that a run repeats.
struct Bout {
    arena: Arena,
    is_scripted: bool,
    /// Made as the scene loads, and kept here until it has.
    client: Option<Client>,
}

impl Scene for Bout {
    fn load(&mut self, setup: &mut Setup) -> SystemResult {
        let Self { arena, is_scripted, client } = self;
        let (network, url) = venue::open(arena, *is_scripted, setup.services())?;
        *client = Some(Client::new(network, &url, Hello::new(&arena.room, &arena.name)));
        setup.world().insert_resource(Tally::default());
        setup.world().insert_resource(Board::default());
        setup
            .add(<NetModule>::default())?
            .add(controls::install)?
            .add_system(When::Update, board::read_news)
            .add_system(When::Update, follow_connection);
        setup.add(view::install)?;
        panel::install(setup, arena.latency)
    }

    /// A client's events last for one frame, so it must not start before the systems that read them.
    fn enter(&mut self, setup: &mut Setup) -> SystemResult {
        setup.services().insert(self.client.take().ok_or("the scene has not loaded")?);
        Ok(())
    }
}

/// The client reconnects by itself. All that is left for the game is to say so.
fn follow_connection(
    client: Outside<Client>,
    mut tally: ResMut<Tally>,
    mut cues: EventWriter<Cue>,
    // `None` until the first attempt has come to something.
    mut was_playing: Local<Option<bool>>,
) -> SystemResult {
    for event in client.events() {
        match event {
            ClientEvent::Welcomed { resumed, .. } => {
                (*was_playing, tally.resumes) = (Some(true), tally.resumes + u32::from(resumed));
                cues.send(Cue::new(sounds::ARRIVE));
            }
            ClientEvent::Disconnected(error) if client.status() == ClientStatus::Stopped => {
                return Err(format!("the game cannot go on: {error}").into());
            }
            ClientEvent::Disconnected(error) if was_playing.is_none() => {
                *was_playing = Some(false);
                return Err(format!("the game could not join, and keeps trying: {error}").into());
            }
            ClientEvent::Disconnected(_) if *was_playing == Some(true) => {
                (*was_playing, tally.drops) = (Some(false), tally.drops + 1);
                cues.send(Cue::new(sounds::LOST));
            }
            _ => {}
        }
    }
    Ok(())
}

impl Arena {
    fn builder(&self, is_scripted: bool) -> EngineBuilder {
        Engine::builder(Self::NAME).with_scene(Bout {
            arena: self.clone(),
            is_scripted,
            client: None,
        })
    }
}

impl Game for Arena {
    const NAME: &'static str = "arena";

    fn build(&self) -> EngineBuilder {
        self.builder(true)
    }

    fn build_for_a_person(&self) -> EngineBuilder {
        self.builder(false)
    }

    fn needs_real_time(&self) -> bool {
        self.url.is_some()
    }

    fn script(&self, frame: u32, engine: &Engine, events: &mut Vec<PlatformEvent>) {
        script::play(frame, self.seed, engine, events);
    }

    /// The client's world only shows the game. With `--connect`, no simulation runs here.
    fn checksum(&self, engine: &Engine) -> Result<u64, Error> {
        let server = engine.services().get::<Server>().ok();
        let room = server.and_then(|server| server.host().rooms().next());
        Ok(room.map_or(0, |(_, room)| room.referee().checksum()))
    }

    fn counts(&self, engine: &Engine) -> Result<Vec<(&'static str, u64)>, Error> {
        // A run can be so short that the scene has not been entered.
        let Ok(client) = engine.services().get::<Client>() else { return Ok(Vec::new()) };
        let world = engine.world()?;
        let (tally, board) = (world.resource::<Tally>()?, world.resource::<Board>()?);
        let [x, y] = client.prediction().map_or([0.0; 2], |it| it.confirmed().position);
        Ok(vec![
            ("fighters", client.bodies().filter(|(body, _)| body.id > 0).count() as u64),
            ("knockouts", board.round.scores.map(u64::from).iter().sum()),
            ("walked", tally.walked as u64),
            // Where the server last said that the player is.
            ("server_x", x as u64),
            ("server_y", y as u64),
            ("dashes", tally.dashes.into()),
            ("shots", tally.shots.into()),
            ("hits", tally.hits.into()),
            ("drops", tally.drops.into()),
            ("resumes", tally.resumes.into()),
            ("ping_ms", client.round_trip().unwrap_or_default().as_millis() as u64),
        ])
    }
}
