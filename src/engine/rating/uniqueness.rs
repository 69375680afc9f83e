//! The standard's choice among the patterns that rest on there being one solution.

use super::Rating;
use super::hint::Hint;
use super::order::box_row_column;
use super::score::Score;
use crate::engine::patterns::unique_loop::{UniqueLoop, WayOut, each_completion, each_unique_loop};
use crate::engine::patterns::{Flow, GO_ON, grave};
use crate::engine::{Board, Candidates, CellSet, DigitSet, Effect, House};

/// The lowest rated unique loop, and of those the first of the lowest type.
pub fn unique_loop(board: &Board) -> Option<Hint> {
    let mut best = ((Score::HIGHEST, 0), None);
    let mut tried: Vec<CellSet> = Vec::new();
    let _ = each_unique_loop(board, |found| {
        let base = base_rating(found.cells.len());
        let cells: CellSet = found.cells.iter().copied().collect();
        if Score::new(base) > best.0.0 || tried.contains(&cells) || !is_reached(found, board) {
            return GO_ON;
        }
        tried.push(cells);
        found.each_way_out(board, |way, removals| {
            if let Some((bonus, kind)) = bonus_and_type(found, way, board) {
                let rank = (Score::new(base + bonus), kind);
                if rank < best.0 {
                    best = (rank, Some(removals));
                }
            }
            GO_ON
        })
    });
    let ((score, _), removals) = best;
    Some(Hint { rating: score.rounded(), effect: Effect::Remove(removals?) })
}

fn base_rating(cells: usize) -> f64 {
    match cells {
        ..6 => 4.5,
        6..8 => 4.5 + 0.1,
        8..10 => 4.5 + 0.2,
        // The standard adds the bonus for eight cells as well.
        10.. => 4.5 + 0.3 + 0.2,
    }
}

/// Whether the standard's search gets to a loop. It takes a third cell with extras only while it has seen one extra
/// digit, and it counts those of the cells that it tried and left on the way.
fn is_reached(found: &UniqueLoop, board: &Board) -> bool {
    const ALWAYS_ALLOWED: usize = 2;
    if found.escapes.len() <= ALWAYS_ALLOWED {
        return true;
    }
    let holders = found.digits.iter().fold(CellSet::ALL, |cells, digit| cells & board.candidates()[digit]);
    let (mut path, mut seen) = (CellSet::EMPTY, DigitSet::EMPTY);
    for (step, &joint) in found.joints.iter().enumerate() {
        let (from, to) = (found.cells[step], found.cells[step + 1]);
        path |= from;
        let arrived_by = step.checked_sub(1).map(|before| found.joints[before]);
        let earlier_houses = box_row_column(from).into_iter().take_while(|&house| house != joint);
        let tried: CellSet = earlier_houses.filter(|&house| Some(house) != arrived_by).map(House::cells).collect();
        let tried = tried | joint.cells().filter(|cell| cell <= to);
        seen |= board.options_in((tried & holders) - path) - found.digits;
        let is_late_escape = found.escapes.contains(to) && (found.escapes & path).len() >= ALWAYS_ALLOWED;
        if is_late_escape && seen.has_several() {
            return false;
        }
    }
    true
}

/// `None` for a subset that the standard does not look for.
fn bonus_and_type(found: &UniqueLoop, way: WayOut, board: &Board) -> Option<(f64, u8)> {
    let empty_in = |house: House| (board.empty() & house.cells()).len();
    match way {
        WayOut::OneCell => Some((0.0, 1)),
        WayOut::OneDigit(_) => Some((0.0, 2)),
        WayOut::NakedSubset { house, partners, digits } => {
            // Only the extras that both escapes have count toward the subset's digits.
            let common = found.escapes.iter().fold(found.extras, |common, cell| common & board.options(cell));
            let is_sought = 2 * digits.len() <= empty_in(house) && board.options_in(partners) | common == digits;
            is_sought.then(|| ((digits.len() - 1) as f64 * 0.1, 3))
        }
        WayOut::HiddenSubset { house, digits, .. } => {
            // One loop over the sizes serves both kinds of subset, and it starts at the number of extras.
            let is_sought = 2 * digits.len() < empty_in(house) && digits.len() >= found.extras.len();
            is_sought.then(|| ((digits.len() - 2) as f64 * 0.1, 3))
        }
        WayOut::Locked { .. } => Some((0.0, 4)),
    }
}

/// The first of the standard's four ways out of a bivalue universal grave: types 1, 2, 4 and 3.
pub fn bug(board: &Board) -> Option<Hint> {
    let extras = grave::extras(board)?;
    let (cells, digits) = (extras.cells(), extras.digits());
    let hint = |tenths: u8, removals: Candidates| {
        (!removals.is_empty()).then_some(Hint { rating: Rating(tenths), effect: Effect::Remove(removals) })
    };
    if let Some(cell) = cells.single() {
        return hint(56, board.select(DigitSet::ALL - digits, cell));
    }
    let peers = cells.common_peers();
    if let Some(digit) = digits.single()
        && let Some(hint) = hint(57, board.select(digit, peers))
    {
        return Some(hint);
    }
    let houses = box_row_column(cells.first()?).into_iter().filter(|house| cells.is_within(house.cells()));
    if let Some([one, other]) = cells.pair()
        && houses.clone().next().is_some()
        && let Some(shared) = ((board.options(one) & board.options(other)) - digits).single()
        && let Some(hint) = hint(57, board.select(DigitSet::ALL - shared, cells) - extras)
    {
        return Some(hint);
    }
    if !digits.has_several() {
        return None;
    }
    const LARGEST_SUBSET: u8 = 6;
    let mut first = None;
    for (house, size) in houses.flat_map(|house| (2..=LARGEST_SUBSET).map(move |size| (house, size))) {
        let others = board.empty() & peers & house.cells();
        let search = each_completion(board, house, others, digits, size.into(), &mut |partners, subset| {
            // The real cells must have every digit of the subset between them.
            if board.options_in(partners) == subset {
                first = hint(57 + size - 1, board.select(subset, others - partners));
            }
            if first.is_some() { Flow::Break(()) } else { GO_ON }
        });
        if search.is_break() {
            break;
        }
    }
    first
}
