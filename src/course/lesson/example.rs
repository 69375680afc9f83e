//! The positions that lessons show, from `lessons/examples.txt`.

use anyhow::{Context, Result, bail};

use crate::course::syllabus::ExampleSpec;
use crate::engine::{Board, Candidate, Candidates, Control, Effect, Grid, Ladder, Puzzle, Step, Technique, solve};

const EXAMPLES: &str = include_str!("../../../lessons/examples.txt");

/// Every position of the course comes from a puzzle with one solution.
pub const LADDER: Ladder = Ladder { unique: true };

/// A step in a real position, or a near miss.
///
/// A near miss is a step that would hold but for one candidate, the `extra`. That candidate is the true one, so the
/// step's effect is false, and whoever overlooks it makes a real mistake.
#[derive(Clone, Debug)]
pub struct Example {
    pub board: Board,
    pub step: Step,
    pub extra: Option<Candidate>,
    pub solution: Grid,
}

/// The fields of an example's line, after its id: the position, the effect, and any extra candidate.
fn fields<'a>(file: &'a str, id: &str) -> Option<Vec<&'a str>> {
    let line = file.lines().find_map(|line| line.strip_prefix(id)?.strip_prefix('\t'))?;
    Some(line.split('\t').collect())
}

fn effect(text: &str) -> Result<Effect> {
    if let Some(placed) = text.strip_prefix("place ") {
        return Ok(Effect::Place(placed.parse()?));
    }
    let removed = text.strip_prefix("remove ").context("an effect starts with place or remove")?;
    Ok(Effect::Remove(removed.split(' ').map(str::parse::<Candidate>).collect::<Result<Candidates, _>>()?))
}

/// A board as someone sees it who overlooks `extra`.
pub fn without(board: &Board, extra: Option<Candidate>) -> Board {
    let mut board = board.clone();
    board.remove(&extra.into_iter().collect());
    board
}

impl Example {
    /// The position alone, which takes no search.
    pub fn board_of(wanted: &ExampleSpec) -> Option<Board> {
        Some(fields(EXAMPLES, &wanted.id)?.first()?.parse::<Puzzle>().ok()?.board())
    }

    pub fn find(wanted: &ExampleSpec, control: &Control) -> Result<Self> {
        Self::find_in(EXAMPLES, wanted, control)
    }

    pub fn find_in(file: &str, wanted: &ExampleSpec, control: &Control) -> Result<Self> {
        let fields = fields(file, &wanted.id).unwrap_or_default();
        let [position, change, extra @ ..] = &fields[..] else {
            bail!("there is no example {}", wanted.id);
        };
        let extra = extra.first().map(|extra| extra.parse()).transpose()?;
        let example =
            Self::new(position.parse::<Puzzle>()?.board(), wanted.technique, &effect(change)?, extra, control);
        example.with_context(|| format!("the example {} has no such step", wanted.id))
    }

    pub fn new(
        board: Board,
        technique: Technique,
        effect: &Effect,
        extra: Option<Candidate>,
        control: &Control,
    ) -> Option<Self> {
        let step = LADDER.recall(&without(&board, extra), technique, effect, control)?;
        let solution = solve(&board, 1).first?;
        Some(Self { board, step, extra, solution })
    }

    /// The true candidate that the step would do away with. Only a near miss has one.
    pub fn casualty(&self) -> Option<Candidate> {
        let truth: Candidates = self.solution.entries().collect();
        match self.step.effect {
            Effect::Place(placed) if truth.contains(placed) => None,
            Effect::Place(Candidate { cell, .. }) => Some(Candidate::new(cell, self.solution.get(cell)?)),
            Effect::Remove(removed) => (removed & truth).iter().next(),
        }
    }
}
