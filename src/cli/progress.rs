//! A progress bar on standard error, for runs that turn out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET: Duration = Duration::from_millis(600);

/// It stays hidden at first, and always when standard error is not a terminal.
pub struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    pub fn new(total: Option<u64>) -> Self {
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{bar:30} {percent}%  {msg}"),
            None => (ProgressBar::new_spinner(), "{spinner} {msg}"),
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self { bar: bar.with_style(style), start: Instant::now() }
    }

    /// Hides the bar for good, if it would get in the way of typing.
    pub fn silenced(self, silence: bool) -> Self {
        if silence {
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        self
    }

    /// Changes the words, but not the bar.
    pub fn say(&self, message: impl FnOnce() -> String) {
        self.show(self.bar.position(), message);
    }

    pub fn show(&self, done: u64, message: impl FnOnce() -> String) {
        if self.is_shown() {
            self.bar.set_position(done);
            self.bar.set_message(message());
        }
    }

    /// Takes the bar off the terminal while `print` writes to it.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.is_shown() { self.bar.suspend(print) } else { print() }
    }

    fn is_shown(&self) -> bool {
        !self.bar.is_hidden() && self.start.elapsed() > QUIET
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown() {
            self.bar.finish_and_clear();
        }
    }
}
