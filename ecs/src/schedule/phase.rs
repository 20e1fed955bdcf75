//! A phase: its systems, and running them through to the flush and the swap.

use alloc::{sync::Arc, vec::Vec};

use super::executor::Executor;
use super::node::Node;
use super::plan::Plan;
use super::{PhaseKind, Set};
use crate::guard::Verdict;
use crate::support::Token;
use crate::system::Ordering;
use crate::{Context, Error, System, World};

pub(crate) struct PhaseState {
    pub(super) name: Arc<str>,
    /// `None` for a system that is run by hand, which is held to the rules of neither.
    pub(super) kind: Option<PhaseKind>,
    /// In order of registration.
    pub(super) nodes: Vec<Node>,
    /// The declared sets, and the labels of removed systems, which stay known.
    sets: Vec<Ordering>,
    /// `None` while it is out of date. Otherwise every node is installed without error.
    pub(super) plan: Option<Plan>,
    revision_seen: u64,
    runs: u32,
    /// Lets a world tell that the phase which it lent out is gone.
    pub(crate) alive: Token,
}

impl PhaseState {
    pub(crate) fn new(name: Arc<str>, kind: Option<PhaseKind>) -> Self {
        Self {
            name,
            kind,
            nodes: Vec::new(),
            sets: Vec::new(),
            plan: None,
            revision_seen: 0,
            runs: 0,
            alive: Token::default(),
        }
    }

    pub(crate) fn add_system(&mut self, system: System) {
        self.plan = None;
        self.nodes.push(Node::system(system));
    }

    pub(crate) fn add_set(&mut self, Set { ordering, condition }: Set) {
        self.plan = None;
        self.nodes
            .extend(condition.map(|condition| Node::gate(ordering.labels[0].clone(), condition)));
        self.sets.push(ordering);
    }

    /// Takes the systems and sets of `other`, as if they had been added here.
    pub(crate) fn absorb(&mut self, mut other: PhaseState) {
        self.plan = None;
        self.nodes.append(&mut other.nodes);
        self.sets.append(&mut other.sets);
    }

    pub(crate) fn install(&mut self, world: &mut World) {
        self.nodes.iter_mut().for_each(|node| node.install(world));
    }

    /// Brings the plan up to date.
    #[inline]
    pub(crate) fn prepare(&mut self, world: &mut World) -> Result<(), Error> {
        match self.plan.is_some() && self.revision_seen == world.roster.revision {
            true => Ok(()),
            false => self.prepare_again(world),
        }
    }

    #[cold]
    fn prepare_again(&mut self, world: &mut World) -> Result<(), Error> {
        self.make_plan(world)?;
        if self.kind.is_some() {
            world.plan_transitions().inspect_err(|_| self.plan = None)?;
        }
        self.revision_seen = world.roster.revision;
        Ok(())
    }

    /// As `prepare`, for this phase alone.
    pub(crate) fn make_plan(&mut self, world: &mut World) -> Result<(), Error> {
        self.install(world);
        for node in self.nodes.extract_if(.., |node| node.is_removed(world)) {
            self.plan = None;
            for label in &node.ordering.labels {
                if !self.sets.iter().any(|set| set.labels.contains(label)) {
                    self.sets.push(Ordering::of(label.clone()));
                }
            }
        }
        if self.plan.is_none() {
            self.nodes
                .iter()
                .filter_map(|node| node.installed.clone())
                .collect::<Result<(), _>>()?;
            if let Some(kind) = self.kind {
                world.cast(self.records(), kind)?;
            }
            self.plan = Some(Plan::new(&self.name, &self.nodes, &self.sets)?);
        }
        Ok(())
    }

    /// The places of its functions in the world's roster.
    pub(crate) fn records(&self) -> impl Iterator<Item = usize> {
        self.nodes.iter().flat_map(|node| &node.records).copied()
    }

    /// Runs the phase, with the changes of state that are due before and after it.
    ///
    /// # Safety
    /// It must have been prepared with this world, and never with another.
    pub(crate) unsafe fn run(
        &mut self,
        world: &mut World,
        context: &mut Context<'_>,
        strict: bool,
    ) -> Result<(), Error> {
        let (name, _running) = (self.name.clone(), world.begin_phase(self.kind));
        let mut verdict = Verdict::new(Some(&name), strict);
        let is_simulation = self.kind == Some(PhaseKind::Simulation);
        let has_states = |world: &World| is_simulation && !world.resources.machines.is_empty();
        if has_states(world) {
            world.change_states(context, &mut verdict)?;
        }
        // SAFETY: the caller's promise.
        unsafe { self.run_systems(world, context, &mut verdict) }?;
        if has_states(world) {
            world.change_states(context, &mut verdict)?;
        }
        world.guard.close(verdict)
    }

    /// Runs the systems, applies their commands and publishes their events. It fails only if the
    /// world is replaced.
    ///
    /// # Safety
    /// As for `run`, and the world must be marked as running a phase.
    pub(crate) unsafe fn run_systems(
        &mut self,
        world: &mut World,
        context: &mut Context<'_>,
        verdict: &mut Verdict<'_>,
    ) -> Result<(), Error> {
        let Self { name, nodes, plan: Some(plan), runs, .. } = self else {
            unreachable!("it is prepared")
        };
        let id = world.id;
        let started = world.times.as_ref().map(|times| (world.host.now(), times.frame_so_far()));

        let Plan { steps, segments, queueing, .. } = plan;
        let mut executor = Executor { nodes, steps, loans: &context.loans, verdict, runs: *runs };
        *runs = runs.wrapping_add(1);
        for segment in segments {
            // SAFETY: the plan is this phase's, and the world is still the one that it was made
            // for.
            unsafe { executor.run(segment, world) };
            // An exclusive system or a command can put another world in this one's place.
            world.id.expect(id, "schedule")?;
        }

        if !world.queue.is_empty() {
            world.flush_round(verdict);
        }
        for &node in &*queueing {
            let Node { queues, name, .. } = &mut nodes[node];
            for queue in queues {
                world.id.expect(id, "schedule")?;
                queue.get_mut().apply_for(Some(name), world, verdict);
            }
        }
        world.id.expect(id, "schedule")?;
        world.flush_cascade(verdict);
        world.id.expect(id, "schedule")?;
        world.publish(verdict);

        if let (Some(times), Some((start, frame_before))) = (&mut world.times, started) {
            let systems = steps.iter().map(|step| (&nodes[step.node].name, nodes[step.node].cost));
            times.add_phase(name, world.host.since(start), frame_before, systems);
        }
        Ok(())
    }
}
