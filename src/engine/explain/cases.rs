//! Forcing chains: a tree of cases, as an outline that unfolds.

use std::ops::Range;

use super::chain::LONGEST_REASON;
use super::links::{fails, highlight, holds, weak};
use super::{Explanation, Inference, Mark, Role, explain};
use crate::engine::proof::{Argument, Case, Cases, Consequence, Deduction, Fact, Need};
use crate::engine::words::{self, counted};
use crate::engine::{Board, Candidate, Candidates, DigitSet, Effect, House};

/// A case with more inferences than this is cut into stretches, each of which unfolds.
const LONGEST_UNFOLDED: usize = 10;
const STRETCH: usize = 6;

/// A case, in the making.
struct Teller<'a> {
    board: &'a Board,
    /// Numbers run on from case to case, and through smaller arguments, so that each stands for one thing.
    next_number: usize,
    /// The consequences so far, after those of the cases that this one lies within.
    known: Vec<Known<'a>>,
}

#[derive(Clone, Copy)]
struct Known<'a> {
    number: usize,
    consequence: &'a Consequence,
    rules_out: Candidates,
}

/// A case, told.
struct Told {
    /// Each inference in a few words.
    brief: Vec<String>,
    walk: Vec<Inference>,
    /// The case on the board, without the detail of each inference.
    marks: Vec<Mark>,
    /// The numbers that it has used.
    numbers: Range<usize>,
    supposition: String,
    outcome: String,
}

pub fn cases(board: &Board, Cases { split, cases }: &Cases, effect: &Effect) -> Explanation {
    let mut told: Vec<Told> = Vec::new();
    for case in cases {
        let next_number = told.last().map_or(1, |before| before.numbers.end);
        told.push(Teller { board, next_number, known: Vec::new() }.tell(case, effect));
    }
    let start = match cases.first().and_then(|case| case.line.first()) {
        Some(Consequence::Supposed(Fact::True(start) | Fact::False(start))) => start.cell,
        _ => effect.cells().first().unwrap_or_default(),
    };
    let explanation =
        Explanation { supposes: true, ..Explanation::new(split.map_or(start.block(), house), DigitSet::EMPTY) }
            .mark(told.iter().flat_map(|case| case.marks.iter().copied()));
    match <[Told; 1]>::try_from(told) {
        Ok([case]) if split.is_none() => refutation(explanation, case),
        Ok(case) => alternatives(board, explanation, *split, case.into(), effect),
        Err(cases) => alternatives(board, explanation, *split, cases, effect),
    }
}

fn refutation(explanation: Explanation, case: Told) -> Explanation {
    const ENDING: &str = "That is impossible, so the supposition is wrong.";
    let Told { brief, walk, supposition, outcome, .. } = case;
    let explanation = explanation.ask(format!("What goes wrong if {supposition}?")).walking(in_stretches(walk, &brief));
    let follow = counted(brief.len() - 1, "consequence");
    let mut told = explanation.clone().list(brief).say(format!("Then {outcome}. {ENDING}"));
    if told.reason.len() > LONGEST_REASON {
        told = explanation.say(format!("Suppose {supposition} (#1). That has {follow}, and then {outcome}. {ENDING}"));
    }
    Explanation { is_summary: true, ..told }
}

