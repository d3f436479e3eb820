//! Files and flags as people type them, which must mean what the tidy spelling does.

use std::fs;

use crate::support::{Finished, Project, assert_has_detail};

const TIDY_PIPELINE: &str = r##"extends = "deferred"
scene = "tidy_scene.toml"
options = { tonemap = "reinhard", shadows = false, bloom = false }
params = { exposure = 2.0, tint = "#ffcc88" }
images.veil = { file = "swatch.png", color = "linear" }
targets.color.format = "rgba16float"

[passes.veil]
after = "tonemap"
shader = "veil.wgsl"
read = ["veil"]
write = "color"
blend = "multiply"
"##;

const LOOSE_PIPELINE: &str = r##"extends = "deferred"
scene = 'mes scènes\façade 1.toml'
options = { tonemap = "Reinhard", shadows = false, bloom = false }
params = { exposure = 2, tint = "FFCC88" }
images.veil = { file = "mes scènes\\nuée grise.PNG", color = "LINEAR" }
targets.color.format = "RGBA16F"

[passes.veil]
after = "tonemap"
shader = '.\mes scènes\voile.wgsl'
read = ["veil"]
write = "color"
blend = "Multiply"
"##;

const TIDY_SCENE: &str = r##"camera = { position = [0.0, 2.0, 3.0], projection = "perspective" }
environment.background = "#336699"
materials.clay = { color = "#ff8800", roughness = 1.0, textures.color = "swatch.png" }
objects = [{ shape = "sphere", material = "clay", grid.count = [2, 1, 1] }]
lights = [{ kind = "point", position = [0.0, 2.0, 2.0], intensity = 20.0, color = "#ffeedd" }]
"##;

const LOOSE_SCENE: &str = r##"camera = { position = [0, 2, 3], projection = "Perspective" }
environment.background = "336699"
materials.clay = { color = "#F80", roughness = 1, textures.color = '..\mes scènes\nuée grise.PNG' }
objects = [{ shape = "SPHERE", material = "clay", grid.count = [2.0, 1.0, 1.0] }]
lights = [{ kind = "Point", position = [0, 2, 2], intensity = 20, color = "FfEeDd" }]
"##;

const VEIL: &str = "// Déjà vu.
#import framewright::tonemap::reinhard
struct Params { tint: vec4<f32> }
var<uniform> params: Params;
var veil: texture_2d<f32>;

@fragment
fn main() -> @location(0) vec4<f32> {
#ifndef UNSET
    return params.tint * vec4(0.5 + reinhard(textureLoad(veil, vec2(1, 0), 0).rgb), 1.0);
#endif
}
";

fn as_windows_saves(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

fn project() -> Project {
    let project = Project::copy_of("language");
    project.save("tidy.toml", TIDY_PIPELINE);
    project.save("tidy_scene.toml", TIDY_SCENE);
    project.save("veil.wgsl", VEIL);
    project.save("loose.toml", &as_windows_saves(LOOSE_PIPELINE));
    project.save("mes scènes/façade 1.toml", &as_windows_saves(LOOSE_SCENE));
    project.save("mes scènes/voile.wgsl", &as_windows_saves(VEIL));
    fs::copy(project.path("swatch.png"), project.path("mes scènes/nuée grise.PNG")).unwrap();
    project
}

#[test]
fn loosely_typed_files_give_the_same_picture() {
    let project = project();
    let tidy = project.render("tidy.toml --size 48x32");
    assert_has_detail(&tidy);
    assert!(tidy == project.render("loose.toml --size 48x32"));
}

#[test]
fn loosely_typed_flags_give_the_same_picture() {
    let project = project();
    let tidy = project.render("tidy.toml --size 48x32 --set tonemap=aces --set tint=#88ccff");
    let mut loose = project.command(
        "render tidy.toml --size 48X32 --set tonemap=ACES --set tint=88CCFF --set bloom=False",
    );
    loose.args(["--scene", "mes scènes\\façade 1.toml", "-o", "mes images/été 1.PNG"]);
    loose.args(["--image", "veil=mes scènes/nuée grise.PNG"]);
    let finished = Finished::of(&mut loose);
    assert!(finished.is_clean(0), "{finished}");
    assert!(tidy == project.picture("mes images/été 1.PNG"));
}

#[test]
fn a_slip_in_a_windows_file_is_placed_and_the_right_name_offered() {
    let (scene, shader) = ("mes scènes/façade 1.toml", "mes scènes/voile.wgsl");
    for (file, right, wrong, place, wanted) in [
        ("loose.toml", "extends", "extend", "1:1", "did you mean `extends`"),
        ("loose.toml", "blend", "Blend", "13:1", "did you mean `blend`"),
        ("loose.toml", "RGBA16F", "RGBA16FLAOT", "6:24", "rgba16float"),
        (scene, "roughness", "rougness", "3:36", "did you mean `roughness`"),
        (scene, "color = \"FfEeDd", "colour = \"FfEeDd", "5:67", "did you mean `color`"),
        (scene, "grise.PNG", "grise.png", "3:68", "nuée grise.PNG`?"),
        (scene, "\"336699\"", "#336699", "2:", "put a colour in quotes"),
        (shader, "params.tint", "parms.tint", "10:12", "parms"),
    ] {
        let project = project();
        project.edit(file, right, wrong);
        let refusal = project.fail("check loose.toml", 1, wanted);
        assert!(refusal.stderr.contains(&format!("{file}:{place}")), "{refusal}");
    }
}

#[test]
fn a_half_typed_function_gets_one_error_and_no_log() {
    let project = Project::empty();
    project.save("half.wgsl", "fn brightness() -> f32 {\n}\n");
    let finished = project.fail("check half.wgsl", 1, "on every path");
    assert!(!finished.stderr.contains("[ERROR"), "{finished}");
}
