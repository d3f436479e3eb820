//! Which file a name means, and what is said when it is the wrong kind of file.

use std::fs;

use crate::support::Project;

#[test]
fn check_passes_over_no_file_of_a_folder() {
    let project = Project::empty();
    project.save("looks/good.toml", "extends = 'lowres'");
    project.save("looks/BAD.TOML", "[passes");
    project.fail("check looks", 1, "BAD.TOML:1");
    project.save("deferred/bad.toml", "[passes");
    project.fail("check deferred", 1, "bad.toml:1");
    project.save("empty/folder.toml/notes.txt", "");
    project.fail("check empty", 1, "no .toml files");
}

#[test]
fn a_users_file_in_other_letter_case_wins_over_the_built_in() {
    for own in [
        "Deferred.toml",
        "pipelines/deferred.TOML",
        "scenes/Courtyard.toml",
        "pipelines/effects/Bloom.toml",
        "shaders/Post/Tonemap.WGSL",
    ] {
        let project = Project::empty();
        project.save("mine.toml", "extends = 'deferred'");
        project.save(own, "[broken");
        project.fail("check mine", 1, &format!("{own}:1"));
    }
}

#[test]
fn a_files_own_name_means_the_built_in() {
    let project = Project::empty();
    project.save("pipelines/deferred.toml", "extends = 'deferred'\noptions.shadows = false");
    let wrapper = "inputs = ['source']\noutputs = ['result']
        passes.inner = { use = 'effects/bloom', read = 'source', write = 'result' }";
    project.save("pipelines/effects/bloom.toml", wrapper);
    project.save("scenes/courtyard.toml", "include = 'courtyard'");
    let plan = project.succeed("plan deferred --json");
    assert!(plan.contains("bloom.inner.extract") && !plan.contains("\"shadows\""), "{plan}");

    // The built-in `forward_plus` extends `deferred` in its turn.
    project.save("pipelines/deferred.toml", "extends = 'forward_plus'");
    assert!(project.succeed("plan deferred").contains("prepass"));

    let doubled = "#import framewright::tonemap as original
        fn doubled(color: vec3f) -> vec3f { return 2.0 * original::reinhard(color); }";
    project.save("shaders/lib/tonemap.wgsl", doubled);
    project.succeed("check shaders/lib/tonemap.wgsl");
}

#[test]
fn a_scene_is_known_by_any_of_its_keys() {
    let project = Project::empty();
    project.save("art.toml", "[sheets]");
    project.save("scenes/values.toml", "params.exposure = 2");
    project.succeed("check art.toml scenes");
    project.fail("plan art.toml", 1, "`art.toml` is a scene, not a pipeline");
    project.save("look.toml", "extends = 'lowres'");
    project.fail("plan lowres --scene look.toml", 1, "`look.toml` is a pipeline, not a scene");
}

#[test]
fn a_file_of_another_format_is_called_that() {
    let project = Project::empty();
    fs::write(project.path("castle.fbx"), b"Kaydara FBX Binary\0\xff").unwrap();
    project.save("castle.obj", "v 0 0 0\nv 1 0 0");
    project.save("look.toml", "extends = 'castle.fbx'");
    for line in ["plan castle.fbx", "plan lowres --scene castle.fbx", "check look.toml"] {
        project.fail(line, 1, "`castle.fbx` is a binary file");
    }
    project.fail("plan lowres --scene castle.obj", 1, "`castle.obj` is not a TOML file");
}

#[test]
fn a_shader_in_another_language_is_called_that() {
    let project = Project::empty();
    for (text, language) in [
        ("#version 450\nvoid main() {}", "GLSL"),
        ("#define PI 3.14\nvoid mainImage(out vec4 color, in vec2 at) {}", "GLSL"),
        ("precision mediump float;", "GLSL"),
        ("#pragma once\nfloat4 main() : SV_Target { return 1; }", "HLSL"),
        ("cbuffer Params { float level; };", "HLSL"),
    ] {
        project.save("paint.wgsl", text);
        project.fail("check paint.wgsl", 1, &format!("is written in {language}"));
    }
    project.save("paint.wgsl", "#inport a\nfn f() { float x = 1; }");
    project.fail("check paint.wgsl", 1, "did you mean `import`");
}

#[test]
fn the_first_of_thousands_of_missing_files_get_their_hints() {
    let project = Project::empty();
    let names = || (0..2000).map(|number| format!("Art_{number}.png"));
    names().for_each(|name| fs::write(project.path(&name), "").unwrap());
    let objects = names().map(|name| format!("[[objects]]\nsprite = '{}'\n", name.to_lowercase()));
    project.save("level.toml", &objects.collect::<String>());
    project.fail("check level.toml", 1, "did you mean `Art_19.png`");
}