fn alternatives(
    board: &Board,
    explanation: Explanation,
    split: Option<Need>,
    cases: Vec<Told>,
    effect: &Effect,
) -> Explanation {
    let (question, choice) = match split {
        Some(Need::Cell(cell)) => (
            format!("What follows whatever {cell} is?"),
            format!("{cell} can only be {}.", words::or(board.options(cell))),
        ),
        Some(Need::Digit(digit, house)) => (
            format!("What follows wherever {digit} goes in {house}?"),
            format!("In {house}, {digit} can only go in {}.", words::or(board.places(digit, house))),
        ),
        None => (format!("What follows whether or not {}?", cases[0].supposition), "There are two cases.".to_owned()),
    };
    let lines: Vec<String> = cases
        .iter()
        .map(|case| format!("If {} (#{}), then {}.", case.supposition, case.numbers.start, case.outcome))
        .collect();
    let mut walk = Vec::new();
    for (index, (case, line)) in cases.into_iter().zip(&lines).enumerate() {
        let heading = Inference::apart(format!("Case {} of {}. {line}", index + 1, lines.len()), case.marks);
        walk.push(Inference { parts: in_stretches(case.walk, &case.brief), ..heading });
    }
    let ending = match effect {
        Effect::Place(placement) => format!("In every case that can hold, {}.", holds(*placement)),
        Effect::Remove(removed) => format!("No case allows {}.", words::candidates(*removed, "in")),
    };
    let explanation =
        explanation.ask(question).mark(split.map(focus)).say(choice).list(lines).say(ending).walking(walk);
    Explanation { is_summary: true, ..explanation }
}

/// A long walk as a few stretches between its first and last inferences. `brief` has all but the last.
fn in_stretches(mut walk: Vec<Inference>, brief: &[String]) -> Vec<Inference> {
    if walk.len() <= LONGEST_UNFOLDED {
        return walk;
    }
    let middle: Vec<Inference> = walk.drain(1..brief.len()).collect();
    let length = middle.len().div_ceil(middle.len().div_ceil(STRETCH));
    let stretches = middle.chunks(length).zip(brief[1..].chunks(length)).map(|(parts, lines)| {
        let is_result = |mark: &&Mark| matches!(mark, Mark::Number(..) | Mark::Candidates(_, _, Role::On));
        let mut marks = Vec::new();
        for part in parts {
            // A smaller argument, which is what has parts, is marked with its result alone.
            marks.extend(part.marks.iter().filter(|mark| is_result(mark) || !part.parts.is_empty()));
        }
        Inference { parts: parts.to_vec(), ..Inference::new(lines.join("\n"), marks) }
    });
    walk.splice(1..1, stretches);
    walk
}

/// The one case of a smaller argument that is itself a chain to a contradiction. Its inferences are numbered too.
pub fn inner_case(lemma: &Deduction) -> Option<&Case> {
    match &lemma.argument {
        Argument::Cases(Cases { split: None, cases }) if cases.len() == 1 => cases.first(),
        _ => None,
    }
}

fn house(need: Need) -> House {
    match need {
        Need::Cell(cell) => cell.block(),
        Need::Digit(_, house) => house,
    }
}

fn focus(need: Need) -> Mark {
    match need {
        Need::Cell(cell) => Mark::Set(cell.into(), '?'),
        Need::Digit(_, house) => Mark::Focus(house),
    }
}

impl<'a> Teller<'a> {
    fn tell(mut self, case: &'a Case, effect: &Effect) -> Told {
        let (mut brief, mut walk, mut marks, mut supposition) = (Vec::new(), Vec::new(), Vec::new(), String::new());
        let (first_number, is_inner) = (self.next_number, !self.known.is_empty());
        for consequence in &case.line {
            let number = self.next_number;
            self.next_number += 1;
            let (claim, cell, mut inference) = match *consequence {
                Consequence::Supposed(fact) => {
                    let (candidate, role);
                    (supposition, candidate, role) = match fact {
                        Fact::True(candidate) => (holds(candidate), candidate, Role::On),
                        Fact::False(candidate) => (fails(candidate), candidate, Role::Off),
                    };
                    let claim = format!("Suppose {}{supposition}.", if is_inner { "also that " } else { "" });
                    marks.push(highlight(candidate, role));
                    (claim.clone(), candidate.cell, Inference::new(claim, vec![highlight(candidate, role)]))
                }
                Consequence::Forced(candidate, need) => {
                    marks.extend(self.path_to(candidate, need));
                    let Candidate { cell, digit } = candidate;
                    let claim = match need {
                        Need::Cell(_) => format!("{cell} must be {digit}."),
                        Need::Digit(_, house) => format!("{}'s {digit} must be {cell}.", words::capital(house)),
                    };
                    (claim, cell, self.forced(candidate, need))
                }
                Consequence::Lemma(ref lemma) => {
                    let (claim, inference) = self.lemma(lemma);
                    marks.extend(Mark::all(lemma.effect.removed(), Role::Off));
                    marks.extend(lemma.effect.placed().map(|placed| highlight(placed, Role::On)));
                    (claim, lemma.effect.cells().first().unwrap_or_default(), inference)
                }
            };
            marks.push(Mark::Number(cell, number));
            inference.marks.push(Mark::Number(cell, number));
            inference.text = format!("{number}. {}", inference.text);
            brief.push(format!("{number}. {claim}"));
            walk.push(inference);
            self.known.push(Known { number, consequence, rules_out: consequence.rules_out(self.board) });
        }
        let (outcome, ending) = self.ending(case, effect);
        marks.extend(ending.marks.iter().filter(|mark| !matches!(mark, Mark::Number(..))));
        walk.push(ending);
        if case.line.len() > LONGEST_UNFOLDED {
            // So many lines would hide the candidates. The numbers give the order, and the walk has the lines.
            marks.retain(|mark| !matches!(mark, Mark::Strong(..) | Mark::Weak(..) | Mark::Candidates(_, _, Role::Off)));
        }
        Told { brief, walk, marks, numbers: first_number..self.next_number, supposition, outcome }
    }

