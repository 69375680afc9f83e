//! Saved games and the profile, in the platform's usual folder.
//!
//! Each game is a file named after its givens. A running copy of the program holds
//! a lock on its game, and another copy that wants the same one carries on in a new file.

mod file;
mod profile;
mod save;
mod writer;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use etcetera::BaseStrategy;

pub use profile::Profile;
pub use save::Summary;

use self::save::{Save, Snapshot};
use self::writer::{Task, Writer};
use crate::engine::{Grid, Puzzle};
use crate::game::Game;

/// A game's file, which is ours for as long as a clone of this lives.
#[derive(Clone)]
pub struct Slot {
    path: PathBuf,
    _lock: Arc<File>,
}

/// A game to play, and its file if it has one yet.
pub struct Opened {
    pub game: Game,
    pub slot: Option<Slot>,
    /// Whether another copy of the program holds the file that it was read from.
    pub is_open_elsewhere: bool,
}

/// Every saved game, newest first, or what is wrong with its file.
pub type Listing = Vec<Result<(PathBuf, Summary)>>;

pub struct Store {
    folder: PathBuf,
    profile: Profile,
    writer: Writer,
    /// What the player should be told about files that could not be used.
    pub reports: Vec<String>,
}

/// Where games are kept unless `CROSSHATCH_HOME` says otherwise.
pub fn usual_folder() -> Result<PathBuf> {
    match std::env::var_os("CROSSHATCH_HOME").filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(folder.into()),
        None => Ok(etcetera::base_strategy::choose_native_strategy()?.data_dir().join("crosshatch")),
    }
}

impl Store {
    /// `on_change` is called from another thread when [`failure`](Self::failure) changes.
    pub fn open(folder: PathBuf, on_change: impl Fn() + Send + 'static) -> Self {
        let path = folder.join("profile.json");
        let writer = Writer::spawn(path.clone(), on_change);
        let mut store = Self { folder, profile: Profile::default(), writer, reports: Vec::new() };
        store.profile = store.reported(file::read(&path, Ok)).unwrap_or_default();
        store
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn change_profile(&mut self, change: impl Fn(&mut Profile) + Send + 'static) {
        change(&mut self.profile);
        self.writer.send(Task::Profile(Box::new(change)));
    }

    /// Why saving fails at the moment, if it does.
    pub fn failure(&self) -> Option<String> {
        self.writer.failure()
    }

    /// Waits until everything is written.
    pub fn flush(&self) {
        self.writer.waiter()();
    }

    /// The most recently saved game of the puzzle last opened.
    pub fn last_game(&mut self) -> Option<Opened> {
        let givens = self.profile.last_puzzle.as_ref()?.parse().ok()?;
        self.saved_copies(&givens).iter().find_map(|path| self.resume(path))
    }

    /// The game in this file. If another copy of the program has it, this one gets no slot yet, and so a new file.
    pub fn resume(&mut self, path: &Path) -> Option<Opened> {
        self.flush();
        let claimed = claim(path);
        let game = self.reported(file::read(path, Save::game))?;
        // A lock that fails outright is reported by the first save.
        Some(Opened { game, is_open_elsewhere: matches!(claimed, Ok(None)), slot: claimed.ok().flatten() })
    }

    /// The most recently saved game of this puzzle, or else a new one.
    pub fn game_of(&mut self, title: String, puzzle: Puzzle) -> Opened {
        let saved = self.saved_copies(puzzle.givens());
        let found = saved.iter().filter_map(|path| self.resume(path)).find(|opened| *opened.game.puzzle() == puzzle);
        found.unwrap_or_else(|| Opened { game: Game::new(title, puzzle), slot: None, is_open_elsewhere: false })
    }

    /// Queues a game for writing. One without a slot gets a file that nothing else uses.
    pub fn save(&mut self, game: &Game, slot: &mut Option<Slot>) -> Result<()> {
        let slot = match slot {
            Some(slot) => slot,
            None => slot.insert(self.free_slot(game.puzzle())?),
        };
        self.writer.send(Task::Game(slot.clone(), Box::new(Snapshot::of(game))));
        let givens = Some(game.puzzle().givens().to_string());
        if givens != self.profile.last_puzzle {
            self.change_profile(move |profile| profile.last_puzzle.clone_from(&givens));
        }
        Ok(())
    }

    /// Work for another thread, which reads the saved games once they are all written.
    pub fn lister(&self) -> impl FnOnce() -> Listing + Send + use<> {
        let (folder, wait) = (self.games(), self.writer.waiter());
        move || {
            wait();
            let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            let mut paths: Vec<PathBuf> =
                entries.filter(|path| path.extension().is_some_and(|end| end == "json")).collect();
            newest_first(&mut paths);
            let summary = |path: PathBuf| Ok(file::read(&path, Save::summary)?.map(|summary| (path, summary)));
            paths.into_iter().map(summary).filter_map(Result::transpose).collect()
        }
    }

    fn games(&self) -> PathBuf {
        self.folder.join("games")
    }

    /// The files of the games with these givens, newest first.
    fn saved_copies(&self, givens: &Grid) -> Vec<PathBuf> {
        self.flush();
        let mut saved: Vec<PathBuf> =
            self.paths(givens).take_while(|path| path.with_extension("lock").exists() || path.exists()).collect();
        newest_first(&mut saved);
        saved
    }

    fn paths(&self, givens: &Grid) -> impl Iterator<Item = PathBuf> + use<> {
        let (folder, stem) = (self.games(), givens.to_string().replace('.', "0"));
        (1..10_000).map(move |copy| folder.join(format!("{stem}-{copy}.json")))
    }

    fn free_slot(&self, puzzle: &Puzzle) -> Result<Slot> {
        for path in self.paths(puzzle.givens()) {
            if let Some(slot) = claim(&path)?.filter(|_| !path.exists()) {
                return Ok(slot);
            }
        }
        bail!("there are too many saved games of this puzzle")
    }

    fn reported<T>(&mut self, result: Result<Option<T>>) -> Option<T> {
        result.map_err(|error| self.reports.push(format!("{error:#}"))).ok().flatten()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

/// The slot of a file, unless another copy of the program holds it.
fn claim(path: &Path) -> Result<Option<Slot>> {
    let lock = file::lock_file(path)?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(Slot { path: path.to_owned(), _lock: Arc::new(lock) })),
        Err(fs::TryLockError::WouldBlock) => Ok(None),
        Err(fs::TryLockError::Error(error)) => bail!("cannot lock {}: {error}", file::name(path)),
    }
}

fn newest_first(paths: &mut [PathBuf]) {
    paths.sort_by_cached_key(|path| std::cmp::Reverse(fs::metadata(path).and_then(|data| data.modified()).ok()));
}

impl Slot {
    pub fn is(&self, path: &Path) -> bool {
        self.path == path
    }
}
