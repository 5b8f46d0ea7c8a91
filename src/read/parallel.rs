//! Work on several threads whose result is the same as on one.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// Below this many rows, waking other threads costs more than it saves.
const ROWS_PER_TASK: usize = 1 << 16;

pub fn map<T: Sync, U: Send>(items: &[T], change: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    if items.len() <= ROWS_PER_TASK {
        return items.iter().map(change).collect();
    }
    items
        .par_iter()
        .with_min_len(ROWS_PER_TASK)
        .map(change)
        .collect()
}

/// Passes jobs through three stages: `fetch` fills one at a time until it returns false, `work` runs on many
/// at once, and `commit` takes them one at a time in the order in which they were fetched.
///
/// A job stays on one thread, and so in one cache, and is then filled again, so its buffers are allocated once.
pub fn pipeline<Job: Default + Send>(
    threads: usize,
    fetch: impl FnMut(&mut Job) -> bool + Send,
    work: impl Fn(&mut Job) + Sync,
    commit: impl FnMut(&mut Job) -> ControlFlow<()> + Send,
) {
    let intake = Mutex::new((fetch, 0usize));
    let outlet = Mutex::new(Outlet {
        commit,
        next: 0,
        early: BTreeMap::new(),
        spare: Vec::new(),
    });
    let stopped = AtomicBool::new(false);
    let run = || {
        let mut job = Job::default();
        loop {
            let number = {
                let (fetch, fetched) = &mut *lock(&intake);
                if stopped.load(Ordering::Relaxed) || !fetch(&mut job) {
                    stopped.store(true, Ordering::Relaxed);
                    return;
                }
                *fetched += 1;
                *fetched - 1
            };
            work(&mut job);
            let mut outlet = lock(&outlet);
            if outlet.accept(number, job).is_break() {
                stopped.store(true, Ordering::Relaxed);
            }
            job = outlet.spare.pop().unwrap_or_default();
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to give, this one does all the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, run);
        }
        run();
    });
}

struct Outlet<Job, Commit> {
    commit: Commit,
    next: usize,
    /// Finished jobs that wait for an earlier one.
    early: BTreeMap<usize, Job>,
    spare: Vec<Job>,
}

impl<Job, Commit: FnMut(&mut Job) -> ControlFlow<()>> Outlet<Job, Commit> {
    fn accept(&mut self, number: usize, job: Job) -> ControlFlow<()> {
        self.early.insert(number, job);
        while let Some(mut job) = self.early.remove(&self.next) {
            (self.commit)(&mut job)?;
            self.spare.push(job);
            self.next += 1;
        }
        ControlFlow::Continue(())
    }
}

/// A panic on another thread is raised again when that thread is joined, so poison can be ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
