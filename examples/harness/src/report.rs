//! The report of a run, for people and for scripts.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};
use warpweft_ecs::World;

use crate::measure::Costs;
use crate::{FRAME_SECONDS, Flags};

pub(crate) struct Report<'a> {
    pub(crate) name: &'static str,
    pub(crate) flags: &'a Flags,
    pub(crate) world: &'a World,
    pub(crate) replayed_steps: u64,
    pub(crate) counts: Vec<(&'static str, u64)>,
    pub(crate) costs: Costs,
}

impl Report<'_> {
    pub(crate) fn to_json(&self) -> Value {
        let mut line = json!({
            "frames": self.flags.frames,
            "seed": self.flags.seed,
            "entities": self.world.len(),
            "checksum": self.checksum(),
            "errors": self.world.stats().failures,
            "threads": self.world.threads().count(),
            "backend": "headless",
            "replayed_steps": self.replayed_steps,
            "draw_calls": 0,
            "allocations": self.costs.allocations,
            "allocating_frames": self.costs.allocating_frames,
            "frame_ms_p50": milliseconds(self.costs.frame_p50),
            "frame_ms_p99": milliseconds(self.costs.frame_p99),
        });
        for &(key, count) in &self.counts {
            line[key] = count.into();
        }
        line
    }

    fn checksum(&self) -> String {
        format!("{:016x}", self.world.checksum())
    }

    fn slowest_systems(&self) -> String {
        let times = self.world.times().iter();
        let mut systems: Vec<_> =
            times.filter_map(|timing| Some((timing.system()?, timing.mean()))).collect();
        systems.sort_by_key(|&(_, time)| Reverse(time));
        list(systems.iter().take(3).map(|&(path, time)| {
            let name = path.rsplit("::").next().unwrap_or(path);
            format!("{name} {:.2} ms", milliseconds(time))
        }))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, flags, world, replayed_steps, counts, costs } = self;
        let played = f64::from(flags.frames) * f64::from(FRAME_SECONDS);
        let took = costs.total.as_secs_f64();
        let [p50, p99] = [costs.frame_p50, costs.frame_p99].map(milliseconds);
        let (allocations, share) = (costs.allocations, costs.allocating_frames * 100.0);
        let rows = [
            ("frames", format!("{}, from seed {}", flags.frames, flags.seed)),
            ("entities", format!("{} at the end", world.len())),
            ("happened", list(counts.iter().map(|(what, count)| format!("{what} {count}")))),
            ("replayed", format!("{replayed_steps} steps")),
            ("threads", world.threads().count().to_string()),
            ("frame time", format!("{p50:.2} ms median, {p99:.2} ms at the 99th percentile")),
            ("slowest", self.slowest_systems()),
            ("allocations", format!("{allocations} in the median frame, some in {share:.1}%")),
            ("errors", world.stats().failures.to_string()),
            ("checksum", self.checksum()),
        ];
        write!(out, "{name}: played {played:.2} s in {took:.2} s")?;
        rows.iter().try_for_each(|(label, value)| write!(out, "\n  {label:<12} {value}"))
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
