//! The `stability` command: what passes it, and what must not.

use std::process::{Command, Output};

use serde_json::Value;

use crate::lab::checkout;

fn run(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_framewright"));
    command.current_dir(checkout().join("tests/looks/shadowglass/score")).arg("stability");
    command.args(arguments.split_whitespace()).output().unwrap()
}

#[track_caller]
fn measure(arguments: &str) -> Value {
    let output = run(&format!("{arguments} --json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn each<'a>(parent: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    parent[key].as_array().unwrap().iter()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn fails(result: &Value, gate: &str) -> bool {
    let mut gates = each(result, "paths").flat_map(|path| each(path, "gates"));
    gates.any(|it| it["name"] == gate && it["ok"] == false)
}

const FIELD: &str = "--scene field.toml --size 384x216";

#[test]
fn shadowglass_holds_still_through_recaptures() {
    // A path moves by art pixels, so this small picture needs longer frames to keep the pace, in
    // metres a second, that 1280x720 has at 60.
    let result = measure(&format!("shadowglass {FIELD} --frames 20 --fps 18"));
    assert!(number(&result["score"]) >= 0.8, "{result:#}");
    let stroll = &result["paths"][3];
    assert!((number(&stroll["length"]) - 1.4 * 19.0 / 18.0).abs() < 1e-3, "{stroll:#}");
    for path in each(&result, "paths").take(3) {
        let is_turn = path["name"] == "turn";
        assert!(number(&path["score"]) >= if is_turn { 0.95 } else { 0.8 }, "{path:#}");
        assert!(number(&path["edges"]) > 0.5 && (0.3..=0.6).contains(&number(&path["motion"])));
        // Past the steps of the near and the middle layer.
        assert!(is_turn || number(&path["length"]) > 1.5, "{path:#}");
        let chunks: Vec<_> = each(path, "bands").map(|band| number(&band["chunk"])).collect();
        assert!(chunks.len() == 3 && chunks.iter().all(|chunk| (0.6..=2.0).contains(chunk)));
    }
}

#[test]
fn lowres_passes_every_gate_and_scores_nothing() {
    let result = measure(&format!("lowres {FIELD} --frames 4 --pixel 8"));
    assert!(number(&result["score"]) < 0.01, "{result:#}");
    let mut gates = each(&result, "paths").flat_map(|path| each(path, "gates"));
    assert!(gates.all(|gate| gate["ok"] == true), "{result:#}");
}

#[test]
fn each_cheat_is_stopped_by_its_gate() {
    for (cheat, gate, frames) in [
        ("blurred", "contrast", 2),
        ("sharpened", "grain", 2),
        ("posterised", "tone", 2),
        ("contoured", "grid", 2),
        ("contoured", "sharp", 2),
        ("frozen", "fidelity", 5),
        ("full", "chunk", 2),
    ] {
        let result = measure(&format!("cheat.toml {FIELD} --frames {frames} --set cheat={cheat}"));
        assert!(result["score"] == 0.0 && fails(&result, gate), "{cheat}: {result:#}");
        let would_pass =
            each(&result, "paths").take(3).all(|path| number(&path["stability"]) > 0.5);
        assert!(would_pass || cheat == "frozen", "{cheat} should need a gate: {result:#}");
    }
}

#[test]
fn paths_keep_out_of_walls() {
    let result = measure("shadowglass --scene yard.toml --size 240x132 --frames 40 --fps 18");
    for path in each(&result, "paths").take(3) {
        assert!(number(&path["score"]) > 0.7, "{path:#}");
    }
}

#[test]
fn a_stroll_follows_what_moves_and_fails_a_picture_that_lags() {
    let stroll = |pipeline: &str| {
        measure(&format!("{pipeline} --scene yard.toml --size 240x132 --frames 8 --fps 10"))
    };
    let (plain, smooth) = (stroll("lowres"), stroll("cheat.toml --set cheat=full"));
    assert!(plain["paths"][0]["movers"].is_null() && !fails(&plain, "figures"), "{plain:#}");
    assert!(number(&plain["paths"][3]["movers"]) < 0.01, "{plain:#}");
    assert!(number(&smooth["paths"][3]["movers"]) > 0.8, "{smooth:#}");
    assert!(fails(&stroll("lagging.toml"), "figures"));
}

#[test]
fn coarse_textures_at_full_resolution_give_pixels_of_all_sizes() {
    let result =
        measure("cheat.toml --set cheat=full --scene coarse.toml --size 384x216 --frames 2");
    let chunks: Vec<_> =
        each(&result["paths"][0], "bands").map(|it| number(&it["chunk"])).collect();
    assert!(chunks[0] > 2.0 && chunks[2] < 0.6, "{chunks:?}");
    assert!(result["score"] == 0.0 && fails(&result, "chunk"));
}

#[test]
fn what_cannot_be_measured_or_scores_too_little_is_an_error() {
    for (arguments, status, message) in [
        ("lowres --pixel 1", 2, "--pixel"),
        ("lowres --frames 1", 1, "at least 2"),
        ("lowres --size 100x40", 1, "8 art pixels"),
        ("lowres --scene empty.toml --size 48x48", 1, "sees nothing"),
        (
            "lowres --scene field.toml --size 48x48 --frames 2 --reference lowres --min-score 0.5",
            1,
            "below 0.5",
        ),
    ] {
        let output = run(arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && said.contains(message),
            "{arguments}: {said}"
        );
    }
}
