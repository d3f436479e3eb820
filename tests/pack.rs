//! `pack`, and opening what it writes.

use std::{
    fs,
    io::{Cursor, Write},
};

use framewright::Setup;
use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    library::own_gpu,
    support::{Live, Project, assert_has_detail, flat_shader},
};

const PAINT: &str =
    "output = 'color'\ntargets.color.format = 'rgba16float'\n[passes.paint]\nwrite = 'color'\n";

/// Another project, which has only the archive.
fn shipped(project: &Project, arguments: &str) -> Project {
    project.succeed(&format!("pack {arguments} -o game.zip"));
    let other = Project::empty();
    fs::copy(project.path("game.zip"), other.path("game.zip")).unwrap();
    other
}

fn color(project: &Project, arguments: &str) -> [u8; 3] {
    project.render(&format!("{arguments} --size 4x4"))[(0, 0)].0
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A triangle whose buffer is the file `uri`.
fn model(uri: &str) -> String {
    json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": uri, "byteLength": 36 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "nodes": [{ "mesh": 0 }],
        "scenes": [{ "nodes": [0] }],
    })
    .to_string()
}

#[test]
fn a_packed_look_draws_the_same_whatever_lies_around_it() {
    let project = Project::empty();
    project.save("red.wgsl", &flat_shader("1.0, 0.0, 0.0"));
    project.save("mine.toml", "extends = 'lit2d'\nparams.exposure = 2");
    let other = shipped(&project, "mine");
    other.save("shaders/post/tonemap.wgsl", "broken");
    let picture = other.render("game.zip --size 320x180");
    assert_has_detail(&picture);
    assert!(picture == project.render("mine --size 320x180"));

    let listed = other.succeed("pack game.zip");
    assert_eq!(listed, project.succeed("pack mine"));
    for name in [" mine.toml", "_built-in/pipelines/lit2d/radiance_cascades.toml"] {
        assert!(listed.contains(name), "{name}: {listed}");
    }
    assert!(!listed.contains("red.wgsl") && !listed.contains("toon"), "{listed}");
    project.succeed("pack mine -o again.zip");
    assert!(
        fs::read(project.path("again.zip")).unwrap() == fs::read(other.path("game.zip")).unwrap()
    );
    other.fail("pack game.zip -o game.zip", 1, "it is an input");
}

#[test]
fn every_option_finds_its_files_wherever_they_were() {
    let (project, elsewhere) = (Project::empty(), Project::empty());
    elsewhere.save("far.wgsl", "#import \"near.wgsl\"::BLUE\n");
    elsewhere.save("far.wgsl", &(elsewhere.read("far.wgsl") + &flat_shader("BLUE")));
    elsewhere.save("near.wgsl", "const BLUE: vec3f = vec3(0.0, 0.0, 1.0);");
    project.save("shaders/red.wgsl", &flat_shader("1.0, 0.0, 0.0"));
    project.save("shaders/green.wgsl", &flat_shader("0.0, 1.0, 0.0"));
    let options =
        "options = { far = false, hue = { default = 'red', choices = ['red', 'green'] } }";
    let far = format!(
        "when = 'far'\nwrite = 'color'\nshader = '{}'",
        elsewhere.path("far.wgsl").display()
    );
    project.save(
        "look.toml",
        &format!("{options}\n{PAINT}shader = '{{hue}}.wgsl'\n[passes.far]\n{far}"),
    );
    let other = shipped(&project, "look");
    drop(elsewhere);
    assert_eq!(color(&other, "game.zip"), [255, 0, 0]);
    assert_eq!(color(&other, "game.zip --set far=true"), [0, 0, 255]);
    fs::rename(other.path("game.zip"), other.path("base.zip")).unwrap();
    other.save("variant.toml", "extends = 'base.zip'\noptions.hue = 'green'");
    assert_eq!(color(&other, "variant"), [0, 255, 0]);
    assert_eq!(color(&shipped(&other, "variant"), "game.zip"), [0, 255, 0]);
}

#[test]
fn a_file_that_an_expression_picks_is_packed() {
    let project = Project::empty();
    project.save("red.wgsl", &flat_shader("1.0, 0.0, 0.0"));
    project.save("green.wgsl", &flat_shader("0.0, 1.0, 0.0"));
    let inner = "outputs = ['result']\noptions.hue = 'red'\npasses.fill = { shader = '{hue}.wgsl', write = 'result' }";
    project.save("inner.toml", inner);
    let options = "options.go = false\nlet.light = \"if(go, 'green', 'red')\"";
    project.save("look.toml", &format!("{options}\n{PAINT}use = 'inner'\nset.hue = 'light'"));
    assert_eq!(color(&shipped(&project, "look"), "game.zip --set go=true"), [0, 255, 0]);
}

