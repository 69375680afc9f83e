//! Many puzzles to choose from: a bundle, or a file of any length.

use std::ffi::OsStr;

use anyhow::{Result, bail};

use super::{Input, Next, Opening, Screen, Shared, select, thousands};
use crate::bundled::Bundle;
use crate::engine::{Puzzle, words};
use crate::format::{Cause, Entry, ReadError, Reader};
use crate::source::Source;
use crate::store::Profile;
use crate::tui::job::Job;
use crate::tui::keys::{ANY_DIGIT, ARROWS, Action, Context};
use crate::tui::scene::{List, Panel, Picture, Scene, Tone};

/// How many puzzles are read before the list shows. The rest follow in the background.
const FIRST_BATCH: usize = 500;
const MOST_PUZZLES: usize = 5_000_000;

#[derive(Default)]
struct Contents {
    puzzles: Vec<Puzzle>,
    faults: usize,
    first_fault: Option<ReadError>,
}

pub struct Collection {
    name: String,
    bundle: Option<Bundle>,
    contents: Contents,
    /// The whole file, which replaces the first batch.
    loading: Option<Job<Contents>>,
    selected: usize,
    /// The number being typed.
    typed: usize,
}

impl Contents {
    fn add(&mut self, found: Result<Entry, ReadError>) {
        match found {
            Ok(entry) => self.puzzles.push(entry.puzzle),
            Err(fault) => {
                self.faults += 1;
                self.first_fault.get_or_insert(fault);
            }
        }
    }
}

/// The index of a bundle's first unfinished puzzle.
pub fn first_unfinished(bundle: Bundle, profile: &Profile) -> usize {
    bundle.puzzles().iter().position(|givens| !profile.has_finished(givens)).unwrap_or(0)
}

impl Opening {
    /// One puzzle of a bundle: the one named, or else the first unfinished.
    pub fn bundled(bundle: Bundle, index: Option<usize>, profile: &Profile) -> Self {
        let index = index.unwrap_or_else(|| first_unfinished(bundle, profile));
        Self::Puzzle(bundle.title(index), bundle.puzzles()[index].into())
    }
}

impl Collection {
    /// What a PUZZLE argument leads to: a game, or a list to choose from.
    pub fn open(argument: &OsStr, shared: &Shared) -> Result<Next> {
        let source = Source::open(argument)?;
        match source.bundle {
            Some((bundle, index)) => Ok(Next::Play(Opening::bundled(bundle, index, shared.store.profile()))),
            None => Self::read(source, shared),
        }
    }

    pub fn read(Source { name, file_name, bytes, .. }: Source, shared: &Shared) -> Result<Next> {
        let (mut reader, mut contents) = (Reader::new(bytes), Contents::default());
        reader.by_ref().take(FIRST_BATCH).for_each(|found| contents.add(found));
        let title = file_name.unwrap_or_else(|| "your puzzle".to_owned());
        match (&contents.puzzles[..], &contents.first_fault) {
            ([], Some(fault)) => bail!("{name}: {fault}"),
            ([puzzle], None) => return Ok(Next::Play(Opening::Puzzle(title, puzzle.clone()))),
            _ => {}
        }
        let mut whole =
            Contents { puzzles: contents.puzzles.clone(), first_fault: contents.first_fault.clone(), ..contents };
        let loading = shared.jobs.spawn(move |control| {
            reader
                .by_ref()
                .take(MOST_PUZZLES - FIRST_BATCH)
                .take_while(|_| !control.is_cancelled())
                .for_each(|found| whole.add(found));
            if !control.is_cancelled() && reader.next().is_some() {
                (whole.faults, whole.first_fault) =
                    (1, Some(Cause::Limit(MOST_PUZZLES, "puzzles for the screen").into()));
            }
            whole
        });
        Ok(Next::push(Self { name: title, bundle: None, contents, loading: Some(loading), selected: 0, typed: 0 }))
    }

    pub fn of_bundle(bundle: Bundle, profile: &Profile) -> Self {
        let contents =
            Contents { puzzles: bundle.puzzles().into_iter().map(Puzzle::from).collect(), ..Contents::default() };
        Self {
            name: bundle.name.into(),
            bundle: Some(bundle),
            contents,
            loading: None,
            selected: first_unfinished(bundle, profile),
            typed: 0,
        }
    }

