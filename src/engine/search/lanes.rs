//! Keeps every lane busy: guesses, backtracks, and takes the next puzzle.

use fearless_simd::{Simd, prelude::*};

use super::branch::{self, Guess};
use super::layout::{self, State};
use super::sweep::{self, Claims, Verdict, Words};
use super::{Solutions, Solvable};

/// Each digit waits for the one before it, so independent groups of lanes fill the gaps.
const GROUPS: usize = 2;

/// Guesses without a solution after which a search branches with more care.
const PATIENCE: u32 = 1500;

/// The search in one lane.
#[derive(Clone, Default)]
struct Lane {
    puzzle: usize,
    /// The branches not yet taken.
    stack: Vec<State<u32>>,
    guesses: u32,
}

/// As many searches as a vector has lanes.
struct Group<S: Simd> {
    state: State<Words<S>>,
    claims: Claims<S>,
    lanes: Vec<Lane>,
    busy: u64,
}

/// The puzzles, and what is known of them so far.
struct Batch<'a, P> {
    puzzles: &'a [P],
    started: usize,
    results: Vec<Solutions>,
}

#[inline(always)]
pub fn run<S: Simd>(simd: S, puzzles: &[impl Solvable], limit: u64) -> Vec<Solutions> {
    let mut batch = Batch { puzzles, started: 0, results: vec![Solutions::none(limit); puzzles.len()] };
    let mut groups = Vec::with_capacity(GROUPS);
    while groups.len() < GROUPS && batch.started < puzzles.len() {
        let mut group = Group::new(simd);
        for lane in 0..Words::<S>::LEN {
            group.start_next(simd, lane, &mut batch);
        }
        groups.push(group);
    }
    while !groups.is_empty() {
        for digit in 0..9 {
            for group in &mut groups {
                sweep::narrow(&mut group.state, &mut group.claims, digit);
            }
        }
        for group in &mut groups {
            let verdict = sweep::settle(simd, &mut group.state, &mut group.claims);
            group.act(simd, &verdict, &mut batch);
        }
        groups.retain(|group| group.busy != 0);
    }
    batch.results
}

#[inline(always)]
fn lanes_in(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = [Words::<S>::splat(simd, 0); 3];
        Self {
            state: State { digits: [none; 9], singles: none },
            claims: Claims::new(simd),
            lanes: vec![Lane::default(); Words::<S>::LEN],
            busy: 0,
        }
    }

    #[inline(always)]
    fn act(&mut self, simd: S, verdict: &Verdict<S>, batch: &mut Batch<impl Solvable>) {
        let choices = branch::busiest(simd, &self.state, &verdict.narrowest);
        for lane in lanes_in(verdict.stuck & self.busy) {
            self.guess(lane, choices[lane]);
        }
        for lane in lanes_in(verdict.solved & self.busy) {
            let solutions = &mut batch.results[self.lanes[lane].puzzle];
            solutions.add(
                #[inline(always)]
                || layout::unpack(simd, &self.read(lane)),
            );
            self.lanes[lane].guesses = 0;
            if solutions.at_limit() {
                self.lanes[lane].stack.clear();
            }
        }
        for lane in lanes_in((verdict.solved | verdict.dead) & self.busy) {
            let stack = &mut self.lanes[lane].stack;
            if let Some(branch) = stack.last() {
                Self::write(&mut self.state, lane, branch);
                stack.pop();
            } else {
                self.start_next(simd, lane, batch);
            }
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, choice: u32) {
        let other = self.read(lane);
        let search = &mut self.lanes[lane];
        search.guesses = search.guesses.saturating_add(1);
        let other = search.stack.push_mut(other);
        let Guess { digit, band, bit, is_pair } =
            if search.guesses > PATIENCE { branch::most_contested(other) } else { branch::in_cell(other, choice) };
        other.singles[band] |= if is_pair { bit } else { 0 };
        other.digits[digit][band] ^= bit;
        for words in &mut self.state.digits {
            words[band][lane] &= !bit;
        }
        self.state.digits[digit][band][lane] |= bit;
        self.state.singles[band][lane] |= bit;
    }

    #[inline(always)]
    fn start_next(&mut self, simd: S, lane: usize, batch: &mut Batch<impl Solvable>) {
        self.busy &= !(1 << lane);
        if let Some(puzzle) = batch.puzzles.get(batch.started) {
            Self::write(&mut self.state, lane, &layout::pack(simd, puzzle));
            (self.lanes[lane].puzzle, self.lanes[lane].guesses) = (batch.started, 0);
            self.busy |= 1 << lane;
            batch.started += 1;
        }
    }

    #[inline(always)]
    fn read(&self, lane: usize) -> State<u32> {
        let mut one = State { digits: [[0; 3]; 9], singles: [0; 3] };
        for band in 0..3 {
            for digit in 0..9 {
                one.digits[digit][band] = self.state.digits[digit][band][lane];
            }
            one.singles[band] = self.state.singles[band][lane];
        }
        one
    }

    #[inline(always)]
    fn write(all: &mut State<Words<S>>, lane: usize, one: &State<u32>) {
        for band in 0..3 {
            for digit in 0..9 {
                all.digits[digit][band][lane] = one.digits[digit][band];
            }
            all.singles[band][lane] = one.singles[band];
        }
    }
}
