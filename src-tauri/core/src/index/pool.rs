//! Sharing work out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::Result;

/// With a `priority` below the usual, its threads give way to the window and to searches.
pub(crate) fn pool(name: &'static str, priority: Option<ThreadPriority>) -> ThreadPool {
    let give_way = move |_| {
        if let Some(Err(error)) = priority.map(set_current_thread_priority) {
            tracing::warn!(%error, name, "background work runs at the usual priority");
        }
    };
    let builder =
        ThreadPoolBuilder::new().thread_name(move |number| format!("{name} {number}")).start_handler(give_way);
    // Folders are walked by recursion, and may be nested as deeply as a path is long.
    builder.stack_size(16 << 20).build().expect("threads can be started")
}

/// Does the jobs on this thread and the pool's, and gives their results in order. This thread takes part because
/// waking a sleeping one takes as long as a quick search.
pub(super) fn share_out<J: Sync, T: Send>(
    pool: &ThreadPool,
    jobs: &[J],
    work: impl Fn(&J) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(jobs.len())));
    let take_jobs = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for number in numbers.take_while(|&number| number < jobs.len()) {
            let result = work(&jobs[number]).inspect_err(|_| next.store(jobs.len(), Ordering::Relaxed));
            done.lock().push((number, result));
        }
    };
    pool.in_place_scope(|scope| {
        (1..pool.current_num_threads().min(jobs.len())).for_each(|_| scope.spawn(|_| take_jobs()));
        take_jobs();
    });
    let mut done = done.into_inner();
    done.sort_unstable_by_key(|(number, _)| *number);
    done.into_iter().map(|(_, result)| result).collect()
}