#[test]
fn an_asset_draws_no_file_from_outside_into_an_archive() {
    let outer = Project::empty();
    for name in ["private.bin", "models/own.bin", "game/data.bin"] {
        outer.save(name, &"\0".repeat(36));
    }
    outer.save("models/tidy.gltf", &model("OWN.bin"));
    outer.save("game/greedy.gltf", &model("../private.bin"));
    let pack = |scene: &str| {
        let mut command = outer.command(&format!("pack deferred --scene {scene} -o game.zip"));
        crate::support::Finished::of(command.current_dir(outer.path("game")))
    };
    let refused = pack("greedy.gltf");
    assert!(refused.is_clean(1) && refused.stderr.contains("will not pack"), "{refused}");
    assert!(!outer.path("game/game.zip").exists());
    assert!(pack("../models/tidy.gltf").stdout.contains("_outside/1/own.bin"));
    fs::remove_dir_all(outer.path("models")).unwrap();
    outer.succeed("check game/game.zip");
}

#[test]
fn no_name_leads_out_of_an_archive() {
    let project = Project::empty();
    project.save("red.wgsl", &flat_shader("1.0, 0.0, 0.0"));
    project.save("private.bin", &"\0".repeat(36));
    let absolute = project.path("red.wgsl").display().to_string();
    for name in ["red.wgsl", "../red.wgsl", "<built-in>/../../red.wgsl", &absolute] {
        let entry = format!("{PAINT}shader = '{name}'");
        fs::write(project.path("a.zip"), zip_of(&[("framewright.toml", &entry)])).unwrap();
        project.fail("check a.zip", 1, "cannot find");
    }
    let entry = ("framewright.toml", "extends = 'deferred'\nscene = 'a.gltf'");
    let archive = zip_of(&[entry, ("a.gltf", &model("../private.bin"))]);
    fs::write(project.path("a.zip"), archive).unwrap();
    project.fail("check a.zip", 1, "cannot find");
}

#[test]
fn a_bad_archive_is_refused_with_the_cause() {
    let project = Project::empty();
    let entry = ("framewright.toml", "extends = 'deferred' # and some more text to compress");
    let sound = zip_of(&[entry]);
    let index = sound.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    let with = |at: usize, bytes: &[u8]| {
        let mut changed = sound.clone();
        changed[at..][..bytes.len()].copy_from_slice(bytes);
        changed
    };
    for (bytes, cause) in [
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (with(index - 8, b"xx"), "is damaged"),
        (with(index + 24, &[3, 0, 0, 0]), "is damaged"),
        (with(index + 24, &[0, 0, 0, 0xf0]), "2 GiB"),
        (zip_of(&[entry, ("../out.wgsl", "")]), "outside the archive"),
        (zip_of(&[entry, ("/out.wgsl", "")]), "outside the archive"),
        (zip_of(&[("look.toml", "")]), "did not make it"),
    ] {
        fs::write(project.path("a.zip"), bytes).unwrap();
        let said = project.fail("check a.zip", 1, cause).stderr;
        assert!(said.contains("cannot read `a.zip`"), "{said}");
    }
}

#[test]
fn a_watched_archive_reloads_when_it_is_packed_again() {
    let project = Project::copy_of("live");
    project.succeed("pack paint -o game.zip");
    let live =
        Live::start(&mut project.command("render game.zip --size 4x4 -o a.png --watch --json"));
    project.save("paint.wgsl", &flat_shader("0.0, 1.0, 0.0"));
    project.succeed("pack paint -o game.zip");
    live.expect_reload(true);
    assert_eq!(project.picture("a.png")[(0, 0)].0, [0, 255, 0]);
}

#[test]
fn a_game_opens_an_archive_from_bytes_and_loads_its_other_scenes() {
    let project = Project::empty();
    project.save("scenes/first.toml", "environment.background = [1, 0, 0]");
    project.save("scenes/second.toml", "environment.background = [0, 1, 0]");
    project.succeed("pack deferred --scene first --with second -o game.zip");
    let bytes = fs::read(project.path("game.zip")).unwrap();
    drop(project);
    let setup = Setup::packed(&bytes).size([4, 4]).set("bloom", false).set("tonemap", "none");
    let mut renderer = setup.build(&own_gpu()).unwrap();
    let shown = |renderer: &mut framewright::Renderer, time| {
        renderer.frame(time).unwrap();
        renderer.read_target(None).unwrap().values[0]
    };
    assert_eq!(shown(&mut renderer, 0.0), [1.0, 0.0, 0.0, 1.0]);
    renderer.load_scene("second").unwrap();
    assert_eq!(shown(&mut renderer, 1.0), [0.0, 1.0, 0.0, 1.0]);
}
