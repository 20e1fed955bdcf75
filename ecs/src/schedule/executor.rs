//! Running a segment of a plan, on one thread or in waves on several.
//!
//! Each step's tick comes from its place in the serial order, and failures are reported in that
//! order, so nothing that a world shows depends on the choice.

use core::mem;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::Relaxed;
use core::time::Duration;

use super::node::{Node, TICKS_A_TURN};
use super::plan::{Segment, Step, Wave};
use crate::World;
use crate::context::Loans;
use crate::guard::Verdict;
use crate::support::unwind::finally;
use crate::system::Turn;
use crate::threads::{Disjoint, Host};

/// A segment that runs inline is timed in one run out of this many, to notice when it grows costly.
/// Its systems are timed one by one only once it has.
const SAMPLE_EVERY: u32 = 16;

pub(super) struct Executor<'a, 'v> {
    pub(super) nodes: &'a mut [Node],
    pub(super) steps: &'a mut [Step],
    pub(super) loans: &'a Loans,
    pub(super) verdict: &'a mut Verdict<'v>,
    /// How many times the phase has run before.
    pub(super) runs: u32,
}

impl Executor<'_, '_> {
    /// # Safety
    /// The segment and steps must be the plan of these nodes, all installed in `world`.
    #[inline]
    pub(super) unsafe fn run(&mut self, segment: &mut Segment, world: &mut World) {
        // What the first step's tick would be. Earlier steps have taken theirs, so it is not
        // negative.
        let origin =
            world.storage.clock.advance(ticks(segment.steps.len())) - ticks(segment.steps.start);
        let may_share = !segment.waves.is_empty() && world.host.may_share();
        let shares =
            may_share && segment.waves.iter().any(|wave| wave.is_worth_sharing(&world.host));
        let samples = may_share && self.runs.is_multiple_of(SAMPLE_EVERY);
        let measures =
            shares || world.times.is_some() || (samples && world.host.is_costly(segment.cost));
        let start = samples.then(|| world.host.now());
        let mut may_have_failed = true;
        // SAFETY: the caller's promise, and the world is borrowed exclusively.
        unsafe {
            if segment.exclusive {
                self.run_exclusive(segment.steps.start, world, origin);
            } else {
                let turn = Turn { world: NonNull::from(&*world), loans: self.loans, now: origin };
                if shares {
                    segment.waves.iter().for_each(|wave| self.run_wave(wave, turn, &world.host));
                } else if measures {
                    segment.steps.clone().for_each(|step| self.run_inline(step, turn, &world.host));
                } else {
                    may_have_failed = !run_serially(self.steps, segment, self.nodes, turn);
                }
            }
        }
        if let Some(start) = start {
            segment.cost = world.host.since(start);
        }
        if measures {
            segment.waves.iter_mut().for_each(|wave| self.weigh(wave));
        }
        if may_have_failed {
            self.report_failures(segment, world);
        }
    }

    fn weigh(&self, wave: &mut Wave) {
        let costs = wave.steps.iter().map(|&step| self.nodes[self.steps[step].node].cost);
        let (total, longest) = (costs.clone().sum::<Duration>(), costs.max());
        // Sharing hides all but the longest step, and each hidden one runs beside as much again.
        wave.overlap = (total - longest.unwrap_or_default()) * 2;
    }

    fn report_failures(&mut self, segment: &Segment, world: &mut World) {
        for step in &self.steps[segment.steps.clone()] {
            let node = &mut self.nodes[step.node];
            world.guard.report_waiting(self.verdict, Some(&node.name));
            if let Some(error) = node.failure.take() {
                world.guard.report(self.verdict, Some(&node.name), *error);
            }
        }
    }

    /// # Safety
    /// As for `run`.
    unsafe fn run_exclusive(&mut self, step: usize, world: &mut World, origin: u64) {
        let node = &mut self.nodes[self.steps[step].node];
        // What it queues on the world is applied in its place among the systems.
        let id = world.id;
        let swap_queues = |(node, world): &mut (&mut Node, &mut World)| {
            if let Some(own) = node.queues.last_mut().filter(|_| world.id == id) {
                mem::swap(own.get_mut(), &mut world.queue);
            }
        };
        let start = world.times.is_some().then(|| world.host.now());
        let mut running = finally((node, world), swap_queues);
        swap_queues(&mut running);
        let (node, world) = &mut *running;
        let turn = Turn { world: NonNull::from(&mut **world), loans: self.loans, now: origin };
        // SAFETY: the caller's promise, and nothing else is running.
        unsafe { run_step(self.steps, step, node, turn) };
        if let Some(start) = start {
            node.cost = world.host.since(start);
        }
    }