    /// The first consequence that rules out a candidate, and its number.
    fn cause(&self, lost: Candidate) -> Option<(usize, &'a Consequence)> {
        let known = self.known.iter().find(|known| known.rules_out.contains(lost))?;
        Some((known.number, known.consequence))
    }

    /// The lines that lead to a forced candidate. Where several things force it together, only the last is drawn.
    fn path_to(&self, forced: Candidate, need: Need) -> Vec<Mark> {
        let lost = need.candidates(self.board) - forced.into();
        let latest =
            lost.iter().filter_map(|lost| Some((self.cause(lost)?, lost))).max_by_key(|((number, _), _)| *number);
        let mut marks = vec![highlight(forced, Role::On)];
        if let Some(((_, cause), lost)) = latest {
            marks.extend([highlight(lost, Role::Off), Mark::Strong(lost, forced)]);
            marks.extend(cause.truth().map(|truth| weak(truth, lost)));
        }
        marks
    }

    /// Why each of `lost` is false, as a sentence, and the marks for that.
    fn losses(&self, lost: Candidates) -> (String, Vec<Mark>) {
        let (mut clauses, mut marks) = (Vec::new(), Vec::from_iter(Mark::all(lost, Role::Off)));
        let mut left = lost;
        for &Known { number, consequence, rules_out } in &self.known {
            let mut own = left & rules_out;
            left -= own;
            if own.is_empty() {
                continue;
            }
            let Some(truth) = consequence.truth() else {
                clauses.push(format!("#{number} ruled out {}", words::candidates(own, "in")));
                continue;
            };
            marks.extend([highlight(truth, Role::On), Mark::Number(truth.cell, number)]);
            marks.extend(own.iter().map(|lost| weak(truth, lost)));
            if own.cells().contains(truth.cell) {
                clauses.push(format!("{} already (#{number})", holds(truth)));
                own -= Candidates::of(DigitSet::ALL, truth.cell);
            }
            if !own.is_empty() {
                let see = words::subject(own.cells(), "sees", "see");
                clauses.push(format!("{see} the {} at {} (#{number})", truth.digit, truth.cell));
            }
        }
        (words::sentence(clauses.join("; ")), marks)
    }

    fn forced(&self, forced: Candidate, need: Need) -> Inference {
        let (why, mut marks) = self.losses(need.candidates(self.board) - forced.into());
        marks.push(highlight(forced, Role::On));
        let Candidate { cell, digit } = forced;
        let text = match need {
            Need::Cell(_) => format!("{cell} is {digit}, its last candidate: {why}"),
            Need::Digit(_, house) => {
                marks.push(Mark::Focus(house));
                format!("{cell} is {digit}, the last place for it in {house}: {why}")
            }
        };
        Inference::new(text, marks)
    }

