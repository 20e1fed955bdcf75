use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use warpweft_backend_api::{Devices, Network};
use warpweft_ecs::prelude::*;
use warpweft_headless::MemoryNetwork;
use warpweft_runtime::{Error, Services};

use crate::{game, note, start, take_log};

#[test]
fn a_service_is_found_by_its_type_and_a_missing_one_is_named() {
    let mut services = Services::new();
    assert!(matches!(services.get::<u8>(), Err(Error::MissingService { service: "u8" })));
    services.insert(1u8);
    services.insert(2u8);
    *services.provide::<u8>(|_| unreachable!("it is there")) += 1;
    assert_eq!((*services.get::<u8>().unwrap(), *services.provide(|_| 9u16)), (3, 9));
}

#[test]
fn a_lent_service_is_back_even_after_a_panic() {
    let mut services = Services::new();
    services.insert(1u8);
    let lend = || {
        services.lend(|value: &mut u8, rest| {
            *value += u8::from(rest.get::<u8>().is_err());
            panic!("in the middle");
        })
    };
    assert!(catch_unwind(AssertUnwindSafe(lend)).is_err());
    assert_eq!(services.get::<u8>().ok(), Some(&2));
}

#[test]
fn systems_reach_services_that_are_not_send() {
    let (mut services, mut world) = (Services::new(), World::new());
    services.insert(0u8);
    services.insert_pinned(Rc::new(7u8));
    world.add_system(|pinned: Outside<Rc<u8>>, mut copy: OutsideMut<u8>| *copy = **pinned);
    services.with_context(|context| world.update_with(0.1, context)).unwrap();
    assert_eq!(services.get::<u8>().ok(), Some(&7));
}

#[test]
fn the_bus_carries_a_games_own_events_until_a_listener_is_removed() {
    let mut services = Services::new();
    let listener = services.on(|word: &&str, services: &mut Services| note(services, *word));
    services.emit(&"heard");
    assert!(services.off(listener));
    services.emit(&"unheard");
    assert_eq!(take_log(&mut services), ["heard"]);
}

#[test]
fn a_games_network_takes_the_place_of_the_backends() -> SystemResult {
    let (ours, address) = (MemoryNetwork::new(), "127.0.0.1:9".parse()?);
    let _taken = ours.bind(address)?;
    for (game, is_ours) in [(game(), false), (game().with_network(ours), true)] {
        let engine = start(game).0;
        let network = engine.services().get::<Devices>()?.network.as_ref().unwrap();
        assert_eq!(network.bind(address).is_err(), is_ours);
    }
    Ok(())
}
