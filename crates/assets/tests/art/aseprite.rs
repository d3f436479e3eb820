use framewright_assets::art::{Direction, Tag};

use super::{aseprite_writer::*, *};

pub fn sheet(bytes: &[u8]) -> Result<Arc<Sheet>, Diagnostic> {
    Assets::default().load_sheet(&holding("a.aseprite", bytes), &path("a.aseprite"))
}

pub fn flattened(size: [u16; 2], bits: u16, chunks: &[Vec<u8>]) -> Vec<Rgba> {
    texels(&image("a.ASE", file(size, bits, &[chunks])).unwrap()).to_vec()
}

fn walk() -> Vec<u8> {
    let first =
        [LAYER.chunk(), on(0).row(&[RED]), tag("walk", [0, 2], 2, 0), pivot(1, [1, 0], [0, 1])];
    file(
        [2, 1],
        32,
        &[&first, &[Cel { x: -1, ..on(0) }.row(&[RED, GREEN, BLUE])], &[on(0).link(0)]],
    )
}

#[test]
fn frames_lie_in_a_row_with_their_durations_tags_and_pivots() {
    let sheet = sheet(&walk()).unwrap();
    assert_eq!(texels(&sheet.atlas), [RED, CLEAR, GREEN, BLUE, RED, CLEAR]);
    assert_eq!(sheet.atlas.mips.len(), 1);
    let frames: Vec<_> =
        sheet.frames.iter().map(|it| (it.rect.corner, it.duration, it.pivot)).collect();
    let pivot = Some([0.5, 1.0]);
    assert_eq!(frames, [([0, 0], 0.05, None), ([2, 0], 0.1, pivot), ([4, 0], 0.15, pivot)]);
    assert_eq!((&*sheet.tags[0].name, sheet.tags[0].sequence()), ("walk", vec![0, 1, 2, 1]));
}

#[test]
fn as_an_image_it_is_its_first_frame() {
    assert_eq!(texels(&image("a.aseprite", walk()).unwrap()), [RED, CLEAR]);
}

#[test]
fn tags_play_in_their_direction_as_often_as_they_say() {
    let played = |last, direction, repeat| {
        Tag { name: String::new(), first: 1, last, direction, repeat }.sequence()
    };
    assert_eq!(played(3, Direction::Forward, None), [1, 2, 3]);
    assert_eq!(played(3, Direction::Reverse, Some(2)), [3, 2, 1, 3, 2, 1]);
    assert_eq!(played(3, Direction::PingPong, Some(2)), [1, 2, 3, 2, 1]);
    assert_eq!(played(3, Direction::PingPongReverse, None), [3, 2, 1, 2]);
    assert_eq!(played(1, Direction::PingPong, None), [1]);
}

#[test]
fn hidden_layers_hidden_groups_and_references_do_not_show() {
    let layers = [
        LAYER,
        Layer { flags: HIDDEN, ..LAYER },
        Layer { flags: REFERENCE, ..LAYER },
        Layer { flags: HIDDEN, kind: GROUP, ..LAYER },
        Layer { depth: 1, ..LAYER },
        LAYER,
    ];
    let mut chunks = layers.map(Layer::chunk).to_vec();
    chunks.extend([1, 2, 4].map(|layer| on(layer).row(&[BLUE])));
    chunks.extend([on(0).row(&[RED]), on(5).row(&[CLEAR, GREEN])]);
    assert_eq!(flattened([2, 1], 32, &chunks), [RED, GREEN]);
}

#[test]
fn opacity_blend_modes_and_z_indices_count() {
    let over_yellow = |layer: Layer, cel: Cel| {
        let chunks =
            [LAYER.chunk(), layer.chunk(), on(0).row(&[[200, 200, 0, 255]]), cel.row(&[RED])];
        flattened([1, 1], 32, &chunks)[0]
    };
    assert_eq!(over_yellow(Layer { blend: 1, ..LAYER }, on(1)), [200, 0, 0, 255]);
    assert_eq!(over_yellow(LAYER, Cel { z_index: -1, ..on(1) }), [200, 200, 0, 255]);
    let quarter = over_yellow(Layer { opacity: 128, ..LAYER }, Cel { opacity: 128, ..on(1) });
    assert_eq!(quarter[1], 150);
}

