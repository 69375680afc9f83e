//! The one table of keys. It drives input, the footer, the help screen and the manual.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::engine::Digit;

/// What a key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step,
    Back,
    Forward,
    Auto,
    Solve,
    Watch,
    Hint,
    /// Rows down and columns right.
    Move(isize, isize),
    Digit(Digit),
    Erase,
    Rubout,
    Pencil,
    FillNotes,
    Filter,
    WhyNot,
    Check,
    FlagMistakes,
    /// Forward or back along a chain.
    Walk(isize),
    OtherSteps,
    ToPlacement,
    ToHardest,
    History,
    Restart,
    Pause,
    Timer,
    Open,
    Edit,
    New,
    Learn,
    Copy,
    Export,
    Clear,
    /// Faster or slower.
    Speed(isize),
    Page(isize),
    /// To the start or the end of a list.
    Edge(isize),
    Confirm,
    Cancel,
    Help,
    Quit,
}

/// Which keys are live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Play,
    Drill,
    Watch,
    Edit,
    List,
    /// A line of text, which takes the letters for itself.
    Prompt,
}

pub struct Binding {
    /// The key as the footer shows it, and all the keys as the help does.
    pub key: &'static str,
    pub keys: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub contexts: &'static [Context],
    actions: &'static [(&'static str, Action)],
}

/// Stands in the table for whichever digit is pressed.
pub const ANY_DIGIT: Action = Action::Digit(Digit::at(0));
pub const ARROWS: Action = Action::Move(-1, 0);

