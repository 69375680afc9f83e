//! The one table that names, orders and rates the techniques.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::hunt::Finder;
use super::{almost_locked as als, chains, coloring, deadly, fish, forcing, locked, singles, subsets, trial};
use crate::engine::set::debug_as_display;
use crate::engine::{Rating, UnknownName};

struct Row {
    id: &'static str,
    name: &'static str,
    /// Each way to find the technique, with the lowest rating (in tenths) that it gives.
    rungs: &'static [(u8, Finder)],
    /// The rating of its hardest steps.
    ceiling: u8,
}

impl Row {
    const fn up_to(self, ceiling: u8) -> Self {
        Self { ceiling, ..self }
    }
}

const fn row(id: &'static str, name: &'static str, rungs: &'static [(u8, Finder)]) -> Row {
    Row { id, name, rungs, ceiling: rungs[rungs.len() - 1].0 }
}

/// Easiest first. Between equal ratings the earlier row wins.
#[rustfmt::skip]
const TABLE: &[Row] = &[
    row("cross-hatching", "Cross-hatching", &[(12, singles::cross_hatching)]),
    row("full-house", "Full house", &[(10, singles::full_house)]),
    row("hidden-single", "Hidden single", &[(15, singles::hidden)]),
    row("direct-pointing", "Direct pointing", &[(17, locked::direct_pointing)]),
    row("direct-claiming", "Direct claiming", &[(19, locked::direct_claiming)]),
    row("direct-hidden-pair", "Direct hidden pair", &[(20, subsets::direct::<2>)]),
    row("naked-single", "Naked single", &[(23, singles::naked)]),
    row("direct-hidden-triple", "Direct hidden triple", &[(25, subsets::direct::<3>)]),
    row("pointing", "Pointing", &[(26, locked::pointing)]),
    row("claiming", "Claiming", &[(28, locked::claiming)]),
    row("naked-pair", "Naked pair", &[(30, subsets::naked::<2>)]),
    row("x-wing", "X-Wing", &[(32, fish::plain::<2>)]),
    row("hidden-pair", "Hidden pair", &[(34, subsets::hidden::<2>)]),
    row("naked-triple", "Naked triple", &[(36, subsets::naked::<3>)]),
    row("swordfish", "Swordfish", &[(38, fish::plain::<3>)]),
    row("hidden-triple", "Hidden triple", &[(40, subsets::hidden::<3>)]),
    row("remote-pair", "Remote pair", &[(40, coloring::remote_pair)]),
    row("skyscraper", "Skyscraper", &[(40, chains::skyscraper)]),
    row("two-string-kite", "Two-string kite", &[(41, chains::kite)]),
    row("turbot-fish", "Turbot fish", &[(42, chains::turbot), (44, chains::grouped_turbot)]),
    row("xy-wing", "XY-Wing", &[(42, chains::xy_wing)]),
    row("finned-x-wing", "Finned X-Wing", &[(43, fish::finned::<2>)]),
    row("empty-rectangle", "Empty rectangle", &[(43, chains::empty_rectangle)]),
    row("xyz-wing", "XYZ-Wing", &[(44, als::xyz_wing)]),
    row("unique-rectangle", "Unique rectangle", &[(45, deadly::unique_rectangle)]).up_to(48),
    row("naked-quad", "Naked quad", &[(50, subsets::naked::<4>)]),
    row("jellyfish", "Jellyfish", &[(52, fish::plain::<4>)]),
    row("hidden-quad", "Hidden quad", &[(54, subsets::hidden::<4>)]),
    row("coloring", "Coloring", &[(54, coloring::simple), (55, coloring::multi)]),
    row("avoidable-rectangle", "Avoidable rectangle", &[(55, deadly::avoidable_rectangle)]).up_to(58),
    row("als-xz", "ALS-XZ", &[(55, als::wing), (78, als::pair)]),
    row("bug", "BUG", &[(56, deadly::bug)]).up_to(57),
    row("finned-swordfish", "Finned Swordfish", &[(57, fish::finned::<3>)]),
    row("finned-jellyfish", "Finned Jellyfish", &[(61, fish::finned::<4>)]),
    row("w-wing", "W-Wing", &[(64, chains::w_wing)]),
    row("x-chain", "X-Chain", &[(65, chains::x_chain)]).up_to(71),
    row("hidden-rectangle", "Hidden rectangle", &[(66, deadly::hidden_rectangle)]),
    row("sue-de-coq", "Sue de Coq", &[(66, als::sue_de_coq)]),
    row("xy-chain", "XY-Chain", &[(68, chains::xy_chain)]).up_to(74),
    row("aic", "Alternating chain", &[(70, chains::aic), (76, chains::grouped_aic), (84, chains::als_aic)]).up_to(90),
    row("nishio", "Nishio", &[(75, forcing::nishio)]).up_to(83),
    row("cell-forcing-chain", "Cell forcing chain", &[(80, forcing::by_cell)]).up_to(89),
    row("house-forcing-chain", "House forcing chain", &[(80, forcing::by_house)]).up_to(89),
    row("als-xy-wing", "ALS-XY-Wing", &[(83, chains::als_xy_wing)]),
    row("als-chain", "ALS chain", &[(84, chains::als_chain)]).up_to(88),
    row("death-blossom", "Death blossom", &[(84, als::death_blossom)]),
    row("contradiction-chain", "Contradiction chain", &[(85, forcing::by_contradiction)]).up_to(97),
    row("trial", "Trial", &[(110, trial::trial)]),
];

/// A solving technique. It prints, and parses, as its id.
///
/// ```
/// let technique: crosshatch::Technique = "x-wing".parse()?;
/// assert_eq!((technique.name(), technique.rating().tenths()), ("X-Wing", 32));
/// # Ok::<(), crosshatch::UnknownName>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Technique(u8);

/// One way to find a technique.
#[derive(Clone, Copy)]
pub struct Rung {
    pub technique: Technique,
    /// No step from this rung is easier.
    pub floor: Rating,
    pub find: Finder,
}

/// Every rung in the order tried: cross-hatching, and then by rating.
pub static RUNGS: LazyLock<Vec<Rung>> = LazyLock::new(|| {
    let mut rungs: Vec<Rung> = Technique::all().flat_map(Technique::rungs).collect();
    rungs[1..].sort_by_key(|rung| rung.floor);
    rungs
});

impl Technique {
    /// Crossing out lines to leave one cell in a box.
    pub const CROSS_HATCHING: Self = Self(0);
    /// The last resort, which is search and not deduction.
    pub const TRIAL: Self = Self(TABLE.len() as u8 - 1);

    /// Every technique, in the order that the ladder tries them.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.len() as u8).map(Self)
    }

    /// The name for programs, such as `xy-wing`.
    pub fn id(self) -> &'static str {
        self.row().id
    }

    /// The name for people, such as `XY-Wing`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The rating of its easiest steps.
    pub fn rating(self) -> Rating {
        Rating(self.row().rungs[0].0)
    }

    /// The rating of its hardest steps.
    pub fn ceiling(self) -> Rating {
        Rating(self.row().ceiling)
    }

    pub(super) fn rungs(self) -> impl Iterator<Item = Rung> {
        self.row().rungs.iter().map(move |&(floor, find)| Rung { technique: self, floor: Rating(floor), find })
    }

    fn row(self) -> &'static Row {
        &TABLE[usize::from(self.0)]
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

debug_as_display!(Technique);

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(id: &str) -> Result<Self, UnknownName> {
        let found = Self::all().find(|technique| technique.id().eq_ignore_ascii_case(id));
        found.ok_or_else(|| UnknownName::new("technique", id))
    }
}