    /// # Safety
    /// As for `run`, with a turn in that world.
    unsafe fn run_inline(&mut self, step: usize, turn: Turn<'_>, host: &Host) {
        // SAFETY: the caller's promise, and nothing else is running.
        unsafe {
            run_measured(self.steps, step, &mut self.nodes[self.steps[step].node], turn, host)
        }
    }

    /// # Safety
    /// As for `run_inline`, and every earlier wave must have finished.
    unsafe fn run_wave(&mut self, wave: &Wave, turn: Turn<'_>, host: &Host) {
        if !wave.is_worth_sharing(host) {
            // SAFETY: the caller's promise.
            return wave
                .steps
                .iter()
                .for_each(|&step| unsafe { self.run_inline(step, turn, host) });
        }
        for &step in &wave.steps {
            let step = &mut self.steps[step];
            step.pinned =
                self.nodes[step.node].access.outside().any(|value| self.loans.is_pinned(value));
        }
        let (steps, nodes, turn) = (&*self.steps, Disjoint::new(self.nodes), &turn);
        let run_if = |pinned: bool, step: usize| {
            if steps[step].pinned == pinned {
                // SAFETY: each step has a node of its own and is run once, and no two conflict.
                unsafe { run_measured(steps, step, nodes.get(steps[step].node), *turn, host) }
            }
        };
        let mut run_pinned = || wave.steps.iter().for_each(|&step| run_if(true, step));
        host.share(wave.steps.len(), &|index| run_if(false, wave.steps[index]), &mut run_pinned);
    }
}

impl Wave {
    #[inline]
    fn is_worth_sharing(&self, host: &Host) -> bool {
        self.steps.len() > 1 && host.is_worth_sharing(self.overlap)
    }
}

#[inline(always)]
fn ticks(steps: usize) -> u64 {
    steps as u64 * TICKS_A_TURN
}

/// The path of cheap systems. Returns whether none failed.
///
/// # Safety
/// As for `Executor::run`, with a turn in that world.
#[inline(never)]
unsafe fn run_serially(
    steps: &[Step],
    segment: &Segment,
    nodes: &mut [Node],
    turn: Turn<'_>,
) -> bool {
    if let Some(plain) = &segment.plain {
        let turns = plain.iter().zip(segment.steps.start..);
        return turns.fold(true, |fine, (&(code, node), step)| {
            // SAFETY: the caller's promise, and nothing else is running.
            fine & unsafe { nodes[node].call(code, Turn { now: turn.now + ticks(step), ..turn }) }
        });
    }
    segment.steps.clone().fold(true, |fine, step| {
        let node = &mut nodes[steps[step].node];
        // SAFETY: the caller's promise, and nothing else is running.
        unsafe { run_step(steps, step, node, turn) };
        fine & node.failure.is_none()
    })
}

/// # Safety
/// As for `Node::run`. The node must be the step's, and its gates must have had their turns.
#[inline(always)]
unsafe fn run_step(steps: &[Step], index: usize, node: &mut Node, turn: Turn<'_>) {
    let step = &steps[index];
    let open = step.gates.iter().all(|&gate| steps[gate].passed.load(Relaxed) == 1);
    // SAFETY: the caller's promise.
    let passed = unsafe { node.run(Turn { now: turn.now + ticks(index), ..turn }, open) };
    step.passed.store(usize::from(passed), Relaxed);
}

/// # Safety
/// As for `run_step`.
unsafe fn run_measured(steps: &[Step], index: usize, node: &mut Node, turn: Turn<'_>, host: &Host) {
    let start = host.now();
    // SAFETY: the caller's promise.
    unsafe { run_step(steps, index, node, turn) };
    node.cost = host.since(start);
}
