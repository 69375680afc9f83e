//! Looking back on a game: how long each digit took, where the player was stuck, and what was there to find.

use std::time::Duration;

use super::progress::usual_time;
use crate::engine::{Board, Control, Ladder, Step, solve};
use crate::game::{Game, History, Move, Position};

/// A pause is a stall if it is this long, and this many times as long as the usual pause.
const SHORTEST_STALL: Duration = Duration::from_secs(15);
const TIMES_THE_USUAL: u32 = 2;
const MOST_STALLS: usize = 3;

pub struct Recap {
    /// For each move that filled a cell, the time since the one before. A long false start has one of its own.
    pub pauses: Vec<Duration>,
    /// In the order of the game.
    pub stalls: Vec<Stall>,
}

pub struct Stall {
    /// Its index among the pauses.
    pub pause: usize,
    /// What the timer showed when it began.
    pub began: Duration,
    /// The position then.
    pub board: Board,
    pub way_on: WayOn,
}

pub enum WayOn {
    /// The easiest step, and if the next digit took a harder one, that step with the board before it.
    Steps(Box<Step>, Option<Box<(Board, Step)>>),
    /// The position had a mistake in it, so no step could help.
    Mistake,
    /// The time went on moves that were taken back.
    FalseStart,
    /// Nothing could be deduced, since the puzzle has several solutions.
    Choice,
}

/// A stretch of the game, up to a move that filled a cell.
struct Pause<'a> {
    began: Duration,
    length: Duration,
    position: &'a Position,
    is_false_start: bool,
}

/// When the moves began that were made and taken back just before the move with this number, and how long they took.
///
/// Revisions are numbered as they are made. If the line goes from 4 to 9, then 5 to 8 were given up.
fn false_start(history: &History, depth: usize) -> Option<(Duration, Duration)> {
    let given_up = &history.revisions()[history.id_at(depth - 1).0 + 1..history.id_at(depth).0];
    let (first, last) = (given_up.first()?.arrival.as_ref()?, given_up.last()?.arrival.as_ref()?);
    Some((first.time, last.time.saturating_sub(first.time)))
}

/// The pauses on the way to the current position, since the latest restart.
fn pauses(game: &Game) -> Vec<Pause<'_>> {
    let history = game.history();
    let (mut pauses, mut began, mut position) = (Vec::new(), Duration::ZERO, &history.at(0).position);
    let mut given_up = Duration::ZERO;
    for depth in 1..=history.depth() {
        let (before, revision) = (&history.at(depth - 1).position, history.at(depth));
        let Some(arrival) = &revision.arrival else { continue };
        if let Some((left_at, length)) = false_start(history, depth)
            && length >= SHORTEST_STALL
        {
            pauses.push(Pause { began: left_at, length, position: before, is_false_start: true });
            given_up += length;
        }
        if arrival.change == Move::Restart {
            pauses.clear();
            given_up = Duration::ZERO;
            (began, position) = (if before.is_solved() { Duration::ZERO } else { arrival.time }, &revision.position);
        } else if !revision.position.grid.is_part_of(&before.grid) {
            let length = arrival.time.saturating_sub(began + std::mem::take(&mut given_up));
            pauses.push(Pause { began, length, position, is_false_start: false });
            (began, position) = (arrival.time, &revision.position);
        }
    }
    pauses
}

fn way_on(ladder: Ladder, board: &Board, control: &Control) -> WayOn {
    if solve(board, 1).count == 0 {
        return WayOn::Mistake;
    }
    let plan = ladder.plan(board, None, control);
    let Some(easiest) = plan.first().and_then(|_| ladder.next(board)) else { return WayOn::Choice };
    let (mut board, mut hardest) = (board.clone(), None);
    let mut ceiling = easiest.technique;
    for step in plan {
        let before = board.clone();
        step.effect.apply(&mut board);
        if step.technique > ceiling {
            ceiling = step.technique;
            hardest = Some(Box::new((before, step)));
        }
    }
    WayOn::Steps(Box::new(easiest), hardest)
}

