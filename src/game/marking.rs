//! What the player writes in the selected cells: digits, both kinds of note, colours and links.

use super::Game;
use super::command::{Outcome, Refusal};
use super::looking::{Look, Scan, Selection};
use super::markup::Target;
use super::moves::Move;
use super::record::Mode;
use crate::drawing::Tint;
use crate::engine::{Candidate, Candidates, Cell, CellSet, Digit, DigitSet, DrawnLink};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Writing {
    /// A digit's own key. It writes in the current mode, or when entering digit first it picks the digit.
    Digit(Digit),
    /// A digit in this mode, whatever the current one is.
    As(Mode, Digit),
    /// When entering digit first, the picked digit in the selection, or in a cell that is clicked.
    Picked(Option<Cell>),
    /// A double click, and the candidate's place that it is on.
    PlaceAt(Cell, Option<Digit>),
    /// A right click, likewise. It strikes a note, or writes it.
    NoteAt(Cell, Option<Digit>),
    Erase,
    /// Fills in the notes of the cells that have none, or if there are no such cells takes that back.
    ToggleNotes,
    /// Colours the cells, or one candidate of each. Doing so again takes the colour off.
    Colour(Tint, Option<Digit>),
    Link(DrawnLink),
    /// Takes the colours and links off the selection, or off the whole board.
    Wipe,
    WipeAll,
}

/// What an erasure may take out. It takes the first kind that it finds.
#[derive(Clone, Copy)]
enum Layer {
    Digits,
    Notes,
    CornerMarks,
}

impl Game {
    pub(super) fn write(&mut self, writing: Writing) -> Outcome {
        let outcome = match writing {
            Writing::Digit(digit) if self.record.digit_first => return self.pick(digit),
            Writing::Digit(digit) => self.digit(self.record.mode, digit),
            Writing::As(mode, digit) => self.digit(mode, digit),
            Writing::Picked(clicked) => self.write_picked(clicked),
            Writing::PlaceAt(cell, under) => self.place_at(cell, under),
            Writing::NoteAt(cell, under) => self.note_at(cell, under),
            Writing::Erase => self.erase(),
            Writing::ToggleNotes => self.toggle_notes(),
            Writing::Colour(tint, digit) => self.colour(tint, digit),
            Writing::Link(link) => self.link(link),
            Writing::Wipe => self.keeping_hint(Move::Wipe(self.selected())),
            Writing::WipeAll => self.keeping_hint(Move::Wipe(CellSet::ALL)),
        };
        self.record.selection.is_held = false;
        outcome
    }

    /// Why a candidate cannot be noted.
    fn refusal(&self, candidate: Candidate) -> Option<Refusal> {
        let (now, blockers) = (self.now(), self.blockers(candidate));
        if now.givens().contains(candidate.cell) {
            Some(Refusal::Given(candidate.cell))
        } else if now.grid.get(candidate.cell).is_some() {
            Some(Refusal::Filled(candidate.cell))
        } else if !blockers.is_empty() {
            Some(Refusal::Blocked(candidate, blockers))
        } else if self.problem().excluded.contains(candidate) {
            Some(Refusal::Excluded(candidate))
        } else {
            None
        }
    }

    /// The cells whose digit keeps a candidate out of its own.
    pub(super) fn blockers(&self, Candidate { cell, digit }: Candidate) -> CellSet {
        cell.peers().filter(|peer| self.now().grid.get(peer) == Some(digit))
    }

    /// Nobody wants one digit in several cells, so there the pen writes notes.
    fn digit(&mut self, mode: Mode, digit: Digit) -> Outcome {
        let cursor = self.record.cursor;
        if mode.writes_notes() || self.selected().has_several() {
            self.toggle_marks(mode, digit)
        } else if self.now().givens().contains(cursor) {
            Outcome::Refused(Refusal::Given(cursor))
        } else {
            self.make(Move::Enter(Candidate::new(cursor, digit)))
        }
    }

    fn pick(&mut self, digit: Digit) -> Outcome {
        self.record.scan = Scan { digits: digit.into(), pairs: false, ..self.record.scan };
        self.hint_or_position()
    }

