//! The screens, and what they have in common.

mod collection;
mod drill;
mod edit;
mod files;
mod help;
mod learn;
mod new;
mod open;
mod play;
mod telling;
mod watch;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;

pub use collection::Collection;
pub use help::Help;
pub use play::Play;

use super::job::Jobs;
use super::keys::{Action, Context};
use super::scene::Scene;
use super::surveys::Surveys;
use crate::engine::{Cell, Puzzle};
use crate::store::Store;

pub trait Screen {
    fn context(&self) -> Context;

    fn update(&mut self, input: Input, shared: &mut Shared) -> Next;

    fn scene(&self, shared: &Shared) -> Scene;

    /// Lets time pass, and takes in the results of jobs.
    fn advance(&mut self, _: &mut Shared) -> Next {
        Next::Stay
    }

    fn wake_at(&self, _: &Shared) -> Option<Instant> {
        None
    }

    /// The puzzles whose grades it shows, most wanted first.
    fn wants(&self) -> Vec<Puzzle> {
        Vec::new()
    }

    fn is_help(&self) -> bool {
        false
    }
}

pub enum Input {
    Action(Action),
    /// A key that the table does not bind.
    Key(KeyEvent),
    Paste(String),
    /// A click on a cell, or on a row of a list.
    Cell(Cell),
    Row(usize),
    Wheel(isize),
}

pub enum Next {
    Stay,
    Close,
    Push(Box<dyn Screen>),
    /// Closes every screen, and changes the game.
    Play(Opening),
}

pub enum Opening {
    /// The last game, or else the first bundled puzzle.
    Last,
    Saved(PathBuf),
    /// A puzzle and its title. It is resumed if it has been played before.
    Puzzle(String, Puzzle),
}

/// What every screen may use.
pub struct Shared {
    pub store: Store,
    pub jobs: Jobs,
    pub surveys: Surveys,
    pub now: Instant,
    pub clipboard: Option<String>,
}

impl Shared {
    pub fn new(store: Store, jobs: Jobs) -> Self {
        Self { store, jobs, surveys: Surveys::default(), now: Instant::now(), clipboard: None }
    }
}

impl Next {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }
}

/// Moves a list's selection as the input asks. Returns whether the selected row is chosen: by Enter, or a second click.
fn select(selected: &mut usize, length: usize, input: &Input) -> bool {
    const PAGE: isize = 10;
    let (before, by) = match *input {
        Input::Action(Action::Confirm) => return *selected < length,
        Input::Row(row) if row == *selected => return true,
        Input::Row(row) => (row, 0),
        Input::Action(Action::Move(rows, _)) | Input::Wheel(rows) => (*selected, rows),
        Input::Action(Action::Page(pages)) => (*selected, pages * PAGE),
        Input::Action(Action::Edge(way)) => (*selected, way * isize::MAX),
        _ => return false,
    };
    *selected = before.saturating_add_signed(by).min(length.saturating_sub(1));
    false
}

/// Where the input moves a cursor, if it does. It wraps at the edges.
fn moved(cursor: Cell, input: &Input) -> Option<Cell> {
    match *input {
        Input::Cell(cell) => Some(cell),
        Input::Action(Action::Move(rows, columns)) => Cell::new(
            (cursor.row() + 9).wrapping_add_signed(rows) % 9,
            (cursor.column() + 9).wrapping_add_signed(columns) % 9,
        ),
        _ => None,
    }
}

/// `4:07`, or `1:04:07`.
fn clock(time: Duration) -> String {
    match (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `2,710`
fn thousands(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}
