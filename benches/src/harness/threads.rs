use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The rayon pool of one or of two threads.
///
/// Every contender is called from inside its workload's pool. So a library that uses the current
/// pool gets exactly that many threads, and does not pay to enter it.
///
/// # Panics
///
/// If `threads` is not 1 or 2.
pub fn pool(threads: usize) -> &'static Arc<ThreadPool> {
    static POOLS: [OnceLock<Arc<ThreadPool>>; 2] = [const { OnceLock::new() }; 2];
    POOLS[threads - 1].get_or_init(|| {
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        Arc::new(builder.build().expect("threads can be started"))
    })
}
