//! `debug`, and `probe` on buffers and tables.

use serde_json::{Value, json};

use crate::support::Project;

const DEBUG: &str = "debug watched --size 8x8";

/// Each as `file:line pass text = value`.
fn messages(report: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let [file, pass, text] = ["file", "pass", "text"].map(|key| it[key].as_str().unwrap());
        format!(
            "{file}:{} {pass} {text} = {}",
            it["line"],
            it.get("value").unwrap_or(&it["failures"])
        )
    };
    report["messages"].as_array().unwrap().iter().map(line).collect()
}

fn failing(project: &Project, flags: &str, error: &str) -> Value {
    serde_json::from_str(&project.fail(&format!("{DEBUG} {flags} --json"), 1, error).stdout)
        .unwrap()
}

#[test]
fn prints_are_those_of_the_chosen_pixel_or_invocation_with_their_own_types() {
    let project = Project::copy_of("debug");
    for mode in ["fragment", "compute"] {
        let report = project.json(&format!("{DEBUG} --at 5,3 --screen-passes {mode} --json"));
        let found = messages(&report);
        assert_eq!(found[0], "fill.wgsl:8 fill uv = [0.625,0.375]");
        assert_eq!(
            found[1..],
            [
                "fill.wgsl:8 fill dpdx(uv.x) = 0.25",
                "fill.wgsl:8 fill 7 = 7",
                "draw.wgsl:15 draw point.object = 1"
            ]
        );
    }
    let found = messages(&project.json(&format!("{DEBUG} --invocation 2 --json")));
    assert_eq!(
        found[..2],
        [
            "count.wgsl:9 count counters[id.x].offset = [-1,2]",
            "count.wgsl:9 count id.x > 1u = true"
        ]
    );
    assert!(found.len() == 4 && found[3].contains(" recount "), "{found:?}");
}

#[test]
fn an_assertion_fails_for_any_invocation_and_shows_its_values_once() {
    let project = Project::copy_of("debug");
    let report = failing(&project, "--set divisor=-3", "an assertion failed in `fill`");
    assert_eq!(
        messages(&report),
        ["fill.wgsl:10 fill divisor >= 0.0 = 2", "fill.wgsl:10 fill divisor = -3.0"]
    );
    assert_eq!(report["messages"][0]["pixel"][1], 3);
    project.edit("draw.wgsl", "< 2u", "< 1u");
    let report = failing(&project, "", "draw.wgsl:9");
    assert!(
        report["messages"][0]["vertex"].is_array() && report["messages"][1]["value"] == 1,
        "{report:#}"
    );
}

#[test]
fn unwatched_prints_are_not_in_the_shader_and_watched_ones_are_checked() {
    let project = Project::copy_of("debug");
    project.edit("fill.wgsl", "print(uv, ", "print(mat2x2(uv, uv), ");
    assert_eq!(
        project.json("probe watched --size 8x8 --at 5,3")["value"],
        json!([2.0, 4.0, 0.0, 2.0])
    );
    project.fail(DEBUG, 1, "only scalars and vectors");
    project.edit("fill.wgsl", "    print(mat2x2", "    let a = 1; print(); print(mat2x2");
    project.fail("check watched", 1, "`print` is a statement");
}

