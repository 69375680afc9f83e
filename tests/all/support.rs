//! Puzzles and drivers that several tests use.

use std::path::Path;
use std::sync::Arc;

use crosshatch::generate::{Generator, Request};
use crosshatch::tui::{App, Colours, Theme};
use crosshatch::{Cell, Grid, Level};
use crossterm::event::{Event, KeyCode, KeyEvent};
use proptest::test_runner::{Config, RngSeed};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

pub const EASY: &str = "164.....22..4.391...5.8.4.7.9...65..5..1.2..8..89...3.8.9.4.2...735.9..14.....679";
pub const MEDIUM: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const HARD: &str = "37.....8...1.93....4.78...3.938...12....4....52...679.6...21.4....53.9...3.....51";
/// The hard grid without its 7 at r1c2.
pub const SIX_SOLUTIONS: &str = "3......8...1.93....4.78...3.938...12....4....52...679.6...21.4....53.9...3.....51";
/// The medium grid with a 1 at r1c3, which clashes with nothing.
pub const UNSOLVABLE: &str = "531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const MEDIUM_SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

pub fn puzzles(level: Option<Level>, seed: u64) -> impl Iterator<Item = Grid> {
    Generator::new(Request { level, seed, ..Request::default() }).unwrap().puzzles()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn project_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace('\r', "")
}

/// The puzzles of `puzzles/practice.txt`, each with its technique's id.
pub fn practice_puzzles() -> Vec<(Grid, String)> {
    let text = project_file("puzzles/practice.txt");
    let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
    lines.map(|(puzzle, id)| (grid(puzzle), id.to_owned())).collect()
}

/// The program without a terminal, saving in a folder of its own.
pub struct Player {
    pub app: App,
    pub home: Arc<TempDir>,
    size: Rect,
}

impl Player {
    pub fn open(puzzle: &str) -> Self {
        Self::open_in(Arc::new(TempDir::new().unwrap()), Some(puzzle), Theme::new(Colours::Many, false))
    }

    pub fn open_in(home: Arc<TempDir>, puzzle: Option<&str>, theme: Theme) -> Self {
        let app = App::new(puzzle.map(AsRef::as_ref), home.path().join("data"), theme, Arc::new(|| {})).unwrap();
        let mut player = Self { app, home, size: Rect::ZERO };
        player.resize(80, 24);
        player
    }

    /// Another copy of the program, with the same folder.
    pub fn another(&self, puzzle: Option<&str>) -> Self {
        assert_eq!(self.app.unsaved(), None);
        Self::open_in(Arc::clone(&self.home), puzzle, Theme::new(Colours::Many, false))
    }

    /// Quits, and starts again with the same folder.
    pub fn restart(mut self, puzzle: Option<&str>) -> Self {
        self.press("q");
        drop(self.app);
        Self::open_in(self.home, puzzle, Theme::new(Colours::Many, false))
    }

    /// Delivers an event, without waiting for the background work that it starts.
    pub fn throw(&mut self, event: &Event) -> &mut Self {
        if let Event::Resize(columns, rows) = *event {
            self.size = Rect::new(0, 0, columns, rows);
        }
        self.app.handle(event);
        self
    }

    pub fn send(&mut self, event: &Event) -> &mut Self {
        self.throw(event).app.settle();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.send(&Event::Resize(columns, rows))
    }

    /// Presses a key for each character. Enter is `\n`, Tab `\t` and Esc `\x1b`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            let code = match character {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                '↓' => KeyCode::Down,
                other => KeyCode::Char(other),
            };
            self.send(&Event::Key(KeyEvent::from(code)));
        }
        self
    }

    pub fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.size);
        self.app.render(&mut buffer);
        buffer
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let line = |row: Rect| row.positions().map(|at| buffer[at].symbol()).collect::<String>().trim_end().to_owned();
        self.size.rows().map(line).collect::<Vec<_>>().join("\n")
    }

    /// The header, panel and footer at a size where nothing is cut, as one line of words.
    pub fn words(&mut self) -> String {
        let size = self.size;
        let screen = self.resize(200, 45).screen();
        self.resize(size.width, size.height);
        let beside_board =
            |line: &str| line.rsplit(['┃', '┓', '┫', '┛', '║', '╗', '╝']).next().unwrap_or_default().to_owned();
        screen.lines().map(beside_board).collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.words().contains(text), "{text:?} is not on the screen:\n{}", self.screen());
        self
    }

    pub fn grid(&self) -> Grid {
        self.app.grids().1
    }
}

/// The keys that move the cursor from one cell to another.
pub fn route(from: Cell, to: Cell) -> String {
    "j".repeat((to.row() + 9 - from.row()) % 9) + &"l".repeat((to.column() + 9 - from.column()) % 9)
}

/// The keys that fill a puzzle's blanks from a solution, starting where a new game's cursor does.
pub fn solving_keys(puzzle: &Grid, solution: &Grid) -> String {
    let blanks: Vec<_> = solution.entries().filter(|entry| puzzle.get(entry.cell).is_none()).collect();
    let before = blanks.iter().take(1).chain(&blanks);
    before.zip(&blanks).map(|(from, to)| format!("{}{}", route(from.cell, to.cell), to.digit)).collect()
}
