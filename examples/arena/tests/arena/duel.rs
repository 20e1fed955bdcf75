//! The duel, through the command and in an engine.

use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use arena::duel::{Duel, DuelFlags};
use arena::look::palette::GOLD;
use example_harness::{FRAME_SECONDS, Game, save_png};
use serde_json::Value;
use warpweft::backend::{Devices, PadId, PlatformEvent};
use warpweft::input::PadAxis;
use warpweft::net::rollback::{MatchStatus, SessionState};
use warpweft::prelude::*;

fn start(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
    command.args(["--duel", "--headless", "--json"]).args(arguments.split_whitespace());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn report(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["errors"], 0);
    report
}

fn play(arguments: &str) -> Value {
    report(start(arguments).wait_with_output().unwrap())
}

fn complaint(output: Output) -> String {
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

fn count(report: &Value, key: &str) -> u64 {
    report[key].as_u64().unwrap()
}

/// Runs two processes against each other. Each must be told an address before the other has one, so
/// the test's own sockets stand between them and pass datagrams on.
fn face_off(arguments: [&str; 2]) -> [Output; 2] {
    let sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let mut players = [0, 1].map(|side| {
        sockets[side].set_nonblocking(true).unwrap();
        let peer = sockets[side].local_addr().unwrap();
        start(&format!("--bind 127.0.0.1:0 --peer {peer} {}", arguments[side]))
    });
    let mut addresses: [Option<SocketAddr>; 2] = [None; 2];
    let (deadline, mut datagram) = (Instant::now() + Duration::from_secs(1200), [0; 2048]);
    while players.iter_mut().any(|player| player.try_wait().unwrap().is_none()) {
        for (side, other) in [(0, 1), (1, 0)] {
            while let Ok((len, from)) = sockets[side].recv_from(&mut datagram) {
                addresses[side] = Some(from);
                if let Some(to) = addresses[other] {
                    _ = sockets[other].send_to(&datagram[..len], to);
                }
            }
        }
        if Instant::now() > deadline {
            players.iter_mut().for_each(|player| _ = player.kill());
        }
        sleep(Duration::from_millis(2));
    }
    players.map(|player| player.wait_with_output().unwrap())
}

#[test]
#[ignore = "plays each step eight times, to the second round"]
fn a_sync_test_session_passes() {
    let report = play("--sync-test --frames 1300");
    assert_eq!(count(&report, "agreed_steps"), count(&report, "steps") - 7);
    assert!(count(&report, "replayed_steps") > 7 * 1280, "{report}");
    assert!(count(&report, "hits") >= 10 && count(&report, "knockouts") >= 1, "{report}");
}

#[test]
fn a_scripted_duel_with_the_bot_stays_in_sync_and_repeats() {
    let [first, second] = ["--threads 1", "--threads 2"]
        .map(|threads| start(&format!("--latency 150 --frames 150 {threads}")))
        .map(|run| report(run.wait_with_output().unwrap()));
    for key in ["checksum", "steps", "agreed_steps", "rollbacks", "replayed_steps", "hits"] {
        assert_eq!(first[key], second[key], "{key}");
    }
    assert!(count(&first, "agreed_steps") > 110 && count(&first, "rollbacks") > 5, "{first}");
    assert!(count(&first, "hits") > 0 && count(&first, "ping_ms") >= 300, "{first}");
}

#[test]
#[ignore = "plays for a minute or more"]
fn two_processes_play_3600_steps_at_150_ms_in_sync_and_sound_each_hit_once() {
    // The latency holds back both what the first sends and what it receives.
    let sides = ["--player 1 --frames 3600 --latency 150", "--player 2 --frames 3600"];
    let [first, second] = face_off(sides).map(report);
    for report in [&first, &second] {
        assert_eq!((count(report, "steps"), count(report, "agreed_steps")), (3600, 3600));
        assert!(count(report, "hits") >= 30, "{report}");
        assert_eq!(report["sounds"], report["hits"]);
    }
    let total = |key| count(&first, key) + count(&second, key);
    // If one process runs faster, it does nearly all the guessing.
    assert!(total("rollbacks") >= 100, "{first} {second}");
    assert!(total("replayed_steps") >= 4 * total("rollbacks"), "{first} {second}");
    assert_eq!((&first["checksum"], &first["hits"]), (&second["checksum"], &second["hits"]));
    println!("{first}\n{second}");
}

#[test]
#[ignore = "each waits three seconds for the other to learn why"]
fn two_who_are_both_player_1_are_told_so() {
    for output in face_off(["--player 1"; 2]) {
        assert!(complaint(output).contains("one needs --player 1 and the other --player 2"));
    }
}

#[test]
fn an_address_that_cannot_work_is_refused_with_a_remedy() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let other = UdpSocket::bind("127.0.0.1:0").unwrap();
    let [taken, other] = [&taken, &other].map(|socket| socket.local_addr().unwrap());
    for (peer, remedy) in [(other, "choose another address"), (taken, "give --peer the other's")] {
        let output = start(&format!("--bind {taken} --peer {peer}")).wait_with_output().unwrap();
        assert!(complaint(output).contains(remedy));
    }
}

