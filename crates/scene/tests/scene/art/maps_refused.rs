use super::{maps::*, *};

fn room() -> String {
    let post = r#"<objectgroup><object id="1" gid="3" x="1" y="2" rotation="5"/></objectgroup>"#;
    tmx(SQUARE, &format!("{}\n{post}", layer([1, 2, 3, 4])))
}

#[track_caller]
fn refused(old: &str, new: &str, wanted: &[&str]) {
    assert_says(load(&files(room().replace(old, new))), wanted);
}

#[test]
fn what_is_unsupported_is_named_with_a_way_out() {
    refused(
        "\"csv\"",
        "\"base64\" compression=\"zstd\"",
        &["a.tmx:3:", "zstd", "Tile Layer Format"],
    );
    refused(" encoding=\"csv\"", "", &["stored as XML"]);
    refused("orthogonal", "oblique", &["a.tmx:1:1", "oblique maps"]);
    assert_says(load(&files("{ \"type\": \"map\" }")), &["JSON", "save a map as .tmx"]);
}

#[test]
fn slips_are_refused_at_their_place() {
    refused("1,2,3,4", "1,2,3", &["a.tmx:3:42", "should be 4 cells here, but there are 3"]);
    refused("1,2,3,4", "1,2,x,4", &["a.tmx:3:42", "cell 2 is `x`"]);
    refused("</layer>", "</lair>", &["a.tmx:3:"]);
    refused("</map>", "", &["a.tmx:1:1", "never closed"]);
    refused("tilewidth=\"4\"", "tilewidth=\"0\"", &["a.tmx:1:1", "`tilewidth`"]);
    refused("1,2,3,4", "1,2,3,9", &["`ground`", "has no tile 8", "layer `floor`"]);
    refused("rotation=\"5\"", "rotation=\"NaN\"", &["not finite"]);
    refused("ground.tsx", "grund.tsx", &["grund.tsx", "no such file", "a.tmx` needs it"]);
    let shrunk = files(room()).with_content("tiles.png", &png(6, 6, &[RED; 36]));
    assert_says(load(&shrunk), &["tile at 6, 1", "which is 6x6"]);
}

#[test]
fn a_few_lines_cannot_exhaust_the_machine() {
    refused("width=\"2\" height=\"2\"><", "width=\"99999\" height=\"99999\"><", &["8388608 cells"]);
    refused("<layer", &"<group>".repeat(10_000), &["nested more than 48 deep"]);
    let with = |name, text: &str| load(&files(room()).with_content(name, text.as_bytes()));
    let endless = TILESET.replace("tilecount=\"4\"", "tilecount=\"4000000000\"");
    assert_says(with("sets/ground.tsx", &endless), &["ground.tsx:1:1", "`tilecount`"]);
    let own = r#"<template><object template="../in-memory/own.tx"/></template>"#;
    let files = files(room().replace("gid=\"3\"", "template=\"own.tx\""));
    assert_says(load(&files.with_content("own.tx", own.as_bytes())), &["own.tx` includes itself"]);
    let image = r#"<imagelayer repeatx="1" repeaty="1"><image source="tree.png" width="2" height="6"/></imagelayer>"#;
    let vast = tmx(&SQUARE.replace('4', "999999"), image);
    assert_says(load(&maps::files(vast)), &["may show 1048576 tiles"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_gives_a_sound_map_or_an_error(
        (name, bytes) in prop_oneof![(Just("a.tmx"), damaged(room())), (Just("sets/ground.tsx"), damaged(TILESET))]
    ) {
        match load(&files(room()).with_content(name, &bytes)) {
            Ok(map) => map.sheets.iter().for_each(|sheet| assert_frames_are_inside(&sheet.sheet)),
            Err(error) => prop_assert!(!error.message.ends_with("it is damaged"), "a parser panicked"),
        }
    }
}
