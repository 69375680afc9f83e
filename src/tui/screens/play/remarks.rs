//! What the tutor says when it has something other than a step to say.

use crate::engine::words::{self, plural};
use crate::engine::{Board, Candidate, CellSet, Contradiction, Flaw, Mark, hatch_lines};
use crate::game::{Mistake, Move, Position};
use crate::tui::keys::Action;
use crate::tui::scene::{Panel, Tone};

#[derive(Default)]
pub struct Remark {
    pub panel: Panel,
    pub marks: Vec<Mark>,
    pub wrong: CellSet,
    /// How many moves to keep, if rewinding is on offer.
    pub rewind: Option<usize>,
    /// The keys that lead on from here.
    pub keys: Vec<(Action, &'static str)>,
}

impl Remark {
    fn headed(heading: impl Into<String>) -> Self {
        Self { panel: Panel::new(heading), ..Self::default() }
    }

    pub fn plain(heading: impl Into<String>, text: impl Into<String>) -> Self {
        Self::headed(heading).and(Tone::Plain, text)
    }

    fn and(self, tone: Tone, text: impl Into<String>) -> Self {
        Self { panel: self.panel.with(tone, text), ..self }
    }

    pub fn stall() -> Self {
        let keys = vec![(Action::Step, "harder steps"), (Action::Solve, ""), (Action::Watch, ""), (Action::Back, "")];
        Self { keys, ..Self::plain("Cross-hatching has stalled", "No box has just one cell left for any digit.") }
            .and(Tone::Plain, "Space goes on with harder techniques. s solves the rest by search.")
    }

    pub fn unsolvable() -> Self {
        let text =
            "No way of filling the grid fits these givens. One of them may have been copied wrongly; e shows which.";
        Self { keys: vec![(Action::Edit, "mend the puzzle")], ..Self::plain("This puzzle has no solution", text) }
    }

    pub fn flaw(flaw: Flaw) -> Self {
        let Flaw::Ambiguous(cells) = flaw else { return Self::unsolvable() };
        Self { marks: vec![Mark::Set(cells, '?')], ..Self::plain("Several solutions", words::sentence(flaw)) }
            .and(Tone::Plain, "No deduction can choose between them. Any valid completion wins, and s shows one.")
    }

    pub fn contradiction(board: &Board, why: Contradiction) -> Self {
        let remark = Self { keys: Self::unsolvable().keys, ..Self::headed("A contradiction") };
        let remark = match why {
            Contradiction::Repeated(clash) => {
                Self { marks: vec![Mark::Focus(clash.house)], wrong: clash.cells, ..remark }
            }
            Contradiction::NoPlace(digit, block) => {
                let (marks, text) = hatch_lines(board, digit, block, board.empty() & block.cells());
                Self { marks, ..remark }.and(Tone::Plain, text)
            }
        };
        remark.and(Tone::Bad, words::sentence(why)).and(Tone::Plain, "So the puzzle has no solution.")
    }

    pub fn mistake(Mistake { wrong, lost, rewind }: Mistake) -> Self {
        let say = |cells: CellSet, text: String| if cells.is_empty() { String::new() } else { text };
        let offer = rewind.map(|moves| {
            format!(
                "Enter rewinds to just before move {}, the first wrong one. \
                 Or mend it yourself, and keep your later moves.",
                moves + 1
            )
        });
        let keys = rewind.map(|_| (Action::Confirm, "rewind")).into_iter().collect();
        Self { wrong: wrong | lost, rewind, keys, ..Self::headed("There is a mistake") }
            .and(Tone::Bad, say(wrong, format!("{} {} wrong.", words::and(wrong), plural(wrong.len(), "is", "are"))))
            .and(Tone::Bad, say(lost, format!("The notes in {} have lost the true digit.", words::and(lost))))
            .and(Tone::Plain, offer.unwrap_or_default())
    }

    /// The digits that stand in a candidate's way, if any do.
    pub fn blocked(position: &Position, Candidate { cell, digit }: Candidate) -> Option<Self> {
        let blockers = cell.peers().filter(|peer| position.grid.get(peer) == Some(digit));
        let mut remark = Self::headed(format!("Why not {digit} in {cell}?"));
        for blocker in blockers {
            let house = (CellSet::of(cell) | blocker).shared_houses().first()?;
            let in_line = blocker.row() == cell.row() || blocker.column() == cell.column();
            remark.marks.extend([Mark::Source(blocker), Mark::Blocked(cell.into())]);
            remark.marks.push(if in_line { Mark::Hatch(blocker, cell) } else { Mark::Focus(house) });
            remark =
                remark.and(Tone::Plain, format!("{} already has its {digit}, at {blocker}.", words::capital(house)));
        }
        (!blockers.is_empty()).then_some(remark)
    }

    /// The answer when no digit blocks a candidate. `removal` is the step that removed it, and its number.
    pub fn unblocked(
        position: &Position,
        candidate @ Candidate { cell, digit }: Candidate,
        removal: Option<(usize, &Move)>,
    ) -> Self {
        let step = removal.and_then(|(number, change)| Some((number, change.step()?)));
        let text = match (position.grid.get(cell), step) {
            (Some(there), _) if there == digit => {
                format!("{cell} is {digit} now, and nothing blocks it.")
            }
            (Some(there), _) if position.givens.contains(cell) => {
                format!("{cell} is a given {there}.")
            }
            (_, Some((number, step))) if !position.board().candidates().contains(candidate) => {
                format!("Step {number}, {}, removed it. {}", step.technique.name(), step.explanation.reason)
            }
            _ if position.struck().contains(candidate) => {
                "No digit blocks it. You removed it from the notes yourself.".to_owned()
            }
            _ => format!("No {digit} in its row, column or box blocks it. That does not yet make it right."),
        };
        Self::plain(format!("Why not {digit} in {cell}?"), text)
    }
}
