//! The reader. Bytes become lines (`reader`), `parser` sets aside those that belong together,
//! and `rules` hands each of the others to the rule that fits it.
//! What the rules find passes through `sieve`, which drops solutions and refuses variants.

mod block;
mod document;
mod field;
mod found;
mod grids;
mod html;
mod json;
mod line;
mod margins;
mod parser;
mod reader;
mod row;
mod rows;
mod rules;
mod run;
mod sieve;
mod spaces;
mod usual;
mod value;
mod variant;

pub use reader::Reader;
