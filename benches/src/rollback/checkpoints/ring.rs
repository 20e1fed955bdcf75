//! The set-up, untimed step and checksum of both jobs, for any library.

use std::rc::Rc;

use crate::ecs::store::combine;
use crate::harness::{Contender, Random};
use crate::rollback::population::{Population, Roster};

const SLOTS: usize = 8;

/// One entity in this many is despawned in a step.
const CULLED_ONE_IN: usize = 1000;

/// The timed part: a library's copy of a whole world.
pub(super) trait Rewind: Population {
    /// The copy.
    type Saved: 'static;

    /// A copy that nothing has been saved in.
    fn blank() -> Self::Saved;

    /// Overwrites the copy with the world.
    fn save_to(&mut self, saved: &mut Self::Saved);

    /// Overwrites the world with the copy.
    fn restore_from(&mut self, saved: &Self::Saved);
}

pub(super) fn save<W: Rewind>(size: usize) -> Contender {
    Contender::prepared(Ring::<W>::new(size), Ring::step, Ring::save, Ring::checksum_of_slots)
}

pub(super) fn restore<W: Rewind>(size: usize) -> Contender {
    Contender::prepared(Ring::<W>::new(size), Ring::step, Ring::restore, |ring| {
        ring.roster.checksum(&ring.world)
    })
}

struct Ring<W: Rewind> {
    world: W,
    /// Shared with the slots, so that it is copied in the untimed step.
    roster: Rc<Roster<W>>,
    slots: Vec<(W::Saved, Rc<Roster<W>>)>,
    next: usize,
    culled: usize,
    random: Random,
}

impl<W: Rewind> Ring<W> {
    /// A ring that is full of successive steps, each with `size` entities alive.
    fn new(size: usize) -> Self {
        let culled = (size / CULLED_ONE_IN).max(4);
        let (world, roster) = Roster::populate(size + culled);
        let roster = Rc::new(roster);
        let slots = (0..SLOTS).map(|_| (W::blank(), roster.clone())).collect();
        let mut ring = Self { world, roster, slots, next: 0, culled, random: Random::new(3) };
        for _ in 0..SLOTS {
            ring.step();
            ring.save();
        }
        ring
    }

    fn step(&mut self) {
        let roster = Rc::make_mut(&mut self.roster);
        roster.fill(&mut self.world);
        roster.cull(&mut self.world, self.culled, &mut self.random);
        self.world.rewrite_all();
    }

    fn save(&mut self) {
        let (saved, roster) = &mut self.slots[self.next];
        self.world.save_to(saved);
        *roster = self.roster.clone();
        self.next = (self.next + 1) % SLOTS;
    }

    fn restore(&mut self) {
        let (saved, roster) = &self.slots[self.next];
        self.world.restore_from(saved);
        self.roster = roster.clone();
        self.next = (self.next + 1) % SLOTS;
    }

    /// A save shows only in what it restores, so this visits each slot and then returns.
    fn checksum_of_slots(&mut self) -> u64 {
        let mut present = W::blank();
        self.world.save_to(&mut present);
        let sum = combine(self.slots.iter().map(|(saved, roster)| {
            self.world.restore_from(saved);
            roster.checksum(&self.world)
        }));
        self.world.restore_from(&present);
        sum
    }
}
