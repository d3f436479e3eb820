use framewright_assets::art::{MapTile, Rect, TileFrame, TileMap};
use glam::Vec2;

use super::*;

pub const SQUARE: &str = r#"orientation="orthogonal" tilewidth="4" tileheight="4""#;
/// Four tiles of 4x4, with a margin and a spacing of 1. The last is animated.
pub const TILESET: &str = r#"<tileset name="ground" tilewidth="4" tileheight="4" margin="1" spacing="1" tilecount="4" columns="2">
  <image source="..\tiles.png" width="10" height="10" trans="0000ff"/>
  <tile id="2"><objectgroup>
    <object id="1" type="wall" x="0" y="0" width="1" height="4"/><object id="2" width="4" height="4"/>
  </objectgroup></tile>
  <tile id="3"><animation><frame tileid="1" duration="200"/><frame tileid="2" duration="300"/></animation></tile>
</tileset>"#;

/// A map of 2x2 cells with `content` on its third line.
pub fn tmx(grid: &str, content: &str) -> String {
    let tileset = r#"<tileset firstgid="1" source="sets/ground.tsx"/>"#;
    format!("<map version=\"1.10\" width=\"2\" height=\"2\" {grid}>\n{tileset}\n{content}\n</map>")
}

pub fn layer(cells: [u32; 4]) -> String {
    let cells = cells.map(|cell| cell.to_string()).join(",");
    format!(
        r#"<layer name="floor" width="2" height="2"><data encoding="csv">{cells}</data></layer>"#
    )
}

pub fn files(tmx: impl AsRef<[u8]>) -> Files {
    holding("a.tmx", tmx)
        .with_content("sets/ground.tsx", TILESET.as_bytes())
        .with_content("tiles.png", &png(10, 10, &[[RED, BLUE]; 50].concat()))
        .with_content("tree.png", &png(2, 6, &[GREEN; 12]))
}

pub fn load(files: &Files) -> Result<Arc<TileMap>, Diagnostic> {
    Assets::default().load_map(files, &path("a.tmx"))
}

pub fn map(grid: &str, content: &str) -> Arc<TileMap> {
    load(&files(tmx(grid, content))).unwrap_or_else(|error| panic!("{}", error.render(false)))
}

pub fn rect(map: &TileMap, shows: TileFrame) -> Rect {
    map.sheets[shows.sheet].sheet.frames[shows.frame].rect
}

/// All that a layer shows, in the order drawn.
pub fn tiles(map: &TileMap, layer: usize) -> Vec<MapTile> {
    let layer = &map.layers[layer];
    let cells = layer.cells.iter().flatten().filter(|_| layer.visible);
    cells.filter_map(|cell| map.placed(layer, cell)).chain(layer.tiles.iter().copied()).collect()
}

pub fn centers(map: &TileMap) -> Vec<[f32; 2]> {
    (0..map.layers.len()).flat_map(|layer| tiles(map, layer)).map(|tile| tile.center).collect()
}

/// Where a share of a tile's art, from its top left, lies on the map.
fn place_of(tile: &MapTile, share: [f32; 2]) -> [f32; 2] {
    let from_center = (Vec2::from(share) - 0.5) * Vec2::from(tile.size);
    let turn = Vec2::from_angle(tile.rotation.to_radians());
    (Vec2::from(tile.center) + turn.rotate(from_center)).round().into()
}

#[test]
fn all_eight_flips_move_a_tiles_corners_as_tiled_does() {
    for flags in 0..8 {
        let map = map(SQUARE, &layer([flags << 29 | 1, 0, 0, 0]));
        for share @ [x, y] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]] {
            let [x, y] = if flags & 1 == 0 { [x, y] } else { [y, x] };
            let flipped = |at: f32, bit| 4.0 * if flags & bit == 0 { at } else { 1.0 - at };
            assert_eq!(place_of(&tiles(&map, 0)[0], share), [flipped(x, 4), flipped(y, 2)]);
        }
    }
}

#[test]
fn animated_tiles_share_their_steps() {
    let map = map(SQUARE, &layer([4, 4, 1, 0]));
    let animations: Vec<_> = tiles(&map, 0).iter().map(|tile| tile.animation).collect();
    assert_eq!(animations, [Some(0), Some(0), None]);
    let steps = map.animations[0].iter().map(|step| (rect(&map, step.shows).corner, step.duration));
    assert_eq!(steps.collect::<Vec<_>>(), [([6, 1], 0.2), ([1, 6], 0.3)]);
}

#[test]
fn a_collections_tall_tile_stands_on_its_cell() {
    let trees = r#"<tileset firstgid="9" name="trees" tilewidth="2" tileheight="6" tilecount="1" columns="0">
        <tileoffset x="1" y="-1"/><tile id="5"><image source="tree.png" width="2" height="6"/></tile></tileset>"#;
    let map = map(SQUARE, &format!("{trees}{}", layer([0, 0, 0, 14])));
    let tile = &tiles(&map, 0)[0];
    assert_eq!((tile.size, place_of(tile, [0.0, 1.0])), ([2.0, 6.0], [5.0, 7.0]));
    assert_eq!(map.sheets[tile.shows.sheet].path, path("tree.png"));
}

#[test]
fn an_infinite_map_reaches_above_and_left_of_its_origin() {
    let chunks = r#"<layer width="2" height="2"><data encoding="csv">
        <chunk x="32" y="0" width="2" height="1">0,1</chunk><chunk x="-16" y="-16" width="1" height="1">2</chunk>
        </data></layer>"#;
    let map = map(&format!("{SQUARE} infinite=\"1\""), chunks);
    assert_eq!(centers(&map), [[-62.0, -62.0], [134.0, 2.0]]);
}

