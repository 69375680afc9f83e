//! Taking over the terminal, giving it back, and hearing from it.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::{panic, thread};

use crossterm::event::{
    self, DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste, EnableFocusChange,
    EnableMouseCapture, Event, MouseEvent, MouseEventKind,
};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

pub enum Message {
    Event(Event),
    /// Background work has news.
    Wake,
    /// A signal came, or the terminal is gone.
    Stop,
}

/// The terminal, which is restored when this is dropped or any thread panics.
pub struct Guard {
    /// Never dropped: ratatui would show the cursor, and panic while reporting that a closed terminal refused.
    pub terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

fn restore() {
    // If the terminal is gone there is nothing to restore.
    let _ = execute!(
        io::stdout(),
        DisableMouseCapture,
        DisableFocusChange,
        LeaveAlternateScreen,
        cursor::Show,
        DisableBracketedPaste
    );
    let _ = disable_raw_mode();
}

impl Guard {
    pub fn enter(messages: &Sender<Message>) -> io::Result<Self> {
        #[cfg(unix)]
        watch_for_the_end(messages)?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            std::process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let guard = Self { terminal: ManuallyDrop::new(Terminal::new(backend)?) };
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, EnableFocusChange)?;
        // The old Windows console has no bracketed paste, and types the text instead.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        let messages = messages.clone();
        thread::spawn(move || forward_events(&messages));
        Ok(guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

fn forward_events(messages: &Sender<Message>) {
    while let Ok(event) = event::read() {
        let is_motion =
            matches!(event, Event::Mouse(MouseEvent { kind: MouseEventKind::Moved | MouseEventKind::Drag(_), .. }));
        if !is_motion && messages.send(Message::Event(event)).is_err() {
            return;
        }
    }
    let _ = messages.send(Message::Stop);
}

/// Crossterm's reader spins on a closed terminal and never returns, and a hang-up signal
/// does not reach every process, so one thread waits for signals and another for the hang-up itself.
#[cfg(unix)]
fn watch_for_the_end(messages: &Sender<Message>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let (on_signal, on_hang_up) = (messages.clone(), messages.clone());
    thread::spawn(move || signals.forever().try_for_each(|_| on_signal.send(Message::Stop).ok()));
    thread::spawn(move || {
        let output = io::stdout();
        let mut watched = [PollFd::new(&output, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            let _ = on_hang_up.send(Message::Stop);
        }
    });
    Ok(())
}
