//! The link graph, and the search for alternating chains in it.
//!
//! The search follows up to 256 assumptions at once, one bit each: "if this
//! candidate were true". Wherever a bit reaches a node that rules its own
//! candidate out, there is a chain, and only then is the path traced.

use std::collections::HashMap;
use std::ops::{BitAnd, BitOr, RangeInclusive};

use super::almost_locked::AlmostLocked;
use super::chain::{Link, Node, Via};
use super::hunt::{Flow, GO_ON, Hunt};
use super::view::View;
use crate::engine::{Candidate, CellSet, Digit};

/// A set of assumptions.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bits([u64; 4]);

const WIDTH: usize = 256;

impl Bits {
    fn only(index: usize) -> Self {
        let mut bits = Self::default();
        bits.0[index / 64] = 1 << (index % 64);
        bits
    }

    fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl BitOr for Bits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitAnd for Bits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

type Id = usize;

pub struct Graph {
    nodes: Vec<Node>,
    /// Pairs of nodes of which at least one is true.
    strong: Vec<(Id, Id, Via)>,
    /// Pairs of nodes of which at most one is true.
    weak: Vec<[u16; 2]>,
    /// For each batch of assumptions and each node, those that cannot be true along with it.
    rivals: Vec<Vec<Bits>>,
}

/// The chains that a technique consists of.
pub struct Shape {
    /// How many strong links.
    pub links: RangeInclusive<usize>,
    /// Which strong links may appear.
    pub allows: fn(&Link) -> bool,
    /// Whether weak links may join two digits of one cell.
    pub within_cells: bool,
    /// A last test of the whole chain.
    pub accepts: fn(&[Link]) -> bool,
    /// The tenths added to the rating for this many strong links.
    pub extra: fn(usize) -> u8,
}

struct Builder {
    graph: Graph,
    singles: [u16; 729],
    groups: HashMap<Node, Id>,
}

impl Builder {
    fn id(&mut self, node: Node) -> Id {
        let next = self.graph.nodes.len();
        let id = match node.candidate() {
            Some(candidate) => {
                let slot = &mut self.singles[candidate.index()];
                *slot = (*slot).min(next as u16);
                usize::from(*slot)
            }
            None => *self.groups.entry(node).or_insert(next),
        };
        if id == next {
            self.graph.nodes.push(node);
        }
        id
    }

    fn link(&mut self, from: Node, to: Node, via: Via) {
        let link = (self.id(from), self.id(to), via);
        self.graph.strong.push(link);
    }

    /// Links the two parts of each house whose places for `digit` lie in two crossing houses.
    fn link_houses(&mut self, view: &View, digit: Digit) {
        for house in view.lacking(digit) {
            let places = view.places(digit, house);
            let mut link = |part: CellSet| {
                self.link(Node { digit, cells: part }, Node { digit, cells: places - part }, Via::House(house));
            };
            if let Some([first, _]) = places.pair() {
                let twin = |other| other < house && view.places(digit, other) == places;
                if !first.houses().into_iter().any(twin) {
                    link(first.into());
                }
                continue;
            }
            let mut done = CellSet::EMPTY;
            for crossing in house.crossing() {
                let (part, rest) = (places & crossing.cells(), places - crossing.cells());
                let in_line = || house.crossing().iter().any(|other| rest.is_within(other.cells()));
                if !part.is_empty() && !rest.is_empty() && rest != done && in_line() {
                    link(part);
                    done = part;
                }
            }
        }
    }
}

impl Graph {
    pub fn new(view: &View, sets: &[AlmostLocked]) -> Self {
        let graph = Self {
            nodes: Vec::with_capacity(256),
            strong: Vec::with_capacity(256),
            weak: Vec::new(),
            rivals: Vec::new(),
        };
        let mut builder = Builder { graph, singles: [u16::MAX; 729], groups: HashMap::new() };
        for cell in view.bivalue() {
            if let Some([a, b]) =
                view.options(cell).pair().map(|pair| pair.map(|digit| Node { digit, cells: cell.into() }))
            {
                builder.link(a, b, Via::Cell);
            }
        }
        Digit::all().for_each(|digit| builder.link_houses(view, digit));
        for set in sets.iter().filter(|set| set.cells.has_several()) {
            // A digit that nothing outside sees can neither enter nor leave the set.
            let mut ends = [0; 9];
            for (count, digit) in set.exposed.iter().enumerate() {
                ends[count] = builder.id(set.node(view, digit));
                let links = ends[..count].iter().map(|&earlier| (earlier, ends[count], set.via()));
                builder.graph.strong.extend(links);
            }
            set.squeezes(view, |Link { from, to, via }| builder.link(from, to, via));
        }
        let Builder { mut graph, singles, .. } = builder;
        graph.add_weak_links(view, &singles);
        let candidates: Vec<Candidate> = view.candidates().iter().collect();
        graph.rivals = candidates.chunks(WIDTH).map(|batch| graph.rivals_among(batch)).collect();
        graph
    }

