//! A few lines that ask for too much are refused, by a process with little memory and time.

use std::{fs::File, process::Command};

use crate::support::{Finished, Project};

/// Kibibytes of address space, most of which threads only reserve, and seconds of processor time.
const CAPS: &str = "ulimit -v 2000000; ulimit -t 60";
const START: &str = "output = 'color'\ntargets.color = { format = 'rgba8', clear = 0 }\n";
const FILL: &str = "shader = 'fill', params.level = 1";

/// The binary, started by a shell that first runs `caps`.
pub fn run_capped(project: &Project, caps: &str, line: &str) -> Finished {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("{caps}; exec \"$0\" \"$@\""));
    command.arg(env!("CARGO_BIN_EXE_framewright")).args(line.split_whitespace());
    // Each thread reserves address space, so their number must not follow the machine's.
    command.env("RAYON_NUM_THREADS", "2").env("LP_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "2");
    Finished::of(command.env("XDG_RUNTIME_DIR", project.path("")).current_dir(project.path("")))
}

#[track_caller]
fn assert_refused(project: &Project, text: &str, wanted: &str) {
    project.save("greedy.toml", text);
    let finished = run_capped(project, CAPS, "check greedy.toml");
    let is_brief = finished.stderr.lines().filter(|it| it.starts_with("error")).count() <= 2;
    let is_clear = finished.stderr.contains(wanted) && finished.stderr.contains(".toml:");
    assert!(finished.status == Some(1) && is_brief && is_clear, "no `{wanted}` in {finished}");
}

/// Saves `link0.toml` and so on, each written from the name of the next.
fn save_chain(project: &Project, length: usize, link: impl Fn(&str) -> String, last: &str) {
    for index in 0..length {
        project.save(&format!("link{index}.toml"), &link(&format!("link{}", index + 1)));
    }
    project.save(&format!("link{length}.toml"), last);
}

#[test]
fn repeats_and_uses_do_not_multiply_without_end() {
    let project = Project::copy_of("cases");
    let too_many = "more than 16384 passes and declarations";
    for ranges in ["i = '0..4000000000'", "i = '0..1000', j = '0..1000', k = '0..1000'"] {
        let pass = format!("passes.p = {{ repeat = {{ {ranges} }}, {FILL}, write = 'color' }}");
        assert_refused(&project, &format!("{START}{pass}"), too_many);
    }
    let top = format!("{START}passes.p.use = 'link0'");
    save_chain(
        &project,
        9,
        |next| format!("passes.p = {{ repeat.i = '0..100', use = '{next}' }}"),
        "",
    );
    assert_refused(&project, &top, too_many);
    save_chain(
        &project,
        14,
        |next| ["a", "b", "c", "d"].map(|pass| format!("passes.{pass}.use = '{next}'\n")).concat(),
        "",
    );
    assert_refused(&project, &top, too_many);

    let many_uses = format!("{START}passes.p = {{ repeat.i = '0..4000', use = 'link0' }}");
    project.save("link0.toml", "views.sun = { kind = 'cascades', count = 256 }");
    assert_refused(&project, &many_uses, too_many);
    project.save("link0.toml", &format!("let.long = '1{}'", " ".repeat(100_000)));
    assert_refused(&project, &many_uses, "more than 16 MiB of text");
}

#[test]
fn a_thousand_passes_are_well_within_the_limits() {
    let project = Project::copy_of("cases");
    let add = "shader = 'affine', read.source = 'color', params = { gain = 1, offset = 1 }";
    let passes = format!("passes.p = {{ repeat.i = '0..1000', {add}, write = 'color' }}");
    project.save("long.toml", &format!("{}{passes}", START.replace("rgba8", "rgba16f")));
    assert_eq!(project.json("probe long.toml --size 2x2 --at 0,0")["value"][0], 1000.0);
}

#[test]
fn a_string_does_not_grow_with_each_use() {
    let project = Project::copy_of("cases");
    let option = "options.s = 'ha'\n";
    let link = |next: &str| {
        format!("{option}passes.p = {{ use = '{next}', set.s = '{}' }}", "{s}".repeat(30))
    };
    save_chain(&project, 12, link, option);
    assert_refused(&project, &format!("{START}passes.p.use = 'link0'"), "longer than 4096 bytes");
}

