//! The list of techniques to learn.

use super::drill::Lesson;
use super::{Input, Next, Screen, Shared, select};
use crate::engine::Technique;
use crate::game::practice::{self, Drill};
use crate::tui::job::Job;
use crate::tui::keys::{ARROWS, Action, Context};
use crate::tui::scene::{List, Panel, Picture, Scene, Tone};

pub struct Learn {
    techniques: Vec<Technique>,
    selected: usize,
    /// The techniques on which the player took hints in the game.
    hinted: Vec<Technique>,
    example: Option<Drill>,
    finding: Option<Job<Option<Drill>>>,
}

impl Learn {
    pub fn new(hinted: Vec<Technique>, shared: &Shared) -> Self {
        let techniques: Vec<Technique> = Technique::all().collect();
        let selected = techniques.iter().rposition(|technique| hinted.contains(technique)).unwrap_or(0);
        let mut screen = Self { techniques, selected, hinted, example: None, finding: None };
        screen.find_example(shared);
        screen
    }

    fn find_example(&mut self, shared: &Shared) {
        let technique = self.techniques[self.selected];
        self.finding = Some(shared.jobs.spawn(move |_| Drill::example(technique)));
    }
}

impl Screen for Learn {
    fn context(&self) -> Context {
        Context::List
    }

    fn update(&mut self, input: Input, shared: &mut Shared) -> Next {
        let before = self.selected;
        if select(&mut self.selected, self.techniques.len(), &input) {
            return Drill::example(self.techniques[self.selected])
                .map_or(Next::Stay, |example| Next::push(Lesson::new(example)));
        } else if self.selected != before {
            self.find_example(shared);
        }
        if matches!(input, Input::Action(Action::Cancel)) { Next::Close } else { Next::Stay }
    }

    fn advance(&mut self, _: &mut Shared) -> Next {
        self.example = Job::finished(&mut self.finding).unwrap_or_else(|| self.example.take());
        Next::Stay
    }

    fn scene(&self, shared: &Shared) -> Scene {
        let profile = shared.store.profile();
        let row = |index: usize| {
            let technique = self.techniques[index];
            let progress = match profile.drills_done(technique) {
                _ if self.hinted.contains(&technique) => "hinted".to_owned(),
                0 => String::new(),
                done => format!("✓ {done}"),
            };
            (format!("{:>4} {}", technique.rating(), technique.name()), progress)
        };
        let lesson = practice::lesson(self.techniques[self.selected]).into_iter().next().unwrap_or_default();
        let gist = lesson.split_inclusive(". ").next().unwrap_or_default();
        let panel = Panel::new("Learn a technique")
            .listing(List::menu(self.selected, self.techniques.len(), row))
            .with(Tone::Aside, gist);
        let picture = self.example.as_ref().map_or_else(Picture::blank, |drill| Picture::of_board(&drill.board));
        let practised = self.techniques.iter().filter(|&&technique| profile.drills_done(technique) > 0).count();
        let status = format!("{practised} of {} practised", self.techniques.len());
        let keys = vec![(ARROWS, ""), (Action::Confirm, "lesson"), (Action::Cancel, "")];
        Scene { title: "learn".into(), status, picture: Some(picture), panel, keys, ..Scene::default() }
    }
}
