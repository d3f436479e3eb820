//! Odd sizes, turns, scaling and order. The numbers follow Tiled's own renderer.

use super::{maps::*, *};

fn tree(attributes: &str, inside: &str) -> String {
    let tile = r#"<tile id="0"><image source="tree.png"/></tile>"#;
    format!(r#"<tileset firstgid="9" {attributes}>{inside}{tile}</tileset>"#)
}

/// The bottom left of each of the four cells.
fn feet(grid: &str) -> Vec<[f32; 2]> {
    centers(&map(grid, &layer([1; 4]))).into_iter().map(|[x, y]| [x - 2.0, y + 2.0]).collect()
}

#[test]
fn odd_cells_stand_on_whole_pixels() {
    let hexagonal = r#"orientation="hexagonal" tilewidth="15" tileheight="16" hexsidelength="8""#;
    assert_eq!(feet(hexagonal), [[0.0, 16.0], [14.0, 16.0], [7.0, 28.0], [21.0, 28.0]]);
    let staggered = r#"orientation="staggered" tilewidth="9" tileheight="7" staggeraxis="x""#;
    assert_eq!(feet(staggered), [[0.0, 6.0], [4.0, 9.0], [0.0, 12.0], [4.0, 15.0]]);
    let isometric = r#"orientation="isometric" tilewidth="9" tileheight="5""#;
    assert!(feet(isometric).as_flattened().iter().all(|at| at.fract() == 0.0));
}

#[test]
fn an_odd_side_is_spaced_as_by_the_tiled_that_saved_it() {
    let rows = |version: &str| {
        let grid = r#"orientation="hexagonal" tilewidth="14" tileheight="15" hexsidelength="7""#;
        let feet = feet(&format!("{grid} tiledversion=\"{version}\""));
        [feet[0][1], feet[2][1]]
    };
    assert_eq!(["1.8.2", "1.10.2"].map(rows), [[14.0, 24.0], [15.0, 26.0]]);
}

#[test]
fn an_oblique_map_shifts_its_rows_columns_and_objects() {
    let grid = r#"orientation="oblique" tilewidth="4" tileheight="4" skewx="2" skewy="1""#;
    assert_eq!(feet(grid), [[2.0, 4.0], [6.0, 5.0], [4.0, 8.0], [8.0, 9.0]]);
    let object = r#"<objectgroup><object gid="1" x="4" y="8"/></objectgroup>"#;
    assert_eq!(centers(&map(grid, object)), [[10.0, 7.0]]);
}

#[test]
fn hexagonal_tiles_turn_by_sixths() {
    let cells = layer([0, 1 << 29, 1 << 28, 3 << 28].map(|flags| flags | 1));
    let turns =
        |grid: &str| tiles(&map(grid, &cells), 0).iter().map(|it| it.rotation).collect::<Vec<_>>();
    assert_eq!(turns(&SQUARE.replace("orthogonal", "hexagonal")), [0.0, 60.0, 120.0, 180.0]);
    assert_eq!(turns(SQUARE), [0.0, 90.0, 0.0, 90.0]);
}

#[test]
fn a_tileset_may_fit_its_tiles_to_cells_and_objects() {
    let placed = |attributes: &str, content: &str| {
        let tileset = tree(attributes, r#"<tileoffset x="3" y="0"/>"#);
        let tile = tiles(&map(&SQUARE.replace('4', "12"), &format!("{tileset}{content}")), 0)[0];
        (tile.center, tile.size)
    };
    let (cell, fit) = (layer([9, 0, 0, 0]), r#"fillmode="preserve-aspect-fit""#);
    assert_eq!(placed(r#"tilerendersize="grid""#, &cell), ([24.0, 6.0], [12.0, 12.0]));
    assert_eq!(placed(&format!("tilerendersize='grid' {fit}"), &cell), ([12.0, 6.0], [4.0, 12.0]));
    let object = r#"<objectgroup><object gid="9" width="20" height="12"/></objectgroup>"#;
    assert_eq!(placed(fit, object), ([16.0, -6.0], [4.0, 12.0]));
    assert_eq!(
        placed(r#"objectalignment="topright""#, &object.replace("20", "0")),
        ([2.0, 6.0], [2.0, 12.0])
    );
}

#[test]
fn a_tile_may_show_part_of_its_image() {
    let tileset = tree("", "").replace("id=\"0\"", r#"id="0" y="1" width="2" height="3""#);
    let map = map(SQUARE, &format!("{tileset}{}", layer([9, 0, 0, 0])));
    let shown = rect(&map, tiles(&map, 0)[0].shows);
    assert_eq!((shown.corner, shown.size, centers(&map)), ([0, 1], [2, 3], vec![[1.0, 2.5]]));
}

#[test]
fn an_animation_stops_at_a_step_without_a_duration() {
    let steps = [5, 0, 7].map(|time| format!("<frame tileid='0' duration='{time}'/>")).concat();
    let tileset =
        tree("", "").replace("</tile>", &format!("<animation>{steps}</animation></tile>"));
    let map = map(SQUARE, &format!("{tileset}{}", layer([9, 0, 0, 0])));
    assert!(matches!(&map.animations[0][..], [_, last] if last.duration > 1e8));
}

#[test]
fn only_a_tile_that_covers_a_lower_one_is_sorted_below_its_edge() {
    let baselines = |grid: &str, content: &str| {
        tiles(&map(grid, content), 0).iter().map(|tile| tile.baseline).collect::<Vec<_>>()
    };
    let objects =
        [(0, 12), (0, 10), (40, 2)].map(|(x, y)| format!("<object gid='1' x='{x}' y='{y}'/>"));
    let objects = format!("<objectgroup draworder='index'>{}</objectgroup>", objects.concat());
    assert_eq!(baselines(SQUARE, &objects), [12.0, 12.0, 2.0]);
    let (upward, trees) = (format!("{SQUARE} renderorder='right-up'"), tree("", ""));
    assert_eq!(
        baselines(&upward, &format!("{trees}{}", layer([1, 1, 9, 1]))),
        [8.0, 8.0, 8.0, 4.0]
    );
}

#[test]
fn parallax_is_handed_down_and_a_repeating_image_covers_its_reach() {
    let sky = r#"<imagelayer repeatx="1" parallaxx="0.5" parallaxy="3"><image source="tree.png"/></imagelayer>"#;
    let grid = format!("{SQUARE} parallaxoriginx='4' parallaxoriginy='-2'");
    let map = map(&grid, &format!("<group parallaxx='0' parallaxy='0.5'>{sky}</group>"));
    assert_eq!((map.parallax_origin, map.layers[0].parallax), ([4.0, -2.0], [0.0, 1.5]));
    assert_eq!(centers(&map), [-3.0, -1.0, 1.0, 3.0, 5.0, 7.0, 9.0, 11.0].map(|x| [x, 3.0]));
}

#[test]
fn collision_shapes_lie_on_a_tilesets_isometric_cell() {
    let shape = r#"<objectgroup><object type="wall" width="2" height="2"/></objectgroup></tile>"#;
    let tileset = tree("", r#"<grid orientation="isometric" width="2" height="2"/>"#)
        .replace("</tile>", shape);
    let map = map(SQUARE, &format!("{tileset}{}", layer([9, 0, 0, 0])));
    let corners = map.layers[0].shapes[0].outline.iter().map(|corner| corner.map(f32::round));
    assert_eq!(corners.collect::<Vec<_>>(), [[1.0, 2.0], [2.0, 3.0], [1.0, 4.0], [0.0, 3.0]]);
}

#[test]
fn the_transparent_colour_clears_only_opaque_texels_of_a_tilesets_own_image() {
    let keyed = tree("", "").replace("source=", "trans='00ff00' source=");
    let loose = map(SQUARE, &format!("{keyed}{}", layer([9, 0, 0, 0])));
    assert_eq!(texels(&loose.sheets[0].sheet.atlas)[0], GREEN);

    let files = files(tmx(SQUARE, &layer([1, 0, 0, 0])));
    let map = load(
        &files.with_content("tiles.png", &png(10, 10, &[[BLUE, [0, 0, 255, 99]]; 50].concat())),
    );
    let map = map.unwrap();
    assert_eq!([0, 1].map(|at| texels(&map.sheets[0].sheet.atlas)[at][3]), [0, 99]);
}
