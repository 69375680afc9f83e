//! What a step shows: words, and marks on the board.

use std::collections::BTreeMap;

use crate::engine::{Candidate, Candidates, Cell, CellSet, Digit, DigitSet, House, HouseSet, words};

/// A step in words and marks, in the order that a hint gives them away.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explanation {
    /// The name that players know it by, such as `Unique rectangle, type 4`.
    pub title: String,
    /// Where to look.
    pub houses: HouseSet,
    /// Which digits to think of. Empty where that would be the answer.
    pub digits: DigitSet,
    /// A question that the marks answer.
    pub question: String,
    /// The pattern, on the board as it was before the step.
    pub marks: Vec<Mark>,
    /// Whether [`Role::On`] and [`Role::Off`] stand for what would be true and false under a supposition.
    pub supposes: bool,
    /// Why the effect follows. A list in it has one item to a line.
    pub reason: String,
    /// The effect, as a sentence.
    pub conclusion: String,
    /// The step on one line, in Eureka notation.
    pub notation: String,
    /// The candidates that the reason calls already removed.
    pub earlier: Candidates,
    /// The argument, one inference at a time.
    pub walk: Vec<Inference>,
    /// Whether the reason only sums up the walk, which then has to be read too.
    pub is_summary: bool,
}

/// One link of a chain, or one part of a longer argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// The link, as a sentence.
    pub text: String,
    /// The link, on the board.
    pub marks: Vec<Mark>,
    /// Whether it starts a new case, in which the inferences beside and before it no longer hold.
    pub starts_case: bool,
    /// The smaller argument that it sums up. Empty if there is none.
    pub parts: Vec<Inference>,
    /// Whether it only lists its parts in brief, to shorten a long walk. Whoever prints all the parts can skip it.
    pub is_stretch: bool,
}

/// Something to draw on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A house that the step reasons about.
    Focus(House),
    /// A house that the pattern clears.
    Cover(House),
    /// A placed digit that is evidence.
    Source(Cell),
    /// A hatch line from a source to the far end of the cells that it crosses out.
    Hatch(Cell, Cell),
    /// Empty cells that the sources cross out.
    Blocked(CellSet),
    /// Cells that act as one part of the pattern, and the letter that names it.
    Set(CellSet, char),
    /// The cell that the inference with this number is about.
    Number(Cell, usize),
    /// Candidates of one digit, and their part in the pattern.
    Candidates(Digit, CellSet, Role),
    /// If the first is false, the second is true.
    Strong(Candidate, Candidate),
    /// If the first is true, the second is false.
    Weak(Candidate, Candidate),
}

/// The part that a candidate plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It belongs to the pattern.
    Pattern,
    /// It is true, on the assumption being followed; or it is one of several of which one must be.
    On,
    /// It is false, on the assumption being followed.
    Off,
}

impl Explanation {
    /// The reason, naming the steps that removed the [`earlier`](Self::earlier) candidates: `Step 4 removed 5 from r1c1.`
    ///
    /// `removed_by` gives the number of the step that removed a candidate, or `None` if no step did.
    pub fn reason_citing(&self, removed_by: impl Fn(Candidate) -> Option<usize>) -> String {
        let mut unknown = Candidates::EMPTY;
        let mut by_step: BTreeMap<usize, Candidates> = BTreeMap::new();
        for candidate in self.earlier.iter() {
            match removed_by(candidate) {
                Some(number) => *by_step.entry(number).or_default() |= candidate.into(),
                None => unknown |= candidate.into(),
            }
        }
        let mut cited = Self::default();
        for (number, removed) in by_step {
            cited = cited.say(format!("Step {number} removed {}.", words::candidates(removed, "from")));
        }
        let rest = self.reason.strip_prefix(&already_removed(self.earlier)).unwrap_or(&self.reason);
        if !unknown.is_empty() {
            cited = cited.say(format!("Your position already has {}.", words::candidates(unknown, "ruled out of")));
        }
        cited.say(rest.trim_start()).reason
    }

