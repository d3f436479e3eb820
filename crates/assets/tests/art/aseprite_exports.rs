//! What the choices in Export Sprite Sheet do to the JSON.

use framewright_assets::art::Rect;
use serde_json::{Value, json};

use super::*;

const TAGS: [(&str, u32, u32); 4] =
    [("idle", 0, 1), ("walk", 2, 5), ("step", 3, 4), ("hit 2", 6, 6)];

fn sheet(export: &Value) -> Arc<Sheet> {
    let files =
        holding("a.json", export.to_string()).with_content("a.png", &png(16, 16, &[RED; 256]));
    Assets::default().load_sheet(&files, &path("a.json")).unwrap()
}

/// Aseprite lists all of [`TAGS`], whichever frames it exports. The pivot moves at frame 4.
fn export(names: impl IntoIterator<Item = impl Into<String>>) -> Arc<Sheet> {
    // Every frame has the same place, as merged duplicates do.
    let frame =
        |name: String| json!({ "filename": name, "frame": { "x": 0, "y": 0, "w": 4, "h": 4 } });
    let frames: Vec<_> = names.into_iter().map(Into::into).map(frame).collect();
    let tags = TAGS.map(|(name, from, to)| json!({ "name": name, "from": from, "to": to }));
    let key = |frame: u32| json!({ "frame": frame, "bounds": { "x": 0, "y": 0 }, "pivot": { "x": frame, "y": 0 } });
    let meta = json!({ "frameTags": tags, "slices": [{ "keys": [key(0), key(4)] }] });
    sheet(&json!({ "frames": frames, "meta": meta }))
}

fn tags(sheet: &Sheet) -> Vec<(&str, u32, u32)> {
    sheet.tags.iter().map(|tag| (&*tag.name, tag.first, tag.last)).collect()
}

fn named(stem: &str, numbers: impl IntoIterator<Item = u32>) -> Vec<String> {
    numbers.into_iter().map(|number| format!("{stem} {number}.aseprite")).collect()
}

#[test]
fn inner_padding_is_no_part_of_a_frame() {
    let placed = |[x, y, w, h]: [u32; 4], [left, top, width, height]: [u32; 4]| {
        let frame = sheet(&json!({ "frames": [{
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "spriteSourceSize": { "x": left, "y": top, "w": width, "h": height },
            "sourceSize": { "w": 4, "h": 4 },
        }] }))
        .frames[0];
        (frame.rect, frame.offset)
    };
    let rect = |corner, size| Rect { corner, size };
    assert_eq!(placed([0, 0, 8, 8], [0, 0, 4, 4]), (rect([2, 2], [4, 4]), [0, 0]));
    assert_eq!(placed([5, 3, 4, 5], [1, 0, 2, 3]), (rect([6, 4], [2, 3]), [1, 0]), "trimmed too");
    assert_eq!(placed([3, 3, 4, 4], [0, 0, 4, 4]), (rect([3, 3], [4, 4]), [0, 0]), "extruded");
    assert_eq!(placed([4, 0, 4, 4], [8, 4, 4, 4]), (rect([4, 0], [4, 4]), [0, 0]), "a grid's cell");
}

#[test]
fn a_whole_export_keeps_its_tags_however_its_frames_are_named() {
    assert_eq!(tags(&export(named("walk", 0..7))), TAGS);
    assert_eq!(tags(&export((1..=7).map(|number| format!("hero_{number:03}.png")))), TAGS);
    assert_eq!(tags(&export([""; 7])), TAGS);
    assert_eq!(tags(&export([named("a (body)", 0..7), named("a (hat)", 0..7)].concat())), TAGS);
    let by_tag = ["idle0", "idle1", "walk0", "step0", "step1", "walk3", "hit 20"];
    assert_eq!(tags(&export(by_tag)), TAGS);
}

#[test]
fn an_export_of_one_tag_has_that_tag_and_those_inside_it() {
    let walk = export(named("hero #walk", 0..4));
    assert_eq!(tags(&walk), [("walk", 0, 3), ("step", 1, 2)]);
    let pivots: Vec<_> = walk.frames.iter().map(|frame| frame.pivot.unwrap()[0]).collect();
    assert_eq!(pivots, [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(tags(&export(named("hero #step", 0..2))), [("step", 0, 1)]);
    assert_eq!(tags(&export(["hero #hit 2.aseprite"])), [("hit 2", 0, 0)]);
    assert_eq!(tags(&export(["hero_step_1", "hero_step_2"])), [("step", 0, 1)]);
}

#[test]
fn split_tags_follow_one_another() {
    let names = [
        named("a #idle", 0..2),
        named("a #walk", 0..4),
        named("a #step", 0..2),
        named("a #hit", [2]),
    ];
    assert_eq!(
        tags(&export(names.concat())),
        [("idle", 0, 1), ("walk", 2, 5), ("step", 3, 4), ("hit 2", 8, 8)]
    );
}

#[test]
fn frames_left_out_as_empty_do_not_shift_the_tags() {
    assert_eq!(
        tags(&export(named("a", [1, 2, 4, 5]))),
        [("idle", 0, 0), ("walk", 1, 3), ("step", 2, 2)]
    );
    assert_eq!(tags(&export(named("a #walk", [0, 3]))), [("walk", 0, 1)]);
}

#[test]
fn a_range_of_frames_is_taken_to_hold_whole_tags() {
    assert_eq!(tags(&export(named("a", 0..5))), [("walk", 0, 3), ("step", 1, 2), ("hit 2", 4, 4)]);
    assert_eq!(tags(&export(named("a", 0..3))), [("idle", 0, 1), ("walk", 2, 2)]);
}
