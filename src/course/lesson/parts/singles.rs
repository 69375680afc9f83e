//! The parts of a single.

use super::{FAR_CELL, Parts};
use crate::engine::{Board, Candidate, Cell, CellSet, DigitSet, House, HouseSet, Mark, Step};

impl Parts {
    pub(super) fn last_place(&mut self, board: &Board, step: &Step, placed: Candidate, house: House) {
        let open = board.empty() & house.cells();
        self.house("house", house);
        self.cells("open", open);
        self.digits("missing", DigitSet::ALL.filter(|digit| board.lacking(digit).contains(house)));
        self.put("far-cell", FAR_CELL);
        self.put("far-row", FAR_CELL.houses()[0]);
        self.put("far-column", FAR_CELL.houses()[1]);
        let (sources, lines) = hatching(step);
        self.cells("sources", sources);
        let along_lines: CellSet = lines.iter().map(|&(source, _)| source).collect();
        self.cells("box-source", sources - along_lines);
        let crossed: HouseSet = lines.iter().map(|&(_, line)| line).collect();
        if along_lines == sources && (open - placed.cell).is_within(crossed.cells()) {
            self.houses("crossed", crossed);
        }
        if let [one, other] = lines[..]
            && sources.len() == 2
            && one.1.kind() != other.1.kind()
        {
            for (source, line) in [one, other] {
                self.put(format!("{}-source", line.kind()), source);
                self.put(format!("source-{}", line.kind()), line);
            }
        }
    }

    pub(super) fn last_digit(&mut self, board: &Board, cell: Cell) {
        let mut seen = DigitSet::EMPTY;
        for house in cell.houses() {
            let here = DigitSet::ALL.filter(|digit| !board.lacking(digit).contains(house));
            self.digits(format!("in-{}", house.kind()), here - seen);
            seen |= here;
        }
    }
}

/// The placed digits that a single's step points to, and the line that each crosses out, if it uses one.
pub fn hatching(step: &Step) -> (CellSet, Vec<(Cell, House)>) {
    let (mut sources, mut lines) = (CellSet::EMPTY, Vec::new());
    for mark in &step.explanation.marks {
        match *mark {
            Mark::Source(cell) => sources |= cell,
            Mark::Hatch(from, to) => lines.push((from, from.houses()[usize::from(from.row() != to.row())])),
            _ => {}
        }
    }
    (sources, lines)
}
