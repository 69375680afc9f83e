//! Times a key from its event to the bytes of the next frame, at 140x45, with saving on.

use std::io;
use std::sync::Arc;

use criterion::Criterion;
use crosshatch::tui::{App, Colours, Theme};
use crossterm::event::{Event, KeyCode};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

fn key(character: char) -> Event {
    Event::Key(KeyCode::Char(character).into())
}

/// Presses `before`, and then times the keys of `repeated`, in turn.
fn time(criterion: &mut Criterion, name: &str, before: &str, repeated: &str) {
    let home = tempfile::tempdir().expect("a temporary folder");
    let theme = Theme::new(Colours::Many, false);
    let mut app =
        App::new(Some("course/hard".as_ref()), home.path().into(), theme, Arc::new(|| {})).expect("it is bundled");
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, 140, 45)) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(io::sink()), options).expect("a sink never fails");
    before.chars().for_each(|character| app.handle(&key(character)));
    app.settle();
    let mut keys = repeated.chars().cycle();
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            keys.next().into_iter().for_each(|character| app.handle(&key(character)));
            terminal.draw(|frame| app.render(frame.buffer_mut())).is_ok()
        });
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let long_game = format!("fp{}", "2".repeat(10_000));
    time(criterion, "move the cursor", "f", "lj");
    time(criterion, "step and undo", "", " u");
    time(criterion, "step and undo a chain", "G", "u ");
    time(criterion, "note and undo after 10,000 moves", &long_game, "5u");
    time(criterion, "step and undo after 10,000 moves", &long_game, " u");
    criterion.final_summary();
}
