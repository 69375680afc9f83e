//! Making moves and going back over them.

use std::sync::Arc;

use super::remarks::Remark;
use super::{Play, Shown};
use crate::engine::{Candidate, Digit, Effect, rate};
use crate::game::Move;
use crate::tui::screens::Shared;
use crate::tui::screens::telling::{Stage, Telling};

impl Play {
    pub(super) fn make(&mut self, change: Move, shared: &mut Shared) {
        if self.make_unsaved(change, shared) {
            self.save(shared);
        }
    }

    /// Whether the move changed anything.
    pub(super) fn make_unsaved(&mut self, change: Move, shared: &mut Shared) -> bool {
        let (by_player, by_search) = (matches!(change, Move::Enter(_)), matches!(change, Move::Solve(_)));
        self.game.record.helped |= by_search || change.step().is_some();
        if !self.game.timeline.make(change) {
            return false;
        }
        (self.shown, self.hinted) = (Shown::Board, None);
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
        true
    }

    /// Goes to another point of the timeline, and shows the move that led there.
    pub(super) fn go_to(&mut self, moves: usize, shared: &mut Shared) {
        self.game.timeline.go_to(moves);
        self.hinted = None;
        self.show_last_move();
        self.save(shared);
    }

    pub(super) fn show_last_move(&mut self) {
        self.shown = match (self.game.timeline.last(), self.game.last_step()) {
            (Some((before, _)), Some(step)) => {
                Shown::Step(Telling::new(step, self.game.board(before), Stage::Whole).into())
            }
            (Some((_, Move::Solve(_))), _) => Shown::Search(self.game.search().0, None),
            _ => Shown::Board,
        };
    }

    pub(super) fn digit(&mut self, digit: Digit, shared: &mut Shared) {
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
        } else if let Some(mut remark) = Remark::blocked(now, candidate) {
            remark.panel.heading = format!("{digit} is not noted in {cell}");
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

    pub(super) fn solve(&mut self, shared: &mut Shared) {
        if self.game.now().is_solved() {
            return self.shown = Shown::Board;
        }
        let (solutions, time) = self.game.search();
        solutions.first.into_iter().for_each(|solution| self.make(Move::Solve(Arc::new(solution)), shared));
        self.shown = Shown::Search(solutions, Some(time));
    }
}
