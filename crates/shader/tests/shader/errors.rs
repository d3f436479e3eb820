use super::*;

/// Composes `root` beside the module `a`, and looks for `wanted` in the errors.
#[track_caller]
fn refuses(root: &str, a: &str, wanted: &[&str]) {
    let library = ("shaders/lib/tonemap.wgsl", "fn aces() {}");
    let files = Files::in_memory([("main.wgsl", root), ("a.wgsl", a), library]);
    let errors = Shaders::default().compose(&files, &request("main.wgsl", &[])).unwrap_err();
    let text = errors.to_string();
    assert_has(&text, wanted);
    assert!(!text.contains("naga") && !text.contains("X_member"), "{text}");
    assert!(!(0..10).any(|handle| text.contains(&format!(" [{handle}]"))), "{text}");
}

#[test]
fn parse_errors_point_into_the_file_that_has_them() {
    let root = screen("#import \"a.wgsl\"::f", "f()");
    let typo = "fn f() -> f32 {\n    let level = 0.5;\n    return levle;\n}";
    refuses(&root, typo, &["a.wgsl:3:12", "did you mean `level`"]);
    refuses(&root, "const A = 1\nfn f() {}", &["a.wgsl:1:11", "expected `;`"]);
    refuses(&root, "fn f() {\n  if true {\n}", &["a.wgsl:1:8", "never closed"]);
    refuses(&root, "\nfnn f() {}", &["a.wgsl:2:1", "did you mean `fn`"]);
    let row = "struct Row { gain: f32 }";
    refuses(&screen("#import a::Row", "Row().gain + Row().gian"), row, &["main.wgsl:2:69", "gian"]);
    refuses("\nenable nothing;", "", &["main.wgsl:2:1", "nothing"]);
}

#[test]
fn validation_errors_point_into_the_file_that_has_them() {
    let root = screen("#import a::f", "f()");
    let sum = "#import framewright::tonemap::aces\nfn f() -> f32 {
        aces(); let v = vec3(1.0); let w = vec2(1.0);\n  return (v * w).x;\n}";
    refuses(
        &root,
        sum,
        &["a.wgsl:4:11", "in `f`", "`*` cannot combine `vec3<f32>` and `vec2<f32>`"],
    );
    refuses(&root, "\nfn f() -> f32 { }", &["a.wgsl:2:", "must return `f32`"]);
    let takes = "fn f(x: f32) -> f32 { return x; }";
    refuses(&screen("#import a::f", "f()"), takes, &["main.wgsl:2:", "`f`"]);
    refuses(&screen("#import a::f", "f(1u)"), takes, &["main.wgsl:2:", "f32"]);
    refuses(&screen("", "a::x[0]"), "\nvar<uniform> x: array<f32, 4>;", &["a.wgsl:2:14", "stride"]);
    refuses("var<uniform> x: f32;\nfn f() { x = 1.0; }", "", &["main.wgsl:2:10", "written"]);
    refuses("\n@fragment fn main(x: f32) {}", "", &["main.wgsl:2:", "in `main`"]);
}

#[test]
fn bad_imports_get_suggestions() {
    refuses("\n#import framewright::tonemop::aces", "", &["main.wgsl:2:", "mean `tonemap`"]);
    refuses("\n#import framewright::tonemop", "", &["main.wgsl:2:", "mean `tonemap`"]);
    refuses("#import framewright::tonemap::acse", "", &["main.wgsl:1:31", "mean `aces`"]);
    refuses("#import \"aa.wgsl\"::f", "", &["main.wgsl:1:9", "aa.wgsl", "mean `a`"]);
    refuses(&screen("#import a", "a::shaed()"), "fn shade() {}", &["main.wgsl:2:", "mean `shade`"]);
    refuses("#import a::{f", "", &["main.wgsl:1:1", "brace"]);
    refuses("#import a::f\nfn f() {}", "fn f() {}", &["main.wgsl:1:12", "main.wgsl:2:4"]);
    refuses(&screen("", "a::PI"), "const PI = 3.14;", &["a.wgsl:1:7", "give it a type"]);
    refuses(&screen("", "active_material::f()"), "", &["main.wgsl:2:", "declares no `f`"]);
}

#[test]
fn a_cycle_shows_each_of_its_steps() {
    let (root, a) = ("fn f() { a::g(); }", "\nfn g() { main::f(); }");
    refuses(root, a, &["cycle", "main.wgsl:1:10", "a.wgsl:2:10"]);
}

#[test]
fn bad_directives_are_refused() {
    for (text, wanted) in [
        ("#if A && B\n#endif", "`&&`"),
        ("#ifdef A B\n#endif", "cannot read"),
        ("#define X 1.5", "whole number"),
        ("#if A == 1\n#endif", "`A` is not defined"),
        ("const a = #{A};", "`A` is not defined"),
        ("#ifdef A", "no `#endif`"),
        ("#endif", "no condition"),
        ("#elif A", "`#elif`"),
    ] {
        refuses(&format!("\n{text}"), "", &["main.wgsl:2:", wanted]);
    }
    refuses("#import a", "#define X", &["a.wgsl:1:1", "imported file"]);
}

#[test]
fn what_cannot_be_bound_is_refused() {
    for (text, wanted) in [
        ("enable wgpu_binding_array; var x: binding_array<sampler, 2>;", "binding arrays"),
        ("var x: texture_1d<f32>;", "1D textures"),
        ("var<immediate> x: f32;", "immediates"),
        ("var x: texture_storage_2d<rgba8snorm, write>;", "`rgba8snorm`"),
        ("var x: f32;", "var<private>"),
        ("override x: f32; fn f() -> f32 { return x; }", "default"),
        ("override x = 1; @compute @workgroup_size(x) fn main() {}", "workgroup size"),
    ] {
        refuses(&format!("\n{text}"), "", &["main.wgsl:2:", wanted]);
    }
}

#[test]
fn deep_nesting_is_an_error_and_not_a_crash() {
    let brackets = format!("{}1.0{}", "(".repeat(20_000), ")".repeat(20_000));
    for value in [brackets, "1.0 + ".repeat(20_000) + "1.0", "- ".repeat(20_000) + "1.0"] {
        refuses(&screen("", &value), "", &["main.wgsl:2:", "too deeply"]);
    }
    let arms = format!("fn f() {{ {} {{}} }}", "if true {} else ".repeat(20_000));
    refuses(&arms, "", &["too deeply"]);
}

#[test]
fn every_truncation_composes_or_has_a_place() {
    let text = "#import \"a.wgsl\"::{f as é}\n#define N 2\n#if N > 1\nenable f16;\n#endif
        @group(0) @binding(0) var<storage, read> b: array<f32, #{N}>; /* c */
        @fragment fn main() -> @location(0) f32 { return é(b[0]); }";
    let shaders = Shaders::default();
    for end in (0..=text.len()).filter(|end| text.is_char_boundary(*end)) {
        let a = ("a.wgsl", "fn f(x: f32) -> f32 { return x; }");
        let files = Files::in_memory([("main.wgsl", &text[..end]), a]);
        if let Err(errors) = shaders.compose(&files, &request("main.wgsl", &[])) {
            assert!(end < text.len() && !errors.to_string().contains("gave up"), "{errors}");
            assert!(errors.iter().all(|error| !error.labels.is_empty()), "{errors}");
        }
    }
}