    fn title(&self, index: usize) -> String {
        self.bundle.map_or_else(|| format!("{}/{}", self.name, index + 1), |bundle| bundle.title(index))
    }
}

impl Screen for Collection {
    fn context(&self) -> Context {
        Context::List
    }

    fn update(&mut self, input: Input, _: &mut Shared) -> Next {
        let figure = match input {
            Input::Action(Action::Digit(digit)) => Some(usize::from(digit.value())),
            Input::Action(Action::Erase) => Some(0),
            _ => None,
        };
        let longer = |figure| {
            Some(self.typed * 10 + figure).filter(|&number| number <= self.contents.puzzles.len()).unwrap_or(figure)
        };
        self.typed = figure.map_or(0, longer);
        self.selected = self.typed.checked_sub(1).unwrap_or(self.selected).min(self.contents.puzzles.len() - 1);
        if select(&mut self.selected, self.contents.puzzles.len(), &input) {
            return Next::Play(Opening::Puzzle(
                self.title(self.selected),
                self.contents.puzzles[self.selected].clone(),
            ));
        }
        if matches!(input, Input::Action(Action::Cancel)) { Next::Close } else { Next::Stay }
    }

    fn advance(&mut self, _: &mut Shared) -> Next {
        if let Some(whole) = Job::finished(&mut self.loading) {
            self.contents = whole;
        }
        Next::Stay
    }

    fn wants(&self) -> Vec<Puzzle> {
        let mut near: Vec<usize> = List::around(self.selected, self.contents.puzzles.len()).collect();
        near.sort_by_key(|index| index.abs_diff(self.selected));
        near.into_iter().map(|index| self.contents.puzzles[index].clone()).collect()
    }

    fn scene(&self, shared: &Shared) -> Scene {
        let (puzzles, profile) = (&self.contents.puzzles, shared.store.profile());
        let row = |index: usize| {
            let puzzle = &puzzles[index];
            let (done, title) = (if profile.has_finished(puzzle.givens()) { '✓' } else { ' ' }, self.title(index));
            let name = title.rsplit('/').next().unwrap_or_default();
            match shared.surveys.get(puzzle) {
                Some(Ok((grade, _))) => {
                    (format!("{name:>3} {done} {}", grade.technique.name()), grade.rating.to_string())
                }
                _ => (format!("{name:>3} {done} {}", shared.surveys.words(puzzle)), String::new()),
            }
        };
        let faults = self.contents.first_fault.as_ref().map(|fault| match self.contents.faults {
            1 => format!("Not read: {fault}."),
            count => {
                format!("{} puzzles were not read. The first: {fault}.", thousands(count as u64))
            }
        });
        let puzzle = &puzzles[self.selected];
        let panel = Panel::new("Choose a puzzle")
            .listing(List::menu(self.selected, puzzles.len(), row))
            .with(
                Tone::Aside,
                format!(
                    "{}. The list gives each puzzle's hardest step and rating.",
                    words::counted(puzzle.givens().filled().len(), "given")
                ),
            )
            .with(Tone::Bad, faults.unwrap_or_default());
        let status = match self.bundle {
            Some(_) => format!(
                "{} of {} finished",
                puzzles.iter().filter(|puzzle| profile.has_finished(puzzle.givens())).count(),
                puzzles.len()
            ),
            None if self.loading.is_some() => "reading…".to_owned(),
            None => format!("{} of {}", thousands(self.selected as u64 + 1), thousands(puzzles.len() as u64)),
        };
        let keys = vec![
            (ARROWS, ""),
            (Action::Confirm, "play"),
            (Action::Cancel, ""),
            (ANY_DIGIT, ""),
            (Action::Page(1), ""),
            (Action::Edge(1), ""),
        ];
        let picture = Some(Picture::new(puzzle.givens(), puzzle.grid()));
        Scene { title: self.name.clone(), grade: shared.surveys.words(puzzle), status, picture, panel, keys }
    }
}
