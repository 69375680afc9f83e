//! What the game's screen is doing.

use std::time::{Duration, Instant};

use super::menu::Menu;
use super::shown::Shown;
use crate::game::{Bookmark, NumberedStep};

pub enum State {
    Playing(Shown),
    /// Steps play by themselves, and the next is due then.
    Auto {
        shown: Shown,
        due: Instant,
        pace: Duration,
    },
    /// Moving through the history, having set out from there.
    History {
        shown: Shown,
        from: Bookmark,
    },
    /// Looking at one of the earlier steps that `home` relies on, by its place in `home.sources`.
    Visiting {
        shown: Shown,
        home: Box<NumberedStep>,
        source: usize,
    },
    Choosing(Menu),
    /// The next digit says which one to ask about.
    AskingWhyNot,
    Paused,
}

impl State {
    pub fn shown(&self) -> Option<&Shown> {
        match self {
            Self::Playing(shown)
            | Self::Auto { shown, .. }
            | Self::History { shown, .. }
            | Self::Visiting { shown, .. } => Some(shown),
            Self::Choosing(_) | Self::AskingWhyNot | Self::Paused => None,
        }
    }

    pub fn shown_mut(&mut self) -> Option<&mut Shown> {
        match self {
            Self::Playing(shown)
            | Self::Auto { shown, .. }
            | Self::History { shown, .. }
            | Self::Visiting { shown, .. } => Some(shown),
            Self::Choosing(_) | Self::AskingWhyNot | Self::Paused => None,
        }
    }

    /// Shows something new. Steps stop playing by themselves at anything but another step.
    pub fn show(&mut self, new: Shown) {
        let ends_auto = matches!(self, Self::Auto { .. }) && !matches!(new, Shown::Step(_) | Shown::Thinking(..));
        match self.shown_mut() {
            Some(shown) if !ends_auto => *shown = new,
            _ => *self = Self::Playing(new),
        }
    }

    /// Takes what is shown, and leaves the bare board.
    pub fn clear(&mut self) -> Shown {
        self.shown_mut().map_or(Shown::Board, |shown| std::mem::replace(shown, Shown::Board))
    }

    /// Goes back to plain play, with the same thing on show.
    pub fn resume_play(&mut self) {
        *self = Self::Playing(self.clear());
    }
}
