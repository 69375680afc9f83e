//! One technique: its lesson, a worked example, and then drills.

use super::telling::{Stage, Telling};
use super::{Input, Next, Screen, Shared, moved};
use crate::engine::{Candidate, Cell, words};
use crate::game::practice::{self, Drill, Verdict};
use crate::tui::keys::{ANY_DIGIT, ARROWS, Action, Context};
use crate::tui::scene::{Panel, Picture, Scene, Tone, usual};

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Lesson,
    Example,
    Trying,
    /// The drill is over: by the player's move, or by the last hint.
    Right,
    Shown,
}

pub struct Lesson {
    page: Page,
    drill: Drill,
    telling: Option<Telling>,
    cursor: Cell,
    /// Whether digits remove candidates, and do not place.
    removing: bool,
    problem: String,
    misses: usize,
}

/// With more wrong tries than this, a drill was guessed and does not count.
const MOST_MISSES: usize = 2;

impl Lesson {
    pub fn new(example: Drill) -> Self {
        let telling = Telling::new(example.steps[0].clone(), example.board.clone(), Stage::Pattern);
        Self { page: Page::Lesson, telling: Some(telling), ..Self::trying(example) }
    }

    fn trying(drill: Drill) -> Self {
        let (cursor, removing) = (Cell::at(40), drill.steps[0].effect.placed().is_none());
        Self { page: Page::Trying, drill, telling: None, cursor, removing, problem: String::new(), misses: 0 }
    }

    fn hint(&mut self) {
        let (step, board) = (self.drill.steps[0].clone(), self.drill.board.clone());
        match &mut self.telling {
            Some(telling) => {
                telling.deepen();
                if telling.only_names_technique() {
                    telling.deepen();
                }
            }
            None => self.telling = Some(Telling::new(step, board, Stage::Where)),
        }
        if self.telling.as_ref().is_some_and(|telling| telling.stage == Stage::Whole) {
            self.page = if self.page == Page::Lesson { Page::Example } else { Page::Shown };
        }
    }

    fn attempt(&mut self, candidate @ Candidate { cell, digit }: Candidate, shared: &mut Shared) {
        let (board, technique) = (&self.drill.board, self.drill.technique);
        self.problem = match self.drill.judge(candidate, !self.removing) {
            _ if board.grid().get(cell).is_some() => format!("{cell} is already filled."),
            _ if !board.options(cell).contains(digit) => {
                format!("{digit} is not a candidate in {cell}.")
            }
            Verdict::Right(step) => {
                (self.page, self.telling) =
                    (Page::Right, Some(Telling::new(step.clone(), board.clone(), Stage::Whole)));
                if self.misses <= MOST_MISSES {
                    shared.store.change_profile(move |profile| profile.add_drill(technique));
                }
                String::new()
            }
            Verdict::Unproven => {
                format!("That is true, but {} does not show it.", technique.name())
            }
            Verdict::False if self.removing => {
                format!("No, {digit} cannot be removed from {cell}.")
            }
            Verdict::False => format!("No, {cell} is not {digit}."),
        };
        self.misses += usize::from(board.options(cell).contains(digit));
    }
}

impl Screen for Lesson {
    fn context(&self) -> Context {
        Context::Drill
    }

    fn update(&mut self, input: Input, shared: &mut Shared) -> Next {
        self.problem.clear();
        self.cursor = moved(self.cursor, &input).unwrap_or(self.cursor);
        let Input::Action(action) = input else { return Next::Stay };
        match (action, self.page) {
            (Action::Cancel, _) => return Next::Close,
            (Action::Step | Action::Confirm | Action::Hint, Page::Lesson) | (Action::Hint, Page::Trying) => self.hint(),
            (Action::Step | Action::Confirm, _) => Drill::new(self.drill.technique, rand::random())
                .into_iter()
                .for_each(|drill| *self = Self::trying(drill)),
            (Action::Walk(by), _) => self.telling.iter_mut().for_each(|telling| telling.walk(by)),
            (Action::Pencil, Page::Trying) => self.removing = !self.removing,
            (Action::Digit(digit), Page::Trying) => self.attempt(Candidate::new(self.cursor, digit), shared),
            _ => {}
        }
        Next::Stay
    }

    fn scene(&self, shared: &Shared) -> Scene {
        let (Drill { board, technique, steps }, trying) = (&self.drill, self.page == Page::Trying);
        let mut picture = Picture::of_board(board);
        picture.cursor = trying.then_some(self.cursor);
        picture.candidates = (trying && (self.removing || steps[0].needs_candidates())).then(|| *board.candidates());
        self.telling.iter().for_each(|telling| telling.draw(&mut picture));
        let how = if self.removing {
            "Move to a cell, and press the digit to remove."
        } else {
            "Move to the cell, and press its digit."
        };
        let panel = match (&self.telling, self.page) {
            (_, Page::Lesson) => {
                practice::lesson(*technique).into_iter().fold(Panel::new(technique.name()), Panel::plain)
            }
            (Some(telling), Page::Example) => telling.panel("Example: "),
            (Some(telling), Page::Right) if self.misses > MOST_MISSES + 1 => {
                telling.panel("Right, but too many tries to count. ")
            }
            (Some(telling), Page::Right) => telling.panel("Right! "),
            (Some(telling), _) => telling.panel("").with(Tone::Aside, if trying { how } else { "" }),
            (None, _) => Panel::new("Your turn").plain(format!("{} works here. Find it.", technique.name())).plain(how),
        };
        let mut keys =
            self.telling.as_ref().filter(|_| self.page != Page::Lesson).map(Telling::keys).unwrap_or_default();
        match self.page {
            Page::Lesson => keys.push((Action::Step, "worked example")),
            Page::Example => keys.push((Action::Step, "try it yourself")),
            Page::Right | Page::Shown => keys.push((Action::Step, "another")),
            Page::Trying => {
                keys.extend([(ARROWS, ""), (ANY_DIGIT, if self.removing { "remove" } else { "place" })]);
                keys.extend(self.telling.is_none().then_some((Action::Hint, "")));
            }
        }
        keys.extend(usual([Action::Cancel]));
        keys.extend(
            [(Action::Step, "skip"), (Action::Pencil, if self.removing { "place" } else { "remove" })]
                .into_iter()
                .filter(|_| trying),
        );
        Scene {
            title: technique.name().into(),
            grade: technique.rating().to_string(),
            status: format!(
                "{} done",
                words::counted(shared.store.profile().drills_done(*technique) as usize, "drill")
            ),
            picture: Some(picture),
            panel: panel.with(Tone::Bad, &self.problem),
            keys,
        }
    }
}
