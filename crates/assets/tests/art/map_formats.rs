//! The ways in which one map may be written.

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};
use framewright_assets::art::TileMap;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::{maps::*, pictures::zlib, *};

/// [`TILESET`], as Tiled 1.2 and later write it.
const TILESET_JSON: &str = r##"{ "name": "ground", "tilewidth": 4, "tileheight": 4, "margin": 1, "spacing": 1,
    "image": "..\/tiles.png", "transparentcolor": "#0000ff", "type": "tileset", "tiles": [
    { "id": 2, "objectgroup": { "objects": [{ "type": "wall", "x": 0, "y": 0, "width": 1, "height": 4 }] } },
    { "id": 3, "animation": [{ "tileid": 1, "duration": 200 }, { "tileid": 2, "duration": 300 }] }] }"##;

const ROOM_XML: &str = r##"<group offsetx="1" tintcolor="#80ff0000" parallaxx="0.5">
    <layer name="floor" width="2" height="2"><data encoding="csv">1,0,2147483651,4</data></layer></group>
    <imagelayer name="sky" repeatx="1"><image source="tree.png"/></imagelayer>
    <objectgroup name="things" draworder="index">
      <object template="sets/post.tx" x="3" y="9"/><object gid="1" x="2" y="7" rotation="90"/>
      <object name="rock" x="2" y="2"><polygon points="0,0 4,0 0,3.5"/></object>
      <object class="pond" width="8" height="4"><ellipse/></object><object visible="0" gid="1"/>
    </objectgroup>"##;

pub const ROOM_JSON: &str = r##"{ "height": 2, "infinite": false, "layers": [
    { "type": "group", "offsetx": 1, "tintcolor": "#80ff0000", "parallaxx": 0.5, "layers": [
      { "data": [1, 0, 2147483651, 4], "height": 2, "name": "floor", "type": "tilelayer", "width": 2 }] },
    { "type": "imagelayer", "name": "sky", "repeatx": true, "image": "tree.png", "visible": true },
    { "type": "objectgroup", "name": "things", "draworder": "index", "objects": [
      { "template": "sets/post.tx", "x": 3, "y": 9 }, { "gid": 1, "x": 2, "y": 7, "rotation": 90 },
      { "name": "rock", "x": 2, "y": 2, "polygon": [{ "x": 0, "y": 0 }, { "x": 4, "y": 0 }, { "x": 0, "y": 3.5 }] },
      { "class": "pond", "width": 8, "height": 4, "ellipse": true }, { "visible": false, "gid": 1 }] }],
    "properties": [{ "name": "glow", "type": "color", "value": "" }], "orientation": "orthogonal",
    "tileheight": 4, "tilesets": [{ "firstgid": 1, "source": "sets\/ground.tsx" }], "tilewidth": 4, "width": 2 }"##;

const POST_XML: &str = r#"<template><tileset firstgid="7" source="ground.tsx"/><object gid="8" width="2" height="8"/></template>"#;
const POST_JSON: &str = r#"{ "object": { "gid": 8, "width": 2, "height": 8 },
    "tileset": { "firstgid": 7, "source": "ground.tsj" }, "type": "template" }"#;

pub fn with_all_parts(map: impl AsRef<[u8]>) -> Files {
    let parts = [
        ("sets/ground.tsj", TILESET_JSON),
        ("sets/post.tx", POST_XML),
        ("sets/post.tj", POST_JSON),
    ];
    parts.iter().fold(files(map), |files, (name, text)| files.with_content(name, text.as_bytes()))
}

fn picture(map: &TileMap) -> String {
    let sheets = map.sheets.iter().map(|it| (&it.sheet.frames, &it.sheet.atlas.mips));
    format!("{:#?}", (&map.layers, &map.animations, sheets.collect::<Vec<_>>()))
}

#[test]
fn json_and_xml_mix_freely_and_mean_the_same() {
    let xml = tmx(SQUARE, ROOM_XML);
    let wanted = load(&with_all_parts(&xml)).unwrap();
    let counts: Vec<_> = wanted
        .layers
        .iter()
        .enumerate()
        .map(|(at, it)| (tiles(&wanted, at).len(), it.shapes.len()))
        .collect();
    assert_eq!(counts, [(3, 1), (4, 0), (2, 2)]);
    let in_json = |text: &str| text.replace(".tsx", ".tsj").replace(".tx", ".tj");
    for text in [ROOM_JSON.to_owned(), in_json(ROOM_JSON), in_json(&xml)] {
        assert_eq!(picture(&load(&with_all_parts(from_windows(&text))).unwrap()), picture(&wanted));
    }
}

