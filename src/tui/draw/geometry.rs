//! Where the board and its cells go, at each size.

use ratatui::layout::{Position, Rect};

use crate::engine::{Candidate, Cell, House};
use crate::tui::scene::Picture;

/// One way to draw the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub width: u16,
    pub height: u16,
    /// Whether a line separates the rows, and the columns, within a box.
    pub row_gaps: bool,
    pub column_gaps: bool,
}

const fn scale(width: u16, height: u16, row_gaps: bool, column_gaps: bool) -> Scale {
    Scale { width, height, row_gaps, column_gaps }
}

/// Largest first.
const SCALES: [Scale; 9] = [
    scale(11, 5, true, true),
    scale(9, 4, true, true),
    scale(7, 3, true, true),
    scale(7, 3, false, true),
    scale(5, 3, false, true),
    scale(5, 2, true, true),
    scale(5, 2, false, true),
    scale(3, 1, true, true),
    scale(3, 1, false, false),
];

/// The smallest terminals that hold a board and some words: tall, and wide.
pub const SMALLEST: [(u16, u16); 2] = [(34, 19), (57, 16)];

#[derive(Clone, Copy)]
pub struct Geometry {
    pub scale: Scale,
    /// The board, from border to border.
    pub area: Rect,
    /// Set when only one digit has candidates, which then stand where lines cross the cell.
    pub one_digit: bool,
}

fn offset(index: usize, size: u16, gaps: bool) -> u16 {
    let index = index as u16;
    1 + index * size + if gaps { index } else { index / 3 }
}

impl Scale {
    pub fn holds_candidates(self) -> bool {
        self.height > 1
    }

    /// At 80x24 a board with candidates leaves no room for labels, so they go on its border.
    pub fn is_cramped(self) -> bool {
        self.height == 2 && !self.row_gaps
    }

    fn size(self) -> (u16, u16) {
        (offset(9, self.width, self.column_gaps), offset(9, self.height, self.row_gaps))
    }

    fn margin(self) -> (u16, u16) {
        if self.is_cramped() { (0, 0) } else { (3, 1) }
    }
}

/// The largest board that leaves room for text beside it or else below it, and that room.
pub fn arrange(area: Rect, picture: &Picture) -> Option<(Geometry, Rect)> {
    // Columns beside the board or rows below it: ample for any step, and the least that will do.
    const AMPLE: (u16, u16) = (36, 8);
    const LEAST: (u16, u16) = (22, 3);
    const WIDEST_TEXT: u16 = 64;
    // Beside a taller board the text ends where the board does.
    const TALLEST_TEXT: u16 = 28;
    let (one_digit, candidates) = (picture.one_digit, picture.candidates.is_some() && !picture.one_digit);
    let fit = |scale: Scale, (columns, rows): (u16, u16)| {
        let ((width, height), (left, top)) = (scale.size(), scale.margin());
        let (right, below) = (area.width.checked_sub(left + width)?, area.height.checked_sub(top + height)?);
        let gap = if scale.is_cramped() || right < AMPLE.0 { 1 } else { 3 };
        let (x, y) = (area.x + left, area.y + top);
        if right >= columns + gap {
            let text = (right - gap - u16::from(gap > 1)).min(WIDEST_TEXT);
            let x = x + (right - gap - text) / 2;
            let lines = (area.height - top).min(height.max(TALLEST_TEXT));
            Some((
                Geometry { scale, one_digit, area: Rect::new(x, y, width, height) },
                Rect::new(x + width + gap, y, text, lines),
            ))
        } else {
            let text = Rect::new(area.x + 1, y + height, area.width - 2, below);
            (below >= rows)
                .then_some((Geometry { scale, one_digit, area: Rect::new(x + right / 2, y, width, height) }, text))
        }
    };
    let best = |usable: fn(&Scale) -> bool| {
        [AMPLE, LEAST].into_iter().find_map(|room| SCALES.into_iter().filter(usable).find_map(|scale| fit(scale, room)))
    };
    // With two lines a digit sits off centre, which only candidates are worth.
    candidates.then(|| best(|scale| scale.holds_candidates())).flatten().or_else(|| best(|scale| scale.height != 2))
}

impl Geometry {
    pub fn cell(&self, cell: Cell) -> Rect {
        let Scale { width, height, row_gaps, column_gaps } = self.scale;
        Rect::new(
            self.area.x + offset(cell.column(), width, column_gaps),
            self.area.y + offset(cell.row(), height, row_gaps),
            width,
            height,
        )
    }

    pub fn centre(&self, cell: Cell) -> Position {
        let area = self.cell(cell);
        Position::new(area.x + area.width / 2, area.y + (area.height - 1) / 2)
    }

    /// A candidate's fixed place in its cell.
    pub fn slot(&self, Candidate { cell, digit }: Candidate) -> Position {
        let (area, centre, index) = (self.cell(cell), self.centre(cell), digit.index() as u16);
        match area.height {
            1 => centre,
            _ if self.one_digit => centre,
            2 => Position::new(area.x + index % 5, area.y + index / 5),
            _ => {
                let stride = area.width / 3;
                Position::new(centre.x + index % 3 * stride - stride, centre.y + index / 3 - 1)
            }
        }
    }

    /// The place that no candidate takes, for a sign about the whole cell.
    pub fn badge(&self, cell: Cell) -> Position {
        let area = self.cell(cell);
        Position::new(area.right() - 1, area.bottom() - 1)
    }

    /// The lines just outside the cells from `first` to `last`.
    pub fn frame(&self, first: Cell, last: Cell) -> Rect {
        let inner = self.cell(first).union(self.cell(last));
        Rect::new(inner.x - 1, inner.y - 1, inner.width + 2, inner.height + 2)
    }

    pub fn house_frame(&self, house: House) -> Rect {
        self.frame(house.members()[0], house.members()[8])
    }

    pub fn cell_at(&self, position: Position) -> Option<Cell> {
        Cell::all().find(|&cell| self.cell(cell).contains(position))
    }
}
