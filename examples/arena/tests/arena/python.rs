//! The client in `python/`, which knows nothing but `docs/protocol.md`.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use warpweft::net::movement::{MoveInput, MoveState, Movement, WallGrid};
use warpweft::net::{Rules, Wire};
use warpweft::prelude::Random;

use crate::command::Served;

const STEPS: usize = 10_000;

/// Runs a script to its end, and gives what it has written.
fn python(arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut child = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
        .arg("-B")
        .arg(format!("{}/python/{}", env!("CARGO_MANIFEST_DIR"), arguments[0]))
        .args(&arguments[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("$PYTHON, or else python3, should be there");
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments:?} has failed");
    output.stdout
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python with websockets"]
fn it_joins_the_real_server_moves_and_ends_where_the_server_says() {
    let mut server = Served::start(0);
    let url = &format!("ws://{}", server.address);
    let seen: Value = serde_json::from_slice(&python(&["client.py", url], &[])).unwrap();
    let number = |key: &str| seen[key].as_u64().unwrap();
    let apart = |a: &str, b: &str| {
        let place = |key: &str, axis: usize| seen[key][axis].as_f64().unwrap();
        [0, 1].map(|axis| (place(a, axis) - place(b, axis)).abs()).into_iter().fold(0.0, f64::max)
    };
    assert!(number("inputs") == 180 && number("dashing_steps") > 0, "{seen}");
    assert!(apart("start", "end") > 1.0 && apart("end", "body") <= 1.0 / 16.0, "{seen}");
    // There are none, unless a busy machine has stalled the server, which then drops inputs.
    assert!(number("corrections") * 4 < number("snapshots"), "{seen}");

    server.signal("TERM");
    let stats = server.stats();
    assert!(stats["strikes"] == 0 && stats["failures"] == 0 && stats["players"] == 0, "{stats}");
}

/// Each is held for a while, so that walls are reached and slid along.
fn wander(random: &mut Random, steps: usize) -> Vec<MoveInput> {
    let mut axes = [0; 2];
    let step = |_| {
        if random.chance(0.06) {
            axes = [(); 2].map(|()| *random.pick(&[-128, -1, 0, 0, 1, 127]).unwrap());
        }
        let flags = random.bits() as u16 & !MoveInput::DASH | u16::from(random.chance(0.2));
        MoveInput::new(axes, random.fraction().into(), flags)
    };
    (0..steps).map(step).collect()
}

#[test]
#[ignore = "needs Python with websockets"]
fn its_movement_gives_the_same_bits_over_ten_thousand_random_steps() {
    let mut random = Random::new(9);
    let is_middle = |column: u16, row: u16| column.abs_diff(11) < 3 && row.abs_diff(9) < 3;
    let usual =
        Movement::new(WallGrid::new([23, 19], |x, y| !is_middle(x, y) && random.chance(0.12)));
    // Its dash crosses several tiles in a step, and its box is wider than one.
    let odd = usual
        .clone()
        .with_speed(83.7)
        .with_dash_speed(1234.5)
        .with_dash_steps(3)
        .with_cooldown(7)
        .with_tile(7.3);
    let odd = odd.with_half_box([4.1, 0.7]);

    // Whether it can move and can dash, in each thousand steps.
    let stretches = [(true, true), (true, false), (true, true), (false, true), (true, true)];
    for movement in [usual, odd] {
        let mut mover = MoveState::at([11.5, 9.5].map(|tiles| tiles * movement.tile));
        let (mut stops, mut corners, mut dashes) = (BTreeSet::new(), 0, 0);
        for (can_move, can_dash) in stretches.repeat(2) {
            mover = MoveState { can_move, can_dash, ..mover };
            let inputs = wander(&mut random, STEPS / 10);
            let mut given = [movement.to_bytes(), mover.to_bytes()].concat();
            inputs.iter().for_each(|input| input.write(&mut given));
            let states = python(&["replay.py"], &given);
            assert_eq!(states.len(), 54 * inputs.len());

            for (input, theirs) in inputs.iter().zip(states.chunks(54)) {
                let before = mover;
                movement.step(&mut mover, input);
                assert_eq!(theirs, mover.to_bytes(), "from {before:?} by {input:?}");

                let MoveState { position, velocity, .. } = mover;
                let is_stopped = |&axis: &usize| {
                    velocity[axis] != 0.0 && position[axis] == before.position[axis]
                };
                stops.extend((0..2).filter(is_stopped).map(|axis| (axis, velocity[axis] > 0.0)));
                corners += usize::from(is_stopped(&0) && is_stopped(&1));
                dashes += usize::from(mover.dash > before.dash);
            }
        }
        assert!(stops.len() == 4 && corners > 50 && dashes > 50, "{stops:?} {corners} {dashes}");
    }
}
