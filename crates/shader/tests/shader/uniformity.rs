//! What browsers reject. Tint gives the same verdict on each of these.

use super::compose;

const HEAD: &str =
    "var picture: texture_2d<f32>; var linear_clamp: sampler; var<uniform> shared_: f32;
var<private> own: f32;
fn fetch(uv: vec2f) -> vec4f { return textureSample(picture, linear_clamp, uv); }
fn gated(gate: f32) -> f32 { if gate > 0.0 { return dpdx(gate); } return 0.0; }
fn assign(to: ptr<function, f32>, value: f32) { *to = value; }";

/// Each warning's place, as the text from there to the end of its line.
fn flagged(text: &str) -> Vec<String> {
    let text = format!("{HEAD}\n{text}\n");
    let shader = compose(&[("a.wgsl", &text)]);
    let rest = |at: usize| text[at..].lines().next().unwrap().to_owned();
    shader.portability().iter().map(|it| rest(it.labels[0].span.range().start)).collect()
}

fn in_fragment(body: &str) -> Vec<String> {
    let head = "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { var x = 0.0;";
    flagged(&format!("{head}\n{body}\nreturn vec4f(x); }}"))
}

#[test]
fn a_derivative_that_only_some_pixels_reach_is_flagged_where_it_stands() {
    for (body, place) in [
        ("x = dpdx(uv.x); if uv.x > 0.0 { x = dpdy(uv.y); }", "dpdy(uv.y); }"),
        ("_ = fetch(-uv); if uv.x > 0.0 { return vec4f(); } _ = fetch(uv);", "fetch(uv);"),
        ("x = gated(shared_) + gated(uv.x);", "gated(uv.x);"),
        ("if uv.x > 0.0 { x = 1.0; } x = gated(x);", "gated(x);"),
        ("assign(&x, uv.x); x = gated(x);", "gated(x);"),
        ("x = gated(own);", "gated(own);"),
        ("loop { x = fwidth(1.0 + shared_); if uv.x > 0.0 { break; } }", "fwidth("),
        ("if uv.x > 0.0 && fetch(uv).x > 0.0 { x = 1.0; }", "fetch(uv).x"),
        ("switch u32(uv.x) { case 0u, 1u: { x = dpdx(uv.x); } default: {} }", "dpdx("),
    ] {
        let found = in_fragment(body);
        assert!(found.len() == 1 && found[0].starts_with(place), "{body}: {found:?}");
    }
}

#[test]
fn one_that_all_reach_is_not() {
    for body in [
        "if shared_ > 0.0 { _ = fetch(uv); }",
        "if uv.x > 0.0 { x = 1.0; } _ = fetch(uv);",
        "if uv.x > 0.0 { discard; } _ = fetch(uv);",
        "x = uv.x; x = shared_; x = gated(x);",
        "for (var i = 0; i < 4; i++) { x += fetch(uv + x).x; }",
        "loop { x += 0.1; if x > uv.x { break; } } _ = fetch(uv);",
        "if uv.x > 0.0 { _ = textureSampleLevel(picture, linear_clamp, uv, 0.0); }",
    ] {
        assert_eq!(in_fragment(body), [""; 0], "{body}");
    }
}

#[test]
fn a_barrier_may_depend_on_the_workgroup_but_not_on_the_invocation() {
    let leaving_by = |id: &str| {
        let head = format!("@compute @workgroup_size(8) fn main(@builtin({id}) id: vec3u)");
        flagged(&format!("{head} {{ if id.x > 3u {{ return; }}\nworkgroupBarrier();\n}}"))
    };
    assert_eq!(leaving_by("global_invocation_id"), ["workgroupBarrier();"]);
    assert_eq!(leaving_by("workgroup_id"), [""; 0]);
}
