//! Styles by role. The terminal keeps its own background, so each colour must read on dark and on light.

use std::env;

use ratatui::style::{Color, Style};

/// How many colours to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Many,
}

pub struct Theme {
    pub ascii: bool,
    pub faint: Style,
    pub rule: Style,
    pub key: Style,
    pub given: Style,
    pub entered: Style,
    pub deduced: Style,
    pub searched: Style,
    pub note: Style,
    pub cursor: Style,
    pub focus: Style,
    pub evidence: Style,
    pub set: Style,
    pub pattern: Style,
    pub on: Style,
    pub off: Style,
    pub removed: Style,
    pub good: Style,
    pub bad: Style,
}

impl Colours {
    pub fn of_terminal() -> Self {
        let setting = |name| env::var(name).unwrap_or_default();
        if !setting("NO_COLOR").is_empty() {
            Self::None
        } else if cfg!(windows) || !setting("COLORTERM").is_empty() || setting("TERM").contains("256") {
            Self::Many
        } else {
            Self::Sixteen
        }
    }
}

impl Theme {
    pub fn new(colours: Colours, ascii: bool) -> Self {
        // Without colour no style may name one, because crossterm would then reset bold and reverse too.
        let ink = |basic: Color, rich: u8, plain: Style| match colours {
            Colours::None => plain,
            Colours::Sixteen => Style::new().fg(basic),
            Colours::Many => Style::new().fg(Color::Indexed(rich)),
        };
        let none = Style::new();
        let (amber, green, red) =
            (ink(Color::Yellow, 172, none), ink(Color::Green, 34, none), ink(Color::Red, 196, none));
        let (blue, violet) = (ink(Color::Blue, 33, none), ink(Color::Magenta, 135, none));
        let shape = |with_colour: Style, without: Style| {
            if colours == Colours::None { without } else { with_colour }
        };
        Self {
            ascii,
            faint: ink(Color::DarkGray, 244, none.dim()),
            rule: ink(Color::DarkGray, 243, none.dim()),
            key: ink(Color::Cyan, 31, none).bold(),
            given: none.bold(),
            entered: shape(blue.bold(), none),
            deduced: shape(ink(Color::Green, 71, none).bold(), none.italic()),
            searched: shape(violet, none.dim()).italic(),
            note: ink(Color::Reset, 68, none),
            cursor: ink(Color::Cyan, 31, none).bold(),
            focus: ink(Color::Cyan, 37, none),
            evidence: amber.bold(),
            set: violet.bold(),
            pattern: shape(amber.bold(), none).reversed(),
            on: green.reversed().bold(),
            off: shape(blue.reversed(), none.bold().underlined()),
            removed: red.bold().crossed_out(),
            good: green.bold(),
            bad: red.bold(),
        }
    }
}

/// What stands in for a symbol under `--ascii`.
pub fn ascii(symbol: char) -> char {
    match symbol {
        '━' => '=',
        '─' | '╌' | '–' => '-',
        '┃' => '|',
        '│' | '╎' => ':',
        '·' | '…' => '.',
        '═'..='╬' => '#',
        '─'..='╿' => '+',
        '×' => 'x',
        '•' => 'o',
        '✓' => '*',
        '›' | '→' => '>',
        '‹' => '<',
        '₀'..='₉' => char::from(b'0' + (symbol as u32 - '₀' as u32) as u8),
        '⁶'..='⁹' => char::from(b'0' + (symbol as u32 - '⁰' as u32) as u8),
        _ if symbol.is_ascii() => symbol,
        _ => '?',
    }
}
