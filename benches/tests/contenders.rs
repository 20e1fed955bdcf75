//! Every contender in the build does its workload's work, and gets the same result.

use warpweft_benches::harness::{self, OURS, Workload};

/// The checksums before the first run, after it, and once the work has settled.
fn checksums(workload: &Workload, library: &str) -> Option<[u64; 3]> {
    let mut contender = (workload.contender)(library, workload.tiny_size)?;
    contender.prepare();
    let before = contender.checksum();
    contender.run();
    let after = contender.checksum();
    contender.time(workload.settling_runs);
    Some([before, after, contender.checksum()])
}

#[test]
fn contenders_do_work_and_agree_on_its_result() {
    for workload in warpweft_benches::workloads() {
        harness::pool(workload.threads).install(|| {
            let Workload { name, baseline, .. } = workload;
            let expected = checksums(&workload, baseline)
                .unwrap_or_else(|| panic!("{name}: {baseline} has no contender"));
            assert_ne!(expected[0], expected[1], "{name}: a run changed nothing");
            for &library in &workload.libraries {
                match checksums(&workload, library) {
                    Some(found) => assert_eq!(found, expected, "{name}: {library} and {baseline}"),
                    None => assert!(
                        library != OURS && !workload.against.contains(&library),
                        "{name}: {library} has no contender"
                    ),
                }
            }
        });
    }
}