impl Recap {
    /// This searches for the steps.
    pub fn of(game: &Game, control: &Control) -> Self {
        let pauses = pauses(game);
        let seconds: Vec<u64> = pauses.iter().map(|pause| pause.length.as_secs()).collect();
        let shortest = SHORTEST_STALL.max(usual_time(&seconds).unwrap_or_default() * TIMES_THE_USUAL);
        let mut longest: Vec<usize> = (0..pauses.len()).filter(|&index| pauses[index].length >= shortest).collect();
        longest.sort_by_key(|&index| std::cmp::Reverse(pauses[index].length));
        longest.truncate(MOST_STALLS);
        longest.sort_unstable();
        let ladder = Ladder::new(&game.problem().givens);
        let stall = |index: usize| {
            let board = pauses[index].position.board();
            let way_on = if pauses[index].is_false_start { WayOn::FalseStart } else { way_on(ladder, &board, control) };
            Stall { pause: index, began: pauses[index].began, way_on, board }
        };
        Self { stalls: longest.into_iter().map(stall).collect(), pauses: pauses.iter().map(|it| it.length).collect() }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::course::Chapter;
    use crate::engine::{Candidate, Path, Technique};
    use crate::game::{Command, Look, Writing};

    fn enter(game: &mut Game, Candidate { cell, digit }: Candidate, now: Instant) {
        game.apply(Command::Look(Look::At(cell)), now);
        game.apply(Command::Write(Writing::Digit(digit)), now);
    }

    #[test]
    fn a_stall_is_found_with_the_steps_that_were_there() {
        let chapter = Chapter::all().iter().find(|chapter| chapter.test == Technique::XWing).unwrap();
        let (mut game, mut now) = (Game::new(chapter.start()), Instant::now());
        game.apply(Command::Look(Look::Widen), now);
        let (mut seconds, mut stalled_at) = (5, None);
        for step in Path::new(&chapter.puzzle.into()) {
            if step.technique == Technique::XWing && stalled_at.is_none() {
                (seconds, stalled_at) = (100, Some((game.now().grid, game.time(now))));
            }
            if let Some(placed) = step.effect.placed() {
                now += Duration::from_secs(std::mem::replace(&mut seconds, 5));
                enter(&mut game, placed, now);
            }
        }
        let recap = Recap::of(&game, &Control::default());
        assert_eq!(recap.pauses.len(), 81 - chapter.puzzle.filled().len());
        assert_eq!(recap.pauses.iter().sum::<Duration>(), game.time(now));
        let [stall] = &recap.stalls[..] else { panic!("{} stalls", recap.stalls.len()) };
        assert_eq!(Some((*stall.board.grid(), stall.began)), stalled_at);
        let WayOn::Steps(easiest, harder) = &stall.way_on else { panic!("no step") };
        assert_eq!(harder.as_ref().map_or(easiest.technique, |harder| harder.1.technique), Technique::XWing);
    }

    #[test]
    fn a_false_start_is_not_charged_to_the_step_after_it() {
        let (mut game, start) = (Game::new(Chapter::all()[1].start()), Instant::now());
        let entries: Vec<Candidate> =
            game.solutions().first.unwrap().only(game.now().board().empty()).entries().collect();
        let at = |seconds: u64| start + Duration::from_secs(seconds);
        enter(&mut game, entries[0], at(0));
        enter(&mut game, entries[1], at(100));
        game.apply(Command::GoTo(0), at(101));
        for (&entry, seconds) in entries[2..].iter().zip([103, 105, 107]) {
            enter(&mut game, entry, at(seconds));
        }
        let recap = Recap::of(&game, &Control::default());
        assert_eq!(recap.pauses, [100, 3, 2, 2].map(Duration::from_secs));
        assert!(matches!(recap.stalls[..], [Stall { pause: 0, way_on: WayOn::FalseStart, .. }]));
    }

    #[test]
    fn a_stall_after_a_wrong_digit_is_put_down_to_it() {
        let (mut game, now) = (Game::new(Chapter::all()[1].start()), Instant::now());
        let (board, solution) = (game.now().board(), game.solutions().first.unwrap());
        let is_wrong = |candidate: &Candidate| solution.get(candidate.cell) != Some(candidate.digit);
        let wrong = board.candidates().iter().find(is_wrong).unwrap();
        enter(&mut game, wrong, now);
        for (entry, seconds) in solution.only(board.empty() - wrong.cell).entries().zip([60, 62, 64]) {
            enter(&mut game, entry, now + Duration::from_secs(seconds));
        }
        let recap = Recap::of(&game, &Control::default());
        assert!(matches!(recap.stalls[..], [Stall { pause: 1, way_on: WayOn::Mistake, .. }]));
    }
}
