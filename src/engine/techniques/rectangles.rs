//! Rectangles whose two digits could swap, and so give the puzzle a second solution.

use super::{Flow, GO_ON, Hunt, View};
use crate::engine::patterns::Positions;
use crate::engine::patterns::subsets::each_confined;
use crate::engine::proof::{Argument, Escape, Rectangle, Subset};
use crate::engine::{Candidates, Cell, CellSet, Digit, DigitSet, Effect, House, HouseSet};

/// The most digits in the naked subset of a rectangle of type 3.
const LARGEST_SUBSET: usize = 4;

/// Visits each rectangle of `usable` cells that has one of `anchors` in its floor.
///
/// From the anchor r1c1, the corner beside it is r1c2 and the one below is r4c1, say, or else r1c4 and r2c1: one of
/// the two shares its box. One digit must fit the anchor and the opposite corner, and the other the other two.
fn each_rectangle(view: &View, usable: CellSet, anchors: CellSet, mut visit: impl FnMut(Rectangle) -> Flow) -> Flow {
    if !view.unique {
        return GO_ON;
    }
    let may_hold = |cell: Cell| view.grid().get(cell).map_or(view.options(cell), DigitSet::of);
    for anchor in anchors {
        let [row, column, block] = anchor.houses().map(House::cells);
        for beside in (usable & row) - anchor {
            let belows = if block.contains(beside) { column - block } else { column & block };
            for below in (usable & belows) - anchor {
                let opposite = Cell::at(below.row() * 9 + beside.column());
                if !usable.contains(opposite) {
                    continue;
                }
                let corners = CellSet::from_iter([anchor, beside, below, opposite]);
                for first in may_hold(anchor) & may_hold(opposite) {
                    for second in (may_hold(beside) & may_hold(below)) - first {
                        let digits = DigitSet::of(first) | second;
                        if may_hold(anchor).is_within(digits) {
                            let roof = corners.filter(|corner| !may_hold(corner).is_within(digits));
                            visit(Rectangle { corners, digits, roof })?;
                        }
                    }
                }
            }
        }
    }
    GO_ON
}

pub fn unique(view: &View, hunt: &mut Hunt) -> Flow {
    each_rectangle(view, view.empty(), view.bivalue(), |rectangle| {
        offer_extras(view, hunt, rectangle)?;
        offer_locks(view, hunt, rectangle)
    })
}

pub fn avoidable(view: &View, hunt: &mut Hunt) -> Flow {
    let not_given = CellSet::ALL - view.givens();
    each_rectangle(view, not_given, not_given - view.empty(), |rectangle| offer_extras(view, hunt, rectangle))
}

pub fn hidden(view: &View, hunt: &mut Hunt) -> Flow {
    each_rectangle(view, view.empty(), view.bivalue(), |rectangle| {
        for floor in rectangle.corners - rectangle.roof {
            let Some(corner) = (rectangle.corners - floor.peers() - floor).single() else { continue };
            let lines = HouseSet::from_iter(corner.houses()) & HouseSet::LINES;
            for digit in locked_digits(view, rectangle, lines) {
                let removed = view.select(rectangle.digits - digit, corner);
                hunt.remove(removed, || Argument::Rectangle(rectangle, Escape::Hidden { digit, corner, lines }))?;
            }
        }
        GO_ON
    })
}

/// Types 1, 2, 3 and 5: some cell of the roof must take one of its extra candidates.
fn offer_extras(view: &View, hunt: &mut Hunt, rectangle: Rectangle) -> Flow {
    let Rectangle { digits, roof, .. } = rectangle;
    let extras = view.options_in(roof) - digits;
    if roof.single().is_some() {
        return hunt.remove(view.select(digits, roof), || Argument::Rectangle(rectangle, Escape::OneCorner));
    }
    if let Some(extra) = extras.single() {
        let removed = Candidates::of(extra, view.seeing(extra, roof));
        return hunt.remove(removed, || Argument::Rectangle(rectangle, Escape::OneDigit(extra)));
    }
    roof.shared_houses().iter().try_for_each(|house| offer_subsets(view, hunt, rectangle, house, extras))
}

/// Type 3: the roof acts as one cell that has only the extra digits, and may be part of a naked subset.
fn offer_subsets(view: &View, hunt: &mut Hunt, rectangle: Rectangle, house: House, extras: DigitSet) -> Flow {
    let roof = rectangle.roof;
    let options =
        house.members().map(|cell| if roof.contains(cell) { extras } else { view.options(cell) }).map(Positions::from);
    let stand_in = Positions::of_cells(roof.first().into_iter().collect(), house);
    let usable = Positions::of_cells(view.empty() - roof, house) | stand_in;
    for size in extras.len()..=LARGEST_SUBSET {
        each_confined(&options, usable, size, &mut |chosen, digits| {
            if !chosen.meets(stand_in) || digits.len() != size {
                return GO_ON;
            }
            let subset = Subset { house, cells: chosen.cells(house) - roof, digits: digits.digits() };
            let removed = view.select(subset.digits, house.cells() - subset.cells - roof);
            hunt.offer(size as u8 - 1, Effect::Remove(removed), || {
                Argument::Rectangle(rectangle, Escape::Subset(subset))
            })
        })?;
    }
    GO_ON
}

/// Types 4 and 6: one of the two digits has no place outside the rectangle.
fn offer_locks(view: &View, hunt: &mut Hunt, rectangle: Rectangle) -> Flow {
    let Rectangle { digits, roof, .. } = rectangle;
    let Some([first, second]) = roof.pair() else { return GO_ON };
    for house in roof.shared_houses() {
        for digit in locked_digits(view, rectangle, house.into()) {
            let escape = Escape::LockedRoof(digit, house);
            hunt.remove(view.select(digits - digit, roof), || Argument::Rectangle(rectangle, escape))?;
        }
    }
    if first.peers().contains(second) {
        return GO_ON;
    }
    let houses = HouseSet::from_iter(first.houses()) | HouseSet::from_iter(second.houses());
    for lines in [houses & HouseSet::ROWS, houses & HouseSet::COLUMNS] {
        for digit in locked_digits(view, rectangle, lines) {
            let escape = Escape::LockedSides(digit, lines);
            hunt.offer(2, Effect::Remove(view.select(digit, roof)), || Argument::Rectangle(rectangle, escape))?;
        }
    }
    GO_ON
}

/// Those of the rectangle's digits that `houses` lack, and have no place for outside the corners.
fn locked_digits(view: &View, rectangle: Rectangle, houses: HouseSet) -> DigitSet {
    let outside = houses.cells() - rectangle.corners;
    let is_locked = |digit: Digit| houses.is_within(view.lacking(digit)) && !view.candidates()[digit].meets(outside);
    rectangle.digits.filter(is_locked)
}
