//! Datagrams that no honest peer would send. The engine counts a panic as a failure.

use warpweft_backend_api::Network;
use warpweft_net::rollback::{MatchStatus, RollbackOptions};
use warpweft_procgen::Random;

use super::table::{Table, address, delay, failures, state};

/// The tag, match 0, and the kind of message.
const PULSE: &[u8] = b"WWP\x01\x00\x00";
const INPUTS: &[u8] = b"WWP\x01\x00\x01";
/// An input that is the same as the one before.
const SAME: [u8; 4] = [2, 64, 0x85, 2];

fn varint(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn datagram(kind: &[u8], numbers: &[u64], tail: &[u8]) -> Vec<u8> {
    let mut bytes = kind.to_vec();
    numbers.iter().for_each(|&number| varint(&mut bytes, number));
    bytes.extend(tail);
    bytes
}

fn inputs(first: u64, received: u64, coded: &[u8]) -> Vec<u8> {
    datagram(INPUTS, &[first, received, coded.len() as u64], coded)
}

#[test]
fn strays_are_counted_and_change_nothing() {
    let mut table = Table::new(2, RollbackOptions::default().with_length(60), delay(20));
    let mut stranger = table.network.bind(address(5)).unwrap();
    for _ in 0..30 {
        stranger.send(address(1), &inputs(0, 0, &SAME.repeat(40)));
        stranger.send(address(1), b"");
        table.play(1);
    }
    table.finish();
    let state = state(&table.peers[1]);
    assert_eq!((&state.status, state.refused_datagrams), (&MatchStatus::Finished, 60));
}

#[test]
fn inputs_that_would_panic_ggrs_or_fill_the_memory_are_refused() {
    let mut forgeries = vec![
        inputs(2, 0, &[0x81, 0x80, 0x80, 0x80, 0x80, 0x80, 1]), // a run of a terabyte
        inputs(2, 0, &[0x80]),                                  // a length that is cut short
        inputs(2, 0, &SAME.repeat(128)),                        // more than its queue holds
        inputs(i32::MAX as u64, 0, &SAME.repeat(2)),
        inputs(u32::MAX.into(), 0, &SAME),
        inputs(2, u32::MAX.into(), &SAME),
        datagram(INPUTS, &[2, 0, u64::MAX], &SAME),
        datagram(PULSE, &[], &[1; 20_000]),
    ];
    let count = forgeries.len() as u64;
    let mut table = Table::new(2, RollbackOptions::default().with_length(60), delay(0));
    table.play(5);
    table.meddle(move |datagram| {
        if let Some(forgery) = forgeries.pop() {
            *datagram = forgery;
        }
    });
    table.finish();
    let (state, failures) = (state(&table.peers[1]), failures(&table.peers[1]));
    assert_eq!(
        (&state.status, state.refused_datagrams, failures),
        (&MatchStatus::Finished, count, 0)
    );
}

#[test]
fn first_inputs_that_skip_some_steps_cause_no_panic() {
    for first in [1, 5, 40] {
        let mut table = Table::new(2, RollbackOptions::default().with_input_delay(0), delay(0));
        table.meddle(move |sent| {
            if sent.starts_with(INPUTS) {
                *sent = inputs(first, 0, &SAME.repeat(3));
            }
        });
        table.play(40);
        let peer = &table.peers[1];
        let is_desynced = matches!(state(peer).status, MatchStatus::Desynced(_));
        assert!(table.step(1) > 0 && failures(peer) <= is_desynced.into(), "{:?}", state(peer));
    }
}

#[test]
fn a_peer_that_withholds_its_checksums_is_waited_for_within_the_ring() {
    let mut table = Table::new(2, RollbackOptions::default(), delay(0));
    let mut time = 0;
    table.meddle(move |sent| {
        time += 1;
        *sent = match sent.starts_with(PULSE) {
            true => datagram(PULSE, &[2, 0, 1, 2, 12, 1 << 30, time, 0, 0, 0, 0, 0, 0, 0], &[]),
            false => inputs(2, 0, &SAME.repeat(60)),
        };
    });
    table.play(200);
    let state = state(&table.peers[1]);
    assert_eq!(
        (table.step(1), &state.status, state.refused_datagrams),
        (36, &MatchStatus::Waiting, 0)
    );
}

#[test]
fn a_peer_that_plays_on_and_acknowledges_no_input_is_given_up() {
    let mut table = Table::new(2, RollbackOptions::default(), delay(0));
    table.meddle(|sent| {
        // Which of the numbers is the receipt. A pulse has one more once it has an echo.
        let mut numbers = sent[PULSE.len()..].split_inclusive(|&byte| byte < 0x80);
        let has_echo = numbers.clone().nth(7) == Some(&[1]);
        let receipt = if sent.starts_with(PULSE) { 10 + usize::from(has_echo) } else { 1 };
        let start = PULSE.len() + numbers.by_ref().take(receipt).map(<[u8]>::len).sum::<usize>();
        let end = start + numbers.next().unwrap().len();
        sent.splice(start..end, [0]);
    });
    table.play(200);
    assert_eq!(state(&table.peers[1]).status, MatchStatus::Disconnected { player: 0 });
    assert_eq!(failures(&table.peers[1]), 0);
}

#[test]
fn no_damage_to_a_peers_datagrams_causes_a_panic() {
    let mut endings = [0; 2];
    for seed in 0..40 {
        let options = RollbackOptions::default().with_input_delay(seed as u32 % 3);
        let mut table = Table::new(2, options.with_length(60), delay(30));
        let mut random = Random::new(seed);
        table.meddle(move |datagram| {
            let (at, byte) = (random.bits() as usize % datagram.len(), random.bits() as u8);
            match random.bits() % (4 + 2 * seed) {
                0 => datagram[at] = byte,
                1 => datagram[at] ^= 1 << (byte % 8),
                2 => drop(datagram.splice(at..at, [0xff; 4])),
                3 => datagram.truncate(at),
                _ => {}
            }
        });
        table.play(120);
        for peer in &table.peers {
            let status = &state(peer).status;
            let may_complain =
                matches!(status, MatchStatus::Desynced(_) | MatchStatus::Mismatched { .. });
            assert!(
                failures(peer) <= may_complain.into() && *status != MatchStatus::Failed,
                "{seed}"
            );
            endings[usize::from(may_complain)] += 1;
        }
    }
    assert!(endings.iter().all(|&count| count > 5), "{endings:?}");
}
