//! From a scene to characters, and from a click back to what it hit.

mod board;
mod geometry;
mod lines;
mod panel;
mod theme;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use textwrap::core::display_width;

pub use theme::{Colours, Theme};

use self::geometry::{Geometry, SMALLEST};
use self::panel::{Row, Rows};
use super::keys::{self, Action, Context};
use super::scene::Scene;
use super::screens::Input;
use crate::engine::Digit;

/// A scene, laid out for one size of terminal.
pub struct Frame<'a> {
    scene: &'a Scene,
    area: Rect,
    board: Option<Geometry>,
    /// `None` if the terminal is too small.
    text: Option<(Rect, Rows)>,
}

/// One entry of the footer.
struct Hint {
    action: Action,
    key: &'static str,
    label: &'static str,
}

impl Hint {
    fn width(&self) -> usize {
        display_width(self.key) + self.label.len() + 3
    }
}

impl<'a> Frame<'a> {
    pub fn new(scene: &'a Scene, area: Rect, scroll: usize) -> Self {
        let body = area.inner(Margin::new(0, 1));
        let (board, text) = match &scene.picture {
            Some(picture) => geometry::arrange(body, picture).unzip(),
            None => (
                None,
                Some(body.inner(Margin::new(1 + body.width.saturating_sub(100) / 2, 0)))
                    .filter(|text| text.width >= 20),
            ),
        };
        let text = text.map(|text| (text, panel::lay_out(&scene.panel, text.width.into(), text.height.into(), scroll)));
        Self { scene, area, board, text }
    }

    /// How many lines of text are out of view, and how many make a page.
    pub fn overflow(&self) -> Option<(usize, usize)> {
        self.text.as_ref()?.1.overflow
    }

    pub fn hit(&self, at: Position, context: Context) -> Option<Input> {
        let (text, Rows { rows, .. }) = self.text.as_ref()?;
        if let Some(cell) = self.board.and_then(|board| board.cell_at(at)) {
            return Some(Input::Cell(cell));
        } else if at.y + 1 == self.area.bottom() {
            let mut right = 0;
            let hint = self.footer(context).into_iter().find(|hint| {
                right += hint.width();
                usize::from(at.x) < right
            });
            return hint
                .map(|hint| hint.action)
                .filter(|action| ![keys::ANY_DIGIT, keys::ARROWS].contains(action))
                .map(Input::Action);
        }
        match *rows.get(usize::from(at.y.checked_sub(text.y)?)).filter(|_| text.contains(at))? {
            Row::Item { index, .. } => Some(Input::Row(index)),
            Row::More(below) => Some(Input::Action(Action::Page(if below { 1 } else { -1 }))),
            Row::TallyDigits(_) | Row::TallyCounts(_) => {
                let value = usize::from(at.x - text.x).checked_sub(panel::TALLY_INDENT)? / 2 + 1;
                Digit::new(value as u8).map(|digit| Input::Action(Action::Digit(digit)))
            }
            _ => None,
        }
    }

    /// As many of the scene's keys as fit, and always help and quit.
    fn footer(&self, context: Context) -> Vec<Hint> {
        let hint = |&(action, label): &(Action, &'static str)| {
            let binding = keys::binding(context, action)?;
            Some(Hint { action, key: binding.key, label: if label.is_empty() { binding.label } else { label } })
        };
        let last: Vec<Hint> = [(Action::Help, ""), (Action::Quit, "")]
            .iter()
            .filter(|_| context != Context::Prompt)
            .filter_map(hint)
            .collect();
        let mut width: usize = last.iter().map(Hint::width).sum();
        let keys = &self.scene.keys;
        let distinct =
            keys.iter().enumerate().filter(|&(index, key)| keys[..index].iter().all(|earlier| earlier.0 != key.0));
        let fitting = distinct.filter_map(|(_, key)| hint(key)).take_while(|hint| {
            width += hint.width();
            width <= usize::from(self.area.width) + 1
        });
        fitting.chain(last).collect()
    }

    fn header(&self, theme: &Theme) -> Line<'a> {
        let Scene { title, grade, status, .. } = self.scene;
        let room = usize::from(self.area.width).saturating_sub(display_width(status) + display_width(grade) + 5);
        let name = if room >= 12 + display_width(title).min(20) { "crosshatch  " } else { "" };
        let title = panel::fit(title, display_width(title).min(room - name.len()));
        let padding = " ".repeat(room.saturating_sub(name.len() + display_width(&title)) + 1);
        Line::from_iter([
            Span::styled(format!(" {name}"), Style::new().bold()),
            Span::raw(title),
            Span::styled(format!("  {grade}"), theme.key),
            Span::styled(padding + status, if status.starts_with("NOT") { theme.bad } else { theme.faint }),
        ])
    }
}

pub fn render(frame: &Frame, context: Context, theme: &Theme, buffer: &mut Buffer) {
    let area = frame.area;
    let Some((text, Rows { rows, .. })) = &frame.text else {
        let [tall, wide] = SMALLEST.map(|(columns, rows)| format!("{columns}x{rows}"));
        let words = format!(
            "Too small. crosshatch needs {tall} or {wide}, and this is {}x{}. q quits.",
            area.width, area.height
        );
        return Paragraph::new(words).wrap(Wrap { trim: true }).render(area, buffer);
    };
    frame.header(theme).render(area, buffer);
    if let Some((geometry, picture)) = frame.board.zip(frame.scene.picture.as_ref()) {
        board::draw(&mut lines::Pen { geometry, theme, buffer }, picture);
    }
    for (row, place) in rows.iter().zip(text.rows()) {
        let line = panel::line(row, text.width.into(), theme);
        buffer.set_line(place.x, place.y, &line, place.width);
    }
    let hints = frame.footer(context).into_iter();
    let footer =
        Line::from_iter(hints.flat_map(|hint| {
            [Span::raw(" "), Span::styled(hint.key, theme.key), Span::raw(format!(" {} ", hint.label))]
        }));
    area.rows().next_back().into_iter().for_each(|last| (&footer).render(last, buffer));
    for cell in buffer.content.iter_mut().filter(|cell| theme.ascii && !cell.symbol().is_ascii()) {
        cell.set_char(cell.symbol().chars().next().map_or(' ', theme::ascii));
    }
}
