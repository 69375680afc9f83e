//! The steps of a solution to print, each drawn on its board with its words beside it.

use super::colour::Colour;
use super::font::Weight;
use super::page::Setup;
use super::palette::Palette;
use super::picture::Picture;
use super::plot::Plot;
use super::shape::{Shape, Text, point};
use super::{board, pdf};
use crate::engine::{Board, Flaw, Step, Unfinished, words};

/// The most puzzles in one walkthrough.
pub const MOST_PUZZLES: usize = 100;
/// A board with its labels takes a third of the page's height, less this space below it.
const SPACE: f32 = 36.0;
const BOARDS_ON_A_PAGE: f32 = 3.0;
const HEADING_SIZE: f32 = 27.0;
const WORDS_SIZE: f32 = 23.0;
/// The distance from one line to the next, as a multiple of the size.
const LEADING: f32 = 1.4;

/// A board, and the words beside it.
pub struct Panel {
    picture: Picture,
    heading: String,
    paragraphs: Vec<String>,
}

impl Panel {
    pub fn of_start(board: &Board, steps: usize, flaw: Option<Flaw>) -> Self {
        let counts =
            format!("{}, and {} below.", words::counted(board.givens().len(), "given"), words::counted(steps, "step"));
        Self {
            picture: Picture::new(&board.grid().only(board.givens()), board.grid()),
            heading: "The puzzle".into(),
            paragraphs: [counts].into_iter().chain(flaw.map(words::sentence)).collect(),
        }
    }

    /// The last panel of a path that stops short, on the board that it came to.
    pub fn of_unfinished(board: &Board, unfinished: Unfinished) -> Self {
        Self {
            picture: Picture::new(&board.grid().only(board.givens()), board.grid()),
            heading: "Unfinished".into(),
            paragraphs: vec![words::sentence(unfinished)],
        }
    }

    /// `reason` is the step's own, or one that cites the steps before it.
    pub fn of_step(number: usize, before: &Board, step: &Step, reason: &str) -> Self {
        let words = &step.explanation;
        let mut paragraphs = vec![words.question.clone(), reason.to_owned()];
        paragraphs.extend(words.untold_links());
        paragraphs.push(words.conclusion.clone());
        let heading = format!("{number}. {} ({})", words.title, step.rating);
        Self { picture: Picture::of_step(before, step), heading, paragraphs }
    }
}

/// Each puzzle's panels start on a new page.
pub fn pdf(puzzles: &[Vec<Panel>], setup: &Setup) -> Vec<u8> {
    let mut number = 0;
    let pages = (1..).zip(puzzles).flat_map(|(puzzle, panels)| {
        let part = if puzzles.len() > 1 { format!("Puzzle {puzzle}, step by step") } else { "Step by step".into() };
        pages(panels, setup).into_iter().map(move |shapes| (part.clone(), shapes))
    });
    let framed = pages.map(|(part, shapes)| {
        number += 1;
        [setup.frame(&part, number), shapes].concat()
    });
    pdf::document(&setup.title, setup.paper, framed)
}

/// A panel moves to the next page if it does not fit, and words that fit on no page run on.
fn pages(panels: &[Panel], setup: &Setup) -> Vec<Vec<Shape>> {
    let (palette, (low, high)) = (Palette::on(Colour::WHITE), setup.body());
    let side = ((high.y - low.y + SPACE) / BOARDS_ON_A_PAGE - SPACE).floor();
    let left = low.x + side + SPACE;
    let (mut pages, mut shapes, mut top) = (Vec::new(), Vec::new(), low.y);
    for panel in panels {
        let lines = lines(panel, high.x - left, palette.ink);
        let height = lines.iter().map(|line| line.at.y).sum::<f32>().max(side);
        if top + height > high.y && top > low.y {
            pages.push(std::mem::take(&mut shapes));
            top = low.y;
        }
        shapes.extend(board::shapes(&panel.picture, &Plot::within(point(low.x, top), side), &palette));
        let (mut baseline, mut board_foot) = (top, top + side);
        for line in lines {
            baseline += line.at.y;
            if baseline > high.y {
                pages.push(std::mem::take(&mut shapes));
                (baseline, board_foot) = (low.y + line.at.y, low.y);
            }
            shapes.push(Shape::Text(Text { at: point(left + line.at.x, baseline), ..line }));
        }
        top = baseline.max(board_foot) + SPACE;
    }
    pages.push(shapes);
    pages
}

/// A panel's words, wrapped to `width`. Each line's place is its indent, and its distance from the line before.
fn lines(panel: &Panel, width: f32, ink: Colour) -> Vec<Text> {
    let heading = Weight::Bold.wrap(&panel.heading, width / HEADING_SIZE).into_iter();
    let mut lines: Vec<Text> =
        heading.map(|line| Text::new(line, point(0.0, 1.7 * HEADING_SIZE), HEADING_SIZE, ink).bold()).collect();
    for paragraph in panel.paragraphs.iter().flat_map(|paragraph| paragraph.lines()) {
        let words = paragraph.trim_start();
        let indent = ((paragraph.len() - words.len()) as f32 * WORDS_SIZE / 2.0).min(width / 2.0);
        let mut space_above = WORDS_SIZE / 2.0;
        for line in Weight::Regular.wrap(words, (width - indent) / WORDS_SIZE) {
            let drop = LEADING * WORDS_SIZE + std::mem::take(&mut space_above);
            lines.push(Text::new(line, point(indent, drop), WORDS_SIZE, ink));
        }
    }
    lines
}
