//! The report of a run, for people and for scripts.

use std::fmt;
use std::time::Duration;

use crate::FRAME_SECONDS;
use crate::measure::Costs;
use serde_json::{Value, json};

pub(crate) struct Report {
    pub(crate) name: &'static str,
    pub(crate) frames: usize,
    pub(crate) seed: u64,
    pub(crate) entities: usize,
    pub(crate) checksum: String,
    pub(crate) errors: u64,
    pub(crate) threads: usize,
    pub(crate) backend: String,
    pub(crate) draw_calls: usize,
    pub(crate) slowest: Vec<(String, Duration)>,
    pub(crate) counts: Vec<(&'static str, u64)>,
    pub(crate) costs: Costs,
}

impl Report {
    pub(crate) fn to_json(&self) -> Value {
        let mut line = json!({
            "frames": self.frames,
            "seed": self.seed,
            "entities": self.entities,
            "checksum": self.checksum,
            "errors": self.errors,
            "threads": self.threads,
            "backend": self.backend,
            "replayed_steps": 0,
            "draw_calls": self.draw_calls,
            "allocations": self.costs.allocations,
            "allocating_frames": self.costs.allocating_frames,
            "heap_bytes": self.costs.heap_bytes,
            "frame_ms_p50": milliseconds(self.costs.frame_p50),
            "frame_ms_p99": milliseconds(self.costs.frame_p99),
        });
        for &(key, count) in &self.counts {
            line[key] = count.into();
        }
        line
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, frames, seed, slowest, counts, costs, .. } = self;
        let played = *frames as f64 * f64::from(FRAME_SECONDS);
        let took = costs.total.as_secs_f64();
        let [p50, p99] = [costs.frame_p50, costs.frame_p99].map(milliseconds);
        let (allocations, share) = (costs.allocations, costs.allocating_frames * 100.0);
        let timed = |(name, time): &(String, _)| format!("{name} {:.2} ms", milliseconds(*time));
        let rows = [
            ("frames", format!("{frames}, from seed {seed}")),
            ("entities", format!("{} at the end", self.entities)),
            ("happened", list(counts.iter().map(|(what, count)| format!("{what} {count}")))),
            ("threads", self.threads.to_string()),
            ("backend", format!("{}, at most {} draws a frame", self.backend, self.draw_calls)),
            ("frame time", format!("{p50:.2} ms median, {p99:.2} ms at the 99th percentile")),
            ("slowest", list(slowest.iter().map(timed))),
            ("allocations", format!("{allocations} in the median frame, some in {share:.1}%")),
            (
                "heap",
                list(costs.heap_bytes.iter().map(|&it| format!("{:.1}", it as f64 / 1e6)))
                    + " MB, by quarter",
            ),
            ("errors", self.errors.to_string()),
            ("checksum", self.checksum.clone()),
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
