use super::{map_formats::*, maps::*, *};

fn room() -> String {
    let post = r#"<objectgroup><object id="1" gid="3" x="1" y="2" rotation="5"/></objectgroup>"#;
    tmx(SQUARE, &format!("{}\n{post}", layer([1, 2, 3, 4])))
}

#[track_caller]
fn refused(old: &str, new: &str, wanted: &[&str]) {
    assert_says(load(&files(room().replace(old, new))), wanted);
}

#[test]
fn slips_are_refused_at_their_place() {
    refused("1,2,3,4", "1,2,3", &["a.tmx:3:42", "should be 4 cells here, but there are 3"]);
    refused("1,2,3,4", "1,2,x,4", &["a.tmx:3:42", "cell 2 is `x`"]);
    refused("\"csv\"", "\"hex\"", &["a.tmx:3:42", "`hex`"]);
    refused("</layer>", "</lair>", &["a.tmx:3:"]);
    refused("</map>", "", &["a.tmx:1:1", "never closed"]);
    refused("tilewidth=\"4\"", "tilewidth=\"0\"", &["a.tmx:1:67", "`tilewidth`"]);
    refused("orthogonal", "orthagonal", &["a.tmx:1:42", "did you mean `orthogonal`"]);
    refused("firstgid=\"1\"", "firstgid=\"2\"", &["no tileset has the tile 1", "layer `floor`"]);
    refused("rotation=\"5\"", "rotation=\"NaN\"", &["a.tmx:4:49", "finite"]);
    refused("x=\"1\"", "x=\"3e38\" width=\"3e38\"", &["a.tmx:4:1", "too large"]);
    refused("ground.tsx", "grund.tsx", &["cannot find `sets/grund.tsx`", "a.tmx:2:1"]);
}

#[test]
fn slips_in_json_are_refused_at_their_place() {
    let refused =
        |old, new, wanted| assert_says(load(&with_all_parts(ROOM_JSON.replace(old, new))), wanted);
    refused("[1, 0, ", "[1, ", &["a.tmx:3:17", "should be 4 cells here, but there are 3"]);
    refused("\"offsetx\": 1", "\"offsetx\": \"far\"", &["a.tmx:2:25", "`offsetx`"]);
    refused("\"group\",", "\"group\"", &["a.tmx:2:23", "expected `,`"]);
    refused("\"group\"", "\"folder\"", &["a.tmx:2:8", "`type` of a layer"]);
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    for whole in [&room(), ROOM_JSON] {
        for length in 0..whole.len() {
            assert_says(load(&with_all_parts(&whole[..length])), &["a.tmx:"]);
        }
        assert_says(load(&with_all_parts(&whole[..whole.len() / 2])), &["cut short"]);
    }
    for length in 0..TILESET.len() {
        let files = files(room()).with_content("sets/ground.tsx", &TILESET.as_bytes()[..length]);
        assert_says(load(&files), &["ground.tsx:"]);
    }
}

#[test]
fn a_few_lines_cannot_exhaust_the_machine() {
    refused("width=\"2\" height=\"2\"><", "width=\"99999\" height=\"99999\"><", &["8388608 cells"]);
    refused("<layer", &"<group>".repeat(10_000), &["nested more than 48 deep"]);
    let groups = format!("{}{{}}{}", "{ \"layers\": [".repeat(1000), "] }".repeat(1000));
    assert_says(load(&files(groups)), &["nested more than 48 deep"]);
    for (how, bomb) in in_base64(&[0; 1 << 20]) {
        let data = format!("\"base64\" compression=\"{how}\">{bomb}");
        refused("\"csv\">1,2,3,4", &data, &["4 cells here, but there are more"]);
    }
    let image = r#"<imagelayer repeatx="1" repeaty="1"><image source="tree.png" width="2" height="6"/></imagelayer>"#;
    assert_says(
        load(&files(tmx(&SQUARE.replace('4', "999999"), image))),
        &["may show 1048576 objects"],
    );

    let wordy = format!(
        "<template><object width='1' height='1' name='{}'/></template>",
        "a".repeat(1 << 20)
    );
    let copies = format!("<objectgroup>{}</objectgroup>", "<object template='a.tx'/>".repeat(200));
    let files = files(tmx(SQUARE, &copies)).with_content("a.tx", wordy.as_bytes());
    assert_says(load(&files), &["shapes may take 128 MiB"]);
}

#[test]
fn templates_and_tilesets_that_name_each_other_end() {
    let template = r#"<template><tileset firstgid="1" source="ground.tsx"/>
        <object template="own.tx" gid="3" type="own" width="4" height="4"/></template>"#;
    let files =
        files(tmx(SQUARE, r#"<objectgroup><object template="sets/own.tx"/></objectgroup>"#))
            .with_content("sets/own.tx", template.as_bytes())
            .with_content(
                "sets/ground.tsx",
                TILESET.replace("id=\"2\" width", "template=\"own.tx\" width").as_bytes(),
            );
    let map = load(&files).unwrap();
    assert_eq!(
        map.layers[0].shapes.iter().map(|it| &it.class).collect::<Vec<_>>(),
        ["wall", "own"]
    );
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn damage_gives_a_sound_map_or_an_error(
        (name, bytes) in prop_oneof![
            (Just("a.tmx"), damaged(room())),
            (Just("a.tmx"), damaged(ROOM_JSON)),
            (Just("sets/ground.tsx"), damaged(TILESET)),
        ]
    ) {
        match load(&with_all_parts(room()).with_content(name, &bytes)) {
            Ok(map) => map.sheets.iter().for_each(|sheet| assert_frames_are_inside(&sheet.sheet)),
            Err(error) => prop_assert!(error.render(false).contains(name), "{}", error.render(false)),
        }
    }
}
