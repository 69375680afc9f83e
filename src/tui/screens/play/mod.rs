//! The game itself: the player's moves, the tutor's steps and the solve, on one timeline.

mod clock;
mod input;
mod moves;
mod remarks;
mod tutoring;
mod view;

use std::time::{Duration, Instant};

use self::clock::Clock;
use self::remarks::Remark;
use super::telling::Telling;
use super::{Input, Next, Opening, Screen, Shared};
use crate::bundled::BUNDLES;
use crate::engine::{Digit, Grid, Puzzle, Solutions, Step};
use crate::format;
use crate::game::{Game, Move, Record};
use crate::store::{Opened, Slot};
use crate::tui::job::Job;
use crate::tui::keys::{Action, Context};
use crate::tui::scene::Scene;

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
    /// The step of the last hint, until the board changes.
    hinted: Option<Step>,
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
    /// Moving through the history, from the point with this many moves made.
    History(usize),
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
        let Some(Opened { game, slot, is_open_elsewhere }) = saved else {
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
            hinted: None,
            thinking: None,
        };
        // A game that another copy of the program holds gets a file of its own only once it changes.
        if !is_open_elsewhere || play.game.timeline.moves().is_empty() {
            play.save(shared);
        } else {
            let words = "This game is open in another window too. Moves here are saved as a separate game.";
            play.shown = Shown::Remark(Remark::plain("Also open elsewhere", words));
        }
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
        (self.game.record.time + self.clock.running(now)).saturating_sub(self.saved.time)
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
