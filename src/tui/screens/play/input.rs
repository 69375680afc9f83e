//! What each key does in a game.

use super::remarks::Remark;
use super::{AUTO_PACE, Mode, Play, Shown};
use crate::bundled::Bundle;
use crate::engine::Candidate;
use crate::game::Move;
use crate::tui::keys::Action;
use crate::tui::scene::Picture;
use crate::tui::screens::edit::Edit;
use crate::tui::screens::files::Export;
use crate::tui::screens::learn::Learn;
use crate::tui::screens::new::New;
use crate::tui::screens::open::Open;
use crate::tui::screens::telling::Stage;
use crate::tui::screens::watch::Watch;
use crate::tui::screens::{Input, Next, Opening, Screen, Shared, moved, select};

impl Play {
    fn confirm(&mut self, shared: &mut Shared) -> Next {
        match &self.shown {
            &Shown::Remark(Remark { rewind: Some(moves), .. }) => {
                self.go_to(moves, shared);
                self.shown = Shown::Remark(Remark::plain(
                    "Rewound",
                    "No mistakes are left. A new move replaces the later ones; until then U brings them back.",
                ));
            }
            Shown::Board | Shown::Remark(_) if self.game.now().is_solved() => {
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
            Action::Restart => {
                if self.game.now().is_solved() {
                    (self.game.record.time, self.game.record.hints) = Default::default();
                }
                self.make(Move::Restart, shared);
            }
            Action::Digit(digit) => self.digit(digit, shared),
            Action::Erase => self.make(Move::Erase(cursor), shared),
            Action::FillNotes => {
                let is_filled = self.game.now().after(&Move::FillNotes, self.game.now()) == *self.game.now();
                self.make(if is_filled { Move::ClearNotes } else { Move::FillNotes }, shared);
                if is_filled {
                    self.shown = Shown::Remark(Remark::plain("Notes cleared", "u brings them back."));
                }
            }
            Action::Pencil => self.game.record.pencil ^= true,
            Action::Filter if self.filter.is_some() => self.filter = None,
            Action::Filter | Action::WhyNot => (self.mode, self.shown) = (Mode::Asking(action), Shown::Board),
            Action::History => self.mode = Mode::History(made),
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
            (Mode::History(from), _) if steers => {
                let mut moves = self.game.timeline.cursor();
                select(&mut moves, self.game.timeline.moves().len() + 1, input);
                self.mode = Mode::History(from);
                self.go_to(moves, shared);
            }
            (Mode::History(from), Input::Action(Action::Cancel)) => self.go_to(from, shared),
            (Mode::History(_), Input::Action(Action::History)) => {}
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

    pub(super) fn respond(&mut self, input: Input, shared: &mut Shared) -> Next {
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
