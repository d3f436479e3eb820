use super::*;

fn variable_places(shader: &Shader) -> Vec<String> {
    let variables = shader.interface().variables.iter();
    let mut all: Vec<String> = variables.map(|it| format!("{} {}", it.name, it.place)).collect();
    all.sort();
    all
}

#[test]
fn binding_numbers_may_be_absent_or_clash() {
    let head =
        "#import framewright::a::{first, second}\n@group(0) @binding(0) var<uniform> own: f32;";
    let library = "var<uniform> first: f32;\n@binding(0) @group(0) var<uniform> second: f32;";
    let shader = compose(&[
        ("main.wgsl", &screen(head, "own + first + second")),
        ("shaders/lib/a.wgsl", library),
    ]);
    let expected = [
        "first /in-memory/shaders/lib/a.wgsl:1:14",
        "own /in-memory/main.wgsl:2:36",
        "second /in-memory/shaders/lib/a.wgsl:2:36",
    ];
    assert_eq!(variable_places(&shader), expected);
    assert_has(&wgsl(&link_screen(&shader)), &["@group(1) @binding(2)"]);
}

#[test]
fn a_module_is_a_file_however_it_is_spelt() {
    let head = "#import \"x/near.wgsl\"::near\n#import \"value.wgsl\" as outer\n#import x::value";
    let value = "var<uniform> value: f32;";
    let shader = compose(&[
        ("main.wgsl", &screen(head, "near() + outer::value + value::value")),
        ("x/near.wgsl", "#import \"value.wgsl\"::value\nfn near() -> f32 { return value; }"),
        ("x/value.wgsl", value),
        ("value.wgsl", value),
    ]);
    let expected = ["value /in-memory/value.wgsl:1:14", "value /in-memory/x/value.wgsl:1:14"];
    assert_eq!(variable_places(&shader), expected);
}

#[test]
fn the_projects_library_wins_over_the_built_in_one() {
    let built_ins = Arc::new([("shaders/lib/a.wgsl".into(), &b"const A: f32 = 2;"[..])].into());
    let root = screen("", "framewright::a::A");
    let files = Files::new("/in-memory", built_ins).with_content("main.wgsl", root.as_bytes());
    let shaders = Shaders::default();
    let text =
        |files| wgsl(&link_screen(&shaders.compose(files, &request("main.wgsl", &[])).unwrap()));
    assert_has(&text(&files), &["2f"]);
    assert_has(&text(&files.with_content("shaders/lib/a.wgsl", b"const A: f32 = 3;")), &["3f"]);
}

#[test]
fn members_may_have_any_name() {
    let root = "#import a::{\n  Row, // a comment\n  position,\n}
        struct Own { position: f32 }
        @fragment fn main(@builtin(position) at: vec4f) -> @location(0) f32 {
            return position.uv1 + position.length + Row().end_ + Own().position + modf(at.x).fract;
        }";
    let library = "struct Row { uv1: f32, length: f32, end_: f32 }\nvar<uniform> position: Row;";
    let shader = compose(&[("main.wgsl", root), ("a.wgsl", library)]);
    assert_has(
        &format!("{:?}", shader.interface().variables),
        &["\"uv1\"", "\"length\"", "\"end_\""],
    );
}

#[test]
fn conditions_choose_code() {
    let head = "#ifndef N\n#define N 5\n#endif
        #ifdef X\nconst A = 10.0;
        #else if N >= 4\nconst A = 20.0;
        #else if X == false\nconst A = 30.0;
        #else\nconst A = 40.0;\n#endif";
    let root = screen(head, "A-#{N}.0");
    let text = |defines: &[(&str, Define)]| {
        wgsl(&link_screen(&compose_with(&[("a.wgsl", &root)], &request("a.wgsl", defines))))
    };
    assert_has(&text(&[("X", Define::Bool(true))]), &["return 5f"]);
    assert_has(&text(&[("X", Define::Bool(false))]), &["return 15f"]);
    assert_has(&text(&[("X", Define::Bool(false)), ("N", Define::Int(-1))]), &["return 31f"]);
}

