//! The game, the screens above it, and the way from an event to them.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::draw::{self, Frame, Theme};
use super::job::Jobs;
use super::keys::{self, Action};
use super::scene::{Scene, Tone};
use super::screens::{Collection, Help, Input, Next, Opening, Play, Screen, Shared};
use crate::engine::{Grid, words};
use crate::store::Store;

/// The whole program, without its terminal.
pub struct App {
    shared: Shared,
    play: Play,
    /// The screens over the game, of which the last has the keys.
    above: Vec<Box<dyn Screen>>,
    theme: Theme,
    size: Rect,
    /// How many lines the panel's text is scrolled.
    scroll: usize,
    /// Problems with saved files, shown until the next key.
    reports: Vec<String>,
    quit: bool,
}

impl App {
    /// Opens `puzzle`, or else the last game. Other threads call `wake` when [`advance`](Self::advance) has work.
    pub fn new(
        puzzle: Option<&OsStr>,
        folder: PathBuf,
        theme: Theme,
        wake: Arc<dyn Fn() + Send + Sync>,
    ) -> Result<Self> {
        let jobs = Jobs::new(Arc::clone(&wake));
        let mut shared = Shared::new(Store::open(folder, move || wake()), jobs);
        let (opening, above) = match puzzle.map(|puzzle| Collection::open(puzzle, &shared)).transpose()? {
            Some(Next::Play(opening)) => (opening, Vec::new()),
            Some(Next::Push(collection)) => (Opening::Last, vec![collection]),
            _ => (Opening::Last, Vec::new()),
        };
        let play = Play::open(opening, &mut shared);
        let mut app =
            Self { shared, play, above, theme, size: Rect::ZERO, scroll: 0, reports: Vec::new(), quit: false };
        app.advance();
        Ok(app)
    }

    pub fn handle(&mut self, event: &Event) {
        self.shared.now = Instant::now();
        let input = match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                keys::action(self.top().context(), key).map_or(Input::Key(key), Input::Action)
            }
            Event::Paste(ref text) => Input::Paste(text.clone()),
            Event::Mouse(mouse) => {
                let Some(input) = self.mouse(mouse) else { return };
                input
            }
            Event::Resize(columns, rows) => return self.size = Rect::new(0, 0, columns, rows),
            Event::FocusLost => return self.play.leave(&mut self.shared),
            _ => return,
        };
        self.reports.clear();
        if !self.scrolls(&input) {
            self.scroll = 0;
            let next = match input {
                Input::Action(Action::Quit) => {
                    self.play.leave(&mut self.shared);
                    return self.quit = true;
                }
                Input::Action(Action::Help) if !self.top().is_help() => Next::push(Help::of(self.top().context())),
                input => self.on_top(|screen, shared| screen.update(input, shared)),
            };
            self.go(next);
        }
        self.advance();
    }

    /// Lets time pass, and takes in the results of background work.
    pub fn advance(&mut self) {
        self.shared.now = Instant::now();
        let next = self.on_top(|screen, shared| screen.advance(shared));
        self.go(next);
        let wanted = self.top().wants();
        self.shared.surveys.update(wanted, &self.shared.jobs);
        self.reports.append(&mut self.shared.store.reports);
    }

    /// When [`advance`](Self::advance) is next due, if anything moves by itself.
    pub fn wake_at(&self) -> Option<Instant> {
        self.top().wake_at(&self.shared)
    }

    /// Waits for all background work. It makes tests and benchmarks repeatable.
    pub fn settle(&mut self) {
        loop {
            let idle = self.shared.jobs.are_idle();
            self.advance();
            if idle && self.shared.jobs.are_idle() && !self.shared.surveys.is_busy() {
                return;
            }
            std::thread::yield_now();
        }
    }

    pub fn render(&self, buffer: &mut Buffer) {
        let scene = self.scene();
        draw::render(&Frame::new(&scene, buffer.area, self.scroll), self.top().context(), &self.theme, buffer);
    }

    /// Text that the player asked to have on the clipboard.
    pub fn take_clipboard(&mut self) -> Option<String> {
        self.shared.clipboard.take()
    }

    /// Ends on a signal or a closed terminal. Every move is saved already, and the system
    /// may be shutting down, so a few seconds on the timer are not worth another write.
    pub fn stop(&mut self) {
        self.shared.now = Instant::now();
        if self.play.unsaved_time(self.shared.now) > Duration::from_secs(5) {
            self.play.leave(&mut self.shared);
        }
        self.quit = true;
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Waits for the last save. If that failed, says why and gives the position, so that it is not lost.
    pub fn unsaved(&self) -> Option<String> {
        self.shared.store.flush();
        let why = self.save_failure()?;
        Some(format!("the game was not saved: {why}\nthis is its position: {}", self.play.position_text()))
    }

    /// The givens and all the digits of the game.
    pub fn grids(&self) -> (Grid, Grid) {
        self.play.grids()
    }

    fn save_failure(&self) -> Option<String> {
        self.play.save_failure().or_else(|| self.shared.store.failure())
    }

    fn top(&self) -> &dyn Screen {
        self.above.last().map_or(&self.play, Box::as_ref)
    }

    fn on_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Shared) -> Next) -> Next {
        act(self.above.last_mut().map_or(&mut self.play, Box::as_mut), &mut self.shared)
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Close => drop(self.above.pop()),
            Next::Push(screen) => {
                self.play.leave(&mut self.shared);
                self.above.push(screen);
            }
            Next::Play(opening) => {
                self.above.clear();
                self.play.switch_to(opening, &mut self.shared);
            }
        }
    }

    fn scene(&self) -> Scene {
        let mut scene = self.top().scene(&self.shared);
        let failure = self.save_failure().map(|why| format!("this game is not being saved: {why}"));
        if failure.is_some() {
            scene.status = format!("NOT SAVED  {}", scene.status);
        }
        // A step's explanation keeps its room; the header still warns.
        let room = scene.picture.as_ref().is_none_or(|picture| picture.marks.is_empty());
        let problems = self.reports.iter().chain(failure.iter().filter(|_| room));
        scene.panel.paragraphs.splice(0..0, problems.map(|problem| (Tone::Bad, words::sentence(problem))));
        scene
    }

    /// Scrolls the panel's text, if that is what the input asks and there is more to see.
    fn scrolls(&mut self, input: &Input) -> bool {
        let (lines, pages) = match *input {
            Input::Action(Action::Page(pages)) => (0, pages),
            Input::Action(Action::Move(lines, 0)) if self.top().is_help() => (lines, 0),
            Input::Wheel(lines) => (lines, 0),
            _ => return false,
        };
        let scene = self.scene();
        let Some((hidden, page)) = Frame::new(&scene, self.size, self.scroll).overflow() else {
            return false;
        };
        self.scroll = self.scroll.saturating_add_signed(lines + pages * page as isize).min(hidden);
        true
    }

    fn mouse(&self, mouse: MouseEvent) -> Option<Input> {
        match mouse.kind {
            MouseEventKind::ScrollDown => Some(Input::Wheel(1)),
            MouseEventKind::ScrollUp => Some(Input::Wheel(-1)),
            MouseEventKind::Down(MouseButton::Left) => {
                let scene = self.scene();
                Frame::new(&scene, self.size, self.scroll)
                    .hit(Position::new(mouse.column, mouse.row), self.top().context())
            }
            _ => None,
        }
    }
}
