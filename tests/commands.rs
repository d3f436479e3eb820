//! Flags, outputs and exit statuses.

use std::{fs, io, process::Stdio};

use image::Rgb;
use serde_json::json;

use crate::support::{Finished, Project};

#[test]
fn a_png_is_encoded_once_and_an_exr_stays_linear() {
    let project = Project::copy_of("cases");
    let grey = Rgb([118; 3]);
    assert_eq!(project.render("grey.toml --size 3x2")[(2, 1)], grey);
    let dim = "chain.toml --size 3x2 --set level=0.09";
    assert_eq!(project.render(&format!("{dim} --target color@double"))[(2, 1)], grey);
    assert_eq!(project.render(&format!("{dim} --set level=-1.41"))[(2, 1)], grey);

    let values = project.render_linear("backwards.toml --size 4x2");
    assert_eq!((values.dimensions(), values[(3, 0)].0), ((4, 2), [0.875, 0.25, 9.0, 1.0]));
}

#[test]
fn render_prints_the_path_and_makes_its_folder() {
    let project = Project::copy_of("cases");
    assert_eq!(project.succeed("render grey.toml -o a/b.png"), "a/b.png\n");
    assert_eq!(project.picture("a/b.png").dimensions(), (1280, 720));
}

#[test]
fn bad_input_exits_with_1_and_writes_nothing() {
    let project = Project::copy_of("cases");
    let files = || fs::read_dir(project.path("")).unwrap().count();
    let before = files();
    for (line, text) in [
        ("render absent.toml -o a.png", "absent.toml"),
        ("render bad/typo.toml -o a.png --watch", "typo.toml:14"),
        ("render grey.toml -o a.jpeg", ".exr"),
        ("render grey.toml --size 4x4 -o grey.toml/a.png", "cannot write"),
        ("render grey.toml -o a.png --target colour", "color"),
        ("render grey.toml -o a.png --adapter no-such-gpu", "no-such-gpu"),
        ("render deferred -o a.png --scene absent.glb", "absent.glb"),
        ("probe grey.toml --size 4x4 --at 4,0", "4x4"),
        ("plan chain.toml --set level", "NAME=VALUE"),
        ("plan chain.toml --set levl=2", "level"),
        ("plan chain.toml --set double=7", "double"),
        ("plan chain.toml --image absent=a.png", "absent"),
        ("check deferred --scene absent.toml", "absent.toml"),
        ("compare chain.toml -o out --vary level=1,high", "high"),
        ("compare chain.toml absent.png -o out", "absent.png"),
    ] {
        assert_eq!(project.fail(line, 1, text).stdout, "");
    }
    assert_eq!(files(), before);
}

#[test]
fn a_wrong_call_exits_with_2() {
    let project = Project::copy_of("cases");
    for (line, text) in [
        ("paint", "paint"),
        ("render grey.toml", "--output"),
        ("plan grey.toml --size 0x4", "1280x720"),
        ("plan grey.toml --json --dot", "--dot"),
        ("probe grey.toml --at 1", "640,360"),
        ("bench grey.toml --frames 0", "--frames"),
        ("bench grey.toml --fps 0", "--fps"),
        ("bench grey.toml --time nan", "finite"),
    ] {
        project.fail(line, 2, text);
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_ends_a_watch() {
    let project = Project::copy_of("cases");
    for line in
        ["schema pipeline", "completions zsh", "render grey.toml --size 4x4 -o a.png --watch"]
    {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let status = project.command(line).stdout(writer).stderr(Stdio::null()).status().unwrap();
        assert_eq!(status.code(), Some(0), "{line}");
    }
}

#[test]
fn check_and_plan_need_no_gpu() {
    let project = Project::copy_of("cases");
    let without_gpu = |line| Finished::of(project.command(line).env("WGPU_BACKEND", "gl"));
    let every_kind = "check deferred forward_plus twice.toml pyramid.toml sunlit.toml fill.wgsl";
    for line in [every_kind, "plan deferred"] {
        let finished = without_gpu(line);
        assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""), "{line}");
    }
    assert_eq!(without_gpu("probe grey.toml --at 0,0").status, Some(1));
}