    /// On a cell that has the picked digit this erases it, and on one that has another it picks that.
    fn write_picked(&mut self, clicked: Option<Cell>) -> Outcome {
        if let Some(cell) = clicked {
            self.look(Look::At(cell));
        }
        let (cursor, picked) = (self.record.cursor, self.record.scan.digits.single());
        let standing = if self.selected().has_several() { None } else { self.now().grid.get(cursor) };
        match (standing, picked) {
            (None, None) => self.hint_or_position(),
            (None, Some(digit)) => self.digit(self.record.mode, digit),
            (Some(_), _) if standing == picked && self.now().entered().contains(cursor) => {
                self.make(Move::Erase(cursor.into()))
            }
            (Some(other), _) => self.pick(other),
        }
    }

    /// Places the note that is clicked, or else the cell's only one, or else the digit that is scanned for.
    fn place_at(&mut self, cell: Cell, under: Option<Digit>) -> Outcome {
        (self.record.cursor, self.record.selection) = (cell, Selection::default());
        if let Some(digit) = self.now().grid.get(cell) {
            return self.pick(digit);
        }
        let (picture, scanned) = (self.picture(), self.record.scan.digits.single());
        let (notes, corner_marks) = (picture.candidates.unwrap_or_default().at(cell), picture.corner_marks.at(cell));
        let digit = match under {
            Some(digit) if notes.contains(digit) => Some(digit),
            _ if scanned.is_some() && picture.shaded.contains(cell) => scanned,
            _ => (notes | corner_marks).single(),
        };
        match digit {
            Some(digit) => self.make(Move::Enter(Candidate::new(cell, digit))),
            None => self.hint_or_position(),
        }
    }

    fn note_at(&mut self, cell: Cell, under: Option<Digit>) -> Outcome {
        if !self.selected().contains(cell) {
            (self.record.cursor, self.record.selection) = (cell, Selection::default());
        }
        let (scanned, notes) = (self.record.scan.digits.single(), self.now().shown_notes().at(cell));
        let digit = match under {
            Some(digit) if notes.contains(digit) && !self.record.scan.alone => Some(digit),
            _ => scanned.or(under),
        };
        match digit {
            Some(digit) => self.toggle_marks(self.record.mode, digit),
            None => self.hint_or_position(),
        }
    }

    /// A digit in each selected cell that can take it, or else why the cursor's cell cannot.
    fn possible(&self, digit: Digit) -> Result<Candidates, Refusal> {
        let possible = Candidates::of(digit, self.selected()) & self.now().unblocked();
        match self.refusal(Candidate::new(self.record.cursor, digit)) {
            Some(refusal) if possible.is_empty() => Err(refusal),
            _ => Ok(possible),
        }
    }

    /// Writes a mark in the cells that lack it, or takes it out if all have it.
    ///
    /// A filled-in cell that lacks it has had it struck, and so does not stand in the way of striking the rest.
    fn toggle_marks(&mut self, mode: Mode, digit: Digit) -> Outcome {
        let possible = match self.possible(digit) {
            Ok(possible) => possible,
            Err(refusal) => return Outcome::Refused(refusal),
        };
        let notes = &self.now().notes;
        let (present, lacking) = (possible & notes.written, possible - notes.written);
        let change = match mode {
            Mode::Corner if (possible - notes.corner).is_empty() => Move::Uncorner(possible),
            Mode::Corner => Move::Corner(possible - notes.corner),
            _ if !present.is_empty() && lacking.cells().is_within(notes.filled) => Move::Strike(present),
            _ => Move::Note(lacking),
        };
        if !self.selected().has_several() {
            return self.keeping_hint(change);
        }
        // Digits that follow each other in one selection, such as the two of a pair, are one move.
        let depth = self.history.depth();
        let joined = match self.history.at(depth).change() {
            Some(latest) if self.run == Some(self.history.current()) => latest.joined(&change),
            _ => None,
        };
        if joined.is_some() {
            self.history.go_to(depth - 1);
        }
        let outcome = self.keeping_hint(joined.unwrap_or(change));
        self.run = Some(self.history.current());
        outcome
    }

