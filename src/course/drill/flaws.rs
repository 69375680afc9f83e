//! Why some cells are not a technique's pattern: the first of its conditions that they fail.

use std::ops::RangeInclusive;

use super::objection::Objection;
use crate::engine::{Board, CellSet, Digit, DigitSet, House, HouseSet, Mark, Role, Technique, words};

type Checked<T = ()> = Result<T, Objection>;

/// More cells than any pattern that a drill asks for.
const MOST_CELLS: usize = 20;

/// Checks what must hold of a pattern of this technique, or of any technique. Passing does not make it one.
pub fn check(board: &Board, technique: Option<Technique>, cells: CellSet) -> Checked {
    use Technique::*;
    let picked = Picked { board, cells };
    if technique.is_some_and(|technique| technique != AvoidableRectangle) {
        picked.are_empty()?;
    }
    picked.number(1..=MOST_CELLS)?;
    match technique {
        Some(Pointing | DirectPointing) => picked.lock(HouseSet::BOXES),
        Some(Claiming) => picked.lock(HouseSet::LINES),
        Some(NakedPair) => picked.naked(2),
        Some(NakedTriple) => picked.naked(3),
        Some(NakedQuad) => picked.naked(4),
        Some(HiddenPair | DirectHiddenPair) => picked.hidden(2),
        Some(HiddenTriple | DirectHiddenTriple) => picked.hidden(3),
        Some(HiddenQuad) => picked.hidden(4),
        Some(XWing) => picked.number(4..=4).and_then(|()| picked.fish(2)),
        Some(Swordfish) => picked.fish(3),
        Some(Jellyfish) => picked.fish(4),
        Some(FinnedXWing) => picked.base(2).map(drop),
        Some(FinnedSwordfish) => picked.base(3).map(drop),
        Some(FinnedJellyfish) => picked.base(4).map(drop),
        Some(Skyscraper | TwoStringKite) => picked.number(4..=4).and_then(|()| picked.strongly_linked()),
        Some(TurbotFish | EmptyRectangle | Coloring | XChain) => picked.strongly_linked(),
        Some(RemotePair) => picked.each_has(2).and_then(|()| picked.digits(2)).and_then(|()| picked.hang_together()),
        Some(XyWing) => picked.wing(2),
        Some(XyzWing) => picked.wing(3),
        Some(XyChain) => picked.each_has(2).and_then(|()| picked.hang_together()),
        Some(UniqueRectangle | HiddenRectangle | AvoidableRectangle) => picked.rectangle(),
        Some(Bug) => picked.all_with_extras(),
        _ => picked.hang_together(),
    }
}

#[derive(Clone, Copy)]
struct Picked<'a> {
    board: &'a Board,
    cells: CellSet,
}