    /// The walk as an outline with a heading, each part indented under what sums it up. It is empty if the reason tells it all.
    pub(crate) fn untold_links(&self) -> impl Iterator<Item = String> {
        let mut lines = Vec::new();
        if self.is_summary {
            lines.push("The proof in full:".to_owned());
            outline(&self.walk, 0, &mut lines);
        }
        lines.into_iter()
    }

    /// The top of that outline, less the cases and endings that the reason has told.
    pub fn untold_parts(&self) -> impl Iterator<Item = &str> {
        let is_told =
            |part: &Inference| part.starts_case && (!part.parts.is_empty() || self.reason.contains(&part.text));
        self.walk.iter().filter(move |part| self.is_summary && !is_told(part)).map(|part| &*part.text)
    }

    pub(super) fn new(houses: impl Into<HouseSet>, digits: impl Into<DigitSet>) -> Self {
        Self { houses: houses.into(), digits: digits.into(), ..Self::default() }
    }

    pub(super) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    pub(super) fn ask(self, question: impl Into<String>) -> Self {
        Self { question: question.into(), ..self }
    }

    /// Adds a sentence to the reason.
    pub(super) fn say(mut self, sentence: impl AsRef<str>) -> Self {
        if !self.reason.is_empty() && !self.reason.ends_with('\n') && !sentence.as_ref().is_empty() {
            self.reason.push(' ');
        }
        self.reason.push_str(sentence.as_ref());
        self
    }

    /// Adds a list to the reason. Some sentence must follow it.
    pub(super) fn list(mut self, items: impl IntoIterator<Item = String>) -> Self {
        for item in items {
            if !self.reason.is_empty() && !self.reason.ends_with('\n') {
                self.reason.push('\n');
            }
            self.reason += &(item + "\n");
        }
        self
    }

    /// Starts the reason with the candidates that were already removed. Call it once.
    pub(super) fn after_removing(self, earlier: Candidates) -> Self {
        let reason = Self::default().say(already_removed(earlier)).say(&self.reason).reason;
        Self { earlier, reason, ..self }
    }

    pub(super) fn conclude(self, conclusion: String) -> Self {
        Self { conclusion, ..self }
    }

    pub(super) fn mark(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    pub(super) fn light(self, candidates: Candidates, role: Role) -> Self {
        self.mark(Mark::all(candidates, role))
    }

    pub(super) fn label(self, cells: impl Into<CellSet>, letter: char) -> Self {
        self.mark([Mark::Set(cells.into(), letter)])
    }

    pub(super) fn walking(self, walk: Vec<Inference>) -> Self {
        Self { walk, ..self }
    }
}

pub(super) fn already_removed(earlier: Candidates) -> String {
    if earlier.is_empty() { String::new() } else { format!("Already removed: {}.", words::candidates(earlier, "from")) }
}

fn outline(inferences: &[Inference], depth: usize, lines: &mut Vec<String>) {
    for inference in inferences {
        if inference.is_stretch {
            outline(&inference.parts, depth, lines);
        } else {
            lines.push("  ".repeat(depth) + &inference.text.replace('\n', " "));
            outline(&inference.parts, depth + 1, lines);
        }
    }
}

impl Inference {
    pub(super) fn new(text: String, marks: Vec<Mark>) -> Self {
        Self { text, marks, starts_case: false, parts: Vec::new(), is_stretch: false }
    }

    /// One that owes nothing to those before it.
    pub(super) fn apart(text: String, marks: Vec<Mark>) -> Self {
        Self { starts_case: true, ..Self::new(text, marks) }
    }
}

impl Mark {
    /// Marks for a set of candidates.
    pub fn all(candidates: Candidates, role: Role) -> impl Iterator<Item = Self> {
        candidates.digits().iter().map(move |digit| Self::Candidates(digit, candidates[digit], role))
    }
}
