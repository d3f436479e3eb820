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
