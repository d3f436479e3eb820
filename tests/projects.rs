//! `new`, and what it sets up for editors.

use std::{fs, sync::Arc};

use framewright_engine::{ControlKind, Files, Request, check, controls};
use regex::Regex;
use serde_json::{Value, json};

use crate::support::{Project, assert_has_detail, flat_shader};

const BUILT_INS: [&str; 9] = [
    "deferred",
    "forward_plus",
    "hd2d",
    "lit2d",
    "lowres",
    "path_tracer",
    "realistic",
    "shadowglass",
    "sprite_world",
];

fn entries(project: &Project, folder: &str) -> usize {
    fs::read_dir(project.path(folder)).unwrap().count()
}

/// Gives each switch and each option with choices its `round`th value.
fn settings(files: &Files, pipeline: &str, round: usize) -> Vec<(String, String)> {
    let controls = controls(files, &Request::new(pipeline)).unwrap();
    let own = controls.into_iter().filter(|control| !control.name.contains('.'));
    let chosen = own.filter_map(|control| {
        let ControlKind::Option { choices, .. } = &control.kind else { return None };
        let switch = ["true", "false"].map(|text| control.option_value(text));
        let values: Vec<_> = choices.iter().chain(switch.iter().flatten()).collect();
        Some((control.name.clone(), values.get(round % values.len().max(1))?.to_string()))
    });
    chosen.collect()
}

#[test]
fn a_copy_needs_no_built_in_file_under_any_option() {
    let project = Project::empty();
    for pipeline in BUILT_INS {
        let printed = project.succeed(&format!("new {pipeline} --from {pipeline}"));
        assert_eq!(printed, format!("{pipeline}/pipelines/{pipeline}.toml\n"));
        let alone = Files::new(project.path(pipeline), Arc::default());
        let found =
            check(&framewright_engine::Analyzer::checking(None), &alone, &Request::new(pipeline));
        assert!(found.is_empty(), "{pipeline}: {found}");
        // The longest list of choices that picks among files is `deferred`'s `antialiasing`.
        for round in 0..if pipeline == "deferred" { 4 } else { 2 } {
            // Not every mix of options is allowed, but none may lack a file.
            let found = check(
                &framewright_engine::Analyzer::checking(None),
                &alone,
                &Request { settings: settings(&alone, pipeline, round), ..Request::new(pipeline) },
            )
            .to_string();
            assert!(!found.contains("cannot find"), "{pipeline}: {found}");
        }
    }
    assert!(project.path("lit2d/scenes/assets/lit2d/CREDITS.md").exists());
    assert!(!project.path("lit2d/shaders/toon").exists());
}

#[test]
fn a_copy_renders_as_the_original_until_it_is_edited() {
    let project = Project::empty();
    // A file of the user's with a built-in's name is not what gets copied.
    project.save("lit2d.toml", "broken");
    let made = project.json("new mine --from lit2d.toml --json");
    fs::remove_file(project.path("lit2d.toml")).unwrap();
    assert!(made["files"].as_array().unwrap().contains(&json!("mine/.taplo.toml")));

    let render = |name: &str| project.render(&format!("{name} --size 320x180"));
    let (original, copy) = (render("lit2d"), made["pipeline"].as_str().unwrap());
    assert_has_detail(&original);
    assert!(render(copy) == original);
    project.save("mine/shaders/post/tonemap.wgsl", &flat_shader("vec3(1.0, 0.0, 0.0)"));
    project.edit("mine/pipelines/effects/tonemap.toml", "read = [\"source\"]\n", "");
    assert_eq!(render(copy)[(160, 90)].0, [255, 0, 0]);
}

#[test]
fn a_copy_without_art_draws_the_built_in_scene() {
    let project = Project::empty();
    project.succeed("new . --from lit2d --no-art");
    assert!(!project.path("scenes").exists() && project.path("shaders/lit2d").exists());
    assert_has_detail(&project.render("lit2d --size 320x180"));
    let tasks: Value = serde_json::from_str(&project.read(".vscode/tasks.json")).unwrap();
    let words: Vec<String> = serde_json::from_value(tasks["tasks"][0]["args"].clone()).unwrap();
    project.succeed(&words.join(" "));
}

#[test]
fn nothing_is_overwritten_and_a_refusal_leaves_nothing() {
    let project = Project::empty();
    project.fail("new mine --from hd3d", 1, "did you mean `hd2d`");
    project.fail("new mine --from effects/bloom", 1, "`sprite_world`");
    assert_eq!(entries(&project, ""), 0);

    project.save("game/.vscode/tasks.json", "mine");
    project.fail("new game", 1, "`game/.vscode` is already there");
    project.fail("new game/.vscode/tasks.json/inner", 1, "cannot make a project");
    assert_eq!(project.read("game/.vscode/tasks.json"), "mine");
    assert_eq!((entries(&project, "game"), entries(&project, "game/.vscode")), (1, 1));

    project.succeed("new .");
    project.save("pipelines/deferred.toml", "edited");
    project.fail("new .", 1, "already there");
    assert_eq!(project.read("pipelines/deferred.toml"), "edited");
}

#[test]
fn taplo_is_pointed_at_both_schemas() {
    let project = Project::empty();
    project.succeed("new . --from lowres");
    let config: Value = toml::from_str(&project.read(".taplo.toml")).unwrap();
    for (index, language) in ["pipeline", "scene"].into_iter().enumerate() {
        let rule = &config["rule"][index];
        assert_eq!(rule["include"], json!([format!("{language}s/**/*.toml")]));
        let schema = project.read(rule["schema"]["path"].as_str().unwrap());
        assert_eq!(schema, project.succeed(&format!("schema {language}")));
    }
}

#[test]
fn the_editors_task_matches_each_diagnostic_with_its_place() {
    let project = Project::empty();
    project.succeed("new . --from lit2d");
    let tasks: Value = serde_json::from_str(&project.read(".vscode/tasks.json")).unwrap();
    let task = &tasks["tasks"][0];
    let arguments: Vec<String> = serde_json::from_value(task["args"].clone()).unwrap();
    let line = arguments.join(" ");

    let pipeline = "output = 'a'\ntargets.a.format = 'rgba8'\npasses.a = { shader = 'mine.wgsl', write = 'a' }";
    project.save("pipelines/mine.toml", pipeline);
    project.save("shaders/mine.wgsl", &flat_shader("absent"));
    project.save("scenes/my level.toml", "[[lights]]\nkind = 'sun'\nrange = 3\n");
    let printed = project.fail(&line, 1, "absent").stderr;

    let pattern = &task["problemMatcher"]["pattern"];
    let [head, place] =
        [0, 1].map(|at| Regex::new(pattern[at]["regexp"].as_str().unwrap()).unwrap());
    let pairs = printed.lines().zip(printed.lines().skip(1));
    let matches = pairs.filter_map(|(first, second)| {
        let found = [head.captures(first)?, place.captures(second)?];
        let field =
            |at: usize, name: &str| &found[at][pattern[at][name].as_u64().unwrap() as usize];
        Some(
            [field(0, "severity"), field(1, "file"), field(1, "line"), field(1, "column")]
                .join("|"),
        )
    });
    let wanted = ["error|shaders/mine.wgsl|3|17", "warning|scenes/my level.toml|3|9"];
    assert_eq!(matches.collect::<Vec<_>>(), wanted, "{printed}");
}
