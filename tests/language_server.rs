//! The language server, through Neovim's client. The scripts in `tests/lsp/` make the assertions.

use std::{path::Path, process::Command};

use crate::support::{Finished, Project};

fn edit(script: &str) -> Project {
    let project = Project::copy_of("lsp/project");
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/lsp");
    let mut neovim = Command::new("nvim");
    neovim.current_dir(project.path("")).env("FRAMEWRIGHT", env!("CARGO_BIN_EXE_framewright"));
    neovim.env("EDITOR_LUA", scripts.join("editor.lua")).env("SCRIPT", scripts.join(script));
    neovim.env("XDG_CACHE_HOME", project.path(".cache")).args(["--headless", "--clean", "-c"]);
    let finished = Finished::of(
        neovim.arg("lua editor = dofile(vim.env.EDITOR_LUA) editor.run(vim.env.SCRIPT)"),
    );
    assert!(finished.is_clean(0), "{finished}");
    project
}

#[test]
fn unsaved_text_is_checked_as_each_pass_composes_it() {
    edit("diagnostics.lua");
}

#[test]
fn completion_knows_both_languages_in_spite_of_syntax_errors() {
    edit("completion.lua");
}

#[test]
fn names_are_found_and_renamed_across_toml_and_wgsl() {
    let project = edit("navigation.lua");
    assert!(project.read("scenes/room.toml").starts_with("params.strength = 3"));
    project.succeed("check glow --set soft=true");
}

#[test]
fn files_that_options_pick_and_the_scenes_params_are_followed() {
    edit("binding.lua");
}

#[test]
fn every_prefix_is_answered() {
    edit("typing.lua");
}
