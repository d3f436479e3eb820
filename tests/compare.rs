//! The `compare` command.

use serde_json::{Value, json};

use crate::support::Project;

fn column(report: &Value, field: &str) -> Value {
    report["variants"].as_array().unwrap().iter().map(|variant| variant[field].clone()).collect()
}

#[test]
fn a_sweep_writes_images_error_maps_and_a_report() {
    let project = Project::copy_of("cases");
    // The output is 2 * level + 3: black, black again, then white.
    let report =
        project.json("compare chain.toml --vary level=-1.5,-1.5,-1 --size 8x8 -o out --json");
    assert_eq!(report, project.read("out/compare.json").parse::<Value>().unwrap());
    assert_eq!(column(&report, "max_difference"), json!([0, 0, 255]));
    assert_eq!(column(&report, "first_divergent"), json!([null, null, "color"]));

    let [same, white] = [1, 2].map(|index| &report["variants"][index]);
    assert_eq!(white["name"], "chain.toml level=-1");
    assert!(same["flip_mean"] == 0.0 && white["flip_mean"].as_f64() > Some(0.9));
    assert!(white["frame_ms"].as_f64() > Some(0.0) && white["memory_bytes"].as_u64() > Some(0));
    let pixel =
        |file: &Value| project.picture(&format!("out/{}", file.as_str().unwrap()))[(4, 4)].0;
    assert_eq!(pixel(&white["image"]), [255; 3]);
    assert!(pixel(&same["error_map"])[0] < 10 && pixel(&white["error_map"])[0] > 200);
}

#[test]
fn the_first_divergent_target_is_the_earliest_that_differs() {
    let project = Project::copy_of("cases");
    for (name, change) in [
        ("brighter", "passes.start.params.level = 10"),
        ("smaller", "targets.picture.size = [2, 2]"),
        ("rewritten", "targets.color.format = 'rgba8unorm'"),
    ] {
        project.save(&format!("{name}.toml"), &format!("extends = 'backwards.toml'\n{change}"));
    }
    let report =
        project.json("compare backwards brighter smaller rewritten --size 8x8 -o out --json");
    assert_eq!(column(&report, "first_divergent"), json!([null, "picture", "picture", "color"]));
}

#[test]
fn a_saved_picture_is_a_variant_and_max_flip_is_a_gate() {
    let project = Project::copy_of("cases");
    project.succeed("render grey.toml --size 9x5 -o saved.png");
    let report = project.json("compare saved.png grey.toml -o out --max-flip 0 --json");
    assert_eq!(
        (&report["size"], &report["variants"][0]["frame_ms"]),
        (&json!([9, 5]), &Value::Null)
    );

    let failed =
        project.fail("compare saved.png chain.toml -o out --max-flip 0.1", 1, "chain.toml");
    assert!(failed.stdout.contains("mean FLIP") && project.path("out/1-chain.flip.png").exists());
    project.fail("compare saved.png grey.toml -o out --size 8x8", 1, "9x5");
}

#[test]
fn all_variants_share_the_scene_of_the_first() {
    let project = Project::copy_of("cases");
    project.save("elsewhere.toml", "extends = 'deferred'\nscene = 'sunlit.toml'");
    let report = project.json("compare deferred elsewhere.toml --size 16x9 -o out --json");
    assert_eq!(column(&report, "max_difference"), json!([0, 0]));
}