impl Picked<'_> {
    fn are_empty(self) -> Checked {
        let filled = self.cells - self.board.empty();
        if filled.is_empty() {
            return Ok(());
        }
        let text = format!("{} filled. The pattern is made of empty cells.", words::subject(filled, "is", "are"));
        Err(Objection::new(text).marking(filled.iter().map(Mark::Source)))
    }

    fn number(self, wanted: RangeInclusive<usize>) -> Checked {
        if wanted.contains(&self.cells.len()) {
            return Ok(());
        }
        let (fewest, most, count) = (words::number(*wanted.start()), words::number(*wanted.end()), self.cells.len());
        let wanted = match wanted.end() - wanted.start() {
            0 => most,
            1 => format!("{fewest} or {most}"),
            _ if count < *wanted.start() => format!("at least {fewest}"),
            _ => format!("at most {most}"),
        };
        Err(Objection::new(format!("The pattern has {wanted} cells, and you picked {}.", words::number(count))))
    }

    fn houses(self) -> Checked<HouseSet> {
        let shared = self.cells.shared_houses();
        if shared.is_empty() {
            Err(Objection::new("These cells are not all in one row, column or box."))
        } else {
            Ok(shared)
        }
    }

    fn common_digits(self) -> Checked<DigitSet> {
        let common = DigitSet::ALL.filter(|digit| self.cells.is_within(self.board.candidates()[digit]));
        if common.is_empty() {
            return Err(Objection::new("The pattern is about one digit, but no digit can go in all these cells."));
        }
        Ok(common)
    }

    /// The places of a digit in some houses that were not picked.
    fn strays(self, digit: Digit, houses: HouseSet) -> CellSet {
        (self.board.candidates()[digit] & houses.cells()) - self.cells
    }

    /// Passes if one of the digits keeps to the cells in one of the sets of houses. If not, it shows the nearest try.
    fn confine(self, digits: DigitSet, choices: &[HouseSet]) -> Checked {
        let tries = choices.iter().flat_map(|&houses| digits.iter().map(move |digit| (digit, houses)));
        let Some((digit, houses)) = tries.min_by_key(|&(digit, houses)| self.strays(digit, houses).len()) else {
            return Ok(());
        };
        let strays = self.strays(digit, houses);
        if strays.is_empty() {
            return Ok(());
        }
        let (name, others) = (words::houses(houses), words::or(strays));
        let text = format!("In {name}, {digit} does not keep to your cells: it can also go in {others} (+).");
        let objection = Objection::new(text).marking(houses.iter().map(Mark::Focus)).blaming(strays);
        Err(objection.lighting(self.board.select(digit, self.cells | strays), Role::Pattern))
    }

    fn lock(self, bases: HouseSet) -> Checked {
        self.number(2..=3)?;
        let shared = self.cells.shared_houses();
        if !shared.has_several() {
            return Err(Objection::new("The cells must be in one box, and on one row or column as well."));
        }
        self.confine(self.common_digits()?, &[shared & bases])
    }

    fn digits(self, most: usize) -> Checked {
        let digits = self.board.options_in(self.cells);
        if digits.len() <= most {
            return Ok(());
        }
        let (count, most) = (words::number(digits.len()), words::number(most));
        let text = format!(
            "Between them these cells have {count} digits: {}. The pattern has just {most}.",
            words::and(digits)
        );
        Err(Objection::new(text).lighting(self.board.select(digits, self.cells), Role::Pattern))
    }

    fn naked(self, size: usize) -> Checked {
        self.number(size..=size)?;
        self.houses()?;
        self.digits(size)
    }

    fn hidden(self, size: usize) -> Checked {
        self.number(size..=size)?;
        let digits = self.board.options_in(self.cells);
        let confined = |house: House| digits.filter(|digit| self.strays(digit, house.into()).is_empty());
        let Some(house) = self.houses()?.iter().max_by_key(|&house| confined(house).len()) else { return Ok(()) };
        if confined(house).len() >= size {
            return Ok(());
        }
        self.confine(digits - confined(house), &[house.into()]).map_err(|objection| {
            let rule = format!("{} digits must keep to these cells.", words::capital(words::number(size)));
            Objection { text: format!("{rule} {}", objection.text), ..objection }
        })
    }

    /// The rows that the cells are in, and the columns.
    fn lines(self) -> [HouseSet; 2] {
        [0, 1].map(|kind| self.cells.iter().map(|cell| cell.houses()[kind]).collect())
    }

    /// Checks that the cells are all the places of a digit in this many lines, and gives the rows and the columns.
    fn base(self, size: usize) -> Checked<[HouseSet; 2]> {
        let (digits, lines) = (self.common_digits()?, self.lines());
        let bases: Vec<HouseSet> = lines.into_iter().filter(|lines| lines.len() == size).collect();
        if bases.is_empty() {
            return Err(self.spread(format!("The base must be {} rows or columns.", words::number(size))));
        }
        self.confine(digits, &bases)?;
        Ok(lines)
    }

    fn spread(self, rule: String) -> Objection {
        let [rows, columns] = self.lines();
        let (down, across) = (words::counted(rows.len(), "row"), words::counted(columns.len(), "column"));
        let marks = rows.iter().map(Mark::Focus).chain(columns.iter().map(Mark::Cover));
        Objection::new(format!("These cells lie in {down} and {across}. {rule}")).marking(marks)
    }

    fn fish(self, size: usize) -> Checked {
        let [rows, columns] = self.base(size)?;
        if rows.len() == columns.len() {
            return Ok(());
        }
        Err(self.spread(format!("The base and the cover must be {} each.", words::number(size))))
    }

    /// Each cell must be in a house that has the digit in picked cells only.
    fn strongly_linked(self) -> Checked {
        let digits = self.common_digits()?;
        self.hang_together()?;
        let loose = |digit: Digit| {
            self.cells.filter(|cell| cell.houses().iter().all(|&house| !self.strays(digit, house.into()).is_empty()))
        };
        let Some(digit) = digits.iter().min_by_key(|&digit| loose(digit).len()) else { return Ok(()) };
        let Some(cell) = loose(digit).first() else { return Ok(()) };
        let shared = cell.houses().into_iter().filter(|house| (house.cells() & self.cells).has_several());
        self.confine(digit.into(), &shared.map(HouseSet::of).collect::<Vec<_>>()).map_err(|objection| Objection {
            text: format!("{cell} is on no strong link. {}", objection.text),
            ..objection
        })
    }

    fn each_has(self, most: usize) -> Checked {
        let Some(cell) = self.cells.iter().find(|&cell| self.board.options(cell).len() > most) else { return Ok(()) };
        let (options, most) = (self.board.options(cell), words::number(most));
        let text = format!(
            "{cell} (+) can be {}. No cell of the pattern has more than {most} candidates.",
            words::or(options)
        );
        Err(Objection::new(text).blaming(cell).lighting(self.board.select(options, cell), Role::Pattern))
    }

    /// Every cell must be reachable from the first, going from one to another that it sees.
    fn hang_together(self) -> Checked {
        let mut reached: CellSet = self.cells.first().into_iter().collect();
        for _ in self.cells {
            reached |= reached.any_peers() & self.cells;
        }
        let apart = if 2 * reached.len() < self.cells.len() { reached } else { self.cells - reached };
        if apart.is_empty() {
            return Ok(());
        }
        let text = format!("{} none of your other cells, so nothing links them.", words::subject(apart, "sees", "see"));
        Err(Objection::new(text).blaming(apart))
    }

    fn wing(self, most_in_pivot: usize) -> Checked {
        self.number(3..=3)?;
        self.each_has(most_in_pivot)?;
        self.hang_together()?;
        self.digits(3)
    }

    fn rectangle(self) -> Checked {
        self.number(4..=MOST_CELLS)?;
        // Type 3 has more cells than its corners.
        if self.cells.len() > 4 {
            return Ok(());
        }
        if self.lines().iter().any(|lines| lines.len() != 2) {
            return Err(self.spread("A rectangle has two of each.".to_owned()));
        }
        let boxes: HouseSet = self.cells.iter().map(|cell| cell.block()).collect();
        if boxes.len() != 2 {
            let text =
                format!("The corners must lie in exactly two boxes, and these lie in {}.", words::number(boxes.len()));
            return Err(Objection::new(text).marking(boxes.iter().map(Mark::Focus)));
        }
        let givens = self.cells & self.board.givens();
        if !givens.is_empty() {
            let text = format!("{} given, so the digits could never swap.", words::subject(givens, "is", "are"));
            return Err(Objection::new(text).marking(givens.iter().map(Mark::Source)));
        }
        let common = self.common_digits().unwrap_or_default();
        if self.cells.is_within(self.board.empty()) && !common.has_several() {
            let objection = Objection::new("No two digits can go in all four corners, so there is nothing to swap.");
            return Err(objection.lighting(self.board.select(common, self.cells), Role::Pattern));
        }
        Ok(())
    }

    fn all_with_extras(self) -> Checked {
        let plain = self.cells.filter(|cell| self.board.options(cell).len() == 2);
        if !plain.is_empty() {
            let text = format!(
                "Pick the cells that break the pattern. {} just two candidates.",
                words::subject(plain, "has", "have")
            );
            return Err(Objection::new(text).blaming(plain));
        }
        let missed = (self.board.empty() - self.cells).filter(|cell| self.board.options(cell).len() > 2);
        match missed.first() {
            Some(cell) => Err(Objection::new(format!("{cell} (+) has more than two candidates too.")).blaming(cell)),
            None => Ok(()),
        }
    }
}
