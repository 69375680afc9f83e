//! Choosing the colours and the kind of board, from the player's wishes and the terminal's answers.

use std::io;

use crossterm::event::Event;

use super::draw::theme::{DARK, LIGHT};
use super::draw::{Canvas, Colours, FontSize, Theme};
use super::{query, terminal};
use crate::config::{Background, Graphics};

pub struct Wishes {
    pub colours: Colours,
    pub ascii: bool,
    pub background: Background,
    pub graphics: Graphics,
}

pub struct Appearance {
    pub theme: Theme,
    pub canvas: Option<Canvas>,
    /// What the player typed while the terminal was asked.
    pub typed: Vec<Event>,
}

/// Asks the terminal, which must be in raw mode and may need clearing afterwards.
pub fn choose(&Wishes { colours, ascii, background, graphics }: &Wishes) -> io::Result<Appearance> {
    if colours == Colours::None {
        return Ok(Appearance { theme: Theme::new(colours, ascii), canvas: None, typed: Vec::new() });
    }
    let graphics = if ascii { Graphics::Off } else { graphics };
    let answers = query::ask(graphics)?;
    let paper = match (background, answers.background()) {
        (Background::Dark, answered) if answered.is_none_or(|paper| !paper.is_dark()) => Some(DARK),
        (Background::Light, answered) if answered.is_none_or(|paper| paper.is_dark()) => Some(LIGHT),
        (_, answered) => answered,
    };
    let font = match answers.font().or_else(terminal::font_size) {
        None if graphics == Graphics::On => Some(FontSize::USUAL),
        font => font,
    };
    let canvas = answers.protocol(graphics).zip(font).map(|(protocol, font)| Canvas::new(protocol, font));
    Ok(Appearance { theme: Theme::on(paper, colours, ascii), canvas, typed: answers.typed })
}