#[test]
fn a_group_fades_as_one() {
    let (group, child) =
        (Layer { kind: GROUP, opacity: 128, ..LAYER }, Layer { depth: 1, ..LAYER });
    let chunks =
        [group.chunk(), child.chunk(), child.chunk(), on(1).row(&[RED]), on(2).row(&[BLUE])];
    assert_eq!(flattened([1, 1], 32, &chunks), [[0, 0, 255, 128]]);
}

#[test]
fn grey_and_indexed_files_get_their_colours() {
    assert_eq!(flattened([1, 1], 16, &[LAYER.chunk(), on(0).row(&[[9, 200]])]), [[9, 9, 9, 200]]);
    let indexed = |flags| {
        let layer = Layer { flags, ..LAYER }.chunk();
        flattened([2, 1], 8, &[palette(&[RED, BLUE]), layer, on(0).row(&[[0], [1]])])
    };
    assert_eq!((indexed(VISIBLE)[0][3], indexed(VISIBLE)[1]), (0, BLUE));
    assert_eq!(indexed(BACKGROUND), [RED, BLUE]);
}

#[test]
fn tilemap_layers_are_drawn_with_their_flips() {
    let tile = |cell| {
        let layer = Layer { kind: TILEMAP, ..LAYER }.chunk();
        let tiles = tileset(&[[CLEAR; 4], [RED, GREEN, BLUE, BLUE]]);
        flattened([2, 2], 32, &[tiles, layer, on(0).tiles(&[cell])])
    };
    assert_eq!(tile(1), [RED, GREEN, BLUE, BLUE]);
    assert_eq!(tile(1 | X_FLIP), [GREEN, RED, BLUE, BLUE]);
    assert_eq!(tile(1 | Y_FLIP), [BLUE, BLUE, RED, GREEN]);
    assert_eq!(tile(1 | DIAGONAL_FLIP), [RED, BLUE, GREEN, BLUE]);
}

#[test]
fn faults_are_refused_with_their_reason() {
    let with = |chunks: &[Vec<u8>]| sheet(&file([1, 1], 32, &[chunks]));
    assert_says(sheet(&png(1, 1, &[RED])), &["a.aseprite", "not an Aseprite file"]);
    assert_says(with(&[LAYER.chunk(), on(0).link(7)]), &["layer `Paint` links to frame 7"]);
    assert_says(with(&[tag("run", [0, 4], 0, 0)]), &["tag `run` runs from frame 0 to 4, of 1"]);
    assert_says(
        with(&[Layer { blend: 99, ..LAYER }.chunk(), on(0).row(&[RED])]),
        &["blend mode 99"],
    );
    assert_says(sheet(&file([8192, 8192], 32, &[&[], &[]])), &["do not fit"]);
    let whole = walk();
    for length in 0..whole.len() {
        assert_says(sheet(&whole[..length]), &["cut short"]);
    }
}

#[test]
fn links_cannot_multiply_the_work_without_end() {
    let (first, link) = ([LAYER.chunk(), on(0).stating([8192, 8192])], [on(0).link(0)]);
    let frames = [&[&first[..]][..], &[&link[..]; 40]].concat();
    assert_says(sheet(&file([1, 1], 32, &frames)), &["more than 2147483648 pixels"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_gives_a_sound_sheet_or_an_error(at: Index, byte: u8) {
        // Any size in the header is sound, and a large one only takes time.
        let (mut bytes, first) = (walk(), 12);
        let at = first + at.index(bytes.len() - first);
        bytes[at] = byte;
        match sheet(&bytes) {
            Ok(sheet) => assert_frames_are_inside(&sheet),
            Err(error) => prop_assert!(error.message.contains("a.aseprite")),
        }
    }
}
