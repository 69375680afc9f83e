//! The bundled collections, a way to files, and the unfinished games.

use std::path::PathBuf;

use super::collection::first_unfinished;
use super::files::OpenFile;
use super::{Collection, Input, Next, Opening, Screen, Shared, clock, select};
use crate::bundled::{BUNDLES, Bundle};
use crate::engine::{Grid, Puzzle};
use crate::store::{Listing, Summary};
use crate::tui::job::Job;
use crate::tui::keys::{ARROWS, Action, Context};
use crate::tui::scene::{List, Panel, Picture, Scene, Tone, usual};

enum Choice {
    Bundle(Bundle, Vec<Grid>),
    File,
    Game(PathBuf, Box<Summary>),
}

pub struct Open {
    choices: Vec<Choice>,
    listing: Option<Job<Listing>>,
    selected: usize,
}

impl Open {
    pub fn new(shared: &Shared) -> Self {
        let bundles = BUNDLES.into_iter().map(|bundle| Choice::Bundle(bundle, bundle.puzzles()));
        let lister = shared.store.lister();
        Self {
            choices: bundles.chain([Choice::File]).collect(),
            listing: Some(shared.jobs.spawn(|_| lister())),
            selected: 0,
        }
    }
}

/// A bundled puzzle that was only looked at is no game yet.
fn is_unfinished(game: &Summary) -> bool {
    (!game.grid.is_solved() || game.searched) && (game.moves > 0 || Bundle::find(&game.title).is_none())
}

impl Screen for Open {
    fn context(&self) -> Context {
        Context::List
    }

    fn update(&mut self, input: Input, shared: &mut Shared) -> Next {
        if !select(&mut self.selected, self.choices.len(), &input) {
            return if matches!(input, Input::Action(Action::Cancel)) { Next::Close } else { Next::Stay };
        }
        match &self.choices[self.selected] {
            Choice::Bundle(bundle, _) => Next::push(Collection::of_bundle(*bundle, shared.store.profile())),
            Choice::File => Next::push(OpenFile::new(shared)),
            Choice::Game(path, _) => Next::Play(Opening::Saved(path.clone())),
        }
    }

    fn advance(&mut self, shared: &mut Shared) -> Next {
        for saved in Job::finished(&mut self.listing).into_iter().flatten() {
            match saved {
                Ok((path, game)) if is_unfinished(&game) => self.choices.push(Choice::Game(path, game.into())),
                Ok(_) => {}
                Err(error) => shared.store.reports.push(format!("{error:#}")),
            }
        }
        Next::Stay
    }

    fn wants(&self) -> Vec<Puzzle> {
        if let Choice::Game(_, game) = &self.choices[self.selected] { vec![game.puzzle.clone()] } else { Vec::new() }
    }

    fn scene(&self, shared: &Shared) -> Scene {
        let done = |givens: &&Grid| shared.store.profile().has_finished(givens);
        let row = |index: usize| match &self.choices[index] {
            Choice::Bundle(bundle, puzzles) => {
                (bundle.name.into(), format!("{} of {}", puzzles.iter().filter(done).count(), puzzles.len()))
            }
            Choice::File => ("a file…".into(), String::new()),
            Choice::Game(_, game) if game.searched => (format!("resume {}", game.title), "searched".into()),
            Choice::Game(_, game) => {
                (format!("resume {}", game.title), format!("{} left", 81 - game.grid.filled().len()))
            }
        };
        let (mut picture, mut grade) = (Picture::blank(), String::new());
        let about = match &self.choices[self.selected] {
            Choice::Bundle(bundle, puzzles) => {
                let next = &puzzles[first_unfinished(*bundle, shared.store.profile())];
                picture = Picture::new(next, next);
                bundle.name.parse().map_or("Three grids from Stanford's CS108 course.", super::new::about).to_owned()
            }
            Choice::File => "One puzzle or many, in any layout.".to_owned(),
            Choice::Game(_, game) => {
                (picture, grade) = (Picture::new(game.puzzle.givens(), &game.grid), shared.surveys.words(&game.puzzle));
                format!("An unfinished game, played for {}.", clock(game.time))
            }
        };
        let panel = Panel::new("Open")
            .listing(List::menu(self.selected, self.choices.len(), row))
            .plain(about)
            .with(Tone::Aside, "Your current game is kept.");
        let keys = usual([ARROWS, Action::Confirm, Action::Cancel]);
        Scene { title: "open".into(), grade, picture: Some(picture), panel, keys, ..Scene::default() }
    }
}
