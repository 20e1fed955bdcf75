//! The server: a host whose every room has an [`Umpire`], and the bots that keep one room busy.

#[cfg(not(target_arch = "wasm32"))]
mod command;
mod fighter;
mod referee;
mod round;
mod shot;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
pub use command::run;
pub use referee::Umpire;
use warpweft::backend::{Network, NetworkError};
use warpweft::net::Hello;
use warpweft::net::server::{Host, HostOptions};
use warpweft::prelude::*;

use crate::bots::Bot;
use crate::news::News;
use crate::rules::STEP;

const LONGEST_NAME: usize = 14;
/// The most steps that bots make up for at once, as a host and an engine do.
const MOST_STEPS: usize = 5;

/// When the step that is running was due.
#[derive(Resource, Default)]
struct Now(Duration);

#[derive(Resource)]
struct Dice(Random);

/// What everyone is to be told of this step.
#[derive(Resource, Default)]
struct Bulletin(Vec<News>);

/// A host and its bots.
pub struct Server {
    host: Host<Umpire>,
    bots: Vec<Bot>,
    /// Those that were due by the last update.
    steps: u64,
}

impl Server {
    /// Listens at `address`. Any name opens a room.
    pub fn new(
        network: &dyn Network,
        address: SocketAddr,
        seed: u64,
    ) -> Result<Self, NetworkError> {
        let open = move |_room: &str| Some(Umpire::new(seed));
        let host = Host::new(network, address, HostOptions::default(), open)?.with_admission(admit);
        Ok(Self { host, bots: Vec::new(), steps: 0 })
    }

    /// Adds bots. They come in by the front door, and the host cannot tell them from people.
    #[must_use]
    pub fn with_bots(self, network: Arc<dyn Network>, room: &str, count: u8, seed: u64) -> Self {
        let url = self.url();
        let bots = (0..count).map(|number| Bot::new(network.clone(), &url, room, number, seed));
        Self { bots: bots.collect(), ..self }
    }

    /// The host, for its address, rooms and stats.
    pub fn host(&self) -> &Host<Umpire> {
        &self.host
    }

    /// Where a client on this machine finds it.
    pub fn url(&self) -> String {
        let mut address = self.host.address();
        if address.ip().is_unspecified() {
            let [v4, v6] = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
            address.set_ip(if address.is_ipv4() { v4 } else { v6 });
        }
        format!("ws://{address}")
    }

    /// Runs on a clock of the caller's. The bots keep their pace at any frame rate from 12 up.
    pub fn update(&mut self, now: Duration) {
        let due = (now.as_secs_f64() / f64::from(STEP)).round() as u64;
        for _ in (std::mem::replace(&mut self.steps, due)..due).take(MOST_STEPS) {
            self.bots.iter_mut().for_each(|bot| bot.play(now));
        }
        self.host.update(now);
    }

    /// Runs on the real clock until `is_stopping`, and then until its players have left.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn serve(&mut self, is_stopping: impl Fn() -> bool) {
        let bots = &mut self.bots;
        self.host.serve(|host, now| {
            if is_stopping() {
                bots.clear();
                host.drain();
            }
            bots.iter_mut().for_each(|bot| bot.play(now));
        });
    }
}

/// A name is any text that a stranger has chosen. This makes it one short line, and from here on it
/// is only ever drawn.
fn admit(hello: &mut Hello) -> Result<(), String> {
    // These turn the text around them, or break its line.
    let is_layout = |it| matches!(it, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let plain = hello.name.chars().filter(|&it| !it.is_control() && !is_layout(it));
    let name: String = plain.skip_while(|it| it.is_whitespace()).take(LONGEST_NAME).collect();
    hello.name = if name.is_empty() { "Stranger".into() } else { name.trim_end().into() };
    Ok(())
}
