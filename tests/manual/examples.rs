use std::fs;

use framewright_engine::{Files, Request, check, controls};
use image::RgbImage;

use super::pages::{Block, Page};
use crate::support::{Finished, Project, assert_has_detail};

/// Saves a block that names its file.
fn save(project: &Project, block: &Block) {
    let Some((name, is_appended)) = block.file() else { return };
    let earlier = if is_appended { project.read(name) } else { String::new() };
    project.save(name, &(earlier + &block.text));
}

/// Runs a command at a small size, and without a window.
fn run_small(project: &Project, place: &str, mut words: Vec<String>) {
    if words[0] == "view" {
        words.splice(..1, ["render", "-o", "view.png"].map(String::from));
    }
    if ["render", "probe", "compare"].contains(&words[0].as_str()) {
        words.extend(["--size", "64x36"].map(String::from));
    }
    let finished = Finished::of(project.command("").args(&words));
    let is_quiet = !finished.stderr.contains("warning");
    assert!(finished.is_clean(0) && is_quiet, "{place}: {words:?} gave {finished}");
}

#[test]
fn the_tutorial_can_be_followed() {
    let project = Project::empty();
    let mut pictures: Vec<RgbImage> = Vec::new();
    let blocks = Page::read("docs/tutorial.md").blocks;
    for (index, block) in blocks.iter().enumerate() {
        assert!(block.file().is_some() || block.language == "sh", "{} names no file", block.place);
        let adds_passes = |block: &Block| block.file() == Some(("look.toml", true));
        let is_last = index + 1 == blocks.len();
        if adds_passes(block) || is_last {
            pictures.push(project.render("look.toml --size 96x54"));
        }
        save(&project, block);
        block.commands().into_iter().for_each(|words| run_small(&project, &block.place, words));
    }
    let [sky, lit, bloomed, misty] = &pictures[..] else { panic!("there should be four steps") };
    let (ball, halo, distance) = ((46, 26), (46, 21), (2, 24));
    assert!(sky[(0, 0)][0] < sky[(0, 53)][0] && sky[ball][0] < 200);
    assert_has_detail(lit);
    assert_eq!(lit[ball].0[..2], [255, 255]);
    assert!(bloomed[halo][0] > lit[halo][0] + 20);
    assert!(misty[distance][0] > bloomed[distance][0] + 20);
}

#[test]
fn the_other_tutorials_can_be_followed() {
    for (page, last_file) in [("scene", "paths/report.html"), ("game", "start.png")] {
        let project = Project::empty();
        for block in &Page::read(format!("docs/tutorials/{page}.md")).blocks {
            save(&project, block);
            block.commands().into_iter().for_each(|words| run_small(&project, &block.place, words));
        }
        assert!(project.path(last_file).exists(), "{page}");
    }
}

#[test]
fn the_files_that_other_pages_print_are_valid() {
    for page in Page::all().iter().filter(|page| page.name() != "docs/tutorial.md") {
        let project = Project::empty();
        page.blocks.iter().for_each(|block| save(&project, block));
        image::RgbImage::new(8, 8).save(project.path("picture.png")).unwrap();
        for (name, _) in page.blocks.iter().filter_map(Block::file) {
            let takes_picture = project.read(name).contains("inputs = [\"picture\"]");
            let flags = if takes_picture { "--image picture=picture.png" } else { "" };
            let finished = project.run(&format!("check {name} {flags}"));
            assert!(finished.is_clean(0) && finished.stderr.is_empty(), "{name}: {finished}");
        }
    }
}

/// A fragment may lack files and names, but it has to be TOML, with the keys of one language.
#[test]
fn every_fragment_uses_real_keys() {
    let mut wrong = Vec::new();
    let blocks = Page::all().into_iter().flat_map(|page| page.blocks);
    for block in blocks.filter(|block| block.language == "toml") {
        let table: toml::Table = toml::from_str(&block.text).expect(&block.place);
        let complaints = [("output", "'color'"), ("include", "[]")].map(|(key, value)| {
            let top =
                if table.contains_key(key) { String::new() } else { format!("{key} = {value}\n") };
            let files = Files::new("/nowhere", framewright::built_ins());
            let files = files.with_content("a.toml", (top + &block.text).as_bytes());
            let found = check(
                &framewright_engine::Analyzer::checking(None),
                &files,
                &Request::new("a.toml"),
            );
            let mut messages = found.iter().map(|it| it.message.clone());
            messages.find(|message| message.contains("unknown key"))
        });
        if complaints.iter().all(Option::is_some) && !table.contains_key("dependencies") {
            wrong.push((block.place, complaints));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_command_is_a_valid_call() {
    let project = Project::empty();
    for block in Page::all().iter().flat_map(|page| &page.blocks) {
        for words in block.commands() {
            // Help is given only once all that comes before it has been understood.
            let finished = Finished::of(project.command("").args(&words).arg("--help"));
            assert_eq!(finished.status, Some(0), "{}: {finished}", block.place);
        }
    }
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 0);
}

#[test]
fn every_setting_of_a_built_in_exists() {
    let (files, mut count) = (Files::new("/nowhere", framewright::built_ins()), 0);
    for block in Page::all().iter().flat_map(|page| &page.blocks) {
        for words in block.commands() {
            let offered =
                words.iter().filter_map(|word| controls(&files, &Request::new(word)).ok());
            let offered: Vec<_> = offered.flatten().map(|control| control.name).collect();
            let flags = words.windows(2).filter(|pair| pair[0] == "--set" || pair[0] == "--vary");
            for pair in flags.filter(|_| !offered.is_empty()) {
                let name = pair[1].split('=').next().unwrap().to_owned();
                assert!(offered.contains(&name), "{}: {name}", block.place);
                count += 1;
            }
        }
    }
    assert!(count > 0);
}
