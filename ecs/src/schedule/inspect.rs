//! Looking at a schedule: the conflicts that nothing orders, and a picture of it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::Schedule;
use super::phase::PhaseState;
use super::plan::Plan;
use crate::{Error, World};

/// Two systems that conflict, and that only the order of registration puts one before the other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// The phase that both are in.
    pub phase: String,
    /// The system that runs first.
    pub first: String,
    /// The system that runs second.
    pub second: String,
    /// One thing that they contend for.
    pub subject: &'static str,
}

impl fmt::Display for Ambiguity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { phase, first, second, subject } = self;
        write!(
            f,
            "in phase `{phase}`, `{first}` and `{second}` both use `{subject}`, and nothing orders them"
        )
    }
}

impl Schedule {
    /// Lists the pairs whose order matters and was never stated. Their order is fixed all the same,
    /// but moving an `add_system` line would change it.
    ///
    /// # Errors
    /// As for [`prepare`](Self::prepare).
    pub fn ambiguities(&mut self, world: &mut World) -> Result<Vec<Ambiguity>, Error> {
        self.prepare(world)?;
        let mut found = Vec::new();
        for (phase, plan) in self.plans() {
            found.extend(unordered(phase, plan).map(|(first, second, subject)| Ambiguity {
                phase: phase.name.to_string(),
                first: name(phase, plan, first).into(),
                second: name(phase, plan, second).into(),
                subject,
            }));
        }
        Ok(found)
    }

    /// The schedule as a Mermaid flowchart: a box for each phase, an arrow for each stated order,
    /// and a dotted arrow for each [`Ambiguity`].
    ///
    /// # Errors
    /// As for [`prepare`](Self::prepare).
    pub fn to_mermaid(&mut self, world: &mut World) -> Result<String, Error> {
        self.prepare(world)?;
        let mut chart = String::new();
        self.write_mermaid(&mut chart).expect("writing to a string cannot fail");
        Ok(chart)
    }

    fn write_mermaid(&self, chart: &mut String) -> fmt::Result {
        writeln!(chart, "flowchart TB")?;
        for (p, (phase, plan)) in self.plans().enumerate() {
            writeln!(chart, "  subgraph p{p}[{}]", Quoted(&phase.name))?;
            for step in 0..plan.steps.len() {
                writeln!(chart, "    p{p}s{step}[{}]", Quoted(name(phase, plan, step)))?;
            }
            let implied = |a: usize, b: usize| {
                (a + 1..b).any(|via| plan.orders(a, via) && plan.orders(via, b))
            };
            for (a, b) in pairs(plan).filter(|&(a, b)| plan.orders(a, b) && !implied(a, b)) {
                writeln!(chart, "    p{p}s{a} --> p{p}s{b}")?;
            }
            for (a, b, subject) in unordered(phase, plan) {
                writeln!(chart, "    p{p}s{a} -.->|{}| p{p}s{b}", Quoted(subject))?;
            }
            writeln!(chart, "  end")?;
            if p > 0 {
                writeln!(chart, "  p{} --> p{p}", p - 1)?;
            }
        }
        Ok(())
    }

    fn plans(&self) -> impl Iterator<Item = (&PhaseState, &Plan)> {
        let phases = self.order.iter().flatten().map(|&index| &self.phases[index].state);
        phases.filter_map(|phase| Some((phase, phase.plan.as_ref()?)))
    }
}

fn name<'a>(phase: &'a PhaseState, plan: &Plan, step: usize) -> &'a str {
    &phase.nodes[plan.steps[step].node].name
}

fn pairs(plan: &Plan) -> impl Iterator<Item = (usize, usize)> + use<> {
    let steps = plan.steps.len();
    (0..steps).flat_map(move |a| (a + 1..steps).map(move |b| (a, b)))
}

fn unordered(
    phase: &PhaseState,
    plan: &Plan,
) -> impl Iterator<Item = (usize, usize, &'static str)> {
    let access = |step: usize| &phase.nodes[plan.steps[step].node].access;
    let unstated = pairs(plan).filter(|&(a, b)| !plan.orders(a, b));
    unstated.filter_map(move |(a, b)| Some((a, b, access(a).conflict(access(b))?)))
}

/// Text in a Mermaid label, where it must not be read as markup.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c.is_alphanumeric() || " _:.,-".contains(c) {
                true => f.write_char(c)?,
                false => write!(f, "#{};", u32::from(c))?,
            }
        }
        f.write_char('"')
    }
}
