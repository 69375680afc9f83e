//! Typing or pasting a puzzle, with its solutions counted on every key.

use std::time::{Duration, Instant};

use super::{Collection, Input, Next, Opening, Screen, Shared, moved};
use crate::engine::{Candidate, Cell, CellSet, Digit, Grid, Mark, Puzzle, Solutions, solve, solve_all, words};
use crate::format::Reader;
use crate::game::MOST_SOLUTIONS;
use crate::source::Source;
use crate::tui::keys::{ANY_DIGIT, ARROWS, Action, Context};
use crate::tui::scene::{Panel, Picture, Scene, Tone, usual};

pub struct Edit {
    /// The givens and, if a pencil-mark grid was pasted and not changed since, its candidates.
    puzzle: Puzzle,
    /// The givens of the game underneath.
    current: Grid,
    cursor: Cell,
    solutions: Solutions,
    time: Duration,
    /// If there is no solution: the givens that, changed to another digit, leave exactly one.
    suspects: CellSet,
    problem: String,
    /// Set once the last cell is typed, so that one key too many changes nothing.
    ended: bool,
    /// The puzzle and the cursor before each change.
    earlier: Vec<(Puzzle, Cell)>,
}

impl Edit {
    /// It starts with what was last typed, or else with the game's givens if those need mending.
    pub fn new(current: Grid, is_proper: bool, shared: &Shared) -> Self {
        let start = shared.store.profile().draft().unwrap_or(if is_proper { Grid::EMPTY } else { current });
        Self::showing(start.into(), current, Cell::default())
    }

    fn showing(puzzle: Puzzle, current: Grid, cursor: Cell) -> Self {
        let start = Instant::now();
        let solutions = solve(&puzzle, MOST_SOLUTIONS);
        let time = start.elapsed();
        let suspects = if solutions.count == 0 { suspects(puzzle.givens()) } else { CellSet::EMPTY };
        Self {
            puzzle,
            current,
            cursor,
            solutions,
            time,
            suspects,
            problem: String::new(),
            ended: false,
            earlier: Vec::new(),
        }
    }

    fn change(&mut self, puzzle: Puzzle, shared: &mut Shared) {
        self.earlier.push((self.puzzle.clone(), self.cursor));
        self.show(puzzle, shared);
    }

    fn show(&mut self, puzzle: Puzzle, shared: &mut Shared) {
        let draft = *puzzle.givens();
        shared.store.change_profile(move |profile| profile.set_draft(&draft));
        *self = Self { earlier: std::mem::take(&mut self.earlier), ..Self::showing(puzzle, self.current, self.cursor) };
    }

    fn write(&mut self, digit: Option<Digit>, shared: &mut Shared) {
        let mut givens = *self.puzzle.givens();
        givens.set(self.cursor, digit);
        self.change(givens.into(), shared);
    }

    fn paste(&mut self, text: String, shared: &mut Shared) -> Next {
        let mut entries = Reader::new(text.as_bytes());
        let typed: Vec<char> = text.chars().filter(|character| !character.is_whitespace()).collect();
        match (entries.next(), entries.next()) {
            (Some(Ok(entry)), None) => self.change(entry.puzzle, shared),
            // A row or less is taken as typing.
            _ if typed.len() <= 9 && typed.iter().all(|character| matches!(character, '0'..='9' | '.')) => {
                typed.into_iter().for_each(|character| self.type_on(Digit::from_char(character), shared));
            }
            _ => match Collection::read(Source::of_text("the pasted text".into(), text), shared) {
                Ok(next) => return next,
                Err(error) => self.problem = words::sentence(format_args!("{error:#}")),
            },
        }
        Next::Stay
    }

    fn type_on(&mut self, digit: Option<Digit>, shared: &mut Shared) {
        if !self.ended {
            self.write(digit, shared);
            self.ended = self.cursor.index() == 80;
            self.cursor = Cell::at((self.cursor.index() + 1).min(80));
        }
    }

