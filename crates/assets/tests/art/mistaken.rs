//! Files that are not what they were given as, or not the asset's to read.

use super::{maps::*, *};

const LDTK: &str = r#"{ "__header__": { "app": "LDtk" }, "jsonVersion": "1.5.3", "levels": [] }"#;

#[test]
fn a_file_in_the_wrong_place_is_named_for_what_it_is() {
    let (map, sheet) = ("a Tiled map", "a sprite sheet's JSON");
    let files = [
        ("a.ldtk", LDTK, "an LDtk file"),
        ("a.json", LDTK, "an LDtk file"),
        ("a.ldtkl", "{ \"identifier\": ", "an LDtk file"),
        ("a.json", super::map_formats::ROOM_JSON, map),
        ("a.tmx", "<?xml version='1.0'?><map/>", map),
        ("a.tsx", TILESET, "a Tiled tileset"),
        ("a.tsj", r#"{ "tilewidth": 4, "image": "a.png" }"#, "a Tiled tileset"),
        ("a.tx", "<template/>", "a Tiled template"),
        ("a.world", r#"{ "maps": [], "type": "world" }"#, "a Tiled world"),
        ("a.json", r#"{ "frames": [] }"#, sheet),
        ("a.json", r#"{ "asset": { "version": "2.0" } }"#, "a glTF model"),
    ];
    for (name, text, is) in files {
        let (assets, files) = (Assets::default(), holding(name, text));
        if is != map {
            assert_says(assets.load_map(&files, &path(name)), &[&format!("is {is}, not {map}")]);
        }
        if is != sheet {
            assert_says(
                assets.load_sheet(&files, &path(name)),
                &[&format!("is {is}, not {sheet}")],
            );
        }
    }
    let room = tmx(SQUARE, &layer([1; 4]));
    assert_says(load(&maps::files(png(1, 1, &[RED]))), &["is an image, not a Tiled map"]);
    let itself = maps::files(room.replace("sets/ground.tsx", "a.tmx"));
    assert_says(load(&itself), &["is a Tiled map, not a Tiled tileset", "a.tmx:2:1"]);
}

#[test]
fn an_asset_does_not_reach_outside_for_what_is_not_its_own() {
    let object = r#"<objectgroup><object template="NAME"/></objectgroup>"#;
    let image = r#"<imagelayer><image source="NAME"/></imagelayer>"#;
    let tileset = format!(r#"<tileset firstgid="9" source="NAME"/>{}"#, layer([9; 4]));
    let sheet = r#"{ "frames": [{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } }], "meta": { "image": "NAME" } }"#;
    for (name, wanted) in [("../other/a.key", "will not read"), ("/other/a.png", "absolute path")] {
        let with_strangers = |files: Files| {
            let pixel = png(1, 1, &[RED]);
            files.with_content("/other/a.key", &pixel).with_content("/other/a.png", &pixel)
        };
        for content in [object, image, &tileset] {
            let files = with_strangers(files(tmx(SQUARE, &content.replace("NAME", name))));
            assert_says(load(&files), &[wanted, "a.tmx:3:"]);
        }
        let files = with_strangers(holding("a.json", sheet.replace("NAME", name)));
        assert_says(Assets::default().load_sheet(&files, &path("a.json")), &[wanted]);
    }
}