    fn add_weak_links(&mut self, view: &View, singles: &[u16; 729]) {
        let mut by_digit: [Vec<(CellSet, u16)>; 9] = Default::default();
        for (id, node) in (0..).zip(&self.nodes) {
            let earlier = &mut by_digit[node.digit.index()];
            let seen = node.cells.common_peers();
            self.weak.extend(earlier.iter().filter(|(cells, _)| cells.is_within(seen)).map(|&(_, other)| [other, id]));
            earlier.push((node.cells, id));
            if let Some(Candidate { cell, .. }) = node.candidate() {
                let mates = view.options(cell).iter().map(|digit| singles[Candidate { cell, digit }.index()]);
                self.weak.extend(mates.filter(|&mate| mate < id).map(|mate| [mate, id]));
            }
        }
    }

    fn rivals_among(&self, batch: &[Candidate]) -> Vec<Bits> {
        let (mut in_cell, mut in_house) = ([Bits::default(); 81], [[Bits::default(); 27]; 9]);
        for (index, Candidate { cell, digit }) in batch.iter().enumerate() {
            in_cell[cell.index()] = in_cell[cell.index()] | Bits::only(index);
            for house in cell.houses() {
                in_house[digit.index()][house.index()].0[index / 64] |= 1 << (index % 64);
            }
        }
        let rivals = |node: &Node| {
            node.cells.iter().fold(Bits([u64::MAX; 4]), |common, cell| {
                let [row, column, block] = cell.houses().map(|house| in_house[node.digit.index()][house.index()]);
                let (peers, mates) = (row | column | block, in_cell[cell.index()]);
                common & (peers | mates).without(peers & mates)
            })
        };
        self.nodes.iter().map(rivals).collect()
    }

    fn link(&self, from: Id, to: Id, via: Via) -> Link {
        Link { from: self.nodes[from], to: self.nodes[to], via }
    }

    /// Offers the chains of one shape, shortest first.
    pub fn search(&self, view: &View, hunt: &mut Hunt, shape: &Shape) -> Flow {
        let strong: Vec<_> =
            self.strong.iter().copied().filter(|&(from, to, via)| (shape.allows)(&self.link(from, to, via))).collect();
        let mut used = vec![false; self.nodes.len()];
        for &(from, to, _) in &strong {
            (used[from], used[to]) = (true, true);
        }
        let usable =
            |[a, b]: [Id; 2]| used[a] && used[b] && (shape.within_cells || self.nodes[a].digit == self.nodes[b].digit);
        let weak: Vec<_> = self.weak.iter().copied().filter(|pair| usable(pair.map(Id::from))).collect();
        self.rivals.iter().try_for_each(|rivals| {
            let search = Search { graph: self, view, shape, strong: &strong, rivals, off: Vec::new(), on: Vec::new() };
            search.run(hunt, &weak)
        })
    }
}

struct Search<'a> {
    graph: &'a Graph,
    view: &'a View<'a>,
    shape: &'a Shape,
    strong: &'a [(Id, Id, Via)],
    rivals: &'a [Bits],
    /// For each strong link in turn and each node: the assumptions that make the node
    /// false just before that link, and those that make it true just after.
    off: Vec<Vec<Bits>>,
    on: Vec<Vec<Bits>>,
}

