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

/// Passes tasks through three stages: `fetch` fills one at a time until it returns false, `work` runs on many
/// at once, and `commit` takes them one at a time in the order in which they were fetched.
///
/// A task stays on one thread, and so in one cache, and is then filled again, so its buffers are allocated once.
pub fn pipeline<Task: Default + Send>(
    threads: usize,
    fetch: impl FnMut(&mut Task) -> bool + Send,
    work: impl Fn(&mut Task) + Sync,
    commit: impl FnMut(&mut Task) -> ControlFlow<()> + Send,
) {
    let intake = Mutex::new(Intake { fetch, fetched: 0 });
    let outlet = Mutex::new(Outlet {
        commit,
        next: 0,
        early: BTreeMap::new(),
        spare: Vec::new(),
    });
    let stopped = AtomicBool::new(false);
    let run = || {
        let mut task = Task::default();
        loop {
            let Some(number) = lock(&intake).fill(&mut task, &stopped) else {
                return;
            };
            work(&mut task);
            let mut outlet = lock(&outlet);
            if outlet.accept(number, task).is_break() {
                stopped.store(true, Ordering::Relaxed);
            }
            task = outlet.spare.pop().unwrap_or_default();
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

struct Intake<Fetch> {
    fetch: Fetch,
    fetched: usize,
}

impl<Fetch> Intake<Fetch> {
    /// Fills `task` and gives its number, unless the work has stopped or stops here.
    fn fill<Task>(&mut self, task: &mut Task, stopped: &AtomicBool) -> Option<usize>
    where
        Fetch: FnMut(&mut Task) -> bool,
    {
        if stopped.load(Ordering::Relaxed) || !(self.fetch)(task) {
            stopped.store(true, Ordering::Relaxed);
            return None;
        }
        let number = self.fetched;
        self.fetched += 1;
        Some(number)
    }
}

struct Outlet<Task, Commit> {
    commit: Commit,
    next: usize,
    /// Finished tasks that wait for an earlier one.
    early: BTreeMap<usize, Task>,
    spare: Vec<Task>,
}

impl<Task, Commit: FnMut(&mut Task) -> ControlFlow<()>> Outlet<Task, Commit> {
    fn accept(&mut self, number: usize, task: Task) -> ControlFlow<()> {
        self.early.insert(number, task);
        while let Some(mut task) = self.early.remove(&self.next) {
            if (self.commit)(&mut task).is_break() {
                return ControlFlow::Break(());
            }
            self.spare.push(task);
            self.next += 1;
        }
        ControlFlow::Continue(())
    }
}

/// Ends a walk or a pipeline if it is `done`.
pub fn break_if(done: bool) -> ControlFlow<()> {
    if done {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// A panic on another thread is raised again when that thread is joined, so poison can be ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
