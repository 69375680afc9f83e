//! The chapters and their lessons, as the files of `lessons/` give them.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use crate::engine::{Grid, Technique};
use crate::game::{Origin, Start};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(include_str!(concat!("../../lessons/", $name, ".toml"))),*]
    };
}

const FILES: [&str; 14] = files![
    "01-first-steps",
    "02-singles",
    "03-one-step-ahead",
    "04-candidates",
    "05-pairs-and-triples",
    "06-fish",
    "07-fours",
    "08-links",
    "09-wings",
    "10-uniqueness",
    "11-colors-and-fins",
    "12-chains",
    "13-almost-locked-sets",
    "14-forcing-chains",
];

static CHAPTERS: LazyLock<Vec<Chapter>> =
    LazyLock::new(|| FILES.iter().map(|text| toml::from_str(text).expect("the tests read every chapter")).collect());

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub id: String,
    pub title: String,
    pub about: String,
    /// It needs one of this chapter's techniques, and none of a later one's.
    #[serde(deserialize_with = "parsed")]
    pub puzzle: Grid,
    /// What the placement test asks for.
    #[serde(deserialize_with = "parsed")]
    pub test: Technique,
    #[serde(rename = "lesson")]
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "LessonFile")]
pub struct Lesson {
    pub id: String,
    pub title: String,
    pub gist: String,
    /// What it teaches. A lesson on the rules or on some words has none.
    pub technique: Option<Technique>,
    pub has_drills: bool,
    pub pages: Vec<Page>,
}

#[derive(Debug)]
pub struct Page {
    pub title: String,
    /// Paragraphs, with names in braces for the [parts](super::lesson::parts) of its example and for keys.
    pub text: String,
    pub show: Show,
    pub example: ExampleSpec,
}

/// What an example must be. Pages that share one have the same `id`.
#[derive(Clone, Debug)]
#[cfg_attr(not(test), allow(dead_code, reason = "the tests hold each example to it"))]
pub struct ExampleSpec {
    pub id: String,
    pub technique: Technique,
    /// The title of its step, such as `Unique rectangle, type 4`.
    pub kind: String,
    /// Parts that it must have, besides those that its pages name.
    pub claims: Vec<String>,
    pub is_near_miss: bool,
}

/// How a page shows its example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Show {
    /// The digits alone.
    Board,
    Solved,
    SolvedRow,
    SolvedColumn,
    SolvedBox,
    /// The step's digit, in a cell where it breaks a rule.
    Clash,
    /// The row and the column of the step's cell, and then its box too.
    Crossing,
    Houses,
    /// A cursor, to be taken to a cell.
    Find,
    /// The houses of a copy of the step's digit.
    Peers,
    /// The notes, with the step's cell marked, or with its house and digit.
    Candidates,
    Places,
    /// The first link of each kind.
    StrongLink,
    WeakLink,
    /// The position as a player meets it, with the digit to look at.
    Search,
    Pattern,
    /// The pattern and its effect, with the page's words or with the tutor's own.
    Step,
    Proof,
    NearMiss,
}

