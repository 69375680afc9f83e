//! One round of deduction in every lane, with no branches and no tables.

use fearless_simd::{Simd, prelude::*};

use super::layout::{BAND, CARRIES, ROW_STARTS, State, TRIPLE_STARTS};

pub type Words<S> = <S as Simd>::u32s;

/// What a sweep found. The masks have one bit for each lane.
pub struct Verdict<S: Simd> {
    pub dead: u64,
    pub solved: u64,
    pub stuck: u64,
    /// For each band, the cells worth a guess: those with two digits, or three, or failing that more.
    pub narrowest: [Words<S>; 3],
}

/// The bits of `a` under `mask` and of `b` elsewhere.
#[inline(always)]
fn blend<S: Simd>(mask: u32, a: Words<S>, b: Words<S>) -> Words<S> {
    ((a ^ b) & mask) ^ b
}

/// Every cell of the rows in which `cells` has a bit.
#[inline(always)]
pub fn whole_rows<S: Simd>(cells: Words<S>) -> Words<S> {
    let carries = (cells + BAND) & CARRIES;
    carries - (carries >> 9)
}

/// Moves each row to the place of the one before it.
#[inline(always)]
fn next_row<S: Simd>(cells: Words<S>) -> Words<S> {
    blend::<S>(0xf_ffff, cells >> 10, cells << 20)
}

/// Moves each of three fields, `STEP` bits apart, to the place of the one before it.
#[inline(always)]
fn next_field<S: Simd, const STEP: u32>(cells: Words<S>) -> Words<S> {
    let last = if STEP == 1 { TRIPLE_STARTS << 2 } else { 0o700 * ROW_STARTS };
    blend::<S>(last, cells << (2 * STEP), cells >> STEP)
}

/// In three interleaved 3x3 matrices, the entries whose minor holds a permutation.
///
/// A digit's mini-rows in a band form a permutation, as do its mini-columns in a
/// stack, so this finds hidden singles and locked candidates alike.
#[inline(always)]
fn supported<S: Simd, const STEP: u32>(matrix: Words<S>) -> Words<S> {
    let below = next_row::<S>(matrix);
    let diagonals = (matrix & next_field::<S, STEP>(below)) | (next_field::<S, STEP>(matrix) & below);
    next_row::<S>(next_field::<S, STEP>(diagonals))
}

#[inline(always)]
fn close_stacks<S: Simd>([a, b, c]: [Words<S>; 3]) -> [Words<S>; 3] {
    // Row n of the matrix holds the columns that band n uses.
    let top = a | a >> 10 | a >> 20;
    let middle = b << 10 | b | b >> 10;
    let bottom = c << 20 | c << 10 | c;
    let keep = supported::<S, 1>(blend::<S>(0xf_ffff, blend::<S>(0x3ff, top, middle), bottom));
    let (top, middle, bottom) = (keep & 0x1ff, keep & 0x1ff << 10, keep & 0x1ff << 20);
    [
        a & (top | top << 10 | top << 20),
        b & (middle >> 10 | middle | middle << 10),
        c & (bottom >> 20 | bottom >> 10 | bottom),
    ]
}

#[inline(always)]
fn close_bands<S: Simd>([a, b, c]: [Words<S>; 3]) -> [Words<S>; 3] {
    // Bit n of each triple says whether band n uses that mini-row.
    let first = a | a >> 1 | a >> 2;
    let second = b << 1 | b | b >> 1;
    let third = c << 2 | c << 1 | c;
    let matrix = blend::<S>(TRIPLE_STARTS << 2, third, blend::<S>(TRIPLE_STARTS, first, second));
    let keep = supported::<S, 3>(matrix);
    let (first, second, third) = (keep & TRIPLE_STARTS, keep & TRIPLE_STARTS << 1, keep & TRIPLE_STARTS << 2);
    [a & ((first << 3) - first), b & ((second << 2) - (second >> 1)), c & ((third << 1) - (third >> 2))]
}

