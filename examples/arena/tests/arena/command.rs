//! The real program, on real loopback sockets.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use arena::rules::point;
use serde_json::Value;
use warpweft::native_network::NativeNetwork;
use warpweft::net::Hello;
use warpweft::net::client::{Client, ClientStatus};
use warpweft::net::movement::MoveInput;

fn arena(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
    command.args(arguments.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
}

fn run(arguments: &str) -> Output {
    arena(arguments).output().unwrap()
}

fn report(arguments: &str) -> Value {
    let output = run(&format!("--json {arguments}"));
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it should have happened by now");
        std::thread::sleep(Duration::from_millis(17));
    }
}

/// `arena --server`, which is killed if a test fails.
pub(crate) struct Served {
    child: Child,
    pub(crate) address: String,
    start: Instant,
}

impl Served {
    pub(crate) fn start(bots: u8) -> Self {
        let mut command = arena(&format!("--server 127.0.0.1:0 --json --bots {bots}"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut served = Self { child, address: String::new(), start: Instant::now() };
        let line = BufReader::new(served.child.stderr.take().unwrap()).lines().next().unwrap();
        served.address = line.unwrap().strip_prefix("listening on ws://").unwrap().into();
        served
    }

    /// Returns once it is playing or has been turned away.
    fn join(&self, room: &str) -> Client {
        let url = format!("ws://{}", self.address);
        let mut client = Client::new(Arc::new(NativeNetwork::new()), &url, Hello::new(room, "Ada"));
        wait_until(|| {
            client.update(self.start.elapsed());
            client.status() != ClientStatus::Connecting
        });
        client
    }

    fn health(&self) -> u16 {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), [0; 12]);
        stream.write_all(b"GET /health HTTP/1.1\r\nHost: arena\r\n\r\n").unwrap();
        stream.read_exact(&mut answer).unwrap();
        str::from_utf8(&answer[9..]).unwrap().parse().unwrap()
    }

    /// Waits for it to end, and gives its stats.
    pub(crate) fn stats(&mut self) -> Value {
        serde_json::from_reader(self.child.stdout.take().unwrap()).unwrap()
    }

    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
#[cfg(unix)]
fn a_server_drains_on_sigterm_and_lets_its_players_finish() {
    let mut server = Served::start(2);
    assert_eq!(server.health(), 200);
    let mut client = server.join("any room at all");
    server.signal("TERM");
    wait_until(|| server.health() == 503);
    let late = server.join("any room at all");
    assert!(late.error().unwrap().to_string().contains("shutting down"));

    let height = |client: &Client| point(client.prediction().unwrap().confirmed().position).y;
    let start = height(&client);
    wait_until(|| {
        client.update(server.start.elapsed());
        client.step(MoveInput::new([0, -1], 0.0, 0));
        height(&client) < start - 10.0
    });
    client.leave();
    wait_until(|| {
        client.update(server.start.elapsed());
        server.child.try_wait().unwrap().is_some()
    });
    assert!(server.child.wait().unwrap().success());
    let stats: Value = server.stats();
    assert!(stats["ticks"].as_u64() > Some(8) && stats["late_ticks"].is_u64(), "{stats}");
    assert!(stats["strikes"] == 0 && stats["failures"] == 0 && stats["players"] == 0, "{stats}");
}

#[test]
#[cfg(unix)]
fn a_second_signal_ends_a_server_at_once() {
    let mut server = Served::start(0);
    let _player = server.join("room");
    server.signal("INT");
    wait_until(|| server.health() == 503);
    server.signal("INT");
    assert_eq!(server.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_server_whose_address_is_taken_says_so() {
    let server = Served::start(0);
    let output = run(&format!("--server {}", server.address));
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("choose another address"));
}

#[test]
#[ignore = "plays for five seconds of real time"]
fn a_client_plays_on_another_process_s_server() {
    let server = Served::start(3);
    let report = report(&format!("--connect ws://{} --headless --frames 300", server.address));
    assert!(report["fighters"] == 4 && report["walked"].as_u64() > Some(30), "{report}");
}

#[test]
fn a_run_of_one_frame_has_a_report() {
    assert_eq!(report("--headless --frames 1")["frames"], 1);
}

#[test]
fn a_script_that_finds_no_server_fails_and_says_why() {
    // A connection that outlives its listener keeps the port from being given to another.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let _connection = (TcpStream::connect(address).unwrap(), listener.accept().unwrap());
    drop(listener);
    let output = run(&format!("--headless --connect ws://{address} --frames 120"));
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("could not reach"), "{output:?}");
}

#[test]
fn bad_arguments_are_refused_with_a_reason() {
    let long = format!("--name {}", "n".repeat(65));
    for (arguments, code, reason) in [
        ("--bots 32", 2, "--bots"),
        ("--server nowhere", 2, "socket address"),
        ("--server 127.0.0.1:0 --frames 5", 2, "cannot be used with"),
        (&long, 2, "64 bytes"),
        ("--connect nowhere --frames 9", 1, "ws://"),
    ] {
        let output = run(&format!("--headless {arguments}"));
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}

#[test]
#[ignore = "plays three runs"]
fn a_run_depends_on_its_seed_and_not_on_the_threads() {
    let checksum = |flags| report(&format!("--headless --frames 300 {flags}"))["checksum"].take();
    let alone = checksum("--threads 1");
    assert_eq!(alone, checksum("--threads 2"));
    assert_ne!(alone, checksum("--threads 1 --seed 2"));
}

#[test]
#[ignore = "plays ten seconds"]
fn a_steady_frame_takes_eight_draws_at_most_and_allocates_nothing() {
    let report = report("--headless --frames 600 --threads 1");
    assert!(report["draw_calls"].as_u64() <= Some(8) && report["allocations"] == 0, "{report}");
    assert!(report["allocating_frames"].as_f64() < Some(0.02), "{report}");
}