#[test]
fn a_range_finds_the_flicker_that_the_last_frame_hides() {
    let project = Project::copy_of("cases");
    // White in even frames, and black in odd ones.
    project.save("flicker.toml", "extends = 'history.toml'\npasses.tick.params.gain = -1");
    project.save("black.toml", "extends = 'history.toml'\npasses.tick.params.offset = 0");
    project.succeed("render black --size 8x8 -o black.png");
    for reference in ["black", "black.png"] {
        let line = format!("compare {reference} flicker --size 8x8 --frames 4 -o out");
        project.succeed(&format!("{line} --max-flip 0"));
        // The mean over the range is under this limit, and the worst frame is over it.
        project.fail(&format!("{line} --from 1 --max-flip 0.5"), 1, "in frame 2");

        let report: Value = project.read("out/compare.json").parse().unwrap();
        assert_eq!(column(&report, "flip_mean"), json!([0.0, 0.0]));
        let range = &report["variants"][1]["range"];
        let worst = range["flip_worst"].as_f64().unwrap();
        assert_eq!(range["flips"], json!([0.0, worst, 0.0]));
        assert!((range["flip_mean"].as_f64().unwrap() - worst / 3.0).abs() < 1e-9);
        let red = |field: &str| {
            project.picture(&format!("out/{}", range[field].as_str().unwrap()))[(4, 4)][0]
        };
        assert_eq!([red("reference_image"), red("image")], [0, 255]);
        assert!(red("error_map") > 200);
    }
    project.fail("compare black flicker --frames 4 --from 4 -o out", 1, "past the last frame");
}

#[test]
fn the_report_holds_each_variants_passes_and_values() {
    let project = Project::copy_of("cases");
    let report = project
        .json("compare chain --vary double=true,false --set level=0.1 --size 8x8 -o out --json");
    assert_eq!(column(&report, "options"), json!([{ "double": "true" }, { "double": "false" }]));
    assert_eq!(report["variants"][1]["params"]["level"], "0.1");
    let passes = |index: usize| -> Value {
        let passes = report["variants"][index]["passes"].as_array().unwrap();
        passes.iter().map(|pass| pass["name"].clone()).collect()
    };
    assert_eq!(passes(0), json!(["start", "double", "add_three"]));
    assert_eq!(passes(1), json!(["start", "add_three"]));
    assert_eq!(
        report["variants"][1]["passes"][1]["settings"],
        json!({ "params.gain": "1", "params.offset": "3", "shader": "affine.wgsl" })
    );
}

// Other systems refuse these characters in a file's name.
#[cfg(unix)]
#[test]
fn the_page_is_self_contained_and_names_stay_text() {
    let project = Project::copy_of("cases");
    let name = "<!--<script></script><b>.png";
    project.succeed(&format!("render grey --size 8x8 -o {name}"));
    let report = project.json(&format!("compare {name} chain -o out --from 0 --json"));
    let page = project.read("out/report.html");
    assert!(!page.contains("<b>") && !page.contains("<!--") && !page.contains("://"));

    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let data: Value = rest.split_once("</script>").unwrap().0.parse().unwrap();
    assert_eq!(column(&data["report"], "name"), json!([name, "chain"]));
    let (variant, range) = (&report["variants"][1], &report["variants"][1]["range"]);
    for file in [&variant["image"], &variant["error_map"], &range["reference_image"]] {
        let embedded = data["images"][file.as_str().unwrap()].as_str().unwrap();
        assert!(embedded.starts_with("data:image/png;base64,iVBORw0KGgo"));
    }
}

#[test]
fn a_gate_that_could_not_fail_is_refused() {
    let project = Project::copy_of("cases");
    for variants in ["chain", "chain --vary level=1"] {
        project.fail(&format!("compare {variants} -o out --max-flip 0.1"), 1, "nothing to compare");
    }
    for limit in ["NaN", "2"] {
        project.fail(&format!("compare chain grey -o out --max-flip {limit}"), 2, "from 0 to 1");
    }
    project.fail("stability lowres --min-score=-1", 2, "from 0 to 1");
    assert!(!project.path("out").exists());

    let nan = "vec3(bitcast<f32>(0x7fc00000u + u32(params.level)))";
    project.edit("fill.wgsl", "vec3(params.level)", nan);
    project.fail("compare chain chain --size 4x4 -o out --max-flip 0.1", 1, "holds NaN");
}

