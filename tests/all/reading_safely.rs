//! Nothing comes out of the reader that was not put in.

use std::io::{self, Read};
use std::sync::LazyLock;

use crosshatch::format::{self, Reader};
use crosshatch::{Cell, Grid, HouseSet, Level, solve};
use proptest::prelude::*;
use serde_json::json;

use crate::reading::{self, read, rows};
use crate::support::*;

static PUZZLES: LazyLock<Vec<Grid>> =
    LazyLock::new(|| puzzles(None, 5).take(30).chain(puzzles(Some(Level::Easy), 6).take(10)).collect());

/// Gives one line at a time, as a slow pipe does.
struct SlowPipe<'a>(&'a [u8]);

impl Read for SlowPipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let line = self.0.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        (&mut self.0).take(line.len() as u64).read(buffer)
    }
}

/// Fails, where a writer that waits for an answer would leave its reader hanging.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::TimedOut.into())
    }
}

fn givens(reader: impl Read) -> Vec<Option<Grid>> {
    Reader::new(reader).map(|found| found.ok().map(|entry| *entry.puzzle.givens())).collect()
}

const LAYOUTS: usize = 9;
const DAMAGES: usize = 6;

fn layout(grid: &Grid, kind: usize) -> String {
    let rows = |blank, between| rows(&grid.to_string(), blank, between);
    match kind {
        0 => format::rows(grid),
        1 => format::spaced(grid) + "\n",
        2 => format::boxed(grid),
        3 => format!("Grid\n{}", format::rows(grid)),
        4 => rows("0", " ").chunks(3).map(|band| band.join("\n") + "\n\n").collect(),
        5 => rows(".", "").join("\n\n") + "\n\n",
        6 => rows("-", "").join("\n") + "\n",
        7 => rows("", ",").join("\n") + "\n",
        _ => rows("0", ", ").iter().map(|row| format!("[{row}],\n")).collect(),
    }
}

