//! What the game looks like.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Mode, Play, Shown};
use crate::engine::words::{self, counted, plural};
use crate::engine::{Board, Candidates, CellSet, Digit, Level, Mark, Puzzle, Solutions, Step, Technique};
use crate::game::Move;
use crate::tui::keys::{ANY_DIGIT, ARROWS, Action};
use crate::tui::scene::{List, Panel, Picture, Scene, Tone, usual};
use crate::tui::screens::telling::{Stage, Telling};
use crate::tui::screens::{Shared, clock};

type Keys = Vec<(Action, &'static str)>;

impl Play {
    /// The givens set the grade, unless they need the puzzle's own candidates to have one solution.
    pub(super) fn rated_puzzle(&self) -> Puzzle {
        let puzzle = self.game.puzzle();
        if self.game.solutions().count == 1 { Puzzle::from(*puzzle.givens()) } else { puzzle.clone() }
    }

    pub(super) fn level(&self, shared: &Shared) -> Option<Level> {
        Some(shared.surveys.get(&self.rated_puzzle())?.as_ref().ok()?.0.level())
    }

    pub(super) fn view(&self, shared: &Shared) -> Scene {
        let mut picture = self.picture(shared);
        let (mut panel, mut keys) = self.words(&mut picture, shared);
        match &self.mode {
            Mode::Playing => {
                panel.list = Some(List { is_menu: false, ..self.history() }).filter(|list| list.rows.len() > 1)
            }
            Mode::Paused => {
                picture = Picture::blank();
                (panel, keys) = (
                    Panel::new("Paused").plain("The timer is stopped. Any key goes on."),
                    vec![(Action::Pause, "go on")],
                );
            }
            Mode::History(_) => {
                panel = Panel::new("History")
                    .listing(self.history())
                    .with(Tone::Aside, "A new move from here replaces the later ones.");
                keys = vec![
                    (ARROWS, "back and forward"),
                    (Action::Confirm, "go on from here"),
                    (Action::Cancel, "return"),
                ];
            }
            Mode::Choosing { steps, selected } => {
                panel = self.choices(steps, *selected, &mut picture);
                keys = vec![(ARROWS, ""), (Action::Confirm, "make this step"), (Action::Cancel, "")];
            }
            Mode::Asking(action) => {
                let question = match action {
                    Action::Filter => "Show which digit alone?".to_owned(),
                    _ => format!("Why not which digit in {}?", self.game.record.cursor),
                };
                (panel, keys) =
                    (Panel::new(question).plain("Press 1 to 9."), vec![(ANY_DIGIT, "choose"), (Action::Cancel, "")]);
            }
        }
        if self.auto.is_some() {
            keys = vec![(Action::Auto, "stop")];
        }
        if self.thinking.is_some() && matches!(self.mode, Mode::Playing) {
            panel = Panel::new("Thinking…").plain("Any key cancels.");
        }
        let grade = shared.surveys.words(&self.rated_puzzle());
        Scene {
            title: self.game.title.clone(),
            grade,
            status: self.status(shared),
            picture: Some(picture),
            panel,
            keys,
        }
    }

    fn status(&self, shared: &Shared) -> String {
        let time = self.game.record.time + self.clock.running(shared.now);
        let parts = [
            self.game.record.pencil.then(|| "PENCIL".to_owned()),
            self.filter.map(|digit| format!("only {digit}s")),
            Some(format!("{} of 81 filled", self.game.now().grid.filled().len())),
            (!time.is_zero() && !shared.store.profile().hide_timer).then(|| clock(time)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    /// The position as the player has it.
    fn picture(&self, shared: &Shared) -> Picture {
        let (now, record) = (self.game.now(), &self.game.record);
        let mut picture = Picture::of_position(now);
        picture.candidates = picture.candidates.or(record.pencil.then_some(Candidates::EMPTY));
        if let Some(digit) = self.filter {
            // Without notes, it shows the cells that no digit blocks.
            picture.one_digit = picture.candidates.is_none();
            let all = picture.candidates.unwrap_or_else(|| *Board::new(&now.grid).candidates());
            picture.candidates = Some(all & Candidates::of(digit, CellSet::ALL));
        }
        if shared.store.profile().flag_mistakes {
            picture.wrong |= self.game.mistake().map_or(CellSet::EMPTY, |mistake| mistake.wrong);
        }
        if !now.is_solved() {
            (picture.cursor, picture.digit) = (Some(record.cursor), self.filter.or(now.grid.get(record.cursor)));
        }
        picture
    }

    fn words(&self, picture: &mut Picture, shared: &Shared) -> (Panel, Keys) {
        match &self.shown {
            Shown::Board if self.game.now().is_solved() => self.finish(shared),
            Shown::Board => self.at_rest(picture, shared),
            Shown::Step(telling) if telling.stage < Stage::Whole => {
                telling.draw(picture);
                (telling.panel(""), [telling.keys(), self.playing_keys()].concat())
            }
            Shown::Step(telling) => {
                if let Some((before, _)) = self.game.timeline.last() {
                    *picture = Picture { candidates: picture.candidates, ..Picture::of_position(before) };
                }
                telling.draw(picture);
                let keys = [
                    Action::Back,
                    Action::Solve,
                    Action::Auto,
                    Action::OtherSteps,
                    Action::Hint,
                    Action::ToPlacement,
                    Action::ToHardest,
                ];
                (
                    telling.panel(&format!("Step {}  ", self.game.timeline.cursor())),
                    [usual([Action::Step]), telling.keys(), usual(keys)].concat(),
                )
            }
            Shown::Remark(remark) => {
                picture.marks.clone_from(&remark.marks);
                picture.wrong |= remark.wrong;
                if !remark.marks.is_empty() {
                    (picture.cursor, picture.digit) = (None, None);
                }
                let mut keys = remark.keys.clone();
                keys.extend(if self.game.now().is_solved() { self.finish(shared).1 } else { self.playing_keys() });
                (remark.panel.clone(), keys)
            }
            Shown::Search(solutions, time) => (
                self.search(solutions, *time, picture),
                usual([Action::Back, Action::Watch, Action::Edit, Action::New, Action::Open]),
            ),
        }
    }

    fn playing_keys(&self) -> Keys {
        let mut keys = usual([Action::Step, Action::Hint]);
        keys.extend([
            (ANY_DIGIT, if self.game.record.pencil { "note" } else { "" }),
            (Action::Pencil, if self.game.record.pencil { "pen" } else { "" }),
        ]);
        keys.extend(usual([
            Action::Back,
            Action::Solve,
            Action::Open,
            Action::FillNotes,
            Action::Erase,
            Action::Check,
            Action::New,
            Action::Learn,
        ]));
        keys
    }

    fn at_rest(&self, picture: &Picture, shared: &Shared) -> (Panel, Keys) {
        let (now, cell) = (self.game.now(), self.game.record.cursor);
        let mut panel =
            if self.game.timeline.moves().is_empty() && !self.game.record.pencil && shared.store.profile().is_new() {
                Panel::new("Welcome")
                    .plain("Press Space to see the next step drawn and explained.")
                    .plain("Or solve it yourself: move with the arrows and type digits. H gives a hint.")
                    .with(Tone::Aside, "o opens other puzzles, n makes a new one, and L teaches each technique.")
            } else {
                let notes = now.notes().at(cell);
                Panel::new(format!("Row {}, column {}", cell.row() + 1, cell.column() + 1))
                    .plain(if notes.is_empty() { String::new() } else { format!("Notes: {}", words::and(notes)) })
                    .with(
                        Tone::Aside,
                        if self.game.record.pencil { "Digits are notes now. p goes back to the pen." } else { "" },
                    )
            };
        let clash = now.grid.clashes().max_by_key(|clash| clash.cells.contains(cell));
        let unclashing = picture.wrong - now.grid.clashing();
        panel = panel.with(Tone::Bad, clash.map(|clash| format!("{clash}.")).unwrap_or_default()).with(
            Tone::Bad,
            if unclashing.is_empty() { String::new() } else { format!("Wrong: {}.", words::and(unclashing)) },
        );
        let placed: Candidates = now.grid.only(now.givens | (CellSet::ALL - now.grid.clashing())).entries().collect();
        panel.tally = Some(std::array::from_fn(|index| 9_usize.saturating_sub(placed[Digit::at(index)].len())));
        (panel, self.playing_keys())
    }

    fn search(&self, solutions: &Solutions, time: Option<Duration>, picture: &mut Picture) -> Panel {
        let took = time.map(|time| format!("The search took {}.", words::duration(time))).unwrap_or_default();
        let Some((before, _)) = self.game.timeline.last().filter(|_| solutions.count > 0) else {
            let clash = self.game.puzzle().givens().clashes().next().map(|clash| format!("{clash}."));
            return Panel::new("No solution")
                .with(Tone::Bad, clash.unwrap_or_default())
                .plain(took)
                .plain("e shows which given may be wrong.");
        };
        let wrong: Vec<_> =
            before.grid.entries().filter(|entry| picture.grid.get(entry.cell) != Some(entry.digit)).collect();
        picture.marks = wrong.iter().map(|entry| Mark::Source(entry.cell)).collect();
        let entries = words::and(wrong.iter().map(|entry| format!("{} in {}", entry.digit, entry.cell)));
        let corrected = format!("Your {entries} {} wrong.", plural(wrong.len(), "was", "were"));
        let count = match solutions.count {
            1 => "The puzzle has 1 solution.".to_owned(),
            _ => format!("The puzzle has {solutions} solutions. This is just one of them."),
        };
        Panel::new(solutions.in_words())
            .with(if solutions.count == 1 { Tone::Good } else { Tone::Plain }, count)
            .plain(took)
            .with(Tone::Bad, if wrong.is_empty() { String::new() } else { corrected })
            .with(Tone::Aside, "u takes it back.")
    }

    fn finish(&self, shared: &Shared) -> (Panel, Keys) {
        let (now, record) = (self.game.now(), &self.game.record);
        let names = |set: &BTreeSet<Technique>| words::and(set.iter().map(|technique| technique.name()));
        let hinted: BTreeSet<Technique> = record.hints.iter().copied().collect();
        // Whoever finishes without the search has been through the techniques that the puzzle needs.
        let survey = shared.surveys.get(&self.rated_puzzle()).filter(|_| now.searched.is_empty());
        let mut met = survey.cloned().and_then(Result::ok).map(|(_, path)| path).unwrap_or_default();
        met.extend(
            self.game.timeline.moves().iter().filter_map(Move::step).map(|step| step.technique).chain(hinted.clone()),
        );
        let best = self
            .level(shared)
            .and_then(|level| Some(format!("\nBest {level}: {}", clock(shared.store.profile().best_time(level)?))));
        let helped =
            [(now.deduced, "by steps"), (now.searched, "by search")].into_iter().filter(|(cells, _)| !cells.is_empty());
        let helped: String = helped.map(|(cells, how)| format!("\n{} {how}", counted(cells.len(), "digit"))).collect();
        let heading = match (self.game.solutions().count, now.searched.is_empty()) {
            (2.., _) => "Solved, in one of several ways",
            (_, false) => "Solved by search",
            (_, true) => "Solved!",
        };
        let time =
            (!record.time.is_zero()).then(|| format!("Time: {}{}", clock(record.time), best.unwrap_or_default()));
        let panel = Panel::new(heading)
            .with(Tone::Good, time.unwrap_or_default())
            .plain(format!("Hints taken: {}{helped}", record.hints.len()))
            .plain(if met.is_empty() { String::new() } else { format!("Techniques met: {}.", names(&met)) })
            .plain(if hinted.is_empty() {
                String::new()
            } else {
                format!("You took hints on {}. Press L to practise.", names(&hinted))
            });
        let mut keys =
            vec![(Action::Confirm, "next puzzle"), (Action::Learn, if hinted.is_empty() { "" } else { "practise" })];
        keys.extend(usual([Action::New, Action::Open, Action::Back, Action::Restart]));
        (panel, keys)
    }

    fn history(&self) -> List {
        let moves = self.game.timeline.moves();
        let row = |made: usize| {
            (
                made.checked_sub(1)
                    .map_or("   start".to_owned(), |index| format!("{made:<2} {}", self.game.timeline.describe(index))),
                String::new(),
            )
        };
        List::menu(self.game.timeline.cursor(), moves.len() + 1, row)
    }

    fn choices(&self, steps: &[Step], selected: usize, picture: &mut Picture) -> Panel {
        let telling = Telling::new(steps[selected].clone(), self.game.board(self.game.now()), Stage::Whole);
        // Every step gets the same size of board, so that the list stays where it is.
        (picture.cursor, picture.candidates) = (None, Some(Candidates::EMPTY));
        telling.draw(picture);
        let row = |index: usize| {
            let (step, cell) = (&steps[index], steps[index].effect.cells().first().unwrap_or_default());
            (format!("{cell} {}", step.technique.name()), step.rating.to_string())
        };
        let heading = if self.thinking.is_some() {
            "Looking for steps…".to_owned()
        } else {
            format!("{} here", counted(steps.len(), "step"))
        };
        Panel::new(heading)
            .listing(List::menu(selected, steps.len(), row))
            .with(Tone::Good, &steps[selected].explanation.conclusion)
    }
}