#[test]
fn other_orientations_place_cells_from_the_top_down() {
    let placed = |grid: &str| {
        centers(&map(&format!("tilewidth=\"4\" tileheight=\"4\" {grid}"), &layer([1; 4])))
    };
    assert_eq!(
        placed(r#"orientation="isometric""#),
        [[4.0, 2.0], [2.0, 4.0], [6.0, 4.0], [4.0, 6.0]]
    );
    let staggered = r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#;
    assert_eq!(placed(staggered), [[2.0, 2.0], [6.0, 2.0], [4.0, 4.0], [8.0, 4.0]]);
    let hexagonal =
        r#"orientation="hexagonal" hexsidelength="2" staggeraxis="x" staggerindex="even""#;
    assert_eq!(placed(hexagonal), [[5.0, 2.0], [2.0, 4.0], [5.0, 6.0], [2.0, 8.0]]);
    assert_eq!(
        placed(r#"orientation="orthogonal" renderorder="left-up""#)[..2],
        [[6.0, 6.0], [2.0, 6.0]]
    );
}

#[test]
fn groups_hand_down_their_offset_tint_and_visibility() {
    let floor =
        layer([1, 0, 0, 0]).replace("name", "offsety=\"1\" opacity=\"0.5\" mode=\"add\" name");
    let groups = format!(
        r##"<group offsetx="10" opacity="0.5" tintcolor="#ff0000">{floor}</group><group visible="0">{floor}</group>"##
    );
    let map = map(SQUARE, &groups);
    assert_eq!((centers(&map), map.layers[0].tint), (vec![[12.0, 3.0]], [1.0, 0.0, 0.0, 0.25]));
    assert!(!map.layers[1].visible);
    assert!(
        matches!(&map.warnings[..], [only] if only.message.contains("blend mode of the layer `floor`"))
    );
}

#[test]
fn tile_objects_turn_around_their_foot_and_draw_from_the_top_down() {
    let objects = r#"<objectgroup><object id="1" gid="1" x="10" y="20" width="8" height="4" rotation="90"/>
        <object id="2" template="sets/post.tx" x="0" y="4"/><object id="3" gid="1" visible="0"/></objectgroup>"#;
    let template = r#"<template><tileset firstgid="1" source="ground.tsx"/><object gid="2147483650"/></template>"#;
    let map = load(&files(tmx(SQUARE, objects)).with_content("sets/post.tx", template.as_bytes()))
        .unwrap();
    let [post, turned] = &tiles(&map, 0)[..] else { panic!("two are visible") };
    assert_eq!((post.center, post.size), ([2.0, 2.0], [-4.0, 4.0]));
    assert_eq!(
        [[0.0, 1.0], [1.0, 0.0]].map(|at| place_of(turned, at)),
        [[10.0, 20.0], [14.0, 28.0]]
    );
}

#[test]
fn objects_with_an_area_and_classed_collision_shapes_become_outlines() {
    let objects = r#"<objectgroup class="occluder" visible="0" offsetx="1">
        <object id="1" name="rock" x="2" y="2"><polygon points="0,0 4,0 0,3"/></object>
        <object id="2" type="pond" x="0" y="3" width="8" height="4"><ellipse/></object>
        <object id="3" y="4"><point/></object><object id="4" y="5"><polyline points="0,0 1,1 2,0"/></object>
        </objectgroup>"#;
    let map = map(SQUARE, &format!("{objects}{}", layer([0, 1 << 31 | 3, 0, 0])));
    let ([rock, pond], [wall]) = (&map.layers[0].shapes[..], &map.layers[1].shapes[..]) else {
        panic!("{:?}", map.layers)
    };
    assert_eq!(
        [&rock.name, &rock.class, &pond.class, &wall.class],
        ["rock", "occluder", "pond", "wall"]
    );
    assert_eq!(rock.outline, [[3.0, 2.0], [7.0, 2.0], [3.0, 5.0]]);
    let radius = |&corner: &[f32; 2]| ((Vec2::from(corner) - 5.0) / Vec2::new(4.0, 2.0)).length();
    assert!(pond.outline.iter().map(radius).all(|radius| (radius - 1.0).abs() < 1e-4));
    assert_eq!(wall.outline, [[8.0, 0.0], [7.0, 0.0], [7.0, 4.0], [8.0, 4.0]]);
}

#[test]
fn a_repeating_image_layer_covers_the_grid() {
    let image = r#"<imagelayer offsetx="1" repeatx="1"><image source="tree.png" width="2" height="6"/></imagelayer>"#;
    assert_eq!(centers(&map(SQUARE, image)), [0.0, 2.0, 4.0, 6.0, 8.0].map(|x| [x, 3.0]));
}

#[test]
fn saving_the_map_its_tileset_or_its_image_reloads_it() {
    let (assets, files) = (Assets::default(), files(tmx(SQUARE, &layer([2, 0, 0, 0]))));
    let load = |files: &Files| assets.load_map(files, &path("a.tmx")).unwrap();
    let first = load(&files);
    assert!(Arc::ptr_eq(&first, &load(&files.with_content("tree.png", b""))));
    let files =
        files.with_content("sets/ground.tsx", TILESET.replace("spacing=\"1\"", "").as_bytes());
    assert_eq!(load(&files).sheets[0].sheet.frames[0].rect.corner, [5, 1]);
    assert_eq!(load(&files).sheets[0].sheet.atlas.revision, first.sheets[0].sheet.atlas.revision);
    let files = files.with_content("tiles.png", &png(10, 10, &[GREEN; 100]));
    assert_eq!(texels(&load(&files).sheets[0].sheet.atlas)[0], GREEN);
    assert_eq!(
        centers(&load(&files.with_content("a.tmx", tmx(SQUARE, &layer([1; 4])).as_bytes()))).len(),
        4
    );
}
