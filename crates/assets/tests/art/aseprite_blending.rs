use super::{aseprite::flattened, aseprite_writer::*, *};

/// In the order of their numbers: what Aseprite's formulas give for two opaque texels, and for two
/// partly clear ones that push colours out of range.
const MODES: [(&str, Rgba, Rgba); 19] = [
    ("normal", [40, 120, 220, 255], [88, 172, 70, 208]),
    ("multiply", [31, 47, 52, 255], [88, 69, 32, 208]),
    ("screen", [209, 173, 228, 255], [205, 173, 80, 208]),
    ("overlay", [162, 94, 104, 255], [203, 81, 37, 208]),
    ("darken", [40, 100, 60, 255], [88, 69, 41, 208]),
    ("lighten", [200, 120, 220, 255], [205, 172, 70, 208]),
    ("color dodge", [237, 189, 255, 255], [207, 179, 48, 208]),
    ("color burn", [0, 0, 29, 255], [145, 63, 27, 208]),
    ("hard light", [63, 94, 201, 255], [93, 166, 37, 208]),
    ("soft light", [170, 96, 106, 255], [203, 92, 38, 208]),
    ("difference", [160, 20, 160, 255], [201, 157, 55, 208]),
    ("exclusion", [178, 126, 176, 255], [201, 159, 75, 208]),
    ("hue", [73, 135, 213, 255], [83, 129, 52, 208]),
    ("saturation", [221, 92, 41, 255], [207, 68, 39, 208]),
    ("color", [58, 138, 238, 255], [83, 129, 52, 208]),
    ("luminosity", [181, 81, 41, 255], [207, 108, 80, 208]),
    ("addition", [240, 220, 255, 255], [207, 179, 85, 208]),
    ("subtract", [160, 0, 0, 255], [201, 55, 27, 208]),
    ("divide", [255, 213, 70, 255], [207, 70, 68, 208]),
];

fn blended(back: Rgba, front: Rgba, layer: Layer) -> Rgba {
    flattened([1, 1], 32, &[LAYER.chunk(), layer.chunk(), on(0).row(&[back]), on(1).row(&[front])])
        [0]
}

#[test]
fn all_modes_round_as_aseprite_does() {
    for (blend, (name, opaque, partly_clear)) in (0..).zip(MODES) {
        let layer = Layer { blend, ..LAYER };
        assert_eq!(blended([200, 100, 60, 255], [40, 120, 220, 255], layer), opaque, "{name}");
        let faded = Layer { opacity: 180, ..layer };
        assert_eq!(blended([250, 30, 30, 150], [10, 240, 90, 200], faded), partly_clear, "{name}");
        assert_eq!(blended(CLEAR, RED, faded), [255, 0, 0, 180], "{name} over nothing");
    }
}

#[test]
fn a_grey_sprite_has_no_hue_to_blend() {
    let under_50 = |blend| {
        let layers = [LAYER.chunk(), Layer { blend, ..LAYER }.chunk()];
        let cels = [on(0).row(&[[102, 255]]), on(1).row(&[[50, 255]])];
        flattened([1, 1], 16, &[layers, cels].concat())[0][0]
    };
    assert_eq!([1, 12, 13, 14, 15, 16].map(under_50), [20, 50, 50, 50, 50, 152]);
}

#[test]
fn a_group_blends_as_one_only_if_the_header_says_so() {
    let (group, child) = (Layer { kind: GROUP, blend: 1, ..LAYER }, Layer { depth: 1, ..LAYER });
    let cels = [on(0).row(&[[200, 200, 0, 255]]), on(2).row(&[RED])];
    let mut bytes =
        file([1, 1], 32, &[&[&[LAYER, group, child].map(Layer::chunk)[..], &cels].concat()]);
    assert_eq!(texels(&image("a.ase", &bytes).unwrap()), [[200, 0, 0, 255]]);
    bytes[FLAGS_AT] = 1;
    assert_eq!(texels(&image("a.ase", &bytes).unwrap()), [RED]);
}

#[test]
fn a_background_is_opaque_and_stays_at_the_back() {
    let background = Layer { flags: BACKGROUND, opacity: 10, ..LAYER };
    let cels = [on(0).row(&[RED, RED]), Cel { z_index: -5, ..on(1) }.row(&[BLUE])];
    assert_eq!(
        flattened([2, 1], 32, &[[background, LAYER].map(Layer::chunk), cels].concat()),
        [BLUE, RED]
    );
}

#[test]
fn a_z_index_does_not_count_the_inside_of_a_hidden_group() {
    let (hidden, child) =
        (Layer { flags: HIDDEN, kind: GROUP, ..LAYER }, Layer { depth: 1, ..LAYER });
    let top = |z_index| {
        let mut chunks = [LAYER, hidden, child, child, LAYER].map(Layer::chunk).to_vec();
        chunks.extend([Cel { z_index, ..on(0) }.row(&[RED]), on(4).row(&[BLUE])]);
        flattened([1, 1], 32, &chunks)[0]
    };
    assert_eq!([1, 2].map(top), [BLUE, RED]);
}
