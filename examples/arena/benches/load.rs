//! Holds the real server under 500 clients on loopback for a minute. Then it does so again, beside a
//! client that never reads and one that floods. Memory is read from `/proc`, so it needs Linux.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use warpweft::backend::{Network, Socket, SocketEvent, SocketLimits};
use warpweft::native_network::NativeNetwork;
use warpweft::net::client::{Client, ClientEvent, ClientStatus};
use warpweft::net::movement::MoveInput;
use warpweft::net::{Hello, Wire};
use warpweft::procgen::Random;

const CLIENTS: usize = 500;
const ROOMS: usize = 20;
const SECONDS: u32 = 60;
/// Every flag: dashing and firing whenever the rules allow.
const BUSY: u16 = u16::MAX;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    for has_nuisances in [false, true] {
        println!("{}", run(has_nuisances)?);
    }
    Ok(())
}

fn run(has_nuisances: bool) -> Outcome<Value> {
    let server = Server::start()?;
    let mut crowd = Crowd::gather(&server.url)?;
    let mut nuisances = Vec::from_iter(
        [Habit::Deaf, Habit::Flood].into_iter().filter(|_| has_nuisances).map(Nuisance::new),
    );
    let (start, mut megabytes) = (Instant::now(), Vec::new());
    for step in 1..=SECONDS * 60 {
        std::thread::sleep((Duration::from_secs(step.into()) / 60).saturating_sub(start.elapsed()));
        crowd.step(step);
        nuisances.iter_mut().try_for_each(|nuisance| nuisance.step(&server.url))?;
        if step % 600 == 0 {
            megabytes.push(server.megabytes("VmRSS:")?);
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    let peak = server.megabytes("VmHWM:")?;
    let Crowd { clients, mut pending, sent, disconnections, .. } = crowd;
    let visits = Vec::from_iter(nuisances.drain(..).map(|nuisance| nuisance.visits));
    drop(clients);
    pending.sort_unstable();
    Ok(json!({
        "nuisance_visits": visits,
        "seconds": seconds,
        "inputs_a_client_a_second": sent as f64 / CLIENTS as f64 / seconds,
        "disconnections": disconnections,
        "unacknowledged_p50_p99_max": ([50, 99, 100].map(|it| pending[(pending.len() - 1) * it / 100])),
        "megabytes_every_10_s": megabytes,
        "megabytes_peak": peak,
        "server": server.stop()?,
    }))
}

struct Server {
    process: Child,
    url: String,
}

impl Server {
    fn start() -> Outcome<Self> {
        let mut process = Command::new(env!("CARGO_BIN_EXE_arena"))
            .args(["--server", "127.0.0.1:0", "--json"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut line = String::new();
        BufReader::new(process.stderr.as_mut().ok_or("no pipe")?).read_line(&mut line)?;
        let url = line.trim().strip_prefix("listening on ").ok_or(line.as_str())?.into();
        Ok(Self { process, url })
    }

    fn megabytes(&self, key: &str) -> Outcome<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let mut words = status.split_whitespace().skip_while(|word| *word != key);
        Ok((words.nth(1).ok_or(key)?.parse::<f64>()? * 1024.0 / 1e5).round() / 10.0)
    }

    /// Drains it, and returns its stats.
    fn stop(mut self) -> Outcome<Value> {
        Command::new("kill").arg(self.process.id().to_string()).status()?;
        Ok(serde_json::from_reader(self.process.stdout.take().ok_or("no pipe")?)?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The honest clients, and how they have fared.
struct Crowd {
    clients: Vec<(Client, MoveInput)>,
    clock: Instant,
    random: Random,
    /// Each client's inputs that the server had yet to acknowledge, at each step.
    pending: Vec<usize>,
    sent: usize,
    disconnections: usize,
}

impl Crowd {
    fn gather(url: &str) -> Outcome<Self> {
        let (network, clock) = (Arc::new(NativeNetwork::new()), Instant::now());
        let mut clients = Vec::from_iter((0..CLIENTS).map(|index| {
            let hello = Hello::new(&format!("room {}", index % ROOMS), &format!("guest {index}"));
            (Client::new(network.clone(), url, hello), MoveInput::default())
        }));
        while clients.iter().any(|(client, _)| client.status() != ClientStatus::Playing) {
            if clock.elapsed() > Duration::from_secs(20) {
                return Err("the clients did not all get in".into());
            }
            clients.iter_mut().for_each(|(client, _)| client.update(clock.elapsed()));
            std::thread::sleep(Duration::from_millis(10));
        }
        let (pending, sent, disconnections) = Default::default();
        Ok(Self { clients, clock, random: Random::new(1), pending, sent, disconnections })
    }

    fn step(&mut self, step: u32) {
        let now = self.clock.elapsed();
        for (turn, (client, input)) in (step..).zip(&mut self.clients) {
            // Each reads every snapshot. One core cannot also animate 500 screens in every step.
            if turn % 3 == 0 {
                client.update(now);
                let is_lost = |event: &ClientEvent| matches!(event, ClientEvent::Disconnected(_));
                self.disconnections += client.events().filter(is_lost).count();
            }
            if step == 1 || self.random.chance(0.03) {
                let axes = [(); 2].map(|()| self.random.within(-1..=1) as i8);
                *input = MoveInput::new(axes, self.random.within(0.0..7.0f32).into(), BUSY);
            }
            self.sent += usize::from(client.step(*input));
            self.pending.extend(client.prediction().map(|it| it.pending()));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// Plays, and never reads.
    Deaf,
    /// Sends a thousand messages a step.
    Flood,
}

/// A client in the first room, which comes back whenever it is put out.
struct Nuisance {
    habit: Habit,
    socket: Option<Box<dyn Socket>>,
    /// The inputs of this visit, once it has said hello.
    inputs: Option<u32>,
    visits: u32,
}

impl Nuisance {
    fn new(habit: Habit) -> Self {
        Self { habit, socket: None, inputs: None, visits: 0 }
    }

    fn step(&mut self, url: &str) -> Outcome {
        let Some(socket) = &mut self.socket else {
            self.socket = Some(NativeNetwork::new().connect(url, SocketLimits::default())?);
            (self.inputs, self.visits) = (None, self.visits + 1);
            return Ok(());
        };
        let Some(number) = &mut self.inputs else {
            if socket.receive() == Some(SocketEvent::Opened) {
                let hello = Hello::new("room 0", "nuisance").to_bytes();
                socket.send(&[vec![1, 0, 1], vec![0; 16], hello].concat())?;
                self.inputs = Some(0);
            }
            return Ok(());
        };
        let is_in = (0..if self.habit == Habit::Flood { 1000 } else { 1 }).all(|_| {
            *number += 1;
            let input = MoveInput::new([1, 1], 0.0, BUSY).to_bytes();
            socket.send(&[vec![2], number.to_bytes(), vec![1], input].concat()).is_ok()
        });
        self.socket.take_if(|_| !is_in);
        Ok(())
    }
}