    /// A smaller argument: in a few words, and as an inference that unfolds.
    fn lemma(&mut self, lemma: &'a Deduction) -> (String, Inference) {
        let (result, marks) = match lemma.effect {
            Effect::Place(placed) => (holds(placed), vec![highlight(placed, Role::On)]),
            Effect::Remove(removed) => {
                (format!("there is no {}", words::candidates(removed, "in")), Mark::all(removed, Role::Off).collect())
            }
        };
        if let Some(case) = inner_case(lemma) {
            let inner = Teller { known: self.known.clone(), ..*self }.tell(case, &lemma.effect);
            self.next_number = inner.numbers.end;
            let text =
                format!("A smaller argument shows that {result}: if {}, then {}.", inner.supposition, inner.outcome);
            let parts = in_stretches(inner.walk, &inner.brief);
            return (format!("By a chain, {result}."), Inference { parts, ..Inference::new(text, marks) });
        }
        let (title, parts) = self.pattern(lemma);
        let text = format!("A smaller argument ({title}) shows that {result}.");
        (format!("{title}: {result}."), Inference { parts, ..Inference::new(text, marks) })
    }

    /// A pattern's name, and its telling on the board that the case has left so far.
    fn pattern(&self, lemma: &Deduction) -> (String, Vec<Inference>) {
        let mut narrowed = self.board.clone();
        self.known.iter().for_each(|known| narrowed.remove(&known.rules_out));
        let inner = explain(&narrowed, lemma);
        let gone = lemma.argument.scope() & (*self.board.candidates() - *narrowed.candidates());
        let mut parts = Vec::new();
        if !gone.is_empty() {
            let (why, marks) = self.losses(gone);
            parts.push(Inference::new(
                format!("The steps so far rule out {}: {why}", words::candidates(gone, "in")),
                marks,
            ));
        }
        let mut marks = inner.marks;
        marks.extend(Mark::all(lemma.effect.removed(), Role::Off));
        parts.push(Inference::new(inner.reason, marks));
        (inner.title, parts)
    }

    /// How the case ends: as a clause for the outline, and in full.
    fn ending(&self, case: &Case, effect: &Effect) -> (String, Inference) {
        if let Some(need) = case.unmet {
            let outcome = match need {
                Need::Cell(cell) => format!("{cell} has no candidate left"),
                Need::Digit(digit, house) => format!("{house} has no place left for {digit}"),
            };
            let (why, mut marks) = self.losses(need.candidates(self.board));
            marks.push(focus(need));
            return (outcome.clone(), Inference::new(format!("Now {outcome}: {why}"), marks));
        }
        let removed = match *effect {
            Effect::Place(placed) => {
                let outcome = format!("it follows that {}", holds(placed));
                return (outcome.clone(), Inference::new(format!("So {outcome}."), vec![highlight(placed, Role::On)]));
            }
            Effect::Remove(removed) => removed,
        };
        let (why, marks) = self.losses(removed);
        let gone = words::candidates(removed, "in");
        // The outline may put it all down to the last placement only if that rules out everything.
        let last = case.line.last().and_then(Consequence::truth);
        let last = last.filter(|&truth| (removed - self.board.rivals(truth)).is_empty());
        let last_number = self.known.last().map_or(0, |known| known.number);
        let outcome = match (last, removed.cells().single()) {
            (Some(truth), Some(cell)) if case.line.len() == 1 && truth.cell == cell => "the cell is taken".to_owned(),
            (Some(truth), Some(cell)) if case.line.len() == 1 => format!("{cell} sees that {}", truth.digit),
            (Some(truth), Some(cell)) if truth.cell == cell => format!("{} (#{last_number})", holds(truth)),
            (Some(truth), Some(cell)) => format!("{} (#{last_number}), which {cell} sees", holds(truth)),
            _ => format!("there is no {gone}"),
        };
        (outcome, Inference::new(format!("So there is no {gone}: {why}"), marks))
    }
}