#[test]
fn an_exr_is_a_saved_picture_too() {
    let project = Project::copy_of("cases");
    project.succeed("render grey --size 9x5 -o saved.EXR");
    let report = project.json("compare saved.EXR grey chain -o out --json");
    assert_eq!(column(&report, "max_difference"), json!([0, 0, 255 - 118]));
    project.save("saved.gif", "GIF89a");
    project.fail("compare saved.gif grey -o out", 1, "cannot read the picture `saved.gif`");
}

/// A pass that reads `source` and writes `target`, as a line of TOML.
fn copying(name: &str, source: &str, target: &str) -> String {
    let rest = "shader = 'affine.wgsl', params = { gain = 1, offset = 0 }";
    format!("passes.{name} = {{ read.source = {source}, write = '{target}', {rest} }}\n")
}

const TWO_TARGETS: &str = "output = 'color'
    params.level = 1
    targets = { color.format = 'rgba16float', glow.format = 'rgba16float' }
";

#[test]
fn a_target_that_only_inherits_a_difference_is_not_the_first_divergent() {
    let project = Project::copy_of("cases");
    // As with bloom, `color` is finished after `glow`, which is made from it.
    for (file, [start, blur, add], level) in [
        ("a", ["start", "blur", "add"], 1),
        ("b", ["start", "blur", "add"], 2),
        ("c", ["x", "y", "z"], 2),
    ] {
        let start = format!(
            "passes.{start} = {{ shader = 'fill.wgsl', write = 'color', params.level = {level} }}\n"
        );
        let rest = copying(blur, "'color'", "glow") + &copying(add, "'glow'", "color");
        project.save(&format!("{file}.toml"), &format!("{TWO_TARGETS}{start}{rest}"));
    }
    project.save("d.toml", "extends = 'a'\npasses.blur.params.gain = 2");
    let report = project.json("compare a b c d --size 4x4 -o out --json");
    assert_eq!(column(&report, "first_divergent"), json!([null, "color", "color", "glow"]));
}

#[test]
fn nor_is_one_that_inherits_it_from_the_frame_before() {
    let project = Project::copy_of("cases");
    let passes = copying("echo", "{ target = 'color', previous = true }", "glow")
        + &copying("show", "'glow'", "color").replace("offset = 0", "offset = 'level'");
    project.save("echo.toml", &format!("{TWO_TARGETS}{passes}"));
    let report = project.json("compare echo --vary level=1,2 --frames 3 --size 4x4 -o out --json");
    assert_eq!(column(&report, "first_divergent"), json!([null, "color"]));
}

#[test]
fn ground_truth_settles_on_a_held_clock_and_is_measured_in_linear_light() {
    let project = Project::empty();
    let pipeline = "output = 'hdr'\ntargets.hdr.format = 'rgba16float'\npasses.light.write = 'hdr'";
    project.save("flat.wgsl", &crate::support::flat_shader("vec3(2.2)"));
    project.save("flat.toml", &format!("{pipeline}\npasses.light.shader = 'flat.wgsl'"));
    project.save(
        "count.wgsl",
        "#import framewright::frame::frame
        @fragment fn main() -> @location(0) vec4f { return vec4f(f32(frame.index + 1u) / 4.0 + frame.time); }",
    );
    let settles = "options.settle_frames = 8\npasses.light.shader = 'count.wgsl'";
    project.save("truth.toml", &format!("{pipeline}\n{settles}"));
    project.succeed("render truth.toml --size 16x16 --hold --frames 8 -o truth.exr");
    for (reference, error) in
        [("truth.toml", Some(0.099)), ("truth.exr", Some(0.099)), ("flat.toml", None)]
    {
        let report =
            project.json(&format!("compare {reference} flat.toml --size 16x16 -o out --json"));
        let found = report["variants"][1]["linear_error"].as_f64();
        assert_eq!(found.map(|it| (it * 1e3).round() / 1e3), error, "{reference}");
    }
}