    fn erase(&mut self) -> Outcome {
        let layers = match self.record.mode {
            Mode::Pen => [Layer::Digits, Layer::Notes, Layer::CornerMarks],
            Mode::Pencil => [Layer::Notes, Layer::CornerMarks, Layer::Digits],
            Mode::Corner => [Layer::CornerMarks, Layer::Notes, Layer::Digits],
        };
        let erasure = layers.into_iter().find_map(|layer| self.erasure(layer));
        self.make(erasure.unwrap_or(Move::Wipe(self.selected())))
    }

    /// The move that takes one layer out of the selection, if there is any of it to see.
    fn erasure(&self, layer: Layer) -> Option<Move> {
        let (now, selected) = (self.now(), self.selected());
        let (empty, within) = (selected - now.grid.filled(), Candidates::of(DigitSet::ALL, selected));
        let (seen, change) = match layer {
            Layer::Digits => (selected - empty - now.givens(), Move::Erase(selected - empty - now.givens())),
            // What is left without the player's marks is the puzzle's own candidates.
            Layer::Notes if self.problem().has_own_candidates() => {
                let struck = now.notes.struck & within & now.unblocked();
                (struck.cells(), Move::Note(struck))
            }
            Layer::Notes => {
                let noted = ((now.notes.written | now.notes.struck) & now.unblocked()).cells() & empty;
                (noted & (now.shown_notes().cells() | now.notes.filled), Move::Erase(noted))
            }
            Layer::CornerMarks => {
                let marks = now.shown_corner_marks() & within;
                (marks.cells(), Move::Uncorner(marks))
            }
        };
        if seen.is_empty() { None } else { Some(change) }
    }

    /// It never changes a cell in which the player has written or struck a note that still matters.
    ///
    /// With a pair noted in r1c3, the first press fills in every other cell. If the player then strikes a 5 in r2c2, the
    /// second press finds no bare cell, and clears all but r1c3 and r2c2.
    fn toggle_notes(&mut self) -> Outcome {
        let scope = if self.selected().has_several() { self.selected() } else { CellSet::ALL };
        let (now, empty) = (self.now(), CellSet::ALL - self.now().grid.filled());
        let (notes, unblocked) = (&now.notes, now.unblocked());
        // The marks under a digit come back when it is erased.
        let matter = |marks: Candidates| (marks & unblocked).cells() | (marks.cells() - empty);
        let own = (matter(notes.written) - notes.filled) | matter(notes.claims());
        let (kept, bare) = (own & scope & empty, scope - own - notes.filled);
        if bare.meets(empty) {
            self.make(Move::Fill(bare));
            Outcome::NotesFilled { kept: kept - self.now().notes.filled }
        } else if self.problem().has_own_candidates() {
            Outcome::Refused(Refusal::OwnCandidates)
        } else {
            self.make(Move::Unfill(scope - own));
            Outcome::NotesCleared { kept }
        }
    }

    fn colour(&mut self, tint: Tint, digit: Option<Digit>) -> Outcome {
        let target = match digit {
            None => Target::Cells(self.selected()),
            Some(digit) => {
                let live = Candidates::of(digit, self.selected()) & self.now().live_candidates();
                if live.is_empty() {
                    return Outcome::Refused(Refusal::NotACandidate(Candidate::new(self.record.cursor, digit)));
                }
                // Of several cells, those whose notes lack the digit are passed over.
                let noted = live & self.now().open_candidates();
                Target::Candidates(if noted.is_empty() { live } else { noted })
            }
        };
        let tint = if self.now().markup.is_coloured(tint, target) { None } else { Some(tint) };
        self.keeping_hint(Move::Colour(tint, target))
    }

    fn link(&mut self, link: DrawnLink) -> Outcome {
        self.look(Look::At(link.to.cell));
        match (link.ends() - self.now().live_candidates()).iter().next() {
            Some(dead) => Outcome::Refused(Refusal::NotACandidate(dead)),
            None if link.from == link.to => self.hint_or_position(),
            None => self.keeping_hint(Move::Link(link)),
        }
    }
}
