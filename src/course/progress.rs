//! What the player has done, by the ids of techniques, lessons, chapters and levels. It is part of the profile.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::drill::Guidance;
use super::syllabus::{Chapter, Lesson, Stop};
use crate::engine::{Grid, Level, Technique};
use crate::game::Finish;

/// A lesson is done after this many drills: one with full guidance, one with half, and one with none.
pub const DRILLS_TO_PASS: u32 = 3;

/// How many days a technique rests after its first, second, … good review in a row.
const RESTS: [u64; 6] = [1, 3, 7, 16, 35, 80];
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A day's rest ends this much early, so that it is over by the same sitting tomorrow.
const LEEWAY: Duration = Duration::from_secs(6 * 60 * 60);

/// What a miss or a hint adds to a technique's trouble, and what slowness does. A good drill takes one off.
const TROUBLE_OF_MISS: u8 = 2;
const TROUBLE_OF_SLOWNESS: u8 = 1;
const MOST_TROUBLE: u8 = 8;

/// How many times are kept for a chart.
const TIMES_KEPT: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// How many drills of each technique were solved.
    drills: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    skills: BTreeMap<String, Skill>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    lessons_read: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    chapters_done: BTreeSet<String>,
    /// The chapter at which the placement test starts the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    placed_at: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    games: BTreeMap<String, Games>,
    /// The lesson that was left unfinished, and the index of its page.
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<(String, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Skill {
    /// How many drills were tried, and how many solved with no wrong answer and no hint.
    pub tries: u32,
    pub clean: u32,
    /// The times of the latest drills that were solved.
    pub seconds: Vec<u64>,
    /// The hints taken on it in games.
    pub hints: u32,
    /// How much it needs practice.
    pub trouble: u8,
    /// How many reviews in a row went well.
    streak: usize,
    /// When it is next due, in seconds since 1970.
    due: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Games {
    pub finished: u32,
    /// The times of the latest that were finished without help.
    pub seconds: Vec<u64>,
}

/// One drill, finished.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub technique: Technique,
    pub performance: Performance,
    pub time: Duration,
    pub was_guided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Performance {
    Clean,
    /// Solved after a hint or a wrong answer.
    Helped,
    /// Solved after too many wrong answers to count.
    Guessed,
    /// The tutor made the move.
    Shown,
}

fn since_1970(date: SystemTime) -> u64 {
    date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

fn add_time(seconds: &mut Vec<u64>, time: Duration) {
    seconds.push(time.as_secs());
    seconds.drain(..seconds.len().saturating_sub(TIMES_KEPT));
}

/// The middle one of some times.
pub fn usual_time(seconds: &[u64]) -> Option<Duration> {
    let mut sorted = seconds.to_vec();
    sorted.sort_unstable();
    sorted.get(sorted.len() / 2).copied().map(Duration::from_secs)
}

impl Performance {
    pub fn is_solved(self) -> bool {
        matches!(self, Self::Clean | Self::Helped)
    }
}

impl Attempt {
    pub fn is_slow(&self) -> bool {
        let seconds = match self.technique.level() {
            Level::Easy => 30,
            Level::Medium => 60,
            Level::Hard => 120,
            Level::Expert => 180,
            Level::Master => 420,
        };
        self.time > Duration::from_secs(seconds)
    }
}

impl Skill {
    /// How long until it is due. That is zero if it is.
    pub fn rest_left(&self, date: SystemTime) -> Duration {
        Duration::from_secs(self.due.saturating_sub(since_1970(date)))
    }

    fn add_trouble(&mut self, trouble: u8) {
        self.trouble = self.trouble.saturating_add(trouble).min(MOST_TROUBLE);
    }

    fn rest(&mut self, date: SystemTime) {
        let days = RESTS[self.streak.saturating_sub(1).min(RESTS.len() - 1)];
        self.due = since_1970(date) + days * DAY.as_secs() - LEEWAY.as_secs();
    }

    /// Only a good drill when it is due lengthens the rest, so ten in one sitting count as one.
    fn add(&mut self, attempt: Attempt, date: SystemTime) {
        let is_due = self.rest_left(date).is_zero();
        self.tries = self.tries.saturating_add(1);
        self.clean = self.clean.saturating_add((attempt.performance == Performance::Clean).into());
        if attempt.performance.is_solved() {
            add_time(&mut self.seconds, attempt.time);
        }
        if attempt.performance != Performance::Clean {
            self.add_trouble(TROUBLE_OF_MISS);
            self.streak = 0;
        } else if attempt.is_slow() {
            self.add_trouble(TROUBLE_OF_SLOWNESS);
        } else {
            self.trouble = self.trouble.saturating_sub(1);
            self.streak = self.streak.saturating_add((is_due && !attempt.was_guided).into());
        }
        if is_due || attempt.performance != Performance::Clean {
            self.rest(date);
        }
    }
}

impl Progress {
    pub fn drills_done(&self, technique: Technique) -> u32 {
        self.drills.get(technique.id()).copied().unwrap_or(0)
    }

    /// What is known of the player's skill. Drills from before skills were kept make one that is due.
    pub fn skill(&self, technique: Technique) -> Option<Skill> {
        match self.skills.get(technique.id()) {
            None if self.drills_done(technique) > 0 => Some(Skill::default()),
            known => known.cloned(),
        }
    }

    pub fn games(&self, level: Level) -> Games {
        self.games.get(level.name()).cloned().unwrap_or_default()
    }

    /// How much the next drill of a lesson gives away.
    pub fn guidance(&self, technique: Technique) -> Guidance {
        match self.drills_done(technique) {
            0 => Guidance::Full,
            1 => Guidance::Half,
            _ => Guidance::Named,
        }
    }

    pub fn has_begun(&self) -> bool {
        !self.lessons_read.is_empty() || !self.drills.is_empty() || self.placed_at.is_some()
    }

    pub fn is_done(&self, stop: Stop) -> bool {
        match stop {
            Stop::Lesson(lesson) => match lesson.drilled() {
                Some(technique) => self.drills_done(technique) >= DRILLS_TO_PASS,
                None => self.lessons_read.contains(&lesson.id),
            },
            Stop::Puzzle(chapter) => self.chapters_done.contains(&chapter.id),
        }
    }

    /// Where to go on: the first thing not done, from the placement on. Nothing is locked.
    pub fn next_stop(&self) -> Option<Stop> {
        let start = Chapter::all().iter().position(|chapter| Some(&chapter.id) == self.placed_at.as_ref());
        let open = Chapter::all()[start.unwrap_or(0)..].iter().filter(|chapter| !self.is_done(Stop::Puzzle(chapter)));
        open.flat_map(Chapter::stops).find(|&stop| !self.is_done(stop))
    }

    pub fn add_reading(&mut self, lesson: &Lesson) {
        self.lessons_read.insert(lesson.id.clone());
        self.reading = None;
    }

    pub fn mark_page(&mut self, lesson: &Lesson, page: usize) {
        self.reading = Some((lesson.id.clone(), page));
    }

    /// The lesson that was left unfinished, and its page, if this version has them.
    pub fn bookmark(&self) -> Option<(&'static Lesson, usize)> {
        let (id, page) = self.reading.as_ref()?;
        let lesson = Lesson::all().find(|lesson| lesson.id == *id && *page < lesson.pages.len())?;
        Some((lesson, *page))
    }

    pub fn place_at(&mut self, chapter: &Chapter) {
        self.placed_at = Some(chapter.id.clone());
    }

    pub fn add_attempt(&mut self, attempt: Attempt, date: SystemTime) {
        let id = attempt.technique.id();
        if attempt.performance.is_solved() {
            self.drills.insert(id.to_owned(), self.drills_done(attempt.technique).saturating_add(1));
        }
        self.skills.entry(id.to_owned()).or_default().add(attempt, date);
    }

    /// A hint in a game makes its technique due at once.
    pub fn add_hint(&mut self, technique: Technique) {
        let skill = self.skills.entry(technique.id().to_owned()).or_default();
        skill.hints = skill.hints.saturating_add(1);
        skill.add_trouble(TROUBLE_OF_MISS);
        (skill.streak, skill.due) = (0, 0);
    }

    pub fn add_game(&mut self, givens: &Grid, level: Option<Level>, finish: Finish) {
        self.chapters_done.extend(Chapter::ending_with(givens).map(|chapter| chapter.id.clone()));
        let Some(level) = level else { return };
        let games = self.games.entry(level.to_string()).or_default();
        games.finished = games.finished.saturating_add(1);
        if let Finish::Fair(time) = finish {
            add_time(&mut games.seconds, time);
        }
    }
}
