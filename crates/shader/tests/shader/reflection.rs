use framewright_model::{
    Dimension, Format, Layout, Rows, Scalar, Shape, Stage, Texel, VariableKind,
};

use super::*;

fn kind(declarations: &str) -> VariableKind {
    compose(&[("a.wgsl", declarations)]).interface().variables[0].kind.clone()
}

fn layout(declarations: &str) -> Layout {
    match kind(declarations) {
        VariableKind::Uniform(layout) | VariableKind::Storage { layout, .. } => layout,
        other => panic!("{other:?} is no buffer"),
    }
}

#[test]
fn buffers_are_a_header_and_rows() {
    for (declarations, expected) in [
        ("var<storage> x: array<vec3f>;", (0, Rows::Runtime, 16)),
        ("var<uniform> x: array<vec4f, 3>;", (0, Rows::Fixed(3), 16)),
        ("struct S { n: u32, r: array<vec2f> } var<storage> x: S;", (8, Rows::Runtime, 8)),
        ("struct S { a: f32, b: vec3f } var<uniform> x: S;", (0, Rows::Single, 32)),
    ] {
        let found = layout(declarations);
        assert_eq!((found.header_bytes, found.rows, found.stride), expected, "{declarations}");
    }
}

#[test]
fn members_have_offsets_and_shapes() {
    let text = "struct T { t: f32 } struct S { a: u32, b: mat3x3f, c: array<vec2i, 2>, d: T }
        var<storage> x: array<S>;";
    let shape = |scalar, components, vectors, vector_stride| {
        Some(Shape { scalar, components, vectors, vector_stride })
    };
    let found: Vec<_> = layout(text).members.iter().map(|it| (it.offset, it.shape)).collect();
    let expected = [
        (0, shape(Scalar::Uint, 1, 1, 4)),
        (16, shape(Scalar::Float, 3, 3, 16)),
        (64, shape(Scalar::Sint, 2, 2, 8)),
        (80, None),
    ];
    assert_eq!(found, expected);
}

#[test]
fn textures_have_kinds() {
    let (dimension, texel) = (Dimension::CubeArray, Texel::Depth);
    let expected = VariableKind::Texture { dimension, texel, multisampled: false };
    assert_eq!(kind("var x: texture_depth_cube_array;"), expected);
    let (dimension, format) = (Dimension::D3, Format::R32Uint);
    let expected = VariableKind::StorageTexture { dimension, format, reads: false, writes: true };
    assert_eq!(kind("var x: texture_storage_3d<r32uint, write>;"), expected);
}

#[test]
fn facts_follow_calls_and_arguments() {
    let root = "var one: texture_2d<f32>; var two: texture_2d<f32>; var s: sampler;
        var unused: sampler;
        @fragment fn plain() -> @location(0) vec4f {
            return a::outer(s, one) + textureSampleLevel(two, s, vec2f(), 1.0);
        }
        @fragment fn rough() -> @builtin(frag_depth) f32 { return a::cut(); }
        @fragment fn sampled(@builtin(sample_index) index: u32) {}";
    let library = "fn inner(t: texture_2d<f32>, s: sampler) -> vec4f {
            return textureSample(t, s, vec2f());
        }
        fn outer(s: sampler, t: texture_2d<f32>) -> vec4f { return inner(t, s); }
        fn cut() -> f32 { loop { if true { discard; } break; } return dpdx(1.0); }";
    let shader = compose(&[("main.wgsl", root), ("a.wgsl", library)]);
    let [plain, rough, sampled] = &shader.interface().entry_points[..] else { panic!() };
    assert_eq!(plain.uses, [0, 1, 2]);
    assert_eq!(plain.samples, [(0, 2), (1, 2)]);
    assert_eq!(plain.implicit_samples, [(0, 2)]);
    assert!(!plain.discards && !plain.writes_depth && plain.needs_raster.is_none());
    assert!(rough.discards && rough.writes_depth);
    assert_eq!(rough.needs_raster.as_deref(), Some("it takes derivatives"));
    assert_eq!(sampled.needs_raster.as_deref(), Some("it uses `@builtin(sample_index)`"));
}

#[test]
fn varyings_are_placed_where_they_are_named() {
    let root = "@fragment\nfn main(@location(0) uv: vec2f) -> a::Out { return a::Out(); }";
    let library = "struct Out {\n  @location(1) id0: vec2u,\n}";
    let shader = compose(&[("main.wgsl", root), ("a.wgsl", library)]);
    let entry = &shader.interface().entry_points[0];
    assert_eq!((entry.stage, entry.place.line_column()), (Stage::Fragment, (2, 4)));
    assert_eq!(entry.inputs[0].place.to_string(), "/in-memory/main.wgsl:2:22");
    let id = &entry.outputs[0];
    assert_eq!((&*id.name, id.location, id.scalar, id.components), ("id0", 1, Scalar::Uint, 2));
    assert_eq!(id.place.to_string(), "/in-memory/a.wgsl:2:16");
}