const fn bind(
    [key, keys, label, help]: [&'static str; 4],
    contexts: &'static [Context],
    actions: &'static [(&'static str, Action)],
) -> Binding {
    Binding { key, keys, label, help, contexts, actions }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Action as A;
    use Context::{Drill, Edit, List, Play, Prompt, Watch};
    const ALL: &[Context] = &[Play, Drill, Watch, Edit, List];
    &[
        bind(["Space", "Space", "step", "show and make a step"], &[Play], &[("Space", A::Step)]),
        bind(["Space", "Space", "next", "go on to the next drill"], &[Drill], &[("Space", A::Step)]),
        bind(["Space", "Space", "pause", "pause or go on"], &[Watch], &[("Space", A::Pause)]),
        bind(["Space", "Space . 0", "blank", "leave a blank and move on"], &[Edit], &[("Space", A::Step), (".", A::Step), ("0", A::Step)]),
        bind(["u", "u Ctrl-Z", "back", "undo"], &[Play, Edit], &[("u", A::Back), ("Ctrl-Z", A::Back)]),
        bind(["U", "U Ctrl-R", "redo", "redo"], &[Play], &[("U", A::Forward), ("Ctrl-R", A::Forward)]),
        bind(["H", "H", "hint", "hint, deeper each press"], &[Play, Drill], &[("H", A::Hint)]),
        bind(["Tab", "Tab ] [", "next link", "walk a chain by links"], &[Play, Drill], &[("Tab", A::Walk(1)), ("]", A::Walk(1)), ("BackTab", A::Walk(-1)), ("[", A::Walk(-1))]),
        bind(["m", "m", "more steps", "list the other steps"], &[Play], &[("m", A::OtherSteps)]),
        bind(["g", "g", "to next digit", "go to the next placement"], &[Play], &[("g", A::ToPlacement)]),
        bind(["G", "G", "to hardest", "go to the hardest step"], &[Play], &[("G", A::ToHardest)]),
        bind(["a", "a", "auto", "play steps automatically"], &[Play], &[("a", A::Auto)]),
        bind(["s", "s", "solve", "solve by search"], &[Play], &[("s", A::Solve)]),
        bind(["w", "w", "watch", "watch the classic search"], &[Play], &[("w", A::Watch)]),
        bind(["→", "Right .", "one step", "make one move of the search"], &[Watch], &[("Right", A::Step), (".", A::Step)]),
        bind(["+ -", "+ - Up Down", "speed", "go faster or slower"], &[Watch], &[("+", A::Speed(1)), ("=", A::Speed(1)), ("Up", A::Speed(1)), ("-", A::Speed(-1)), ("Down", A::Speed(-1))]),
        bind(["arrows", "arrows hjkl", "move", "move (or click)"], &[Play, Drill, Edit, List, Prompt], &[
            ("Up", ARROWS), ("Down", A::Move(1, 0)), ("Left", A::Move(0, -1)), ("Right", A::Move(0, 1)),
            ("k", ARROWS), ("j", A::Move(1, 0)), ("h", A::Move(0, -1)), ("l", A::Move(0, 1)),
        ]),
        bind(["1-9", "1-9", "enter", "enter a digit or a note"], &[Play, Drill], &[("1-9", ANY_DIGIT)]),
        bind(["1-9", "1-9", "enter", "enter a given and move on"], &[Edit], &[("1-9", ANY_DIGIT)]),
        bind(["0-9", "0-9", "go to", "go to a puzzle's number"], &[List], &[("1-9", ANY_DIGIT), ("0", A::Erase)]),
        bind(["x", "x 0 Delete", "erase", "erase (also Backspace)"], &[Play], &[("x", A::Erase), ("0", A::Erase), ("Delete", A::Erase), ("Backspace", A::Erase)]),
        bind(["x", "x Delete", "erase", "erase"], &[Edit], &[("x", A::Erase), ("Delete", A::Erase)]),
        bind(["Backspace", "Backspace", "back", "go back and erase"], &[Edit], &[("Backspace", A::Rubout)]),
        bind(["X", "X", "clear", "clear, or copy the game"], &[Edit], &[("X", A::Clear)]),
        bind(["p", "p", "pencil", "pencil on or off"], &[Play, Drill], &[("p", A::Pencil)]),
        bind(["f", "f", "fill notes", "fill in or clear notes"], &[Play], &[("f", A::FillNotes)]),
        bind(["d", "d", "one digit", "show one digit alone"], &[Play], &[("d", A::Filter)]),
        bind(["y", "y", "why not", "why not this digit here?"], &[Play], &[("y", A::WhyNot)]),
        bind(["c", "c", "check", "check for mistakes now"], &[Play], &[("c", A::Check)]),
        bind(["C", "C", "flag", "always flag wrong digits"], &[Play], &[("C", A::FlagMistakes)]),
        bind(["t", "t", "history", "move through the history"], &[Play], &[("t", A::History)]),
        bind(["r", "r", "restart", "start again"], &[Play, Watch], &[("r", A::Restart)]),
        bind(["P", "P", "pause", "pause and hide the board"], &[Play], &[("P", A::Pause)]),
        bind(["T", "T", "timer", "hide or show the timer"], &[Play], &[("T", A::Timer)]),
        bind(["o", "o", "open", "open a game or a puzzle"], &[Play], &[("o", A::Open)]),
        bind(["e", "e", "edit", "type or paste a puzzle"], &[Play], &[("e", A::Edit)]),
        bind(["n", "n", "new", "new puzzle; best times"], &[Play], &[("n", A::New)]),
        bind(["L", "L", "learn", "lessons and drills"], &[Play], &[("L", A::Learn)]),
        bind(["Y", "Y", "copy", "copy the position"], &[Play], &[("Y", A::Copy)]),
        bind(["E", "E", "export", "export it to a file"], &[Play], &[("E", A::Export)]),
        bind(["PgDn", "PgUp PgDn", "more", "scroll"], &[Play, Drill, Watch, Edit, List, Prompt], &[("PageDown", A::Page(1)), ("PageUp", A::Page(-1))]),
        bind(["End", "Home End", "last", "first or last of a list"], &[Play, List], &[("End", A::Edge(1)), ("Home", A::Edge(-1))]),
        bind(["Tab", "Tab", "complete", "complete the name"], &[Prompt], &[("Tab", A::Walk(1))]),
        bind(["Enter", "Enter", "choose", "accept what is offered"], &[Play, Drill, Edit, List, Prompt], &[("Enter", A::Confirm)]),
        bind(["Esc", "Esc", "back", "leave or cancel"], &[Play, Drill, Watch, Edit, List, Prompt], &[("Esc", A::Cancel)]),
        bind(["?", "?", "help", "this help"], ALL, &[("?", A::Help), ("F1", A::Help)]),
        bind(["q", "q Ctrl-C", "quit", "quit; the game is saved"], &[Play, Drill, Watch, Edit, List, Prompt], &[("q", A::Quit), ("Ctrl-C", A::Quit)]),
    ]
};

pub fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.contexts.contains(&context))
}

pub fn binding(context: Context, action: Action) -> Option<&'static Binding> {
    bindings(context).find(|binding| binding.actions.iter().any(|&(_, bound)| bound == action))
}

pub fn action(context: Context, key: KeyEvent) -> Option<Action> {
    let (control, mut digit) = (key.modifiers.contains(KeyModifiers::CONTROL), None);
    let name = match key.code {
        KeyCode::Char(letter) if control => format!("Ctrl-{}", letter.to_ascii_uppercase()),
        KeyCode::Char(_) | KeyCode::Left | KeyCode::Right if context == Context::Prompt => {
            return None;
        }
        KeyCode::Char(' ') => "Space".to_owned(),
        KeyCode::Char(character) => {
            digit = Digit::from_char(character);
            digit.map_or_else(|| character.to_string(), |_| "1-9".to_owned())
        }
        KeyCode::F(number) => format!("F{number}"),
        code => format!("{code:?}"),
    };
    let &(_, action) = bindings(context).flat_map(|binding| binding.actions).find(|(bound, _)| *bound == name)?;
    Some(digit.map_or(action, Action::Digit))
}