#[test]
fn a_peer_that_cannot_be_reached_is_refused_before_anything_is_sent() {
    // Its address, 0.0.0.0, is not loopback, and yet what is sent there stays on this machine.
    let peer = UdpSocket::bind("0.0.0.0:0").unwrap();
    let address = peer.local_addr().unwrap();
    for (bind, remedy) in [("", "give --bind an address"), ("--bind [::1]:0", "one version of IP")]
    {
        let output = start(&format!("--peer {address} {bind}")).wait_with_output().unwrap();
        assert!(complaint(output).contains(remedy));
    }
    peer.set_nonblocking(true).unwrap();
    assert!(peer.recv(&mut [0; 64]).is_err());
}

fn against_the_bot(devices: Devices) -> Engine {
    let duel = Duel::new(&DuelFlags::default(), 0, 1, Some(600)).unwrap();
    let mut engine = duel.build().with_settings(Settings::default()).start(devices).unwrap();
    play_frames(&mut engine, 1, false);
    engine
}

fn play_frames(engine: &mut Engine, count: u32, draws: bool) {
    engine.services_mut().get_mut::<Window>().unwrap().withhold_drawing(!draws);
    for _ in 0..count {
        engine.services().get::<Jobs>().unwrap().wait();
        engine.frame(FRAME_SECONDS);
    }
}

#[test]
fn a_pad_does_what_the_keys_do() {
    let outcome = |events: &[PlatformEvent]| {
        let headless = Headless::new();
        let probe = headless.probe();
        let mut engine = against_the_bot(headless.devices());
        probe.send(PlatformEvent::PadConnected(PadId(0)));
        events.iter().for_each(|event| probe.send_at(10, *event));
        play_frames(&mut engine, 80, false);
        assert!(engine.world().unwrap().step() > 60, "the fight has not begun");
        engine.world().unwrap().checksum()
    };
    let keys = [Key::A, Key::J].map(|key| PlatformEvent::Key { key, pressed: true, repeat: false });
    let pad = [
        PlatformEvent::PadAxis { pad: PadId(0), axis: PadAxis::LeftX, value: -1.0 },
        PlatformEvent::PadButton { pad: PadId(0), button: PadButton::West, pressed: true },
    ];
    let [with_keys, with_pad, idle] = [&keys[..], &pad, &[]].map(outcome);
    assert_eq!(with_pad, with_keys);
    assert_ne!(with_pad, idle);
}

#[test]
#[ignore = "needs EGL"]
fn a_desync_is_spelt_out_across_the_screen() {
    let mut engine = against_the_bot(Miniquad::offscreen([1280, 720]).unwrap());
    engine.world_mut().unwrap().spawn(Transform2d::default());
    play_frames(&mut engine, 57, false);
    play_frames(&mut engine, 3, true);
    let status = &engine.world().unwrap().resource::<SessionState>().unwrap().status;
    assert!(matches!(status, MatchStatus::Desynced(it) if it.difference.is_some()), "{status:?}");

    let pixels = engine.screenshot().unwrap();
    save_png(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("duel-desync.png"), &pixels).unwrap();
    let banner = &pixels.rgba.as_chunks().0[150 * 1280..270 * 1280];
    assert!(banner.iter().filter(|&&pixel| pixel == <[u8; 4]>::from(GOLD)).count() > 1000);
}
