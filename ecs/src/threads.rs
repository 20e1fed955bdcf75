//! The threads and the clock that a world borrows from its host.
//!
//! Time decides only *where* work runs. What the work produces never depends on that.

use alloc::sync::Arc;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::time::Duration;

/// Which threads a world's systems and parallel walks may use. Results are the same for any choice.
///
/// The default is rayon's global pool, or one thread without the `parallel` feature.
#[derive(Clone, Debug)]
pub struct Threads {
    pool: Pool,
    inline_below: Duration,
}

#[derive(Clone, Debug)]
enum Pool {
    None,
    #[cfg(feature = "parallel")]
    Global,
    #[cfg(feature = "parallel")]
    Own(Arc<rayon_core::ThreadPool>),
}

impl Default for Threads {
    fn default() -> Self {
        #[cfg(feature = "parallel")]
        return Self { pool: Pool::Global, ..Self::single() };
        #[cfg(not(feature = "parallel"))]
        Self::single()
    }
}

impl Threads {
    /// Runs everything on the calling thread.
    pub fn single() -> Self {
        Self { pool: Pool::None, inline_below: Duration::from_micros(100) }
    }

    /// Uses as many threads as `pool` has. The calling thread is one of them.
    #[cfg(feature = "parallel")]
    pub fn pool(pool: impl Into<Arc<rayon_core::ThreadPool>>) -> Self {
        Self { pool: Pool::Own(pool.into()), ..Self::single() }
    }

    /// Keeps work on the calling thread while it is measured to take less than `time`. The default
    /// is 100 µs. Zero shares all that can be shared, which is what a test of threading wants.
    #[must_use]
    pub fn with_inline_below(self, time: Duration) -> Self {
        Self { inline_below: time, ..self }
    }

    /// How many threads work can be shared among.
    pub fn count(&self) -> usize {
        match &self.pool {
            Pool::None => 1,
            #[cfg(feature = "parallel")]
            Pool::Global => rayon_core::current_num_threads(),
            #[cfg(feature = "parallel")]
            Pool::Own(pool) => pool.current_num_threads(),
        }
    }
}

/// The time since any fixed moment.
pub(crate) type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

pub(crate) struct Host {
    pub(crate) threads: Threads,
    pub(crate) clock: Option<Clock>,
}

impl Default for Host {
    fn default() -> Self {
        // `Instant::now` panics in a browser.
        #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
        let clock = {
            let origin = std::time::Instant::now();
            Some(Arc::new(move || origin.elapsed()) as Clock)
        };
        #[cfg(not(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown")))))]
        let clock = None;
        Self { threads: Threads::default(), clock }
    }
}

/// How long each item of a walk took the last time that it was measured.
#[derive(Default)]
pub(crate) struct Pace(Duration);

impl Host {
    /// Without a clock, time stands still, and so all work looks cheap.
    pub(crate) fn now(&self) -> Duration {
        self.clock.as_ref().map_or(Duration::ZERO, |clock| clock())
    }

    pub(crate) fn since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }

    /// Whether there may be another thread. Unlike `count`, this does not start the global pool.
    #[inline]
    pub(crate) fn may_share(&self) -> bool {
        match &self.threads.pool {
            Pool::None => false,
            #[cfg(feature = "parallel")]
            Pool::Global => true,
            #[cfg(feature = "parallel")]
            Pool::Own(pool) => pool.current_num_threads() > 1,
        }
    }

    #[inline]
    pub(crate) fn is_costly(&self, work: Duration) -> bool {
        work >= self.threads.inline_below
    }

    #[inline]
    pub(crate) fn is_worth_sharing(&self, work: Duration) -> bool {
        self.is_costly(work) && self.threads.count() > 1
    }

    /// Runs items in order for as long as the rest look too cheap to share, and returns how many.
    pub(crate) fn run_while_cheap(
        &self,
        pace: &mut Pace,
        count: usize,
        run: &mut dyn FnMut(usize),
    ) -> usize {
        if count < 2 || !self.may_share() {
            (0..count).for_each(run);
            return count;
        }
        let (start, mut done) = (self.now(), 0);
        while done < count && !self.is_worth_sharing(pace.0.saturating_mul((count - done) as u32)) {
            // Reading the clock after 1, 5, 21... items keeps its cost out of a cheap walk.
            let next = count.min(done * 4 + 1);
            (done..next).for_each(&mut *run);
            done = next;
            pace.0 = self.since(start) / done as u32;
        }
        done
    }

    /// Shares the items of a walk, and measures them.
    pub(crate) fn share_paced(&self, pace: &mut Pace, count: usize, run: &(dyn Fn(usize) + Sync)) {
        if count == 0 {
            return;
        }
        // A thread claims about 10 µs of items at a time. Only the items are timed, and not the
        // wait for other threads, or a walk that has become cheap would never go back inline.
        let claim = (10_000 / pace.0.as_nanos().max(1) as usize)
            .min(count / (4 * self.threads.count()))
            .max(1);
        let nanos = AtomicUsize::new(0);
        let run_claim = |index: usize| {
            let start = self.now();
            (index * claim..count.min((index + 1) * claim)).for_each(run);
            nanos.fetch_add(self.since(start).as_nanos() as usize, Relaxed);
        };
        self.share(count.div_ceil(claim), &run_claim, &mut || {});
        pace.0 = Duration::from_nanos((nanos.into_inner() / count) as u64);
    }

    /// Calls `run` once for each index below `count`, on any thread. The calling thread does
    /// `first` and then joins in, so work starts before another thread has woken.
    pub(crate) fn share(
        &self,
        count: usize,
        run: &(dyn Fn(usize) + Sync),
        first: &mut dyn FnMut(),
    ) {
        let next = AtomicUsize::new(0);
        let work = || {
            let claims = core::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            claims.take_while(|&index| index < count).for_each(run);
        };
        #[cfg(feature = "parallel")]
        let helpers = count.min(self.threads.count() - 1);
        #[cfg(feature = "parallel")]
        fn start<'a>(scope: &rayon_core::Scope<'a>, helpers: usize, work: &'a (dyn Fn() + Sync)) {
            (0..helpers).for_each(|_| scope.spawn(|_| work()));
        }
        let mut join_in = || {
            first();
            work();
        };
        match &self.threads.pool {
            Pool::None => join_in(),
            #[cfg(feature = "parallel")]
            Pool::Global => rayon_core::in_place_scope(|scope| {
                start(scope, helpers, &work);
                join_in();
            }),
            #[cfg(feature = "parallel")]
            Pool::Own(pool) => pool.in_place_scope(|scope| {
                start(scope, helpers, &work);
                join_in();
            }),
        }
    }
}

/// A slice whose elements are handed to different threads.
pub(crate) struct Disjoint<'a, T> {
    first: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: each element goes to one thread.
unsafe impl<T: Send> Sync for Disjoint<'_, T> {}

impl<'a, T> Disjoint<'a, T> {
    pub(crate) fn new(slice: &'a mut [T]) -> Self {
        Self { first: slice.as_mut_ptr(), len: slice.len(), borrow: PhantomData }
    }

    /// # Safety
    /// No other reference to this element may be in use.
    pub(crate) unsafe fn get(&self, index: usize) -> &'a mut T {
        assert!(index < self.len);
        // SAFETY: the caller's promise, and the bound is checked.
        unsafe { &mut *self.first.add(index) }
    }
}
