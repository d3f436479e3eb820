use framewright_model::Format;
use framewright_shader::{SCREEN_OUTPUT_BINDING, SCREEN_SIZE_BINDING};

use super::*;

const SEVERAL_OUTPUTS: &str = "
    var source: texture_2d<f32>; var shadow: texture_depth_2d;
    var linear: sampler; var compare: sampler_comparison;
    struct In { @builtin(position) at: vec4f, @location(0) uv: vec2f }
    struct Out { @location(2) id: vec2u, @location(0) color: vec4f, @location(1) lit: f32 }
    fn fetch(uv: vec2f) -> vec4f { return textureSampleBias(source, linear, uv, 1.0); }
    @fragment fn main(in: In) -> Out {
        return Out(vec2u(in.at.xy), fetch(in.uv), textureSampleCompare(shadow, compare, in.uv, 0.5));
    }";

fn bindings(linked: &Linked) -> Vec<(u32, u32)> {
    let globals = linked.module.global_variables.iter().filter_map(|(_, global)| global.binding);
    globals.map(|numbers| (numbers.group, numbers.binding)).collect()
}

#[test]
fn a_form_keeps_only_its_entry_points_and_their_variables() {
    let text = "var<uniform> a: vec4f; var<uniform> b: vec4f; var<storage, read_write> c: f32;
        @vertex fn v() -> @builtin(position) @invariant vec4f { return a; }
        @fragment fn f() -> @location(0) vec4f { return b; }
        @compute @workgroup_size(4, 2) fn k() { c = 1.0; }";
    let shader = compose(&[("a.wgsl", text)]);
    let depth_only =
        link(&shader, ProgramForm::Raster { clips: false, vertex: 0, fragment: None }, &[0]);
    assert_eq!((bindings(&depth_only), &depth_only.fragment), (vec![(1, 0)], &None));
    let both =
        link(&shader, ProgramForm::Raster { clips: false, vertex: 0, fragment: Some(1) }, &[0, 1]);
    assert_eq!((both.vertex.as_deref(), both.fragment.as_deref()), (Some("v"), Some("f")));
    let compute = link(&shader, ProgramForm::Compute { entry: 2 }, &[2]);
    assert_eq!((bindings(&compute), compute.compute.as_deref()), (vec![(1, 2)], Some("k")));
    assert!(Arc::ptr_eq(&compute, &link(&shader, ProgramForm::Compute { entry: 2 }, &[2])));
    assert!(shader.link(&linkage(&shader, ProgramForm::Compute { entry: 0 }, &[0])).is_err());
}

#[test]
fn the_fragment_form_adds_a_triangle_and_derives_uv() {
    let linked = link_screen(&compose(&[("a.wgsl", SEVERAL_OUTPUTS)]));
    assert!(linked.vertex.is_some() && linked.fragment.is_some() && linked.compute.is_none());
    assert!(bindings(&linked).contains(&(0, SCREEN_SIZE_BINDING)));
    assert_has(&wgsl(&linked), &["select(-1f, 3f,", "select(1f, -3f,", ".xy / ", "SampleBias"]);

    let text = "@fragment fn main(@builtin(front_facing) front: bool) { if front { discard; } }";
    assert_has(&wgsl(&link_screen(&compose(&[("a.wgsl", text)]))), &["@builtin(front_facing)"]);
}

#[test]
fn the_compute_form_stores_each_output_and_samples_level_zero() {
    let shader = compose(&[("a.wgsl", SEVERAL_OUTPUTS)]);
    let lowered = |first| {
        let outputs = vec![first, Format::R32Float, Format::Rg32Uint];
        link(&shader, ProgramForm::ScreenCompute { entry: 0, outputs }, &[0])
    };
    let linked = lowered(Format::Rgba8UnormSrgb);
    assert!((0..3).all(|index| bindings(&linked).contains(&(0, SCREEN_OUTPUT_BINDING + index))));
    let text = wgsl(&linked);
    assert_has(&text, &["@workgroup_size(8, 8, 1)", "<rgba8unorm,", "CompareLevel(", "0u, 1u)"]);
    assert!(!text.contains("Bias") && text.matches("textureStore").count() == 3, "{text}");
    assert_eq!(text.matches("pow(").count(), 3);
    assert!(!wgsl(&lowered(Format::Rgba8Unorm)).contains("pow("));
}

#[test]
fn a_screen_pass_has_no_other_inputs() {
    let shader = compose(&[("a.wgsl", "@fragment\nfn main(@location(1) normal: vec3f) {}")]);
    let linkage = linkage(&shader, ProgramForm::ScreenFragment { entry: 0 }, &[0]);
    assert_has(&shader.link(&linkage).unwrap_err().to_string(), &["a.wgsl:2:22", "`normal`"]);
}

#[test]
fn the_fingerprint_follows_only_code_that_runs() {
    let fingerprint = |head: &str, library: &str| {
        link_screen(&compose(&[("main.wgsl", &screen(head, "a::f()")), ("a.wgsl", library)]))
            .fingerprint
    };
    let library = "var<uniform> x: f32; fn f() -> f32 { return x; }";
    let plain = fingerprint("", library);
    let padded = format!("// remark\nfn other() -> vec2u {{ return vec2u(); }}\n{library}");
    assert_eq!(plain, fingerprint("fn unused() {}", &padded));
    assert_ne!(plain, fingerprint("", &library.replace("return x", "return -x")));
}
