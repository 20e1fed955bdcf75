//! Every timed workload at its two sizes, for ours and for the workload's baseline.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use warpweft_benches::harness::{self, Contender, Metric, OURS, Workload};
use warpweft_benches::{effects, maps, plants, sky, terrain, ui};

fn main() {
    harness::keep_freed_memory();
    let workloads = warpweft_benches::workloads();
    for threads in [1, 2] {
        // Neither `Criterion` nor every world is `Send`, so both are made inside the pool.
        harness::pool(threads).install(|| {
            let mut criterion = Criterion::default()
                .warm_up_time(Duration::from_millis(200))
                .measurement_time(Duration::from_millis(800))
                .sample_size(20)
                .nresamples(10_000)
                .configure_from_args();
            for workload in &workloads {
                if workload.threads == threads && workload.metric == Metric::Time {
                    bench(&mut criterion, workload);
                }
            }
            if threads == 1 {
                let criterion = &mut criterion;
                frames(criterion, "maps/frame", maps::FRAME_SIDES, maps::frame);
                frames(criterion, "effects/particles", effects::PARTICLES, effects::particles);
                frames(criterion, "effects/pixel_layer", effects::RECTANGLES, effects::pixel_layer);
                for (name, kit) in plants::KITS {
                    frames(criterion, name, [1], kit);
                }
                for (name, case) in plants::VEGETATION {
                    frames(criterion, name, plants::WORLDS, case);
                }
                for (name, case) in terrain::CASES {
                    frames(criterion, name, terrain::WORLDS, case);
                }
                frames(criterion, "post/grade_table", [32], sky::grade_table);
                frames(criterion, "sky/cloud_shapes", [8], sky::cloud_shapes);
                for rows in ui::ROWS {
                    frames(criterion, &format!("ui/list_{rows}"), [rows], ui::still_list);
                    frames(
                        criterion,
                        &format!("ui/list_{rows}_scrolling"),
                        [rows],
                        ui::scrolling_list,
                    );
                }
            }
        });
    }
}

/// A whole frame of an engine, which has no peer.
fn frames(
    criterion: &mut Criterion,
    name: &str,
    sizes: impl IntoIterator<Item = usize>,
    frame: fn(usize) -> Contender,
) {
    let mut group = criterion.benchmark_group(name);
    for size in sizes {
        let mut contender = None;
        group.bench_function(BenchmarkId::new(OURS, size), |bencher| {
            let contender = contender.get_or_insert_with(|| frame(size));
            bencher.iter_custom(|runs| contender.time(runs));
        });
    }
    group.finish();
}

fn bench(criterion: &mut Criterion, workload: &Workload) {
    let mut group = criterion.benchmark_group(workload.name);
    group.sampling_mode(SamplingMode::Flat);
    for size in [workload.size, workload.other_size] {
        group.throughput(Throughput::Elements((workload.units)(size) as u64));
        for library in [OURS, workload.baseline] {
            if !workload.libraries.contains(&library) {
                continue;
            }
            // Set up on first use, so that a benchmark that is filtered out costs nothing.
            let mut contender = None;
            group.bench_function(BenchmarkId::new(library, size), |bencher| {
                let contender = contender.get_or_insert_with(|| {
                    let mut contender = (workload.contender)(library, size)
                        .expect("ours and the baseline enter every workload");
                    contender.time(workload.settling_runs);
                    contender
                });
                bencher.iter_custom(|runs| contender.time(runs));
            });
        }
    }
    group.finish();
}