#[test]
fn a_repeat_does_not_ask_for_endless_shaders_or_barriers() {
    let project = Project::copy_of("cases");
    let pass =
        format!("passes.p = {{ repeat.i = '0..9000', {FILL}, write = 'color', defines.N = 'i' }}");
    assert_refused(&project, &format!("{START}{pass}"), "more than 2048 different shaders");

    let body = "return textureLoad(stack, vec2(0), 0, 0);";
    let shader = format!(
        "var stack: texture_2d_array<f32>;\n@fragment fn main() -> @location(0) vec4f {{ {body} }}"
    );
    project.save("stacked.wgsl", &shader);
    let stack = "targets.stack = { format = 'r8unorm', layers = 256, mips = 'all', clear = 0 }";
    let pass =
        "passes.p = { repeat.i = '0..1000', shader = 'stacked', read = 'stack', write = 'color' }";
    assert_refused(&project, &format!("{START}{stack}\n{pass}"), "mips and layers in all");
}

#[test]
fn a_repeat_does_not_keep_endless_versions_or_repeat_its_mistake() {
    let project = Project::copy_of("cases");
    let pipeline = |version: &str| {
        let add = "shader = 'affine', params = { gain = 1, offset = 0 }, blend = 'add'";
        format!(
            "{START}targets.t.format = 'r8unorm'
            passes.a = {{ repeat.i = '0..3000', {FILL}, write = 't' }}
            passes.b = {{ repeat.i = '0..3000', {add}, read.source = '{version}', write = 'color' }}"
        )
    };
    assert_refused(&project, &pipeline("t@a[{i}]"), "more than 256 versions of `t`");
    assert_refused(&project, &pipeline("t@c"), "there is no pass `c`");
}

#[test]
fn a_shader_does_not_hand_the_driver_endless_code_or_huge_variables() {
    let project = Project::empty();
    let doubling = |index| format!("fn f{}() {{ f{index}(); f{index}(); }}\n", index + 1);
    let calls = format!("fn f0() {{}}\n{}", (0..70).map(doubling).collect::<String>());
    let table = "var<storage> table: array<f32, 5000>;";
    for (above, body, wanted) in [
        (calls.as_str(), "f70();", "more than 1048576 expressions"),
        ("", "var a: array<f32, 1000000>; a[i] = 1.0;", "4000000 bytes"),
        ("var<private> a: array<f32, 5000>;", "a[i] = 1.0;", "20000 bytes"),
        (table, "let copy = table; _ = copy[i];", "20000 bytes"),
    ] {
        let entry = "@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32)";
        project.save("greedy.wgsl", &format!("{above}\n{entry} {{ {body} }}"));
        assert!(project.fail("check greedy.wgsl", 1, wanted).stderr.contains("greedy.wgsl:"));
    }
}

#[test]
fn nesting_ends() {
    let project = Project::copy_of("cases");
    save_chain(&project, 40, |next| format!("extends = '{next}'"), START);
    assert_refused(&project, "extends = 'link0'", "within 32 files");
    save_chain(&project, 40, |next| format!("passes.p.use = '{next}'"), "");
    assert_refused(&project, &format!("{START}passes.p.use = 'link0'"), "16 sub-graphs deep");
    save_chain(&project, 40, |next| format!("include = '{next}'"), "");
    assert_refused(&project, "include = 'link0'", "more than 32 deep");

    let prefab = |index| format!("prefabs.p{index}.objects = [{{ prefab = 'p{}' }}]\n", index + 1);
    let prefabs: String = (0..40).map(prefab).collect();
    let scene = format!("objects = [{{ prefab = 'p0' }}]\nprefabs.p40 = {{}}\n{prefabs}");
    assert_refused(&project, &scene, "more than 16 deep");
    assert_refused(&project, &format!("{START}let.x = '{}1'", "-(".repeat(50_000)), "48 deep");
    assert_refused(&project, &format!("{START}x = {}", "[".repeat(50_000)), "invalid TOML");
}

#[test]
fn a_file_that_is_included_many_times_over_is_read_once() {
    let project = Project::copy_of("cases");
    save_chain(&project, 30, |next| format!("include = {:?}", [next; 8]), "");
    assert!(run_capped(&project, CAPS, "check link0.toml").is_clean(0));
}

