//! The examples run. `cargo test --workspace` builds them beside the binary.

use std::{collections::HashSet, path::Path, process::Command};

use crate::support::{Desktop, Finished, Live, Project, assert_has_detail, wait_for};

fn example(name: &str) -> Command {
    let path = Path::new(env!("CARGO_BIN_EXE_framewright")).with_file_name("examples").join(name);
    assert!(path.exists(), "build the examples first: cargo build --workspace --examples");
    let mut command = Command::new(path);
    command.env("WGPU_VALIDATION", "0").env("WGPU_DEBUG", "0").env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
fn the_picture_example_writes_its_picture() {
    let project = Project::copy_of("cases");
    let finished = Finished::of(example("picture").current_dir(project.path("")));
    assert_eq!(finished.status, Some(0), "{finished}");
    assert_has_detail(&project.picture("picture.png"));
}

/// Starts an example in a small window that has the keyboard, and waits for its picture.
fn open(desktop: &Desktop, name: &str) -> Live {
    let live = Live::spawn(example(name).env("DISPLAY", desktop.display()));
    desktop.on_window("windowsize %1 96 54");
    desktop.xdotool("search --sync --onlyvisible --name Framewright windowfocus --sync");
    wait_for("a picture", || {
        let colors: HashSet<_> = desktop.screenshot([96, 54]).pixels().copied().collect();
        (colors.len() > 100).then_some(())
    });
    live
}

#[test]
fn the_host_example_draws_in_its_own_window() {
    let desktop = Desktop::new();
    let host = open(&desktop, "host");
    desktop.xdotool("key Escape");
    host.expect_exit();
}

#[test]
fn the_walk_example_is_played_with_the_keyboard() {
    let desktop = Desktop::new();
    let walk = open(&desktop, "walk");
    assert!(!walk.stderr().contains("to go"), "{}", walk.stderr());
    desktop.xdotool("keydown Left");
    wait_for("the first wisp", || walk.stderr().contains("4 to go").then_some(()));
    desktop.xdotool("keyup Left key Escape");
    walk.expect_exit();
}

#[test]
fn the_tactics_example_draws_in_its_own_window() {
    let desktop = Desktop::new();
    let tactics = open(&desktop, "tactics");
    desktop.xdotool("mousemove 48 27 click 1 key Escape");
    tactics.expect_exit();
}

#[test]
fn the_first_person_example_is_played_with_the_keyboard() {
    let desktop = Desktop::new();
    let game = open(&desktop, "first_person");
    assert!(!game.stderr().contains("to go"), "{}", game.stderr());
    desktop.xdotool("keydown space");
    wait_for("the first skeleton's fall", || game.stderr().contains("2 to go").then_some(()));
    desktop.xdotool("keyup space key Escape");
    game.expect_exit();
}
