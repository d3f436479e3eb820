//! The examples run. `cargo test --workspace` builds them beside the binary.

use std::{path::Path, process::Command};

use crate::support::{Desktop, Finished, Project, assert_has_detail};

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

#[test]
fn the_host_example_draws_in_its_own_window() {
    let desktop = Desktop::new();
    let finished = Finished::of(example("host").arg("2").env("DISPLAY", desktop.display()));
    assert_eq!(finished.status, Some(0), "{finished}");
}
