use super::Contender;

/// The library whose time is the denominator of every ratio.
pub const OURS: &str = "warpweft";

/// What a workload measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Nanoseconds spent in a run.
    Time,
    /// Heap bytes that the first run leaves allocated.
    Heap,
}

/// A piece of work that several libraries can do.
pub struct Workload {
    /// The suite, a slash, and a name: `ecs/spawn`.
    pub name: &'static str,
    /// What is measured.
    pub metric: Metric,
    /// The size that the speed target is set at.
    pub size: usize,
    /// A second size, for criterion.
    pub other_size: usize,
    /// A size for tests, at which a run is quick and still does every part of the work.
    pub tiny_size: usize,
    /// What figures are given per: an entity, a system.
    pub unit: &'static str,
    /// The units of work in a run of a given size.
    pub units: fn(usize) -> usize,
    /// Contenders are set up and run inside the [`pool`](super::pool) of this many threads.
    pub threads: usize,
    /// The runs that bring the work to a steady state. Checksums are compared after them.
    pub settling_runs: u64,
    /// The peer that criterion runs beside ours.
    pub baseline: &'static str,
    /// The peers that count toward the ratio. Other libraries are only printed.
    pub against: &'static [&'static str],
    /// The libraries in this build that are asked for a contender.
    pub libraries: Vec<&'static str>,
    /// Sets up a library's contender for a size, unless the library cannot do the work.
    pub contender: Box<dyn Fn(&str, usize) -> Option<Contender> + Send + Sync>,
}
