//! Ratings as Sudoku Explainer computes them, in floating point.

use std::fmt;

use crate::engine::model::set::debug_as_display;

/// A difficulty on Sudoku Explainer's scale. It prints as `4.2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

/// A rating before rounding. The standard compares these, so the last bit decides between hints that print
/// alike: 6.6 + 0.1 is less than 6.5 + 0.2.
///
/// It holds the bits of a positive number, which sort as the numbers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u64);

impl Rating {
    /// 20.0, which stands for "too hard to rate". Sudoku Explainer gives it to a puzzle that it cannot finish, and
    /// here it is also given when the work [reaches its limit](super::Ratings::MOST_WORK).
    pub const BEYOND: Self = Self(200);

    /// The rating times ten.
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

impl Score {
    pub const HIGHEST: Self = Self(u64::MAX);

    pub fn new(value: f64) -> Self {
        Self(value.to_bits())
    }

    /// The score of a proof of `complexity` facts. Each tenth takes a third or a half more facts than the last.
    pub fn of_chain(base: f64, complexity: usize) -> Self {
        const FREE_FACTS: usize = 2;
        let (mut bonus, mut thresholds) = (0.0, (4, 6));
        while complexity > thresholds.0 + FREE_FACTS {
            bonus += 0.1;
            thresholds = (thresholds.1, 2 * thresholds.0);
        }
        Self::new(base + bonus)
    }

    pub fn rounded(self) -> Rating {
        Rating((f64::from_bits(self.0) * 10.0 + 0.5) as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

debug_as_display!(Rating);
