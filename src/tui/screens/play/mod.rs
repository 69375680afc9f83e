//! The game itself: the player's moves, the tutor's steps and the solve, on one timeline.

mod clock;
mod remarks;
mod tutoring;
mod view;

use std::sync::Arc;
use std::time::{Duration, Instant};

use self::clock::Clock;
use self::remarks::Remark;
use super::edit::Edit;
use super::files::Export;
use super::learn::Learn;
use super::new::New;
use super::open::Open;
use super::telling::{Stage, Telling};
use super::watch::Watch;
use super::{Input, Next, Opening, Screen, Shared, moved, select};
use crate::bundled::{BUNDLES, Bundle};
use crate::engine::{Candidate, Digit, Effect, Grid, Puzzle, Solutions, Step, rate};
use crate::format;
use crate::game::{Game, Move, Record};
use crate::store::Slot;
use crate::tui::job::Job;
use crate::tui::keys::{Action, Context};
use crate::tui::scene::{Picture, Scene};

/// The time between steps when they play by themselves.
const AUTO_PACE: Duration = Duration::from_millis(800);

pub struct Play {
    game: Game,
    slot: Option<Slot>,
    /// Why the game has no file, if it has none.
    no_slot: Option<String>,
    /// The record as last saved.
    saved: Record,
    clock: Clock,
    shown: Shown,
    mode: Mode,
    /// The one digit that is shown, if the others are hidden.
    filter: Option<Digit>,
    /// When the next step plays by itself.
    auto: Option<Instant>,
    stall_told: bool,
    /// Steps being worked out, to be made or else listed.
    thinking: Option<Job<Vec<Step>>>,
}

/// What the panel is about.
enum Shown {
    Board,
    /// A step: one just made, or a hint.
    Step(Box<Telling>),
    Remark(Remark),
    /// The search's result, and its time unless it was run earlier.
    Search(Solutions, Option<Duration>),
}

/// What the keys do.
enum Mode {
    Playing,
    Paused,
    History,
    Choosing {
        steps: Vec<Step>,
        selected: usize,
    },
    /// The next digit says which one this action is about.
    Asking(Action),
}

impl Play {
    pub fn open(opening: Opening, shared: &mut Shared) -> Self {
        let saved = match opening {
            Opening::Last => shared.store.last_game(),
            Opening::Saved(path) => shared.store.resume(&path),
            Opening::Puzzle(title, puzzle) => Some(shared.store.game_of(title, puzzle)),
        };
        let Some((game, slot)) = saved else {
            return Self::open(Opening::bundled(BUNDLES[1], None, shared.store.profile()), shared);
        };
        let stall_told = game.timeline.moves().iter().filter_map(Move::step).any(|step| !tutoring::is_hatching(step));
        let (clock, shown, mode) = (Clock::default(), Shown::Board, Mode::Playing);
        let mut play = Self {
            saved: game.record.clone(),
            game,
            slot,
            no_slot: None,
            clock,
            shown,
            mode,
            filter: None,
            auto: None,
            stall_told,
            thinking: None,
        };
        play.save(shared);
        play
    }

    pub fn switch_to(&mut self, opening: Opening, shared: &mut Shared) {
        let is_current = match &opening {
            Opening::Last => true,
            Opening::Saved(path) => self.slot.as_ref().is_some_and(|slot| slot.is(path)),
            Opening::Puzzle(_, puzzle) => puzzle == self.game.puzzle(),
        };
        if !is_current {
            self.leave(shared);
            *self = Self::open(opening, shared);
        }
    }

    /// Stops the timer, because the player has turned to something else.
    pub fn leave(&mut self, shared: &mut Shared) {
        self.game.record.time += self.clock.stop(shared.now);
        if self.game.record != self.saved || self.no_slot.is_some() {
            self.save(shared);
        }
    }

    /// The time played since the last save.
    pub fn unsaved_time(&self, now: Instant) -> Duration {
        self.game.record.time + self.clock.running(now) - self.saved.time
    }

    pub fn save_failure(&self) -> Option<String> {
        self.no_slot.clone()
    }