#[test]
fn a_pixels_story_has_each_write_and_the_line_of_its_object() {
    let report =
        Project::copy_of("debug").json(&format!("{DEBUG} --at 5,3 --set mode=bright --json"));
    let steps = report["story"].as_array().unwrap().iter();
    let steps: Vec<_> = steps
        .map(|it| format!("{} {} {} {}", it["pass"], it["target"], it["texel"], it["value"]))
        .collect();
    assert_eq!(
        steps[..2],
        [r#""fill" "half" [2,1] [2,2,0,1]"#, r#""draw" "color" [5,3] [4,4,0,2]"#]
    );
    let object = &report["object"];
    assert_eq!(
        [&object["name"], &object["material"], &object["file"]],
        ["bell", "brass", "stage.toml"]
    );
    assert_eq!(object["line"], 8);
}

#[test]
fn the_first_pass_to_write_an_infinity_or_a_nan_is_named_with_a_pixel_over_it() {
    let project = Project::copy_of("debug");
    let report = failing(
        &project,
        "--set divisor=0 --frames 3",
        "`fill` is the first pass to write an infinity",
    );
    let bad = &report["first_non_finite"];
    assert_eq!(
        [&report["frame"], &bad["count"], &bad["pixel"]],
        [&json!(0), &json!(2), &json!([4, 6])]
    );
    failing(&project, "--set divisor=0 --set mode=dim", "a NaN: to `half`, at texel 2,3");
    project.edit("count.wgsl", "offset: vec2<i32>", "offset: vec2<f32>");
    project.edit("count.wgsl", "vec2(-1, i32(id.x))", "vec2(1.0, 1.0 / (f32(id.x) - 2.0))");
    failing(
        &project,
        "",
        "`count` is the first pass to write an infinity: to `counters`, at [2].offset[1]",
    );
}

#[test]
fn probe_reads_a_buffer_after_any_pass_a_table_of_the_scene_and_a_mip() {
    let project = Project::copy_of("debug");
    let buffer =
        |name: &str| project.json(&format!("probe watched --buffer {name}"))["value"].clone();
    assert_eq!(buffer("counters@count")[3], json!({ "visits": 1, "offset": [-1, 3] }));
    assert_eq!(buffer("counters")[3]["visits"], 2);
    assert_eq!(buffer("objects")[1]["anchor"], json!([0.5, 0.0, 0.0]));
    assert!(buffer("materials").as_array().unwrap().iter().any(|row| row["shine"] == 3.0));
    project.edit("watched.toml", "mips = 2 }", "mips = 2, clear = 0 }");
    project.fail("probe watched --size 8x8 --target color --mip 1 --at 5,3", 1, "which is 4x4");
}

#[test]
fn a_params_choices_go_by_name_wherever_it_is_set() {
    let project = Project::copy_of("debug");
    let red = |pipeline: &str| {
        project.json(&format!("probe {pipeline} --size 8x8 --at 5,3"))["value"][0].clone()
    };
    project.save("variant.toml", "extends = 'watched'\nparams.mode = 'bright'");
    let user = "output = 'out'\nscene = 'stage'\ntargets.out.format = 'rgba16float'
        passes.inner = { use = 'watched', write.color = 'out', set.mode = 'dim' }";
    project.save("user.toml", user);
    assert_eq!(["watched", "variant", "user"].map(red), [2.0, 4.0, 0.0]);
    project.fail("check watched --set mode=brihgt", 1, "did you mean `bright`");
}

#[test]
fn no_built_in_writes_a_nan() {
    let project = Project::empty();
    for pipeline in
        ["deferred", "realistic", "hd2d", "lit2d", "shadowglass", "sprite_world", "path_tracer"]
    {
        let report = project.json(&format!("debug {pipeline} --size 64x36 --at 32,24 --json"));
        assert!(report["story"].as_array().unwrap().len() > 1, "{pipeline}: {report:#}");
    }
}

#[test]
fn each_of_many_assertions_is_counted_under_a_flood_of_prints() {
    let project = Project::copy_of("debug");
    let flood = "for (var i = 0; i < 2000; i++) { print(array<i32, 2>(i, 0)[0]); }";
    let assertions = "assert(uv.x < 0.0);".repeat(40);
    project.edit("fill.wgsl", "print(uv, dpdx(uv.x), 7);", &format!("{flood}{assertions}"));
    let report = failing(&project, "--at 5,3", "an assertion failed");
    let counts =
        report["messages"].as_array().unwrap().iter().filter_map(|it| it["failures"].as_u64());
    assert_eq!(counts.collect::<Vec<_>>(), [16; 40]);
}