/// A lesson on a technique has the four texts, and any other has pages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    id: String,
    title: Option<String>,
    gist: String,
    /// The technique of its example, if that is not its id.
    technique: Option<String>,
    kind: Option<String>,
    #[serde(default)]
    claims: Vec<String>,
    #[serde(default)]
    no_drills: bool,
    idea: Option<String>,
    example: Option<String>,
    spotting: Option<String>,
    near_miss: Option<String>,
    near_miss_of: Option<String>,
    near_miss_kind: Option<String>,
    #[serde(default)]
    near_miss_claims: Vec<String>,
    #[serde(default, rename = "variant")]
    variants: Vec<VariantFile>,
    #[serde(default, rename = "page")]
    pages: Vec<PageFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantFile {
    id: String,
    title: String,
    technique: Option<String>,
    kind: Option<String>,
    #[serde(default)]
    claims: Vec<String>,
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PageFile {
    title: String,
    show: Show,
    text: String,
}

fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(deserializer: D) -> Result<T, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

impl ExampleSpec {
    fn new(id: String, technique: &str, kind: Option<String>, claims: Vec<String>) -> anyhow::Result<Self> {
        let technique: Technique = technique.parse()?;
        let kind = kind.unwrap_or_else(|| technique.name().to_owned());
        Ok(Self { id, technique, kind, claims, is_near_miss: false })
    }
}

impl Page {
    fn new(title: impl Into<String>, show: Show, text: String, example: &ExampleSpec) -> Self {
        Self { title: title.into(), text, show, example: example.clone() }
    }
}

impl TryFrom<LessonFile> for Lesson {
    type Error = anyhow::Error;

    fn try_from(file: LessonFile) -> anyhow::Result<Self> {
        let id = file.id;
        let main =
            ExampleSpec::new(id.clone(), file.technique.as_ref().unwrap_or(&id), file.kind.clone(), file.claims)?;
        let title = file.title.unwrap_or_else(|| main.technique.name().to_owned());
        let mut pages = Vec::new();
        pages.extend(file.pages.into_iter().map(|page| Page::new(page.title, page.show, page.text, &main)));
        pages.extend(file.idea.map(|text| Page::new("The idea", Show::Step, text, &main)));
        if let Some(text) = file.example {
            pages.push(Page::new("An example", Show::Pattern, text, &main));
            pages.push(Page::new("", Show::Proof, String::new(), &main));
        }
        pages.extend(file.spotting.map(|text| Page::new("How to spot it", Show::Search, text, &main)));
        if let Some(text) = file.near_miss {
            let (technique, kind) = (file.near_miss_of.as_ref().unwrap_or(&id), file.near_miss_kind.or(file.kind));
            let example = ExampleSpec::new(format!("{id}/near-miss"), technique, kind, file.near_miss_claims)?;
            pages.push(Page::new("A near miss", Show::NearMiss, text, &ExampleSpec { is_near_miss: true, ..example }));
        }
        for variant in file.variants {
            let technique = variant.technique.as_ref().unwrap_or(&id);
            let example = ExampleSpec::new(format!("{id}/{}", variant.id), technique, variant.kind, variant.claims)?;
            pages.push(Page::new(variant.title, Show::Step, variant.text, &example));
        }
        let technique: Option<Technique> = id.parse().ok();
        Ok(Self { id, title, gist: file.gist, technique, has_drills: technique.is_some() && !file.no_drills, pages })
    }
}

/// One row of the course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Lesson(&'static Lesson),
    /// The puzzle that ends a chapter.
    Puzzle(&'static Chapter),
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl PartialEq for Chapter {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Chapter {
    pub fn all() -> &'static [Self] {
        &CHAPTERS
    }

    pub fn ending_with(givens: &Grid) -> Option<&'static Self> {
        Self::all().iter().find(|chapter| chapter.puzzle == *givens)
    }

    /// Its place in the course, counted from 1.
    pub fn number(&self) -> usize {
        Self::all().iter().take_while(|chapter| *chapter != self).count() + 1
    }

    pub fn next(&self) -> Option<&'static Self> {
        Self::all().get(self.number())
    }

    pub fn stops(&'static self) -> impl Iterator<Item = Stop> {
        self.lessons.iter().map(Stop::Lesson).chain([Stop::Puzzle(self)])
    }

    pub fn first_stop(&'static self) -> Stop {
        self.stops().next().unwrap_or(Stop::Puzzle(self))
    }

    pub fn start(&self) -> Start {
        Start::new(format!("chapter {}", self.number()), Origin::Read, self.puzzle.into())
    }
}

impl Lesson {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Chapter::all().iter().flat_map(|chapter| &chapter.lessons)
    }

    /// A technique's own lesson, or else the one that shows it as a variant.
    pub fn of(technique: Technique) -> Option<&'static Self> {
        let shows_it = |lesson: &&Self| lesson.pages.iter().any(|page| page.example.technique == technique);
        Self::all().find(|lesson| lesson.technique == Some(technique)).or_else(|| Self::all().find(shows_it))
    }

    /// The technique of its drills, if it has any.
    pub fn drilled(&self) -> Option<Technique> {
        if self.has_drills { self.technique } else { None }
    }
}

impl Stop {
    pub fn all() -> impl Iterator<Item = Self> {
        Chapter::all().iter().flat_map(Chapter::stops)
    }

    pub fn chapter(self) -> &'static Chapter {
        let holder = Chapter::all().iter().find(|chapter| chapter.stops().any(|stop| stop == self));
        holder.unwrap_or(&Chapter::all()[0])
    }

    pub fn next(self) -> Option<Self> {
        Self::all().skip_while(|&stop| stop != self).nth(1)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Lesson(lesson) => &lesson.title,
            Self::Puzzle(_) => "A whole puzzle",
        }
    }
}
