use std::{collections::BTreeSet, fs};

use regex::Regex;

use super::pages::{Page, files_under, root};
use crate::support::Project;

fn all<'a>(pattern: &str, text: &'a str) -> BTreeSet<&'a str> {
    let pattern = Regex::new(pattern).unwrap();
    pattern.captures_iter(text).map(|found| found.extract::<1>().1[0]).collect()
}

#[test]
fn the_commands_page_has_every_command() {
    let (project, page) = (Project::empty(), Page::read("docs/commands.md").prose);
    let (help, script) =
        (project.succeed("--help"), fs::read_to_string(root().join("scripts/run")));
    let commands = all(r"(?m)^  ([a-z]+)  ", &help);
    assert!(commands.contains("render"), "{help}");
    for command in commands.iter().filter(|command| **command != "help") {
        assert!(page.contains(&format!("\n## {command}\n")), "{command}");
        assert!(
            script.as_ref().unwrap().contains(&format!(" {command}")),
            "scripts/run: {command}"
        );
        assert!(page.contains(&format!("<!-- flags: {command} -->")), "{command}");
    }
}

#[test]
fn the_library_page_has_all_that_is_imported_from_the_library_and_invents_nothing() {
    let page = Page::read("docs/shader_library.md").prose;
    let files = files_under("shaders").into_iter().chain(files_under("scenes"));
    let shaders = files.filter(|path| path.extension() == Some("wgsl".as_ref()));
    let shaders: String = shaders.map(|path| fs::read_to_string(path).unwrap()).collect();
    let mut wrong = Vec::new();
    for path in files_under("shaders/lib") {
        let (module, code) =
            (path.file_stem().unwrap().display(), fs::read_to_string(&path).unwrap());
        let section = page.split("\n#").find(|it| it.starts_with(&format!("## `{module}`\n")));
        let section = section.unwrap_or_else(|| panic!("`{module}` has no section"));
        let imports = all(&format!(r"#import framewright::{module}::(\{{[^}}]*|\w+)"), &shaders);
        let items = imports.iter().flat_map(|list| all(r"(?:^|[{,])\s*(\w+)", list));
        let imported: BTreeSet<_> = items.collect();
        let (named, called) = (all(r"`(\w+)", section), all(r"`(\w+)\(", section));
        let functions = all(r"(?m)^fn (\w+)", &code);
        let differing = imported.difference(&named).chain(called.difference(&functions));
        wrong.extend(differing.map(|name| format!("{module}::{name}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
