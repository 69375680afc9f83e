//! The arguments of `--format pdf`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::options::one_of;
use crate::drawing::page::Setup;
use crate::drawing::pdf::Paper;
use crate::engine::Technique;

#[derive(Args)]
pub struct Printing {
    /// The title on each page of a PDF [default: Sudoku]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The paper of a PDF
    #[arg(long, default_value = "a4", value_parser = one_of(Paper::ALL, Paper::name), ignore_case = true)]
    paper: Paper,
}

#[derive(Args)]
pub struct Booklet {
    #[command(flatten)]
    printing: Printing,
    /// How many puzzles a page of a PDF has
    #[arg(long, value_name = "N", default_value = "4")]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse::<usize>()))]
    per_page: usize,
    /// Leave the answers out of a PDF
    #[arg(long)]
    no_answers: bool,
}

impl Printing {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup { paper: self.paper, ..Setup::default() };
        if let Some(title) = &self.title {
            setup.title = title.replace(char::is_whitespace, " ");
        }
        setup
    }
}

impl Booklet {
    /// Unless a title was given, it names the `technique` that the puzzles practise.
    pub fn setup(&self, technique: Option<Technique>) -> Setup {
        let mut setup = Setup { per_page: self.per_page, has_answers: !self.no_answers, ..self.printing.setup() };
        if let (None, Some(technique)) = (&self.printing.title, technique) {
            setup.title = format!("{}: {}", setup.title, technique.name());
        }
        setup
    }
}
