//! A schedule and its steps, as data. Any bytes decode to a scenario, and any scenario is valid.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use super::conditions::Gate;
use super::roles::Role;

pub(super) const PHASES: [&str; 3] = ["early", "middle", "late"];

/// Every phase has these sets.
pub(super) const SETS: [&str; 3] = ["front", "centre", "back"];

/// The most systems in a schedule. Later ones are not added.
pub(super) const SYSTEMS: usize = 32;

/// The most steps in a scenario: one for each bit of `Script::toggles`.
const STEPS: usize = 8;

/// A world, a schedule, and the steps to run it for.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// All but the systems.
    pub setting: Setting,
    /// The systems, in order of registration.
    pub scripts: Vec<Script>,
}

impl Arbitrary<'_> for Scenario {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let mut scenario = Self { setting: u.arbitrary()?, scripts: Vec::new() };
        while !u.is_empty() && scenario.scripts.len() < SYSTEMS {
            scenario.scripts.push(u.arbitrary()?);
        }
        Ok(scenario)
    }
}

/// The first entities, the phases and sets, and the steps of a [`Scenario`].
#[derive(Clone, Debug)]
pub struct Setting {
    pub(super) seed: u8,
    /// How many entities each of the first tables has.
    pub(super) rows: [usize; 4],
    pub(super) phases: usize,
    /// Whether each phase is put before the one that was added before it.
    pub(super) reversed: bool,
    pub(super) sets: [SetRules; SETS.len()],
    pub(super) strict: bool,
    pub(super) event_capacity: usize,
    pub(super) steps: Vec<Step>,
    /// The restores, in order of the step that each follows.
    pub(super) rewinds: Vec<Rewind>,
    /// Whether the checkpoints are scoped.
    pub(super) scoped: bool,
}

impl Arbitrary<'_> for Setting {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let phases = u.int_in_range(1..=PHASES.len())?;
        let mut rows = [0; 4];
        for rows in &mut rows {
            // A parallel walk's range is 64 rows or more, and one range is never shared.
            *rows = *u.choose(&[130, 0, 1, 5, 20, 64, 65, 260])?;
        }
        let mut setting = Self {
            seed: u.arbitrary()?,
            rows,
            phases,
            reversed: u.arbitrary()?,
            sets: u.arbitrary()?,
            strict: one_in(8, u)?,
            event_capacity: *u.choose(&[1 << 20, 1 << 20, 64, 3])?,
            steps: Vec::new(),
            rewinds: Vec::new(),
            scoped: u.arbitrary()?,
        };
        for after in 0..u.int_in_range(3..=STEPS)? {
            let alone = one_in(4, u)?.then(|| u.choose_index(phases)).transpose()?;
            setting.steps.push(alone.map_or(Step::Frame, Step::Phase));
            if one_in(5, u)? {
                let to = after.saturating_sub(u.choose_index(3)?);
                setting.rewinds.push(Rewind { after, to, detour: sometimes(2, u)? });
            }
        }
        Ok(setting)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SetRules {
    /// Whether it runs after the set before it in `SETS`.
    pub(super) follows: bool,
    pub(super) gate: Option<Gate>,
}

impl Arbitrary<'_> for SetRules {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self { follows: u.arbitrary()?, gate: sometimes(3, u)? })
    }
}

/// What is run between two comparisons.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Frame,
    Phase(usize),
}

/// A return to the start of step `to`, and a replay up to the end of step `after`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rewind {
    pub(super) after: usize,
    pub(super) to: usize,
    /// The seed of a wrong prediction, which is made first and then taken back.
    pub(super) detour: Option<u8>,
}

/// One system of a [`Scenario`]: what it does, and when.
#[derive(Clone, Copy)]
pub struct Script {
    pub(super) role: Role,
    pub(super) ending: Ending,
    /// Whether it pauses where threads could overtake it.
    pub(super) slow: bool,
    /// Taken modulo the number of phases.
    pub(super) phase: usize,
    /// Every order that is asked for puts a lower rank first, so there is never a cycle.
    pub(super) rank: u8,
    /// Whether it is in the set that its rank falls in.
    pub(super) in_set: bool,
    /// Picks a system of its phase to run before or after, as their ranks say.
    pub(super) neighbor: Option<u8>,
    pub(super) gate: Option<Gate>,
    pub(super) enabled: bool,
    /// A bit for each step before which it is switched on if it was off, or off if it was on.
    pub(super) toggles: u8,
}

impl Script {
    pub(super) fn set(&self) -> Option<&'static str> {
        self.in_set.then_some(SETS[usize::from(self.rank) * SETS.len() / 256])
    }
}

impl Arbitrary<'_> for Script {
    /// Most systems are unordered and always run, which leaves the executor the most freedom.
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self {
            role: u.arbitrary()?,
            ending: sometimes(4, u)?.unwrap_or(Ending::Succeeds),
            slow: one_in(3, u)?,
            phase: u.choose_index(6)?,
            rank: u.arbitrary()?,
            in_set: one_in(3, u)?,
            neighbor: sometimes(4, u)?,
            gate: sometimes(4, u)?,
            enabled: !one_in(12, u)?,
            toggles: sometimes(6, u)?.unwrap_or(0),
        })
    }
}

impl fmt::Debug for Script {
    /// Always on one line, so that a schedule reads as a list.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { role, ending, slow, phase, rank, neighbor, gate, enabled, toggles, .. } = self;
        write!(
            f,
            "{role:?}: {ending:?}, slow {slow}, phase {phase}, rank {rank}, set {:?}, \
             neighbour {neighbor:?}, gate {gate:?}, enabled {enabled}, toggles {toggles:#b}",
            self.set()
        )
    }
}

/// How a system ends once its work is done, in about half of its runs.
#[derive(Clone, Copy, Debug, Arbitrary)]
pub(super) enum Ending {
    Succeeds,
    Fails,
    Panics,
}

/// False once the bytes have run out.
fn one_in(odds: u8, u: &mut Unstructured<'_>) -> Result<bool> {
    Ok(u.int_in_range(1..=odds)? == odds)
}

fn sometimes<'a, T: Arbitrary<'a>>(odds: u8, u: &mut Unstructured<'a>) -> Result<Option<T>> {
    one_in(odds, u)?.then(|| u.arbitrary()).transpose()
}
