use framewright_assets::art::{Rect, SheetFrame};

use super::*;

const WHOLE: &str = r#"{ "frame": { "x": 0, "y": 0, "w": 2, "h": 2 }, "duration": 250 }"#;
const TRIMMED: &str = r#"{ "frame": { "x": 2, "y": 0, "w": 1, "h": 2 }, "rotated": false,
    "spriteSourceSize": { "x": 3, "y": 1, "w": 1, "h": 2 }, "sourceSize": { "w": 8, "h": 4 } }"#;
const META: &str = r#""meta": { "image": "C:\\art\\out\\a b.png",
    "frameTags": [{ "name": "hit", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "2" }],
    "slices": [{ "keys": [{ "frame": 0, "bounds": { "x": 0, "y": 0, "w": 1, "h": 1 } }] },
        { "keys": [{ "frame": 1, "bounds": { "x": 1, "y": 1, "w": 2, "h": 2 }, "pivot": { "x": 1, "y": 2 } }] }] }"#;

fn array() -> String {
    format!("{{ \"frames\": [{WHOLE},\n{TRIMMED}],\n{META} }}")
}

fn files(json: impl AsRef<[u8]>) -> Files {
    holding("a.json", json).with_content("a b.png", &png(3, 2, &[RED; 6]))
}

fn sheet(files: &Files) -> Result<Arc<Sheet>, Diagnostic> {
    Assets::default().load_sheet(files, &path("a.json"))
}

#[test]
fn both_forms_give_frames_in_the_order_written() {
    let hash = format!("{{ \"frames\": {{ \"a 9\": {WHOLE}, \"a 10\": {TRIMMED} }},\n{META} }}");
    let trimmed = SheetFrame {
        rect: Rect { corner: [2, 0], size: [1, 2] },
        offset: [3, 1],
        canvas: [8, 4],
        duration: 0.1,
        pivot: Some([0.25, 0.75]),
    };
    for json in [array(), from_windows(&hash)] {
        let sheet = sheet(&files(json)).unwrap();
        assert_eq!((sheet.frames[0].duration, sheet.frames[0].canvas), (0.25, [2, 2]));
        assert_eq!(sheet.frames[1], trimmed);
        assert_eq!(sheet.tags[0].sequence(), [1, 0, 1]);
    }
}

#[test]
fn the_image_has_the_files_own_name_by_default_and_is_followed_when_saved() {
    let files = holding("a.json", format!("{{ \"frames\": [{WHOLE}] }}"));
    let assets = Assets::default();
    assert_says(assets.load_sheet(&files, &path("a.json")), &["a.png", "image of the sheet"]);
    for color in [RED, BLUE] {
        let files = files.with_content("a.png", &png(2, 2, &[color; 4]));
        assert_eq!(texels(&assets.load_sheet(&files, &path("a.json")).unwrap().atlas)[0], color);
    }
}

#[test]
fn faults_are_refused_with_their_reason() {
    let edited = |old, new| sheet(&files(array().replace(old, new)));
    assert_says(edited("\"x\": 2", "\"x\": -2"), &["a.json:2:20", "expected u32"]);
    assert_says(edited("pingpong_reverse", "sideways"), &["a.json:5:", "`pingpong`"]);
    assert_says(edited("\"x\": 2", "\"x\": 3"), &["frame 1 is not inside the 3x2 image"]);
    assert_says(edited("false", "true"), &["frame 1 is rotated"]);
    assert_says(edited("\"from\": 0", "\"from\": 2"), &["tag `hit`"]);
    assert_says(sheet(&files(&array()[..99])), &["a.json:2:", "cut short"]);
    assert_says(
        sheet(&files("{ \"layers\": [] }")),
        &["missing field `frames`", "Export Sprite Sheet"],
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_gives_a_sound_sheet_or_an_error(bytes in damaged(array())) {
        match sheet(&files(bytes)) {
            Ok(sheet) => assert_frames_are_inside(&sheet),
            Err(error) => prop_assert!(error.render(false).contains("a.json")),
        }
    }
}
