//! Classic backtracking, animated.

use std::time::{Duration, Instant};

use super::{Input, Next, Screen, Shared, thousands};
use crate::engine::classic::{Event, Search};
use crate::engine::{Effect, Grid, Mark, words};
use crate::game::MOST_SOLUTIONS;
use crate::tui::keys::{Action, Context};
use crate::tui::scene::{Panel, Picture, Scene, Tone, usual};

/// Moves a second. The last is more than any machine makes.
const SPEEDS: [u64; 10] = [1, 3, 10, 30, 100, 1_000, 10_000, 100_000, 1_000_000, u32::MAX as u64];
const FRAME: Duration = Duration::from_millis(33);
/// The longest that the search may keep a key waiting.
const SLICE: Duration = Duration::from_millis(8);

pub struct Watch {
    title: String,
    givens: Grid,
    search: Search,
    last: Option<Event>,
    speed: usize,
    /// When the moves made so far were due. `None` while paused.
    running: Option<Instant>,
}

impl Watch {
    pub fn new(title: String, givens: Grid, now: Instant) -> Self {
        Self { title, givens, search: Search::new(&givens, MOST_SOLUTIONS), last: None, speed: 2, running: Some(now) }
    }

    fn run(&mut self, moves: u64) {
        let start = Instant::now();
        let mut left = moves;
        while left > 0 && !self.search.is_finished() && start.elapsed() < SLICE {
            let had_none = self.search.solutions().count == 0;
            self.last = self.search.advance(left.min(20_000)).or(self.last);
            left = left.saturating_sub(20_000);
            if had_none && self.last == Some(Event::Solved) {
                self.running = None;
                break;
            }
        }
        self.running = self.running.filter(|_| !self.search.is_finished());
    }

    fn interval(&self) -> Duration {
        match SPEEDS[self.speed] {
            speed if speed == SPEEDS[SPEEDS.len() - 1] => Duration::ZERO,
            speed => FRAME.max(Duration::from_secs(1) / speed as u32),
        }
    }
}

impl Screen for Watch {
    fn context(&self) -> Context {
        Context::Watch
    }

    fn update(&mut self, input: Input, shared: &mut Shared) -> Next {
        let Input::Action(action) = input else { return Next::Stay };
        match action {
            Action::Pause => self.running = self.running.xor(Some(shared.now)),
            Action::Step => {
                self.running = None;
                self.run(1);
            }
            Action::Speed(by) => {
                self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
                self.running = self.running.and(Some(shared.now));
            }
            Action::Restart => {
                *self = Self { speed: self.speed, ..Self::new(self.title.clone(), self.givens, shared.now) }
            }
            Action::Cancel => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn advance(&mut self, shared: &mut Shared) -> Next {
        if let Some(since) = self.running.filter(|&since| shared.now >= since + self.interval()) {
            self.running = Some(shared.now);
            let due = (shared.now - since).as_secs_f64() * SPEEDS[self.speed] as f64;
            self.run((due.round() as u64).max(1));
        }
        Next::Stay
    }

    fn wake_at(&self, _: &Shared) -> Option<Instant> {
        self.running.map(|since| since + self.interval())
    }

    fn scene(&self, _: &Shared) -> Scene {
        let (search, solutions) = (&self.search, self.search.solutions());
        let shown = solutions.first.filter(|_| search.is_finished()).unwrap_or(*search.grid());
        let mut picture = Picture::new(&self.givens, &shown);
        picture.searched = shown.filled() - picture.givens;
        picture.numbers = search.order().iter().copied().zip(1..).collect();
        let (tone, now) = match self.last {
            _ if search.is_finished() => {
                let tone = if solutions.count == 0 { Tone::Bad } else { Tone::Good };
                (
                    tone,
                    format!(
                        "Finished. {}. The search itself took {}.",
                        solutions.in_words(),
                        words::duration(search.elapsed())
                    ),
                )
            }
            Some(Event::Place(placed)) => {
                picture.effect = Some(Effect::Place(placed));
                (
                    Tone::Plain,
                    format!("Try {} in {}, the lowest legal digit not yet tried there.", placed.digit, placed.cell),
                )
            }
            Some(Event::Retract(taken)) => {
                picture.marks.push(Mark::Blocked(taken.cell.into()));
                (Tone::Plain, format!("Nothing more follows from {} in {}, so take it back.", taken.digit, taken.cell))
            }
            Some(Event::Solved) => {
                (Tone::Good, "A solution. The search goes on, to see if there is another.".to_owned())
            }
            None => (Tone::Plain, String::new()),
        };
        let counters = format!(
            "placements  {}\nretreats    {}\ndepth       {} of {}\nsolutions   {solutions}",
            thousands(search.placements()),
            thousands(search.retreats()),
            search.depth(),
            search.order().len(),
        );
        let panel = Panel::new("Classic backtracking")
            .with(
                Tone::Aside,
                "The empty cells are sorted once, fewest candidates first. The small numbers give that order.",
            )
            .plain(counters)
            .with(tone, now);
        let status = match self.running {
            _ if search.is_finished() => "finished".to_owned(),
            None => "paused".to_owned(),
            Some(_) if self.interval().is_zero() => "full speed".to_owned(),
            Some(_) => format!("{} a second", thousands(SPEEDS[self.speed])),
        };
        let mut keys = vec![(Action::Pause, if self.running.is_some() { "" } else { "go on" })];
        keys.extend(usual([Action::Cancel, Action::Speed(1), Action::Step, Action::Restart]));
        if search.is_finished() {
            keys = usual([Action::Cancel, Action::Restart]);
        }
        Scene { title: self.title.clone(), status, picture: Some(picture), panel, keys, ..Scene::default() }
    }
}