impl Search<'_> {
    fn run(mut self, hunt: &mut Hunt, weak: &[[u16; 2]]) -> Flow {
        let none = vec![Bits::default(); self.rivals.len()];
        let (mut reached, mut explained) = (none.clone(), Bits::default());
        for length in 1..=*self.shape.links.end() {
            if !hunt.wants((self.shape.extra)(length)) {
                break;
            }
            let off = match self.on.last() {
                None => self.rivals.to_vec(),
                Some(on) => spread(on, weak.iter().map(|&[a, b]| (a.into(), b.into()))),
            };
            let mut on = spread(&off, self.strong.iter().map(|&(a, b, _)| (a, b)));
            let long_enough = length >= *self.shape.links.start();
            if long_enough {
                for (on, reached) in on.iter_mut().zip(&mut reached) {
                    (*on, *reached) = (on.without(*reached), *reached | *on);
                }
            }
            if !on.iter().any(|bits| bits.any()) {
                break;
            }
            self.off.push(off);
            self.on.push(on);
            for end in (0..none.len()).filter(|_| long_enough) {
                let victims = self.on[length - 1][end] & self.rivals[end];
                if victims.without(explained).any() {
                    self.trace(
                        hunt,
                        &mut Trace { links: Vec::new(), explained: &mut explained, tries: TRIES },
                        end,
                        victims,
                    )?;
                }
            }
        }
        GO_ON
    }

    /// Walks back from a node that `victims` make true, and offers each chain that explains one of them.
    fn trace(&self, hunt: &mut Hunt, trace: &mut Trace, to: Id, victims: Bits) -> Flow {
        let depth = self.on.len() - 1 - trace.links.len();
        // A long chain may cross itself and still be the best proof; a short one would just be a simpler pattern.
        let is_short = self.on.len() <= 3;
        let links = self.strong.iter().filter(|link| link.0 == to || link.1 == to);
        for (from, via) in links.map(|&(a, b, via)| (a + b - to, via)) {
            let (victims, link) = (victims & self.off[depth][from], self.graph.link(from, to, via));
            if !victims.without(*trace.explained).any()
                || trace.tries == 0
                || (is_short && link.repeats(&trace.links, depth == 0))
            {
                continue;
            }
            trace.tries -= 1;
            trace.links.insert(0, link);
            if depth > 0 {
                for (before, node) in self.graph.nodes.iter().enumerate() {
                    let victims = victims & self.on[depth - 1][before];
                    if victims.any()
                        && node.excludes(link.from)
                        && (self.shape.within_cells || node.digit == link.from.digit)
                    {
                        self.trace(hunt, trace, before, victims)?;
                    }
                }
            } else if (self.shape.accepts)(&trace.links) {
                *trace.explained = *trace.explained | victims;
                super::chain::offer(self.view, hunt, (self.shape.extra)(trace.links.len()), &trace.links)?;
            }
            trace.links.remove(0);
        }
        GO_ON
    }
}

/// How many links one trace may try. Paths multiply, and a shape may refuse them all.
const TRIES: usize = 400;

struct Trace<'a> {
    links: Vec<Link>,
    explained: &'a mut Bits,
    tries: usize,
}

/// What reaches each node over one of the links.
fn spread(from: &[Bits], links: impl Iterator<Item = (Id, Id)>) -> Vec<Bits> {
    let mut to = vec![Bits::default(); from.len()];
    for (a, b) in links {
        (to[a], to[b]) = (to[a] | from[b], to[b] | from[a]);
    }
    to
}