#[test]
fn copies_do_not_multiply_without_end() {
    let project = Project::copy_of("cases");
    let nest = |inner: &str, copies: &str| {
        let level = |index| {
            format!(
                "prefabs.p{index}.objects = [{{ name = 'n', prefab = 'p{}', {copies} }}]\n",
                index + 1
            )
        };
        format!(
            "objects = [{{ prefab = 'p0' }}]\nprefabs.p6 = {{ {inner} }}\n{}",
            (0..6).map(level).collect::<String>()
        )
    };
    let (scatter, grid) =
        ("scatter = { count = 4000000000, size = [9, 9, 9] }", "grid.count = [99, 99, 99]");
    assert_refused(
        &project,
        &format!("objects = [{{ shape = 'box', {scatter} }}]"),
        "262144 objects",
    );
    assert_refused(&project, &nest("objects = [{ shape = 'box' }]", grid), "262144 objects");
    assert_refused(&project, &nest("lights = [{ kind = 'point' }]", scatter), "65536 lights");
    let named = format!("objects = [{{ name = '{}', {scatter} }}]", "n".repeat(100_000));
    assert_refused(&project, &named, "bytes in its names");
    let params: String =
        (0..300).map(|index| format!("params.p{index} = [1, 2, 3, 4]\n")).collect();
    assert_refused(&project, &format!("[[objects]]\n{scatter}\n{params}"), "numbers in its params");
}

#[test]
fn maps_and_sheets_do_not_multiply_without_end() {
    let project = Project::copy_of("cases");
    image::RgbaImage::new(256, 256).save(project.path("tiles.png")).unwrap();
    let map = format!(
        "<map orientation='orthogonal' version='1.10' width='400' height='400' tilewidth='256' tileheight='256'>
        <tileset firstgid='1' name='t' tilewidth='256' tileheight='256' tilecount='1' columns='1'>
        <image source='tiles.png' width='256' height='256'/></tileset>
        <layer name='l' width='400' height='400'><data encoding='csv'>{}1</data></layer></map>",
        "1,".repeat(400 * 400 - 1)
    );
    project.save("plain.tmx", &map);
    let too_many = "more than 16777216 tiles, or 2097152 frames";
    assert_refused(&project, &"[[objects]]\nmap = 'plain.tmx'\n".repeat(300), too_many);
    let sheet = |index| format!("sheets.s{index} = {{ file = 'tiles.png', frame = [1, 1] }}\n");
    assert_refused(
        &project,
        &format!("objects = []\n{}", (0..900).map(sheet).collect::<String>()),
        too_many,
    );
}

#[test]
fn targets_and_buffers_have_a_largest_size() {
    let project = Project::copy_of("cases");
    for (target, wanted) in [
        ("size = [100000, 100000]", "no side may be over 8192"),
        ("scale = 1e30", "no side may be over 8192"),
        ("size = [4096, 4096, 4096]", "no side may be over 2048"),
        ("layers = 100000", "the limit is 256"),
        ("size = [8192, 8192], layers = 256", "256 GiB of GPU memory, and the limit is 16"),
    ] {
        let text =
            format!("output = 'big'\ntargets.big = {{ format = 'rgba32f', clear = 0, {target} }}");
        assert_refused(&project, &text, wanted);
    }
    let text = "extends = 'compute'\nbuffers.squares.count = 100000000\npasses.square.dispatch = [1, 1, 1]";
    assert_refused(&project, text, "and the limit is 134217728");
}

#[test]
fn huge_files_and_images_are_refused_before_they_are_decoded() {
    let project = Project::copy_of("cases");
    let with_image = |name: &str| format!("{START}images.big = '{name}'");
    for size in ["-Y 100000 +X 100000", "-Y 16384 +X 16384", "-Y 1 +X 16385"] {
        project.save("big.hdr", &format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n{size}\n"));
        assert_refused(&project, &with_image("big.hdr"), "16384");
    }
    // These are sparse, and take no room.
    File::create(project.path("big.png")).unwrap().set_len(64 << 30).unwrap();
    assert_refused(&project, &with_image("big.png"), "larger than 1 GiB");
    File::create(project.path("big.toml")).unwrap().set_len(33 << 20).unwrap();
    assert_refused(&project, "include = 'big'", "at most 32 MiB");
}