#[test]
fn check_reports_on_every_file() {
    let project = Project::copy_of("cases");
    let finished =
        project.fail("check bad/self.toml grey.toml bad/typo.toml --json", 1, "typo.toml:14");
    let printed: serde_json::Value = serde_json::from_str(&finished.stdout).unwrap();
    assert_eq!(printed["ok"], false);
    let places = printed["diagnostics"].as_array().unwrap().iter().map(|found| &found["places"][0]);
    let places: Vec<_> = places.map(|place| json!([place["file"], place["line"]])).collect();
    assert_eq!(places, [json!(["bad/self.toml", 3]), json!(["bad/typo.toml", 14])]);
}

#[test]
fn check_gives_tools_the_whole_span_and_always_prints_its_json() {
    let project = Project::empty();
    project.save("levels/a.toml", "[[lights]]\nname = 'é'\nkind = 'sun'\n  range = 300\n");
    project.save("levels/.hidden.toml", "broken");
    let printed = project.json("check levels --json");
    let (found, place) = (&printed["diagnostics"][0], &printed["diagnostics"][0]["places"][0]);
    assert_eq!(json!([printed["ok"], found["severity"]]), json!([true, "warning"]));
    let fields = ["file", "line", "column", "end_line", "end_column"].map(|field| &place[field]);
    assert_eq!(json!(fields), json!(["levels/a.toml", 4, 11, 4, 14]));

    for (line, text) in [("check levels --set x", "NAME=VALUE"), ("check .", "no .toml files")] {
        let printed = project.fail(&format!("{line} --json"), 1, text).stdout;
        let printed: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(json!([printed["ok"], printed["diagnostics"][0]["places"]]), json!([false, []]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_and_flags() {
    let script = Project::empty().succeed("completions bash");
    for (words, wanted) in [("fw sta", "stability\n"), ("fw new --fr", "--from\n")] {
        let ask = format!(
            "COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n\
             _framewright fw \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        let mut bash = std::process::Command::new("bash");
        let finished = Finished::of(bash.arg("-c").arg(script.clone() + &ask));
        assert_eq!(finished.stdout, wanted, "{finished}");
    }
}

#[test]
fn a_setting_goes_to_the_variants_that_have_it() {
    let project = Project::copy_of("cases");
    let line = "compare grey.toml chain.toml --size 4x4 -o out --json";
    let report = project.json(&format!("{line} --vary level=1,2 --set double=false"));
    let variants = report["variants"].as_array().unwrap();
    let names: Vec<_> = variants.iter().map(|variant| &variant["name"]).collect();
    assert_eq!(names, ["grey.toml", "chain.toml level=1", "chain.toml level=2"]);
    assert_eq!(variants[2]["options"]["double"], "false");
    project.fail(&format!("{line} --set absent=1"), 1, "`absent`");
}

#[test]
fn a_plan_prints_in_three_forms() {
    let project = Project::copy_of("cases");
    let plan = project.json("plan backwards.toml --json");
    assert_eq!([&plan["passes"][0]["name"], &plan["passes"][1]["name"]], ["start", "show"]);
    assert!(!plan["passes"][1]["barriers"].as_array().unwrap().is_empty());
    assert!(project.succeed("plan backwards.toml").contains("show"));
    assert!(project.succeed("plan backwards.toml --dot").starts_with("digraph"));
}

#[test]
fn bench_reports_the_frame_and_each_pass() {
    let project = Project::copy_of("cases");
    let bench = project.json("bench chain.toml --size 8x8 --frames 4 --json");
    for field in ["frame_ms", "cpu_ms", "gpu_ms", "first_frame_ms", "memory_bytes"] {
        assert!(bench[field].as_f64() > Some(0.0), "{field} in {bench}");
    }
    let passes = bench["passes"].as_array().unwrap();
    let names: Vec<_> = passes.iter().map(|pass| &pass["name"]).collect();
    assert_eq!(names, ["start", "double", "add_three"]);
    assert!(passes.iter().all(|pass| pass["runs"] == 1.0 && pass["gpu_ms"].is_number()), "{bench}");
    let table = project.succeed("bench chain.toml --size 8x8 --frames 1");
    assert!(table.contains(bench["adapter"].as_str().unwrap()) && table.contains("add_three"));
}