/// Where a row holds a naked single, drops the rest of the row.
///
/// Of two such cells only the lower stays, which empties the other at once.
#[inline(always)]
fn keep_singles<S: Simd>(cells: Words<S>, singles: Words<S>) -> Words<S> {
    let naked = cells & singles;
    cells & (!whole_rows::<S>(naked) | (naked & !(naked + BAND)))
}

/// The cells that are alone in their row.
#[inline(always)]
fn alone<S: Simd>(cells: Words<S>) -> Words<S> {
    cells & !whole_rows::<S>(cells & (cells + BAND))
}

/// The cells that digits have claimed so far in a sweep.
#[derive(Clone, Copy)]
pub struct Claims<S: Simd> {
    by_digit: [[Words<S>; 3]; 9],
    all: [Words<S>; 3],
}

impl<S: Simd> Claims<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = [Words::<S>::splat(simd, 0); 3];
        Self { by_digit: [none; 9], all: none }
    }
}

/// Narrows one digit, and claims the cells that it is sure of.
#[inline(always)]
pub fn narrow<S: Simd>(state: &mut State<Words<S>>, claims: &mut Claims<S>, digit: usize) {
    let mut words = state.digits[digit];
    for band in 0..3 {
        words[band] = keep_singles::<S>(words[band], state.singles[band]) & !claims.all[band];
    }
    words = close_bands::<S>(close_stacks::<S>(words));
    for band in 0..3 {
        claims.by_digit[digit][band] = alone::<S>(words[band]);
        claims.all[band] |= claims.by_digit[digit][band];
    }
    state.digits[digit] = words;
}

/// Ends a sweep: hands each claimed cell to its digit, and counts what is left in the others.
#[inline(always)]
pub fn settle<S: Simd>(simd: S, state: &mut State<Words<S>>, claims: &mut Claims<S>) -> Verdict<S> {
    let zero = Words::<S>::splat(simd, 0);
    let (mut covered, mut unclaimed, mut fresh, mut least) = (!zero, zero, zero, !zero);
    let (mut pairs, mut triples, mut narrowest) = ([zero; 3], [zero; 3], [zero; 3]);
    for band in 0..3 {
        let claimed = std::mem::replace(&mut claims.all[band], zero);
        let (mut one, mut two, mut three, mut four) = (zero, zero, zero, zero);
        for digit in 0..9 {
            let cells = state.digits[digit][band] & (!claimed | claims.by_digit[digit][band]);
            state.digits[digit][band] = cells;
            least = least.min(cells);
            four |= three & cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        covered &= one;
        unclaimed |= claimed ^ BAND;
        fresh |= one & !two & !state.singles[band];
        state.singles[band] = one & !two;
        (pairs[band], triples[band], narrowest[band]) = (two & !three, three & !four, four);
    }
    for cells in [triples, pairs] {
        let none = (cells[0] | cells[1] | cells[2]).simd_eq(0);
        for band in 0..3 {
            narrowest[band] = none.select(narrowest[band], cells[band]);
        }
    }
    let mut dead = (covered.simd_ne(BAND) | least.simd_eq(0)).to_bitmask();
    let full = unclaimed.simd_eq(0).to_bitmask() & !dead;
    if full != 0 {
        dead |= full & repeats_in_columns::<S>(simd, state);
    }
    let stuck = fresh.simd_eq(0).to_bitmask() & !dead & !full;
    Verdict { dead, solved: full & !dead, stuck, narrowest }
}

/// Bands close last, so a sweep that fills the grid may leave a digit twice in a column.
#[inline(always)]
fn repeats_in_columns<S: Simd>(simd: S, state: &State<Words<S>>) -> u64 {
    let mut columns = Words::<S>::splat(simd, 0x1ff);
    for &[a, b, c] in &state.digits {
        let rows = a | b | c;
        columns &= rows | rows >> 10 | rows >> 20;
    }
    columns.simd_ne(0x1ff).to_bitmask()
}
