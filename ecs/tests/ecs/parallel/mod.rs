//! Several threads give the world that one gives.

mod equivalence;
mod placement;

use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};

use crate::fixtures::*;

/// Holds each thread that arrives until a second one has, which proves that two ran at once.
#[derive(Resource, Default)]
struct Meeting {
    guests: Mutex<Vec<ThreadId>>,
    arrival: Condvar,
}

impl Meeting {
    fn attend(&self) {
        let (mut guests, me) = (self.guests.lock().unwrap(), thread::current().id());
        if !guests.contains(&me) {
            guests.push(me);
            self.arrival.notify_all();
            // The limit only turns a hang into a failure.
            let limit = Duration::from_secs(60);
            drop(self.arrival.wait_timeout_while(guests, limit, |guests| guests.len() < 2));
        }
    }

    fn took_place(&self) -> bool {
        self.guests.lock().unwrap().len() > 1
    }
}

fn world_on(threads: usize) -> World {
    let mut world = lenient_world();
    if threads > 1 {
        world.set_threads(eager_threads(threads));
    }
    world
}
