//! Work shared among threads, with its results in order and its memory bounded.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

struct Delivery<Output, Deliver, Stop> {
    deliver: Deliver,
    /// The number of the next result due, and the later ones that are ready.
    due: usize,
    early: BTreeMap<usize, Output>,
    stop: Option<Stop>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on each job, and `deliver` on each result in the jobs' order, until that breaks.
///
/// The threads take turns to read and to deliver, so none sits idle and one thread spawns nothing.
/// `work` is told how to ask whether the run has stopped.
pub fn run<Job, Output: Send, Stop: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job, &dyn Fn() -> bool) -> Output + Sync,
    deliver: impl FnMut(Output) -> ControlFlow<Stop> + Send,
) -> Option<Stop> {
    let jobs = Mutex::new(jobs.enumerate().fuse());
    let delivery = Mutex::new(Delivery { deliver, due: 0, early: BTreeMap::new(), stop: None });
    let moved_on = Condvar::new();
    let stopped = || lock(&delivery).stop.is_some();
    let worker = || {
        while let Some((number, job)) = Some(lock(&jobs)).filter(|_| !stopped()).and_then(|mut jobs| jobs.next()) {
            let output = work(job, &stopped);
            let mut guard = lock(&delivery);
            let delivery = &mut *guard;
            delivery.early.insert(number, output);
            while let Some(output) = delivery.early.remove(&delivery.due).filter(|_| delivery.stop.is_none()) {
                delivery.stop = (delivery.deliver)(output).break_value();
                delivery.due += 1;
            }
            moved_on.notify_all();
            drop(moved_on.wait_while(guard, |delivery| delivery.early.len() > 2 * threads && delivery.stop.is_none()));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads than asked for, the work still gets done.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&delivery).stop.take()
}
