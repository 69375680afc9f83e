//! The tutor's searches. They work on a copy of the game, so any thread can run them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Game;
use super::command::{Outcome, Request};
use super::history::RevisionId;
use super::impossible::Impossible;
use super::problem::{MOST_SOLUTIONS, Problem};
use super::tutor::Menu;
use crate::engine::{Board, Cell, CellSet, Control, Flaw, Solutions, Step, Technique, each_solution, solve};

#[derive(Debug)]
pub struct Question {
    game: Box<Game>,
    request: Request,
}

#[derive(Debug)]
pub struct Answer {
    /// The position that it is about. In any other it is ignored.
    pub(super) revision: RevisionId,
    pub(super) request: Request,
    pub(super) finding: Finding,
}

#[derive(Debug)]
pub(super) enum Finding {
    /// One step or more.
    Plan(Vec<Planned>),
    Menu(Menu),
    Solution(Solutions, Duration),
    Flags(CellSet),
    /// The words of a saved step have been looked for.
    Recalled,
    /// Something to say that changes nothing.
    Outcome(Box<Outcome>),
}

/// A step, and the board before it.
#[derive(Debug)]
pub(super) struct Planned {
    pub board: Board,
    pub step: Arc<Step>,
}

impl From<Outcome> for Finding {
    fn from(outcome: Outcome) -> Self {
        Self::Outcome(Box::new(outcome))
    }
}

impl Question {
    pub(super) fn new(game: Game, request: Request) -> Self {
        Self { game: Box::new(game), request }
    }

    pub fn request(&self) -> Request {
        self.request
    }

    /// Does the search. If `control` cancels it, the answer changes nothing.
    pub fn answer(self, control: &Control) -> Answer {
        let game = &self.game;
        let mut finding = match self.request {
            Request::WhyNot(candidate) => game.recall(game.removal(candidate).unwrap_or(0), control),
            Request::Explain(number) => game.recall(number, control),
            Request::Flags => Finding::Flags(game.mistake().map(|mistake| mistake.wrong).unwrap_or_default()),
            request if game.solutions().count == 0 => game.show_impossible(request, control),
            Request::Solve => game.search(),
            Request::Solutions => {
                Finding::Menu(Menu::Solutions(each_solution(game.problem()).take(MOST_SOLUTIONS as usize).collect()))
            }
            request => match game.mistake() {
                Some(mistake) => Outcome::Mistake(mistake, request).into(),
                None if request == Request::Alternatives => game.alternatives(control),
                None => game.advise(request, control),
            },
        };
        if control.is_cancelled() {
            finding = Outcome::Unchanged.into();
        }
        Answer { revision: game.history.current(), request: self.request, finding }
    }
}

impl Game {
    /// Meets a request in a position that has no mistake.
    fn advise(&self, request: Request, control: &Control) -> Finding {
        if request == Request::Check {
            return Outcome::Checked(self.check()).into();
        }
        let mut board = self.board(self.now());
        if request == Request::Analysis {
            let analysis = self.analysis(control);
            if analysis.steps.is_empty() {
                return no_step(&board);
            }
            return Finding::Menu(Menu::Analysis(Arc::new(analysis)));
        }
        let near = if request == Request::Hint { Some(self.record.cursor) } else { None };
        let to_the_end = request == Request::ToHardest;
        let mut plan = self.plan(board.clone(), near, to_the_end, control);
        let Some(hardest) = plan.iter().map(|planned| planned.step.technique).max() else { return no_step(&board) };
        if request == Request::Choices {
            return Finding::Menu(Menu::Choices(Arc::new(self.choices(&plan[0].step, control))));
        }
        let mut shown = self.catch_up(&mut board, hardest, control);
        if !shown.is_empty() {
            shown.extend(self.plan(board, near, to_the_end, control));
            plan = shown;
        }
        Finding::Plan(plan)
    }

    /// The steps through the next placement, or as far as deduction goes.
    pub(super) fn plan(
        &self,
        mut board: Board,
        near: Option<Cell>,
        to_the_end: bool,
        control: &Control,
    ) -> Vec<Planned> {
        let mut plan = Vec::new();
        while !board.empty().is_empty() && !self.is_undecidable(&board) {
            let steps = self.facts.ladder.plan(&board, near, control);
            let is_last = steps.is_empty() || !to_the_end;
            for step in steps {
                let before = board.clone();
                step.effect.apply(&mut board);
                plan.push(Planned { board: before, step: Arc::new(step) });
            }
            if is_last {
                break;
            }
        }
        plan
    }

    /// Whether solutions differ in every cell that is left, which spares the hardest techniques a vain search.
    fn is_undecidable(&self, board: &Board) -> bool {
        self.solutions().count > 1 && Flaw::of(board) == Some(Flaw::Ambiguous(board.empty()))
    }

    /// The steps that the latest step's position had.
    fn alternatives(&self, control: &Control) -> Finding {
        let Some(made) = self.recalled_step(self.history.depth(), control) else {
            return self.advise(Request::Choices, control);
        };
        let mut before = self.clone();
        before.go(|history| history.go_to(history.depth() - 1));
        Finding::Menu(Menu::Choices(Arc::new(before.choices(&made, control))))
    }

    /// Stepping cross-hatches a puzzle that has no solution, so that its contradiction can come to light.
    fn show_impossible(&self, request: Request, control: &Control) -> Finding {
        let is_untouched = self.now().entered().is_empty() && self.now().notes.claims().is_empty();
        // What follows from the player's own digits would prove nothing about the puzzle.
        let board = if is_untouched { self.now().board() } else { self.problem().board() };
        if request == Request::Step
            && is_untouched
            && board.contradiction().is_none()
            && let Some(step) = self.facts.ladder.find(&board, Technique::CrossHatching, 1).pop()
        {
            return Finding::Plan(vec![Planned { board, step: Arc::new(step) }]);
        }
        Outcome::Impossible(Box::new(Impossible::of(self.problem(), &board, control))).into()
    }

    /// The puzzle's solutions, led by one that keeps the player's digits if any does.
    fn search(&self) -> Finding {
        let start = Instant::now();
        let mut solutions = solve(self.problem(), MOST_SOLUTIONS);
        let took = start.elapsed();
        if solutions.count > 1 && self.now().illegal().is_empty() {
            let with_digits = Problem { givens: self.now().grid, excluded: self.problem().excluded };
            solutions.first = solve(&with_digits, 1).first.or(solutions.first);
        }
        Finding::Solution(solutions, took)
    }

    /// Looks for the words of the step with this number, which a saved game does not keep.
    fn recall(&self, number: usize, control: &Control) -> Finding {
        self.recalled_step(number, control);
        Finding::Recalled
    }

    /// The step that the move with this number made, if it is one and its words can be had.
    pub(super) fn recalled_step(&self, number: usize, control: &Control) -> Option<Arc<Step>> {
        let deduction = self.deduction(number)?;
        if deduction.step.get().is_none() {
            let board = self.board(&self.history.at(number - 1).position);
            let found = match deduction.technique.known() {
                Some(technique) => self.facts.ladder.recall(&board, technique, &deduction.effect, control),
                None => None,
            };
            if !control.is_cancelled() {
                deduction.step.get_or_init(|| found.map(Arc::new));
            }
        }
        deduction.step.get()?.clone()
    }
}

/// Why a board that can be completed has no step.
fn no_step(board: &Board) -> Finding {
    match Flaw::of(board) {
        Some(Flaw::Ambiguous(cells)) => Outcome::Ambiguous(cells).into(),
        _ if board.empty().is_empty() => Outcome::Moved.into(),
        _ => Outcome::Stuck.into(),
    }
}