    pub fn position_text(&self) -> String {
        format::position(&self.game.now().board())
    }

    pub fn grids(&self) -> (Grid, Grid) {
        (*self.game.puzzle().givens(), self.game.now().grid)
    }

    fn save(&mut self, shared: &mut Shared) {
        self.saved.clone_from(&self.game.record);
        self.no_slot = shared.store.save(&self.game, &mut self.slot).err().map(|error| format!("{error:#}"));
    }

    fn make(&mut self, change: Move, shared: &mut Shared) {
        let (by_player, by_search) = (matches!(change, Move::Enter(_)), matches!(change, Move::Solve(_)));
        self.game.record.helped |= by_search || change.step().is_some();
        if !self.game.timeline.make(change) {
            return;
        }
        self.shown = Shown::Board;
        if self.game.now().is_solved() && !by_search {
            let (givens, record) = (*self.game.puzzle().givens(), &mut self.game.record);
            // Once the solution is known, no later finish is a fair time.
            let fair = by_player && !std::mem::replace(&mut record.helped, true);
            let timed = fair.then(|| rate(&givens.into()).ok()).flatten().map(|grade| (grade.level(), record.time));
            shared.store.change_profile(move |profile| {
                profile.add_finished(&givens);
                timed.into_iter().for_each(|(level, time)| profile.add_time(level, time));
            });
        }
        self.save(shared);
    }

    /// Goes to another point of the timeline, and shows the move that led there.
    fn go_to(&mut self, moves: usize, shared: &mut Shared) {
        self.game.timeline.go_to(moves);
        self.show_last_move();
        self.save(shared);
    }

    fn show_last_move(&mut self) {
        self.shown = match (self.game.timeline.last(), self.game.last_step()) {
            (Some((before, _)), Some(step)) => {
                Shown::Step(Telling::new(step, self.game.board(before), Stage::Whole).into())
            }
            (Some((_, Move::Solve(_))), _) => Shown::Search(self.game.search().0, None),
            _ => Shown::Board,
        };
    }

    fn digit(&mut self, digit: Digit, shared: &mut Shared) {
        let (now, cell) = (self.game.now(), self.game.record.cursor);
        let (candidate, pencil) = (Candidate { cell, digit }, self.game.record.pencil);
        if now.givens.contains(cell) {
            self.shown =
                Shown::Remark(Remark::plain("A given", format!("{cell} came with the puzzle, so it cannot change.")));
        } else if !pencil {
            self.make(Move::Enter(candidate), shared);
        } else if now.grid.get(cell).is_some() {
            self.shown = Shown::Remark(Remark::plain(
                "No room for notes",
                format!("{cell} holds a digit. Erase it with x first."),
            ));
        } else if let Some(remark) = Remark::blocked(now, candidate) {
            self.shown = Shown::Remark(remark);
        } else {
            // A hint stays up while the player works through its eliminations.
            let hint = std::mem::replace(&mut self.shown, Shown::Board);
            self.make(Move::Note(candidate), shared);
            if let Shown::Step(mut telling) = hint {
                telling.board = self.game.board(self.game.now());
                let left = telling.step.effect.removed() & *telling.board.candidates();
                if telling.stage < Stage::Whole && !left.is_empty() {
                    telling.step.effect = Effect::Remove(left);
                    self.shown = Shown::Step(telling);
                }
            }
        }
    }

    fn solve(&mut self, shared: &mut Shared) {
        if self.game.now().is_solved() {
            return self.shown = Shown::Board;
        }
        let (solutions, time) = self.game.search();
        solutions.first.into_iter().for_each(|solution| self.make(Move::Solve(Arc::new(solution)), shared));
        self.shown = Shown::Search(solutions, Some(time));
    }

