//! A limit on the work for one puzzle, so that no input takes for ever.
//!
//! Only forcing chains can take long, and their time goes into following suppositions. So those are what is counted.
//! No clock is read, and a search gives up at the same point on every machine.

use std::cell::Cell;

use super::{Control, Path};

/// What is left of one job's work. All the searches of the job draw on it.
pub struct Budget<'a> {
    suppositions: Cell<u64>,
    control: Option<&'a Control>,
}

/// The tutor's budget, for a job that nobody can cancel.
impl Default for Budget<'_> {
    fn default() -> Self {
        Self { suppositions: Cell::new(Path::MOST_WORK), control: None }
    }
}

impl<'a> Budget<'a> {
    pub fn new(suppositions: u64, control: &'a Control) -> Self {
        Self { suppositions: Cell::new(suppositions), control: Some(control) }
    }

    pub fn left(&self) -> u64 {
        self.suppositions.get()
    }

    pub fn spend(&self, suppositions: u64) {
        self.suppositions.set(self.left().saturating_sub(suppositions));
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    pub fn is_cancelled(&self) -> bool {
        self.control.is_some_and(Control::is_cancelled)
    }

    /// Whether the job has to stop, for lack of work or because it was cancelled.
    pub fn is_over(&self) -> bool {
        self.is_spent() || self.is_cancelled()
    }

    /// Tells whoever watches the job how far it has come.
    pub fn report(&self, progress: u64) {
        if let Some(control) = self.control {
            control.report(progress);
        }
    }
}
