//! When the machine cannot do what is asked, the message says what to do.

use std::fs;

use framewright_engine::{Files, Renderer, Request};

use crate::{
    limits::run_capped,
    portability::plainest_gpu,
    support::{Finished, Project},
};

#[track_caller]
fn assert_advises(finished: &Finished, advice: &str) {
    assert!(finished.status == Some(1) && finished.stderr.contains(advice), "{finished}");
}

#[test]
fn with_no_adapter_it_says_what_to_install_and_can_still_check() {
    let project = Project::copy_of("cases");
    let without_driver = |line| {
        let none = project.path("no_driver.json");
        let mut command = project.command(line);
        Finished::of(command.env("VK_ICD_FILENAMES", &none).env("VK_DRIVER_FILES", &none))
    };
    for line in ["render chain.toml -o a.png", "probe chain.toml --at 0,0", "bench chain.toml"] {
        assert_advises(&without_driver(line), "install a Vulkan, Metal or DirectX 12 driver");
    }
    assert!(without_driver("check chain.toml").is_clean(0));
    project.fail("render chain.toml -o a.png --adapter abacus", 1, "the choices are");
}

#[test]
fn a_missing_device_feature_comes_with_a_way_round_it() {
    let (project, gpu) = (Project::copy_of("fuzz/seeds"), plainest_gpu());
    project.save("half.wgsl", "enable f16;\n@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return vec4f(vec4h(uv.xyxy)); }");
    for (change, advice) in [
        ("targets.chain.format = 'rg11b10ufloat'", "rgba16float works everywhere"),
        ("targets.chain.format = 'rgba32float'", "sample it with `nearest_clamp`"),
        (
            "targets.z.format = 'depth32float'\npasses.show.depth = { target = 'z', clamp = true }",
            "z in the vertex shader",
        ),
        ("passes.show = { shader = 'half', read = [] }", "test `device.f16` in `when`"),
    ] {
        project.save("needy.toml", &format!("extends = 'graph'\n{change}"));
        let files = Files::new(project.path(""), framewright::built_ins());
        let refusal = Renderer::new(&gpu, files, Request::new("needy.toml")).err().expect(change);
        assert!(refusal.to_string().contains(advice), "{refusal}");
    }
}

#[test]
fn running_out_of_gpu_memory_asks_for_less() {
    let project = Project::copy_of("cases");
    let target = "{ format = 'rgba8', size = [8192, 8192], layers = 4, clear = 0 }";
    let pass = "{ shader = 'affine', read.source = { target = 'big', layer = 0 }, write = { target = 'big', layer = 0 }, params = { gain = 1, offset = 0 } }";
    project.save("big.toml", &format!("output = 'big'\ntargets.big = {target}\npasses.p = {pass}"));
    // A software adapter's memory is the process's own.
    let finished =
        run_capped(&project, "ulimit -v 1500000", "probe big.toml --at 0,0 --adapter llvmpipe");
    assert_advises(&finished, "fewer or smaller targets");
}

#[test]
fn a_disk_that_fills_up_keeps_the_earlier_file_and_no_part_of_the_new_one() {
    let project = Project::copy_of("cases");
    project.save("out/a.exr", "earlier");
    // As on a full disk, a write starts and then fails.
    let caps = "trap '' XFSZ; ulimit -f 2; export MESA_SHADER_CACHE_DISABLE=true";
    let finished = run_capped(&project, caps, "render backwards.toml --size 256x256 -o out/a.exr");
    assert_advises(&finished, "free some space");
    assert_eq!(project.read("out/a.exr"), "earlier");
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);
}

#[test]
fn a_folder_that_cannot_be_written_asks_for_another() {
    let project = Project::copy_of("cases");
    // Unlike a folder without permissions, a file in its place stops the superuser too.
    project.save("shut", "");
    for line in [
        "render chain.toml --size 8x8 -o shut/a.png",
        "render chain.toml --size 8x8 --frames 2 -o shut/a.apng",
        "compare chain.toml variant.toml --size 8x8 -o shut/report",
    ] {
        project.fail(line, 1, "choose a folder that you may write to");
    }
}
