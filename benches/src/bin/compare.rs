//! Runs Warpweft and its peers side by side, and prints the ratio of their times.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, value_parser};
use serde_json::{Map, Value, json};
use warpweft_benches::draw;
use warpweft_benches::harness::{self, Metric, Options, Results, Series, Workload};

/// Runs Warpweft and its peers side by side.
///
/// A ratio is the fastest counted peer's time over ours: the median of that over the rounds.
/// Build with `--release --features peers`.
#[derive(Parser)]
#[command(name = "compare")]
struct Arguments {
    /// Run the workloads whose names start with this, such as `ecs/` or `ecs/spawn`
    prefix: Option<String>,
    /// Print a JSON object a line instead of a table
    #[arg(long)]
    json: bool,
    /// Run only these libraries, such as `warpweft,hecs`
    #[arg(long, value_name = "LIB", value_delimiter = ',')]
    only: Vec<String>,
    /// The samples to take of each contender, of about 10 ms each
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() -> ExitCode {
    if let Some(outcome) = draw::play_if_asked() {
        return outcome;
    }
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), String> {
    let workloads = select(&arguments)?;
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; add --release");
    }
    if !cfg!(feature = "peers") {
        eprintln!("warning: most peers are left out of this build; add --features peers");
    }
    let options = Options {
        rounds: arguments.rounds as usize,
        sample: Duration::from_millis(10),
        only: arguments.only,
    };
    let print = if arguments.json { print_json } else { print_table };

    harness::keep_freed_memory();
    let mut mismatched = Vec::new();
    for workload in &workloads {
        match harness::measure(workload, workload.size, &options) {
            Ok(results) if results.series.is_empty() => {}
            Ok(results) => print(workload, &results).map_err(|e| format!("cannot print: {e}"))?,
            Err(mismatch) => {
                eprintln!("error: {mismatch}");
                mismatched.push(workload.name);
            }
        }
    }
    if mismatched.is_empty() {
        Ok(())
    } else {
        Err(format!("checksums differ in {}", mismatched.join(", ")))
    }
}

/// The workloads asked for, once the prefix and the libraries are known to exist.
fn select(arguments: &Arguments) -> Result<Vec<Workload>, String> {
    let mut workloads = warpweft_benches::workloads();
    workloads.extend(draw::workloads());
    let libraries: BTreeSet<_> = workloads.iter().flat_map(|w| w.libraries.clone()).collect();
    if let Some(unknown) = arguments.only.iter().find(|only| !libraries.contains(only.as_str())) {
        let known = Vec::from_iter(libraries).join(", ");
        return Err(format!("this build has no library `{unknown}`; it has {known}"));
    }
    let names: Vec<_> = workloads.iter().map(|workload| workload.name).collect();
    let prefix = arguments.prefix.as_deref().unwrap_or("");
    workloads.retain(|workload| workload.name.starts_with(prefix));
    if workloads.is_empty() {
        return Err(format!("no workload starts with `{prefix}`; there are {}", names.join(", ")));
    }
    Ok(workloads)
}

fn unit(workload: &Workload) -> String {
    match workload.metric {
        Metric::Time => format!("ns/{}", workload.unit),
        Metric::Heap => format!("bytes/{}", workload.unit),
    }
}

/// `ours` and `theirs` are medians. What was not measured is null.
fn print_json(workload: &Workload, results: &Results) -> io::Result<()> {
    let by_library = |figure: fn(&Series) -> f64| -> Map<String, Value> {
        results.series.iter().map(|s| (s.library.into(), figure(s).into())).collect()
    };
    let verdict = results.verdict();
    let line = json!({
        "workload": workload.name,
        "ours": results.ours().map(Series::median),
        "peer": verdict.map(|verdict| verdict.peer.library),
        "theirs": verdict.map(|verdict| verdict.peer.median()),
        "ratio": verdict.and_then(|verdict| verdict.ratio),
        "unit": unit(workload),
        "size": workload.size,
        "against": workload.against,
        "minimum": by_library(Series::minimum),
        "median": by_library(Series::median),
    });
    writeln!(io::stdout(), "{line}")
}

fn print_table(workload: &Workload, results: &Results) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let title = format!("{}, {}", workload.name, unit(workload));
    writeln!(out, "{title:<40}{:>10}{:>10}{:>9}", "minimum", "median", "ratio")?;
    let to_beat = results.verdict().map(|verdict| verdict.peer.library);
    for series in &results.series {
        let (library, minimum, median) = (series.library, series.minimum(), series.median());
        let ratio = results.ratio(series).map_or("-".into(), |ratio| format!("{ratio:.2}"));
        let note = if to_beat == Some(library) {
            "  the peer to beat"
        } else if results.counts(series) || library == harness::OURS {
            ""
        } else {
            "  not counted"
        };
        writeln!(out, "  {library:<38}{minimum:>10.3}{median:>10.3}{ratio:>9}{note}")?;
    }
    writeln!(out)
}
