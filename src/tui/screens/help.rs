//! The keys of the screen underneath.

use super::{Input, Next, Screen, Shared};
use crate::tui::keys::{self, Action, Context};
use crate::tui::scene::{Panel, Scene, Tone, usual};

pub struct Help(Context);

impl Help {
    pub fn of(context: Context) -> Self {
        Self(context)
    }
}

impl Screen for Help {
    fn context(&self) -> Context {
        Context::List
    }

    fn is_help(&self) -> bool {
        true
    }

    fn update(&mut self, input: Input, _: &mut Shared) -> Next {
        match input {
            Input::Wheel(_) | Input::Action(Action::Move(..) | Action::Page(_)) => Next::Stay,
            _ => Next::Close,
        }
    }

    fn scene(&self, _: &Shared) -> Scene {
        let table = keys::bindings(self.0).map(|binding| (binding.keys, binding.help)).collect();
        let mut panel = Panel { table, ..Panel::new("Keys") }
            .plain("r3c7 is row 3, column 7. A house is a row, a column or a box.");
        if matches!(self.0, Context::Play | Context::Drill) {
            panel = panel
                .plain("(5) is evidence, × is ruled out, [5] is placed and !5! is wrong.")
                .plain("In a chain, a solid line has a true end and a dashed one has a false end.")
                .with(Tone::Detail, "The large dots share a house with the cursor.");
        }
        Scene { title: "help".into(), panel, keys: usual([Action::Cancel]), ..Scene::default() }
    }
}
