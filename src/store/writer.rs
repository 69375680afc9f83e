//! The thread that does all the writing, so that no key waits for a disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::{Result, ensure};

use super::save::{Save, Snapshot};
use super::{Profile, Slot, file};

pub enum Task {
    Game(Slot, Box<Snapshot>),
    /// A change, and not a whole profile, so that two copies of the program both count.
    Profile(Box<dyn Fn(&mut Profile) + Send>),
    /// Answered once all before it is written.
    Flush(Sender<()>),
}

pub struct Writer {
    tasks: Sender<Task>,
    /// Why the latest writing failed.
    failure: Arc<Mutex<Option<String>>>,
}

impl Writer {
    /// `on_change` is called when writing starts to fail, or works again.
    pub fn spawn(profile: PathBuf, on_change: impl Fn() + Send + 'static) -> Self {
        let (tasks, queue) = mpsc::channel();
        let writer = Self { tasks, failure: Arc::default() };
        let failure = Arc::clone(&writer.failure);
        thread::spawn(move || {
            serve(&profile, &queue, |result| {
                let now = result.err().map(|error| format!("{error:#}"));
                if std::mem::replace(&mut *failure.lock().unwrap_or_else(PoisonError::into_inner), now.clone()) != now {
                    on_change();
                }
            });
        });
        writer
    }

    pub fn send(&self, task: Task) {
        // The thread runs for as long as this sender lives.
        let _ = self.tasks.send(task);
    }

    /// A call that waits until all that has been sent so far is written.
    pub fn waiter(&self) -> impl FnOnce() + Send + use<> {
        let (done, written) = mpsc::channel();
        self.send(Task::Flush(done));
        move || _ = written.recv()
    }

    pub fn failure(&self) -> Option<String> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn serve(profile: &Path, queue: &Receiver<Task>, report: impl Fn(Result<()>)) {
    // What could not be written is tried again with the next task.
    let (mut games, mut changes) = (Vec::<(Slot, Save)>::new(), Vec::new());
    while let Ok(first) = queue.recv() {
        let (mut waiting, mut newest) = (Vec::new(), Vec::<(Slot, Box<Snapshot>)>::new());
        for task in [first].into_iter().chain(queue.try_iter()) {
            match task {
                Task::Game(slot, snapshot) => {
                    games.retain(|(older, _)| older.path != slot.path);
                    newest.retain(|(older, _)| older.path != slot.path);
                    newest.push((slot, snapshot));
                }
                Task::Profile(change) => changes.push(change),
                Task::Flush(done) => waiting.push(done),
            }
        }
        games.extend(newest.into_iter().map(|(slot, snapshot)| (slot, snapshot.save())));
        let mut result = Ok(());
        games.retain(|(slot, save)| file::write(&slot.path, save).map_err(|error| result = Err(error)).is_err());
        if !changes.is_empty() {
            let changed = change_profile(profile, |profile| changes.iter().for_each(|change| change(profile)));
            result = result.and(changed.map(|()| changes.clear()));
        }
        report(result);
        waiting.into_iter().for_each(|done| _ = done.send(()));
    }
}

fn change_profile(path: &Path, change: impl FnOnce(&mut Profile)) -> Result<()> {
    let lock = file::lock_file(path)?;
    ensure!(lock.lock().is_ok(), "cannot lock {}", file::name(path));
    let mut profile = file::read(path, Ok::<Profile, _>)?.unwrap_or_default();
    change(&mut profile);
    file::write(path, &profile)
}
