//! A game is never lost.

use std::fs;
use std::sync::Arc;

use crosshatch::tui::{Colours, Theme};
use tempfile::TempDir;

use crate::support::*;

/// The hard grid's file, within the test's folder.
fn game_file() -> String {
    format!("data/games/{}-1.json", HARD.replace('.', "0"))
}

fn open_with(files: &[(&str, &str)], puzzle: Option<&str>) -> Player {
    let home = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    Player::open_in(Arc::new(home), puzzle, Theme::new(Colours::Many, false))
}

#[test]
fn a_version_1_save_opens_whole() {
    let (game, profile) = (project_file("tests/fixtures/v1/game.json"), project_file("tests/fixtures/v1/profile.json"));
    let mut player = open_with(&[(&game_file(), &game), ("data/profile.json", &profile)], None);
    player.sees("course/hard").sees("PENCIL").sees("12:34").sees("Row 1, column 3").sees("Notes: 5 ");
    // Today's ladder would not take this step, and it still stands.
    player
        .press("u")
        .sees("Remove 6 from r1c3")
        .press("u")
        .sees("Where can 3 go")
        .press("UUU")
        .sees("81 of 81")
        .press("U")
        .sees("31 of 81");
    player.press("n").sees("best 3:20").press("\x1bL").sees("1 of 48 practised").press("\x1bo").sees("course 1 of 3");
}

#[test]
fn opening_another_puzzle_keeps_the_first() {
    let mut player = Player::open("course/medium");
    player.press("4");
    let mut player = player.restart(Some("course/hard"));
    player.press("o").sees("resume course/medium").press("jjjjjjj\n").sees("31 of 81");
    player.restart(None).sees("course/medium").press("u").sees("30 of 81");
}

#[test]
fn two_copies_of_one_game_both_survive() {
    let mut first = Player::open("course/medium");
    let mut second = first.press("4").another(None);
    first.press("l6T");
    second.sees("Also open elsewhere").sees("31 of 81").press("j2h7C");
    drop(second.restart(Some(EASY)));
    let mut third = first.restart(Some(HARD));
    third.press("o").sees("resume course/medium 49 left").sees("resume course/medium 48 left");
    let profile = fs::read_to_string(third.home.path().join("data/profile.json")).unwrap();
    assert!(profile.contains(r#""hide_timer":true,"flag_mistakes":true"#));
}

#[test]
fn a_damaged_or_newer_save_is_kept_aside_and_reported() {
    let wrong_moves = project_file("tests/fixtures/v1/game.json").replace("enter r1c9=9", "enter r0c9=9");
    for (contents, report) in
        [("{\"version\":1,\"ti", "is damaged"), (&wrong_moves, "is damaged"), ("{\"version\":2}", "newer version")]
    {
        let mut player = open_with(&[(&game_file(), contents)], Some(HARD));
        player.sees(report).press(" ").sees("32 of 81");
        assert_eq!(player.app.unsaved(), None);
        assert_eq!(
            fs::read_to_string(player.home.path().join(game_file()).with_extension("kept-1")).unwrap(),
            contents
        );
    }
}

#[test]
fn play_goes_on_when_saving_fails_and_saving_resumes() {
    let mut player = open_with(&[("data", "a file in the folder's way")], Some(MEDIUM));
    player.press("4").sees("NOT SAVED").sees("31 of 81");
    assert!(player.app.unsaved().unwrap().contains("53+4.7"));
    fs::remove_file(player.home.path().join("data")).unwrap();
    assert_eq!(player.press("l6").app.unsaved(), None);
    player.restart(None).sees("32 of 81");
}

#[test]
fn a_second_copy_that_only_looks_leaves_the_first_as_the_one_to_resume() {
    let mut first = Player::open("course/medium");
    first.press("4").another(None).sees("31 of 81").press("q");
    first.press("l6");
    let mut again = first.restart(None);
    assert_eq!(again.sees("32 of 81").press("o").words().matches("resume").count(), 1);
}

#[test]
fn a_game_that_cannot_be_locked_is_called_unsaved_and_not_open_elsewhere() {
    let in_the_way = game_file().replace(".json", ".lock/a folder in the lock's way");
    let game = project_file("tests/fixtures/v1/game.json");
    let mut player = open_with(&[(&game_file(), &game), (&in_the_way, "")], Some(HARD));
    player.sees("NOT SAVED").sees("Row 1, column 3");
}