#[test]
fn old_json_keeps_its_tiles_in_a_hash() {
    let old = r#"{ "name": "ground", "tilewidth": 4, "tileheight": 4, "margin": 1, "spacing": 1, "image": "../tiles.png",
        "properties": { "a": "b" }, "tiles": { "3": { "animation": [{ "tileid": 1, "duration": 200 }] } } }"#;
    let map = tmx(SQUARE, &layer([4, 0, 0, 0])).replace(".tsx", ".json");
    let map = load(&files(map).with_content("sets/ground.json", old.as_bytes())).unwrap();
    assert_eq!(rect(&map, map.animations[0][0].shows).corner, [6, 1]);
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Each compression's name, and `bytes` in it.
pub fn in_base64(bytes: &[u8]) -> [(&'static str, String); 4] {
    let zstd = compress_to_vec(bytes, CompressionLevel::Fastest);
    [("", bytes.to_vec()), ("zlib", zlib(bytes)), ("gzip", gzip(bytes)), ("zstd", zstd)]
        .map(|(name, packed)| (name, BASE64_STANDARD.encode(packed)))
}

#[test]
fn cells_show_their_tiles_in_every_encoding() {
    let in_xml = |data: &str| {
        tmx(SQUARE, &format!("<layer width='2' height='2'><data{data}</data></layer>"))
    };
    let in_json = |data: &str| {
        format!(
            r#"{{ "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4,
            "tilesets": [{{ "firstgid": 1, "source": "sets/ground.tsx" }}],
            "layers": [{{ "type": "tilelayer", "width": 2, "height": 2, {data} }}] }}"#
        )
    };
    let mut maps = vec![
        in_xml(" encoding='csv'>\n1,0,\n3,2,\n"),
        in_xml("><tile gid='1'/> <tile/> <tile gid='3'></tile> <tile gid='2'/>"),
        in_xml(
            "><chunk x='0' y='0' width='2' height='9'><tile gid='1'/><tile/><tile gid='3'/><tile gid='2'/></chunk>",
        ),
        in_json(r#""chunks": [{ "x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 3, 2] }]"#),
    ];
    for (how, data) in in_base64(&[1_u32, 0, 3, 2].map(u32::to_le_bytes).concat()) {
        let (start, end) = data.split_at(6);
        maps.push(in_xml(&format!(" encoding='base64' compression='{how}'>\n {start}\n {end}\n")));
        maps.push(in_json(&format!(
            r#""data": "{data}", "encoding": "base64", "compression": "{how}""#
        )));
    }
    for text in maps {
        let map = load(&files(from_windows(&text))).unwrap();
        assert_eq!((map.cell, map.size), ([4, 4], [8.0, 8.0]));
        assert_eq!(centers(&map), [[2.0, 2.0], [2.0, 6.0], [6.0, 6.0]], "{text}");
        let corners = tiles(&map, 0).into_iter().map(|tile| rect(&map, tile.shows).corner);
        assert_eq!(corners.collect::<Vec<_>>(), [[1, 1], [1, 6], [6, 1]]);
        assert_eq!(
            (texels(&map.sheets[0].sheet.atlas)[0], texels(&map.sheets[0].sheet.atlas)[1][3]),
            (RED, 0)
        );
    }
}

#[test]
fn an_old_map_says_little() {
    let tiles = BASE64_STANDARD.encode(png(8, 4, &[RED; 32]));
    let old = format!(
        r#"<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd"><!-- a room -->
        <map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
        <properties><property name="glow" type="color" value=""/><property name="door" type="object"/></properties>
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image format="png"><data encoding="base64">{tiles}</data></image>
          <tile id="1"><properties><property name="animation-frame0" value="1"/><property name="animation-delay0" value="25"/>
          </properties></tile></tileset>
        <layer x="1" y="2" width="1" height="1"><data><tile gid="2"/></data></layer><layer><data/></layer>
        <imagelayer x="10" y="20"><image source="tree.png"/></imagelayer><imagelayer><image source=""/></imagelayer></map>"#
    );
    let map = load(&files(old)).unwrap();
    assert_eq!(centers(&map), [[6.0, 10.0], [11.0, 23.0]]);
    let step = map.animations[0][0];
    assert_eq!((rect(&map, step.shows).corner, step.duration), ([4, 0], 0.25));
}

#[test]
fn columns_are_counted_in_the_image_as_it_is() {
    let stale = TILESET
        .replace("columns=\"2\"", "columns=\"7\"")
        .replace("tilecount=\"4\"", "tilecount=\"1\"");
    let files =
        files(tmx(SQUARE, &layer([3, 0, 0, 0]))).with_content("sets/ground.tsx", stale.as_bytes());
    let map = load(&files).unwrap();
    assert_eq!(rect(&map, tiles(&map, 0)[0].shows).corner, [1, 6]);
}

#[test]
fn what_tiled_cannot_draw_either_does_not_stop_the_rest() {
    let lost = r#"<tileset firstgid="50" source="lost.tsx"/>"#;
    let map = map(SQUARE, &format!("{lost}{}", layer([1, 9, 9, 0])));
    assert_eq!(centers(&map), [[2.0, 2.0]]);
    let [tile, tileset] = &map.warnings[..] else { panic!("{:?}", map.warnings) };
    assert!(
        tile.message.contains("`ground` has no tile 8") && tileset.message.contains("lost.tsx")
    );
}