fn damaged(row: &str, kind: usize) -> String {
    match kind {
        0 => String::new(),
        1 => format!("{row}\n{row}\n"),
        2 => "\n".to_owned(),
        3 => "page two\n".to_owned(),
        4 => format!("{}\n", &row[..row.len() - 4]),
        _ => row.to_owned(),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_damaged_row_invents_no_puzzle(kind in 0..LAYOUTS, damage in 0..DAMAGES, place: prop::sample::Index) {
        let text: String = PUZZLES.iter().map(|grid| layout(grid, kind)).collect();
        let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
        let is_row = |line: &str| line.contains(|c: char| c.is_ascii_digit());
        let rows: Vec<usize> = (0..lines.len()).filter(|&index| is_row(&lines[index])).collect();
        let index = *place.get(&rows);
        lines[index] = damaged(lines[index].trim_end(), damage);
        let found = givens(lines.concat().as_bytes());
        prop_assert!(found.iter().flatten().all(|grid| PUZZLES.contains(grid)), "line {}", index + 1);
        prop_assert!(found.contains(&None) || found.len() == PUZZLES.len(), "line {}", index + 1);
    }
}

#[test]
fn a_slow_pipe_gives_what_a_file_does() {
    for kind in 0..LAYOUTS {
        let text: String = PUZZLES[..3].iter().map(|grid| layout(grid, kind)).collect();
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for (place, damage) in (0..lines.len()).flat_map(|place| (0..DAMAGES).map(move |damage| (place, damage))) {
            let line = damaged(&format!("{:4}", lines[place].trim_end()), damage);
            let text = [lines[..place].concat(), line, lines[place + 1..].concat()].concat();
            assert_eq!(givens(SlowPipe(text.as_bytes())), givens(text.as_bytes()), "{text}");
        }
    }
    let (puzzle, solution) = (format::rows(&grid(MEDIUM)), format::rows(&grid(MEDIUM_SOLUTION)));
    for text in [format!("{solution}\n{puzzle}"), format!("{MEDIUM_SOLUTION}\n{MEDIUM}\n")] {
        assert_eq!(givens(SlowPipe(text.as_bytes())), [Some(grid(MEDIUM))]);
    }
}

#[test]
fn a_line_break_may_be_divided_among_reads() {
    for ending in ["\r", "\r\r", "\r\n", "\r\r\n", "\r\r\r\n"] {
        let text = ["title", MEDIUM, &MEDIUM[1..], HARD].join(ending);
        let whole: Vec<_> = Reader::new(text.as_bytes()).collect();
        for split in 0..text.len() {
            let (first, rest) = text.as_bytes().split_at(split);
            assert_eq!(Reader::new(first.chain(rest)).collect::<Vec<_>>(), whole, "{ending:?} at {split}");
        }
    }
}

#[test]
fn a_writer_that_waits_is_answered_unless_its_block_may_be_spliced() {
    let answer = |text: &str| {
        let then_nothing = text.as_bytes().chain(Stalled);
        Reader::new(then_nothing).next_in_conversation(|| true).unwrap().ok().map(|entry| *entry.puzzle.givens())
    };
    let (proper, open) = (format::rows(&grid(MEDIUM)), format::rows(&grid(SIX_SOLUTIONS)));
    assert_eq!(answer(&proper), Some(grid(MEDIUM)));
    assert_eq!(answer(&format!("{MEDIUM_SOLUTION}\n")), Some(grid(MEDIUM_SOLUTION)));
    assert_eq!(answer(&open), None);
    assert_eq!(answer(&format!("{open}\n")), Some(grid(SIX_SOLUTIONS)));
}

#[test]
fn what_would_be_misread_is_refused_with_its_cause() {
    let puzzle = grid(MEDIUM);
    let number = |cell: Cell| puzzle.get(cell).map_or(0, |digit| digit.value());
    let boxes: Vec<Vec<u8>> = HouseSet::BOXES.iter().map(|block| block.cells().iter().map(number).collect()).collect();
    let from_zero: Vec<Option<u8>> = Cell::all().map(|cell| number(cell).checked_sub(1)).collect();
    let (left, right) = (rows(MEDIUM, ".", ""), rows(HARD, ".", ""));
    let cases = [
        (json!({ "boxes": boxes }).to_string(), "nine boxes"),
        (boxes.iter().map(|block| format!("{block:?},\n")).collect(), "nine boxes"),
        (json!(from_zero).to_string(), "from 0 to 8"),
        (reading::each(left, |row, text| format!("{text}    {}", right[row - 1])), "side by side"),
        ("quizzes,solutions\n5.3007E+80,5.34679E+80".to_owned(), "line 2, column 8: a spreadsheet has rounded"),
        (rows(MEDIUM, "", ",").join("\n").replacen("5,3", "53,", 1), "line 1, column 1: this cell has several"),
    ];
    for (text, cause) in cases {
        let found = read(&text);
        assert!(found.len() == 1 && found[0].contains(cause), "{text}\n{found:?}");
    }
}

#[test]
fn answers_beside_a_puzzle_or_in_a_key_are_no_puzzles() {
    for (blank, between, gap) in [(".", "", "    "), ("", ",", ",,")] {
        let answers = rows(MEDIUM_SOLUTION, blank, between);
        let sheet = reading::each(rows(MEDIUM, blank, between), |row, text| format!("{text}{gap}{}", answers[row - 1]));
        assert_eq!(read(&sheet), [MEDIUM], "{sheet}");
    }
    let solved = [MEDIUM, HARD, EASY].map(|puzzle| solve(&grid(puzzle), 1).first.unwrap());
    let key: String =
        (1..).zip(solved).map(|(number, full)| format!("No. {number}\n{}", format::rows(&full))).collect();
    assert_eq!(read(format!("{MEDIUM}\n{HARD}\n{EASY}\nAnswers\n{key}")), [MEDIUM, HARD, EASY]);
    assert_eq!(read(format!("Answers\n{key}")), solved.map(|full| full.to_string()));
}

#[test]
fn a_run_longer_than_is_held_at_once_is_not_spliced() {
    let all: Vec<Grid> = PUZZLES.iter().copied().cycle().take(2100).collect();
    let text: String = all.iter().map(format::rows).collect();
    assert_eq!(givens(text.as_bytes()), all.iter().copied().map(Some).collect::<Vec<_>>());

    let without_a_row = format!("{}{}", &text[..200], &text[210..]);
    let found = givens(without_a_row.as_bytes());
    assert_eq!(found[..3], [Some(all[0]), Some(all[1]), None]);
    assert!(found[3..].iter().zip(&all[all.len() - found[3..].len()..]).all(|(found, put)| *found == Some(*put)));
}

#[test]
fn other_sizes_and_variants_are_refused_by_name() {
    let block = format::rows(&grid(MEDIUM));
    let regions = "112222333\n111222333\n111122333\n444455666\n444555666\n445555666\n777888999\n777888999\n777888999\n";
    let letters: String = regions.chars().map(|c| c.to_digit(10).map_or(c, |n| char::from(b'@' + n as u8))).collect();
    let triples: Vec<_> =
        grid(MEDIUM).entries().take(27).map(|given| given.to_string().replace(['r', 'c', '='], "")).collect();
    let cases = [
        ("2..1\n.3..\n..1.\n1..3".to_owned(), "4x4"),
        ("2..1.3....1.1..3".to_owned(), "4x4"),
        (". 2 . . 5 .\n4 . . 1 . .\n".repeat(3), "6x6"),
        (".2..5.4..1..".repeat(3), "6x6"),
        (json!(vec![[0, 2, 0, 0, 5, 0]; 6]).to_string(), "6x6"),
        (". 11 . 3 . . 12 . 5 . . 10\n".repeat(12), "12x12"),
        ("A..F.3..C.1..E.B\n".repeat(16), "16x16"),
        (format!("{block}{regions}"), "jigsaw"),
        (format!("{}\n", regions.replace('\n', "").replace('9', "0")), "jigsaw"),
        (format!("{block}\n{regions}"), "jigsaw"),
        (format!("{block}\n{letters}"), "jigsaw"),
        (format!("{MEDIUM} {}", regions.replace('\n', "")), "jigsaw"),
        (format!("Sudoku X\n{block}"), "diagonal"),
        (format!("# variant: killer\n{MEDIUM}"), "killer"),
        (format!("{}Both diagonals hold each digit once.", format::rows(&grid(SIX_SOLUTIONS))), "diagonal"),
        (format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={MEDIUM}"), "diagonal"),
        (json!({ "grid": reading::json(MEDIUM), "cages": [{ "sum": 9 }] }).to_string(), "killer"),
        (json!({ "puzzle": MEDIUM, "type": "diagonal" }).to_string(), "diagonal"),
        (triples.join(" "), "triples"),
    ];
    for (text, name) in cases {
        let found = read(&text);
        assert!(found.len() == 1 && found[0].contains(name), "{text}\n{found:?}");
    }
    for title in ["A real killer", "Sudoku, symmetry: diagonal", "Sudoku X-Wing practice"] {
        assert_eq!(read(format!("{title}\n{block}")), [MEDIUM]);
    }
}