#[test]
fn a_material_replaces_the_functions_that_it_declares() {
    let library = "#ifdef MATERIAL_SURFACE\n#import active_material\n#endif
        fn surface() -> f32 {
        #ifdef MATERIAL_SURFACE
            return active_material::surface();
        #else
            return 7.0;
        #endif
        }";
    let project = [
        ("main.wgsl", &*screen("#import framewright::material::surface", "surface()")),
        ("shaders/lib/material.wgsl", library),
        ("wet.wgsl", "fn surface() -> f32 { return 8.0; }"),
        ("windy.wgsl", "// fn surface\nfn displace() {}"),
    ];
    for (material, wanted) in [(None, "7f"), (Some("wet.wgsl"), "8f"), (Some("windy.wgsl"), "7f")] {
        let material = material.map(|name| Path::new("/in-memory").join(name));
        let request = ShaderRequest { material, ..request("main.wgsl", &[]) };
        assert_has(&wgsl(&link_screen(&compose_with(&project, &request))), &[wanted]);
    }
}

#[test]
fn settings_line_endings_and_byte_order_marks_are_accepted() {
    let head = "\u{feff}#import a::one\r\nenable f16;\r\ndiagnostic(off, derivative_uniformity);\r
        /* é\r\n#if */ var<uniform> gain: f32;\r\noverride bias = 1.0;";
    let library = "\u{feff}#define_import_path any::name\r\nenable f16;\r\nconst one: f32 = 1;\r\n";
    let shader = compose(&[("main.wgsl", &screen(head, "one * gain + bias")), ("a.wgsl", library)]);
    assert_eq!(variable_places(&shader), ["gain /in-memory/main.wgsl:5:21"]);
    assert_has(&wgsl(&link_screen(&shader)), &["override bias"]);
}

#[test]
fn identifiers_include_code_that_is_left_out() {
    let root = screen("#ifdef OFF\n#import a::f\nvar here: sampler;\n#endif // remark", "1.0");
    let shader = compose(&[("main.wgsl", &root), ("a.wgsl", "var there: sampler; fn f() {}")]);
    let has = |word| shader.interface().identifiers.contains(word);
    assert_eq!(["OFF", "here", "there", "remark"].map(has), [true, true, true, false]);
}

#[test]
fn results_are_shared_until_something_that_matters_changes() {
    let files = Files::in_memory([
        ("main.wgsl", &*screen("#import a::f", "f()")),
        ("a.wgsl", "fn f() -> f32 { return b::B; }"),
        ("b.wgsl", "const B: f32 = #{N};"),
    ]);
    let shaders = Shaders::default();
    let get = |files: &Files, n, other| {
        let defines = [("N", Define::Int(n)), ("OTHER", Define::Int(other))];
        shaders.compose(files, &request("main.wgsl", &defines)).unwrap()
    };
    let first = get(&files, 1, 0);
    assert!(Arc::ptr_eq(&first, &get(&files, 1, 1)));
    assert_has(&wgsl(&link_screen(&get(&files, 2, 0))), &["2f"]);
    let edited = files.with_content("b.wgsl", b"const B: f32 = 9;");
    assert_has(&wgsl(&link_screen(&get(&edited, 1, 0))), &["9f"]);

    (0..4).for_each(|_| shaders.sweep());
    assert_eq!(Arc::strong_count(&first), 1);
}

#[test]
fn threads_compose_more_modules_than_one_composer_holds() {
    let files =
        Files::in_memory([("main.wgsl", &*screen("", "a::A")), ("a.wgsl", "const A: f32 = #N;")]);
    let shaders = Shaders::default();
    let check = |n| {
        let shader = shaders.compose(&files, &request("main.wgsl", &[("N", Define::Int(n))]));
        assert_has(&wgsl(&link_screen(&shader.unwrap())), &[&format!("= {n}f")]);
    };
    std::thread::scope(|scope| {
        scope.spawn(|| (0..600).for_each(check));
        (600..1200).for_each(check);
    });
}

#[test]
fn modules_may_use_all_of_wgsl() {
    let library = "const COUNT = 2u; const TINT = vec3f(0.5); const HALF = 0.5; alias Row = vec4f;
        const TAPS = array<f32, COUNT>(1e-3, 0x1p2);
        override gain = 2.0;
        var<storage, read_write> counter: atomic<u32>;
        var<private> _seed: Row;
        fn swap() -> f32 {
            let old = atomicCompareExchangeWeak(&counter, 0u, pack2x16float(_seed.xy)).old_value;
            return frexp(f32(old)).fract * HALF * gain;
        }";
    let head = "#import a::{COUNT, TINT, TAPS, swap}\nvar<private> own: array<f32, COUNT>;";
    let root =
        screen(head, "swap() + TINT.r + TAPS[u32(own[1])] + a::_seed.x + frexp(own[0]).fract");
    let shader = compose(&[("main.wgsl", &root), ("a.wgsl", library)]);
    assert_has(&wgsl(&link_screen(&shader)), &["atomicCompareExchangeWeak", "array<f32, 2>"]);
}
