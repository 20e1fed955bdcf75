use std::time::{Duration, Instant};
use std::{error, fmt, panic, thread};

use super::{Contender, Metric, Results, Series, Workload, heap, pool};

/// How long to measure, and whom.
#[derive(Clone, Debug)]
pub struct Options {
    /// The samples to take of each contender.
    pub rounds: usize,
    /// About how long a sample lasts, untimed steps included. It is never less than one run.
    pub sample: Duration,
    /// The libraries to run; all of them if empty.
    pub only: Vec<String>,
}

/// Contenders that gave different results for the same work.
#[derive(Debug)]
pub struct Mismatch {
    workload: &'static str,
    checksums: Vec<(&'static str, u64)>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: the contenders' checksums differ", self.workload)?;
        for (library, checksum) in &self.checksums {
            write!(f, "\n  {checksum:016x} {library}")?;
        }
        Ok(())
    }
}

impl error::Error for Mismatch {}

/// Measures a workload's contenders side by side, provided that their results agree.
pub fn measure(workload: &Workload, size: usize, options: &Options) -> Result<Results, Mismatch> {
    let mut libraries = workload.libraries.clone();
    if !options.only.is_empty() {
        libraries.retain(|library| options.only.iter().any(|only| only == library));
    }
    let mut series = match workload.metric {
        Metric::Time => {
            pool(workload.threads).install(|| time(workload, size, &libraries, options))?
        }
        Metric::Heap => weigh(workload, size, &libraries)?,
    };
    let units = (workload.units)(size) as f64;
    for sample in series.iter_mut().flat_map(|series| &mut series.samples) {
        *sample /= units;
    }
    Ok(Results { against: workload.against, series })
}

/// Nanoseconds a run.
fn time(
    workload: &Workload,
    size: usize,
    libraries: &[&'static str],
    options: &Options,
) -> Result<Vec<Series>, Mismatch> {
    let mut entrants = Vec::new();
    let mut checksums = Vec::new();
    for &library in libraries {
        let Some(mut contender) = (workload.contender)(library, size) else {
            continue;
        };
        // Later the run counts differ, because a sample lasts equally long for fast and slow.
        contender.time(workload.settling_runs);
        checksums.push((library, contender.checksum()));
        let runs = runs_within(options.sample, &mut contender);
        entrants.push((contender, runs, Series { library, samples: Vec::new() }));
    }
    check(workload, checksums)?;

    let count = entrants.len();
    for round in 0..options.rounds {
        for turn in 0..count {
            let (contender, runs, series) = &mut entrants[(round + turn) % count];
            // Wins the caches back from the contender before.
            contender.time(runs.div_ceil(3));
            series.samples.push(contender.time(*runs).as_nanos() as f64 / *runs as f64);
        }
    }
    Ok(entrants.into_iter().map(|(_, _, series)| series).collect())
}

fn runs_within(period: Duration, contender: &mut Contender) -> u64 {
    let start = Instant::now();
    let mut runs = 0;
    loop {
        let more = runs / 4 + 1;
        contender.time(more);
        runs += more;
        if start.elapsed() >= period {
            return runs;
        }
    }
}

/// Bytes left on the heap by one run.
fn weigh(
    workload: &Workload,
    size: usize,
    libraries: &[&'static str],
) -> Result<Vec<Series>, Mismatch> {
    let mut series = Vec::new();
    let mut checksums = Vec::new();
    for &library in libraries {
        let run = || {
            let mut contender = (workload.contender)(library, size)?;
            contender.prepare();
            Some((heap::growth(|| contender.run()), contender.checksum()))
        };
        // Process-wide tables, such as a registry of types, are no part of a world.
        if let Some(mut first) = (workload.contender)(library, workload.tiny_size) {
            first.time(1);
        }
        // On a new thread, no thread-local pool holds blocks that were allocated uncounted.
        let outcome = thread::scope(|scope| scope.spawn(run).join());
        if let Some((bytes, checksum)) = outcome.unwrap_or_else(|e| panic::resume_unwind(e)) {
            series.push(Series { library, samples: vec![bytes as f64] });
            checksums.push((library, checksum));
        }
    }
    check(workload, checksums)?;
    Ok(series)
}

fn check(workload: &Workload, checksums: Vec<(&'static str, u64)>) -> Result<(), Mismatch> {
    if checksums.is_sorted_by(|a, b| a.1 == b.1) {
        Ok(())
    } else {
        Err(Mismatch { workload: workload.name, checksums })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each library counts up by the length of its name.
    fn measure_counting(libraries: &[&'static str]) -> Result<Results, Mismatch> {
        let workload = Workload {
            name: "test/count",
            metric: Metric::Time,
            size: 1,
            other_size: 1,
            tiny_size: 1,
            unit: "step",
            units: |size| size,
            threads: 1,
            settling_runs: 2,
            baseline: "one",
            against: &[],
            libraries: libraries.to_vec(),
            contender: Box::new(|library, _| {
                let step = library.len() as u64;
                Some(Contender::new(0, move |count| *count += step, |count| *count))
            }),
        };
        let options = Options { rounds: 5, sample: Duration::ZERO, only: Vec::new() };
        measure(&workload, 1, &options)
    }

    #[test]
    fn each_contender_gets_a_sample_a_round() {
        let results = measure_counting(&["one", "two"]).unwrap();
        let counts: Vec<_> = results.series.iter().map(|s| s.samples.len()).collect();
        assert_eq!(counts, [5, 5]);
    }

    #[test]
    fn differing_checksums_are_an_error_that_names_the_libraries() {
        let message = measure_counting(&["one", "two", "three"]).unwrap_err().to_string();
        assert!(message.contains("test/count") && message.contains("0a three"), "{message}");
    }
}
