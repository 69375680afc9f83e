//! The screen.
//!
//! An event becomes an action, and the top screen updates its state. It then
//! describes itself as a scene, which `draw` lays out and paints.

mod app;
mod draw;
mod job;
mod keys;
mod scene;
mod screens;
mod surveys;
mod terminal;

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use anyhow::{Context as _, Result, bail, ensure};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::Event;

pub use app::App;
pub use draw::{Colours, Theme};
pub use keys::{BINDINGS, Context};

use self::terminal::{Guard, Message};
use crate::store;

pub fn run(puzzle: Option<&OsStr>, ascii: bool) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "the tutor needs a terminal; in a pipe, use hatch, solve, explain, rate, generate or convert (see --help)"
    );
    let (sender, messages) = mpsc::channel();
    let waker = sender.clone();
    let wake = Arc::new(move || _ = waker.send(Message::Wake));
    let folder = store::usual_folder().context("cannot find a folder for saved games; set CROSSHATCH_HOME")?;
    let mut app = App::new(puzzle, folder, Theme::new(Colours::of_terminal(), ascii), wake)?;
    let result = Guard::enter(&sender).and_then(|mut guard| event_loop(&mut app, &mut guard, &messages));
    app.stop();
    if let Some(loss) = app.unsaved() {
        bail!(loss);
    }
    result.context("cannot use the terminal")
}

fn event_loop(app: &mut App, guard: &mut Guard, messages: &Receiver<Message>) -> io::Result<()> {
    while !app.has_quit() {
        let size = guard.terminal.draw(|frame| app.render(frame.buffer_mut()))?.area;
        app.handle(&Event::Resize(size.width, size.height));
        let first = match app.wake_at() {
            Some(due) => messages.recv_timeout(due.saturating_duration_since(Instant::now())).unwrap_or(Message::Wake),
            None => messages.recv().unwrap_or(Message::Stop),
        };
        // Keys that came while drawing are all handled before the next frame.
        for message in [first].into_iter().chain(messages.try_iter()) {
            match message {
                _ if app.has_quit() => break,
                Message::Event(event) => app.handle(&event),
                Message::Wake => app.advance(),
                Message::Stop => app.stop(),
            }
        }
        if let Some(text) = app.take_clipboard() {
            crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?;
        }
    }
    Ok(())
}