    fn verdict(&self) -> (Tone, String) {
        let (givens, time) = (self.puzzle.givens(), words::duration(self.time));
        match (givens.clashes().next(), self.solutions.count) {
            (Some(clash), _) => (Tone::Bad, format!("No solution: {clash}.")),
            (None, 0) => (Tone::Bad, format!("No solution ({time}).")),
            (None, 1) => (Tone::Good, format!("One solution ({time}). Enter plays it.")),
            (None, _) => (Tone::Plain, format!("{} solutions ({time}). A proper puzzle has one.", self.solutions)),
        }
    }
}

fn suspects(givens: &Grid) -> CellSet {
    let changes = givens.entries().flat_map(|given| Digit::all().map(move |digit| Candidate { digit, ..given }));
    let changes: Vec<Candidate> = changes.collect();
    let changed: Vec<Grid> = changes.iter().map(|&change| givens.entries().chain([change]).collect()).collect();
    changes
        .into_iter()
        .zip(solve_all(&changed, 2))
        .filter(|(_, found)| found.count == 1)
        .map(|(change, _)| change.cell)
        .collect()
}

impl Screen for Edit {
    fn context(&self) -> Context {
        Context::Edit
    }

    fn update(&mut self, input: Input, shared: &mut Shared) -> Next {
        let warned = !std::mem::take(&mut self.problem).is_empty();
        if let Some(cell) = moved(self.cursor, &input) {
            (self.cursor, self.ended) = (cell, false);
        }
        match input {
            Input::Paste(text) => return self.paste(text, shared),
            Input::Action(Action::Digit(digit)) => self.type_on(Some(digit), shared),
            Input::Action(Action::Step) => self.type_on(None, shared),
            Input::Action(Action::Erase) => self.write(None, shared),
            Input::Action(Action::Rubout) => {
                self.cursor = Cell::at(self.cursor.index().saturating_sub(usize::from(!self.ended)));
                self.write(None, shared);
            }
            Input::Action(Action::Clear) => {
                self.change(
                    if *self.puzzle.givens() == Grid::EMPTY { self.current } else { Grid::EMPTY }.into(),
                    shared,
                );
                self.cursor = Cell::default();
            }
            Input::Action(Action::Back) => {
                if let Some((puzzle, cursor)) = self.earlier.pop() {
                    self.cursor = cursor;
                    self.show(puzzle, shared);
                }
            }
            // People press Enter at the end of a row, and so does a paste that arrives as keys.
            Input::Action(Action::Confirm) if self.solutions.count != 1 && !warned => {
                self.problem = "This is not a proper puzzle yet. Press Enter again to play it anyway.".into();
            }
            Input::Action(Action::Confirm) => {
                shared.store.change_profile(|profile| profile.set_draft(&Grid::EMPTY));
                return Next::Play(Opening::Puzzle("your puzzle".into(), self.puzzle.clone()));
            }
            Input::Action(Action::Cancel) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn wants(&self) -> Vec<Puzzle> {
        self.solutions.unique().map(|_| self.puzzle.clone()).into_iter().collect()
    }

    fn scene(&self, shared: &Shared) -> Scene {
        let givens = self.puzzle.givens();
        let marks = self.suspects.iter().map(Mark::Source).collect();
        let picture = Picture { cursor: Some(self.cursor), marks, ..Picture::new(givens, self.puzzle.grid()) };
        let (tone, verdict) = self.verdict();
        let advice = match self.suspects.len() {
            0 => String::new(),
            _ => format!("A slip? Another digit in {} would give one solution.", words::or(self.suspects)),
        };
        let panel = Panel::new("Type or paste a puzzle")
            .with(Tone::Aside, "Type row by row, with Space or 0 for a blank. Or paste a puzzle in any layout.")
            .with(tone, verdict)
            .plain(advice)
            .with(Tone::Bad, &self.problem);
        let mut keys = vec![(Action::Confirm, "play"), (Action::Cancel, "")];
        keys.push((Action::Clear, if *givens == Grid::EMPTY { "copy game" } else { "" }));
        keys.push((Action::Back, "undo"));
        keys.extend(usual([Action::Step, ANY_DIGIT, ARROWS]));
        let (grade, status) = (shared.surveys.words(&self.puzzle), words::counted(givens.filled().len(), "given"));
        Scene { title: "your puzzle".into(), grade, status, picture: Some(picture), panel, keys }
    }
}
