use std::time::{Duration, Instant};

/// One library's entry in one workload, set up for one size.
pub struct Contender(Box<dyn Steps>);

impl Contender {
    /// A contender whose runs can follow one another directly.
    ///
    /// `checksum` sums up the result exactly, whatever the order of the library's storage.
    pub fn new<S: 'static>(
        state: S,
        run: impl FnMut(&mut S) + 'static,
        checksum: impl FnMut(&mut S) -> u64 + 'static,
    ) -> Self {
        Self(Box::new(Closures { prepare: None::<fn(&mut S)>, run, checksum, state }))
    }

    /// A contender that needs an untimed step before each run.
    pub fn prepared<S: 'static>(
        state: S,
        prepare: impl FnMut(&mut S) + 'static,
        run: impl FnMut(&mut S) + 'static,
        checksum: impl FnMut(&mut S) -> u64 + 'static,
    ) -> Self {
        Self(Box::new(Closures { prepare: Some(prepare), run, checksum, state }))
    }

    /// Takes the untimed step that comes before each run.
    pub fn prepare(&mut self) {
        self.0.prepare();
    }

    /// Does the work once. [`prepare`](Self::prepare) must come first.
    pub fn run(&mut self) {
        self.0.run();
    }

    /// Sums up the result so far. It is equal for all contenders after the same number of runs.
    pub fn checksum(&mut self) -> u64 {
        self.0.checksum()
    }

    /// Prepares and runs `runs` times, and returns the time spent running.
    pub fn time(&mut self, runs: u64) -> Duration {
        if self.0.prepares() {
            (0..runs)
                .map(|_| {
                    self.prepare();
                    self.time_unprepared(1)
                })
                .sum()
        } else {
            self.time_unprepared(runs)
        }
    }

    fn time_unprepared(&mut self, runs: u64) -> Duration {
        let start = Instant::now();
        for _ in 0..runs {
            self.run();
        }
        start.elapsed()
    }
}

/// Calling through this also keeps the optimiser from merging runs.
trait Steps {
    fn prepares(&self) -> bool;
    fn prepare(&mut self);
    fn run(&mut self);
    fn checksum(&mut self) -> u64;
}

struct Closures<S, P, R, C> {
    prepare: Option<P>,
    run: R,
    checksum: C,
    // Dropped last, because a closure may own a query that must not outlive its world.
    state: S,
}

impl<S, P, R, C> Steps for Closures<S, P, R, C>
where
    P: FnMut(&mut S),
    R: FnMut(&mut S),
    C: FnMut(&mut S) -> u64,
{
    fn prepares(&self) -> bool {
        self.prepare.is_some()
    }

    fn prepare(&mut self) {
        if let Some(prepare) = &mut self.prepare {
            prepare(&mut self.state);
        }
    }

    fn run(&mut self) {
        (self.run)(&mut self.state);
    }

    fn checksum(&mut self) -> u64 {
        (self.checksum)(&mut self.state)
    }
}
