//! The screens, and the parts that they share.

mod collection;
mod course;
mod cursor;
mod edit;
mod export;
mod file_name;
mod help;
mod impossible;
mod list;
mod new;
mod numbers;
mod open;
mod open_file;
mod opener;
mod play;
mod step_view;
mod tools;
mod wait;
mod watch;

pub use help::Help;
pub use opener::Opener;
pub use play::{Pace, Play, game_keys, pace, usual_named_keys};
