//! What each character can mean in a puzzle, and how lines are cut up.

/// Past this many bytes into a line, counting characters for each of many faults would take too long.
const FURTHEST_COUNTED: usize = 1 << 16;

/// The part that a character can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// 1 to 9.
    Digit,
    Blank,
    /// Before a digit, it says that the player placed it.
    Plus,
    /// Letters, and any sign that is not listed here.
    Other,
    Space,
    Tab,
    Comma,
    Semicolon,
    Ampersand,
    Bar,
    /// Brackets of every shape, and quotes.
    Bracket,
    /// The rest of what may stand between cells.
    Divider,
}

static ASCII_CLASSES: [Class; 128] = {
    let mut classes = [Class::Other; 128];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = Class::look_up(byte as u8 as char);
        byte += 1;
    }
    classes
};

/// For each ASCII character, a number that has a byte for each class, with 1 in that of its own.
static TALLIES: [u128; 256] = {
    let mut tallies = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        tallies[byte] = 1 << (8 * ASCII_CLASSES[byte] as usize);
        byte += 1;
    }
    tallies
};

impl Class {
    pub const COUNT: usize = Self::Divider as usize + 1;

    #[inline]
    pub fn of(character: char) -> Self {
        match ASCII_CLASSES.get(character as usize) {
            Some(&class) => class,
            None => Self::look_up(character),
        }
    }

    const fn look_up(character: char) -> Self {
        match character {
            '1'..='9' => Self::Digit,
            '.' | '0' | '-' | '_' | '*' | 'x' | 'X' | '?' => Self::Blank,
            '–' | '·' | '•' | '∙' | '⋅' | '・' | '×' | '␣' | '☐' | '⬛' | '⬜' | '■'..='◿' => {
                Self::Blank
            }
            '+' => Self::Plus,
            '\t' => Self::Tab,
            ',' => Self::Comma,
            ';' => Self::Semicolon,
            '&' => Self::Ampersand,
            '|' | '!' | '¦' | '│' | '┃' | '║' => Self::Bar,
            '[' | ']' | '{' | '}' | '(' | ')' | '<' | '>' | '"' | '\'' | '`' | '‘' | '’' | '“' | '”' => {
                Self::Bracket
            }
            ':' | '/' | '\\' | '\u{200b}' | '\u{feff}' | '─'..='╿' => Self::Divider,
            _ if character.is_whitespace() => Self::Space,
            _ => Self::Other,
        }
    }

    /// Whether it only stands between cells.
    #[inline]
    pub fn is_separator(self) -> bool {
        !matches!(self, Self::Digit | Self::Blank | Self::Plus | Self::Other)
    }
}

#[inline]
pub fn is_separator(character: char) -> bool {
    Class::of(character).is_separator()
}

/// How many characters of each class some text has.
pub struct Census([usize; Class::COUNT]);

impl Census {
    pub fn of(text: &str) -> Self {
        let mut counts = [0; Class::COUNT];
        // One addition counts a character, and no byte of the sum can overflow within a chunk.
        for chunk in text.as_bytes().chunks(u8::MAX.into()) {
            let sum: u128 = chunk.iter().map(|&byte| TALLIES[usize::from(byte)]).sum();
            for (count, more) in counts.iter_mut().zip(sum.to_le_bytes()) {
                *count += usize::from(more);
            }
        }
        if !text.is_ascii() {
            for character in text.chars().filter(|character| !character.is_ascii()) {
                counts[Class::of(character) as usize] += 1;
            }
        }
        Self(counts)
    }

    pub fn count(&self, class: Class) -> usize {
        self.0[class as usize]
    }

    pub fn has(&self, class: Class) -> bool {
        self.count(class) > 0
    }

    /// The digits and the blanks.
    pub fn cells(&self) -> usize {
        self.count(Class::Digit) + self.count(Class::Blank)
    }
}

/// How many bytes pass `test`. Written to vectorise.
#[inline]
pub fn count_bytes(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    let count_in = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(test(byte))).sum::<u8>();
    bytes.chunks(u8::MAX.into()).map(|chunk| usize::from(count_in(chunk))).sum()
}

/// Where `part`, which is a slice of `text`, starts in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The pieces of `text` between the characters that `cut` picks, with their offsets.
pub fn pieces(text: &str, cut: impl Fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    text.split(cut).map(move |piece| (offset_in(text, piece), piece))
}

/// The column, from 1, of the byte at `offset`.
pub fn column(text: &str, offset: usize) -> usize {
    match text.get(..offset) {
        Some(before) if offset <= FURTHEST_COUNTED => before.chars().count() + 1,
        _ => offset + 1,
    }
}

/// Whether `word` is one of `names`, in any case.
pub fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}