    fn confirm(&mut self, shared: &mut Shared) -> Next {
        match &self.shown {
            &Shown::Remark(Remark { rewind: Some(moves), .. }) => {
                self.go_to(moves, shared);
                self.shown = Shown::Remark(Remark::plain(
                    "Rewound",
                    "This is the last position without a mistake. U redoes your moves.",
                ));
            }
            Shown::Board if self.game.now().is_solved() => {
                let Some((bundle, _)) = Bundle::find(&self.game.title) else {
                    return self.act(Action::New, shared);
                };
                return Next::Play(Opening::bundled(bundle, None, shared.store.profile()));
            }
            _ => {}
        }
        Next::Stay
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Next {
        let (made, cursor, givens) =
            (self.game.timeline.cursor(), self.game.record.cursor, *self.game.puzzle().givens());
        match action {
            Action::Step => self.step(shared),
            Action::Auto => {
                self.auto = Some(shared.now + AUTO_PACE);
                self.step(shared);
            }
            Action::Hint => self.hint(shared),
            Action::Check => self.check(),
            Action::OtherSteps | Action::ToPlacement | Action::ToHardest => self.think(action, shared),
            Action::Solve => self.solve(shared),
            Action::Back => self.go_to(made.saturating_sub(1), shared),
            Action::Forward => self.go_to(made + 1, shared),
            Action::Restart => self.make(Move::Restart, shared),
            Action::Digit(digit) => self.digit(digit, shared),
            Action::Erase => self.make(Move::Erase(cursor), shared),
            Action::FillNotes => {
                let is_filled = self.game.now().after(&Move::FillNotes, self.game.now()) == *self.game.now();
                self.make(if is_filled { Move::ClearNotes } else { Move::FillNotes }, shared);
            }
            Action::Pencil => self.game.record.pencil ^= true,
            Action::Filter if self.filter.is_some() => self.filter = None,
            Action::Filter | Action::WhyNot => (self.mode, self.shown) = (Mode::Asking(action), Shown::Board),
            Action::History => self.mode = Mode::History,
            Action::Pause => self.mode = Mode::Paused,
            Action::Timer => {
                let hide = !shared.store.profile().hide_timer;
                shared.store.change_profile(move |profile| profile.hide_timer = hide);
            }
            Action::FlagMistakes => {
                let flag = !shared.store.profile().flag_mistakes;
                shared.store.change_profile(move |profile| profile.flag_mistakes = flag);
                let words = if flag {
                    "Wrong digits are now flagged at once."
                } else {
                    "Wrong digits are now flagged only when you check with c."
                };
                self.shown = Shown::Remark(Remark::plain("Mistakes", words));
            }
            Action::Copy => {
                shared.clipboard = Some(self.position_text());
                self.shown = Shown::Remark(Remark::plain(
                    "Copied",
                    "The position was sent to the clipboard. If your terminal does not allow that, E exports it.",
                ));
            }
            Action::Cancel if matches!(self.shown, Shown::Board) => self.filter = None,
            Action::Cancel => self.shown = Shown::Board,
            Action::Confirm => return self.confirm(shared),
            Action::Watch => {
                self.game.record.helped = true;
                return Next::push(Watch::new(self.game.title.clone(), givens, shared.now));
            }
            Action::Open => return Next::push(Open::new(shared)),
            Action::Edit => return Next::push(self.editor(shared)),
            Action::New => return Next::push(New::at(self.level(shared))),
            Action::Learn => return Next::push(Learn::new(self.game.record.hints.clone(), shared)),
            Action::Export => {
                return Next::push(Export::new(Picture::of_position(self.game.now()), self.position_text()));
            }
            _ => {}
        }
        Next::Stay
    }

    fn editor(&self, shared: &Shared) -> Edit {
        Edit::new(*self.game.puzzle().givens(), self.game.solutions().count == 1, shared)
    }

    /// Handles an input in a mode other than playing. Returns whether that used it up.
    fn in_mode(&mut self, input: &Input, shared: &mut Shared) -> bool {
        let steers = matches!(
            input,
            Input::Row(_) | Input::Wheel(_) | Input::Action(Action::Move(..) | Action::Page(_) | Action::Edge(_))
        );
        let ends = matches!(input, Input::Action(Action::Cancel | Action::Confirm));
        match (std::mem::replace(&mut self.mode, Mode::Playing), input) {
            (Mode::Paused, _) => {}
            (Mode::Asking(Action::Filter), &Input::Action(Action::Digit(digit))) => self.filter = Some(digit),
            (Mode::Asking(_), &Input::Action(Action::Digit(digit))) => {
                self.why_not(Candidate::new(self.game.record.cursor, digit))
            }
            (Mode::History, _) if steers => {
                let mut moves = self.game.timeline.cursor();
                select(&mut moves, self.game.timeline.moves().len() + 1, input);
                self.mode = Mode::History;
                self.go_to(moves, shared);
            }
            (Mode::History, Input::Action(Action::History)) => {}
            (Mode::Choosing { steps, mut selected }, _) => {
                if select(&mut selected, steps.len(), input) || matches!(input, Input::Action(Action::Step)) {
                    self.take([steps[selected].clone()], shared);
                } else if steers {
                    self.mode = Mode::Choosing { steps, selected };
                } else {
                    return ends;
                }
            }
            (Mode::Playing, _) => return false,
            _ => return ends,
        }
        true
    }

    fn respond(&mut self, input: Input, shared: &mut Shared) -> Next {
        let was_auto = self.auto.take().is_some();
        if self.thinking.take().is_some() && matches!(self.mode, Mode::Choosing { .. }) {
            self.mode = Mode::Playing;
        }
        if self.in_mode(&input, shared) {
            return Next::Stay;
        }
        let is_hint = matches!(&self.shown, Shown::Step(telling) if telling.stage < Stage::Whole);
        if let Some(cell) = moved(self.game.record.cursor, &input) {
            self.game.record.cursor = cell;
            if !is_hint {
                self.shown = Shown::Board;
            }
        }
        match (input, &mut self.shown) {
            (Input::Action(Action::Auto | Action::Cancel), _) if was_auto => {}
            (Input::Action(Action::Walk(by)), Shown::Step(telling)) => telling.walk(by),
            (Input::Action(Action::Pencil), _) if !is_hint => {
                self.shown = Shown::Board;
                return self.act(Action::Pencil, shared);
            }
            (Input::Action(action), _) => return self.act(action, shared),
            (Input::Row(moves), _) => self.go_to(moves, shared),
            (paste @ Input::Paste(_), _) => {
                let mut editor = self.editor(shared);
                return match editor.update(paste, shared) {
                    Next::Stay => Next::push(editor),
                    next => next,
                };
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Screen for Play {
    fn context(&self) -> Context {
        Context::Play
    }

    fn update(&mut self, input: Input, shared: &mut Shared) -> Next {
        // The timer starts with the player's own first move, so that watching steps keeps the screen still.
        let plays = matches!(
            input,
            Input::Cell(_)
                | Input::Action(
                    Action::Move(..) | Action::Digit(_) | Action::Pencil | Action::FillNotes | Action::Hint
                )
        );
        self.game.record.time += self.clock.stop(shared.now);
        self.game.record.helped |= shared.store.profile().flag_mistakes && plays;
        let next = self.respond(input, shared);
        if matches!(self.mode, Mode::Paused) {
            self.save(shared);
        } else if (plays || !self.game.record.time.is_zero()) && !self.game.now().is_solved() {
            self.clock.start(shared.now);
        }
        next
    }

    fn advance(&mut self, shared: &mut Shared) -> Next {
        if let Some(found) = Job::finished(&mut self.thinking) {
            self.thought(found, shared);
        }
        if self.auto.is_some_and(|due| due <= shared.now) {
            self.auto = Some(shared.now + AUTO_PACE);
            self.step(shared);
        }
        Next::Stay
    }

    fn wake_at(&self, shared: &Shared) -> Option<Instant> {
        let tick =
            self.clock.next_second(self.game.record.time, shared.now).filter(|_| !shared.store.profile().hide_timer);
        tick.into_iter().chain(self.auto).min()
    }

    fn wants(&self) -> Vec<Puzzle> {
        vec![self.rated_puzzle()]
    }

    fn scene(&self, shared: &Shared) -> Scene {
        self.view(shared)
    }
}
