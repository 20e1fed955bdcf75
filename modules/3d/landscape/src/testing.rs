//! What the tests of every pure job share.

use std::time::Duration;

use warpweft_runtime::{Jobs, PureJob, Services};

/// Runs a job here, on a pool, in a frame's share of the main thread, and with its input and output crossing
/// to a worker's form and back. Gives the bytes on which the four agree.
#[track_caller]
pub(crate) fn same_everywhere<J: PureJob + Clone>(job: J) -> Vec<u8> {
    let bytes = |output: J::Output| postcard::to_allocvec(&output).unwrap();
    let here = bytes(job.clone().run());
    let sent: J = postcard::from_bytes(&postcard::to_allocvec(&job).unwrap()).unwrap();
    assert!(bytes(postcard::from_bytes(&bytes(sent.run())).unwrap()) == here, "through bytes");
    for jobs in [Jobs::default(), Jobs::on_main_thread(Duration::MAX)] {
        let mut services = Services::new();
        services.insert(jobs.clone());
        let mut running = jobs.run(job.clone());
        jobs.wait();
        services.begin_frame(0.02, &[]);
        assert!(bytes(running.take().unwrap().unwrap()) == here, "on {jobs:?}");
    }
    here
}
