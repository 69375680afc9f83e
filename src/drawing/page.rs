//! What every printed page has: margins, a title and a number.

use super::colour::Colour;
use super::font::Weight;
use super::palette::Palette;
use super::pdf::Paper;
use super::shape::{Point, Shape, Text, point};

/// About 15 mm, which any printer can leave.
const MARGIN: f32 = 105.0;
/// The room for the title above the body, and for the page's number below it.
const HEAD: f32 = 80.0;
const FOOT: f32 = 30.0;
const TITLE_SIZE: f32 = 42.0;
/// A long title shrinks to this, and then is cut.
const SMALLEST_TITLE_SIZE: f32 = 22.0;
const SMALL_PRINT: f32 = 22.0;

/// How a document is printed.
#[derive(Clone)]
pub struct Setup {
    pub title: String,
    pub paper: Paper,
    /// How many puzzles a page of a booklet has: 1, 2, 4 or 6.
    pub per_page: usize,
    /// Whether a booklet ends with its answers.
    pub has_answers: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self { title: "Sudoku".into(), paper: Paper::default(), per_page: 4, has_answers: true }
    }
}

impl Setup {
    /// The top-left and bottom-right corners of the room between the title and the page's number.
    pub(super) fn body(&self) -> (Point, Point) {
        (point(MARGIN, MARGIN + HEAD), self.paper.size() - point(MARGIN, MARGIN + FOOT))
    }

    /// The title, the name of the `part` that the page is in, and its `number`.
    pub(super) fn frame(&self, part: &str, number: usize) -> Vec<Shape> {
        let (palette, (low, high)) = (Palette::on(Colour::WHITE), self.body());
        let baseline = MARGIN + TITLE_SIZE / 2.0;
        let part = ending_at(Text::new(part, point(high.x, baseline), 1.4 * SMALL_PRINT, palette.faint));
        let (title, size) = fitted(&self.title, part.at.x - low.x - TITLE_SIZE);
        let foot = point(self.paper.size().x / 2.0, high.y + FOOT + SMALL_PRINT);
        vec![
            Shape::Text(Text::new(title, point(low.x, baseline), size, palette.ink).bold()),
            Shape::Text(part),
            Shape::Text(Text::centred(number, foot, SMALL_PRINT, palette.faint)),
        ]
    }
}

/// The text moved left, so that it ends where it started.
pub(super) fn ending_at(text: Text) -> Text {
    Text { at: text.at - point(text.width(), 0.0), ..text }
}

/// As much of a title as fits in `width`, and its size.
fn fitted(title: &str, width: f32) -> (String, f32) {
    let size = width / Weight::Bold.width(title).max(1.0);
    if size >= SMALLEST_TITLE_SIZE {
        return (title.to_owned(), size.min(TITLE_SIZE));
    }
    let mut room = width / SMALLEST_TITLE_SIZE - Weight::Bold.advance('…');
    let kept = title.chars().take_while(|&character| {
        room -= Weight::Bold.advance(character);
        room >= 0.0
    });
    (kept.chain(['…']).collect(), SMALLEST_TITLE_SIZE)
}
