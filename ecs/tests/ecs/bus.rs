//! The bus, with no world.

use warpweft_ecs::{Bus, ListenerId};

use crate::fixtures::*;

type Heard = Vec<u32>;

fn emit(bus: &mut Bus<Heard>, number: u32) -> Heard {
    let mut heard = Vec::new();
    bus.emit(&number, &mut heard).unwrap();
    heard
}

#[test]
fn listeners_of_the_events_type_are_called_in_the_order_in_which_they_were_added() {
    let mut bus = Bus::<Heard>::new();
    assert_eq!(emit(&mut bus, 0), NONE);
    bus.on(|n: &u32, heard| heard.push(n + 10));
    bus.on(|_: &u8, heard| heard.push(0));
    bus.once(|n: &u32, heard| heard.push(n + 20));
    bus.on(|n: &u32, heard| heard.push(n + 30));
    assert_eq!([emit(&mut bus, 1), emit(&mut bus, 2)], [vec![11, 21, 31], vec![12, 32]]);
}

#[test]
fn off_removes_one_listener_and_says_whether_it_was_there() {
    let mut bus = Bus::<Heard>::new();
    let [first, _] = [1, 2].map(|n| bus.on(move |_: &u32, heard| heard.push(n)));
    let [spent, unspent] = [3, 4].map(|n| bus.once(move |_: &u32, heard| heard.push(n)));
    assert!(bus.off(first) && bus.off(unspent));
    assert_eq!(emit(&mut bus, 0), [2, 3]);
    bus.on(|_: &u32, heard| heard.push(5));
    assert!(!bus.off(first) && !bus.off(spent));
    assert_eq!(emit(&mut bus, 0), [2, 5]);
}

#[test]
fn a_listener_that_fails_or_panics_spares_the_rest_and_every_failure_is_returned() {
    let (mut bus, mut heard) = (Bus::<Heard>::new(), Vec::new());
    bus.on(|_: &u32, _| "x".parse::<u8>().map(drop));
    bus.once(|_: &u32, _| blow_up("listener"));
    bus.on(|&n: &u32, heard| heard.push(n));
    let error = bus.emit(&7u32, &mut heard).unwrap_err();
    assert_says(&error, &["`u32`", "invalid digit", "panicked: listener"]);
    let again = bus.emit(&8u32, &mut heard);
    assert_matches!(again, Err(Error::ListenersFailed { errors, .. }) if errors.len() == 1);
    assert_eq!(heard, [7, 8]);
}

#[test]
fn a_bus_inside_its_context_uses_the_listeners_present_when_the_emit_began() {
    #[derive(Default)]
    struct Engine {
        bus: Bus<Engine>,
        heard: Heard,
        doomed: Option<ListenerId>,
    }
    let mut engine = Engine::default();
    engine.bus.once(|_: &(), engine| {
        engine.bus.off(engine.doomed.unwrap());
        engine.bus.on(|_: &(), engine| engine.heard.push(2));
    });
    engine.doomed = Some(engine.bus.on(|_: &(), engine| engine.heard.push(1)));
    for expected in [&[1][..], &[1, 2]] {
        engine.bus.begin().deliver(&(), &mut engine).unwrap();
        assert_eq!(engine.heard, expected);
    }
}
