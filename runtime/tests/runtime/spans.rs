use std::fmt::Debug;

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber, field::Field};
use warpweft_runtime::{Jobs, When};

use crate::{FRAME, alone, game, service, start};

/// Prints a line for each span.
struct Printer;

impl Subscriber for Printer {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, span: &Attributes<'_>) -> Id {
        eprint!("{}", span.metadata().name());
        span.record(&mut |_: &Field, value: &dyn Debug| eprint!(" {value:?}"));
        eprintln!();
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn event(&self, _: &Event<'_>) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[test]
fn each_job_frame_phase_and_submission_has_a_span() {
    let test = || {
        tracing::subscriber::set_global_default(Printer).unwrap();
        let mut engine = start(game()).0;
        let _job = service::<Jobs>(&mut engine).spawn(|| ());
        service::<Jobs>(&mut engine).wait();
        engine.frame(FRAME);
    };
    let phases = String::from_iter(When::ALL.iter().map(|it| format!("phase {:?}\n", it.name())));
    alone(test, |printed| assert_eq!(printed, format!("job\nframe\n{phases}submit\n")));
}
