use super::*;

const TILES: &str = "
    [sheets.tiles]
    file = 'sheet.png'
    frame = [16, 16]
    pivot = [0, 0.25]
    emissive = 'sheet.png'
    animations.water = { frames = [6, 7], fps = 2 }";

/// The second tile is flipped across, and the third across its diagonal. The last is animated.
const TOWN: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="4">
  <image source="sheet.png" width="64" height="32"/>
  <tile id="6"><animation><frame tileid="6" duration="250"/><frame tileid="3" duration="500"/></animation></tile>
 </tileset>
 <layer id="1" name="ground" width="2" height="2"><data encoding="csv">1,2147483650,536870915,7</data></layer>
 <layer id="2" name="mist" width="2" height="2" opacity="0.5" offsetx="4" offsety="8"><data encoding="csv">6,0,0,0</data></layer>
 <objectgroup id="3" name="things">
  <object id="1" gid="5" x="16" y="32" width="16" height="32"/>
  <object id="2" type="occluder" x="0" y="16" width="32" height="8"/>
 </objectgroup>
</map>"#;

fn town_files(object: &str, map: &str) -> Files {
    sprite_files(&format!("objects = [{object}]\n{TILES}")).with_content("town.tmx", map.as_bytes())
}

#[test]
fn rows_of_letters_become_tiles_below_the_maps_position() {
    let mut scene = scene_from(&town_files(
        "{ position = [10, 0], map = { sheet = 'tiles', rows = ['~.#', ' #'], legend = { '#' = 4, '~' = 'water' } } }",
        "",
    ));
    assert_eq!(scene.data().objects.rows(), 3);
    assert_corners(&scene, 1, [12.0, -1.0, 0.0], [13.0, 0.0, 0.0]);
    assert_corners(&scene, 2, [11.0, -2.0, 0.0], [12.0, -1.0, 0.0]);
    assert_eq!(cell(&scene.data().objects, "anchor", 2), [11.5, -2.0, 0.0]);
    assert_eq!([0, 1, 2].map(|row| shown(&scene, row).0), [6, 4, 4]);
    scene.advance(tick(0.5));
    assert_eq!([0, 1, 2].map(|row| shown(&scene, row).0), [7, 4, 4]);
    assert_eq!(drawn(&scene).batches.len(), 1);
}

#[test]
fn a_tiled_map_keeps_its_flips_layers_offsets_and_animations() {
    let mut scene =
        scene_from(&town_files("{ map = 'town.tmx', layer = 10, params.wet = 1 }", TOWN));
    let objects = scene.data().objects.clone();
    assert_eq!(column(&objects, "layer"), [10.0, 10.0, 10.0, 10.0, 11.0, 12.0, 12.0]);
    assert_eq!(
        [0, 1, 3, 4].map(|row| shown(&scene, row)),
        [(0, false), (1, true), (6, false), (5, false)]
    );
    assert_corners(&scene, 1, [1.0, -1.0, 0.0], [2.0, 0.0, 0.0]);
    assert_corners(&scene, 4, [0.25, -1.5, 0.001], [1.25, -0.5, 0.001]);
    assert_eq!((cell(&objects, "tint", 4)[3], cell(&objects, "wet", 4)[0]), (0.5, 1.0));
    assert_near(vector(&objects, "anchor", 5), [1.5, -2.0, 0.002]);

    // Across the diagonal, the frame's top right texel lands in the cell's lower left corner.
    let &[u, v, width, height] = cell(&objects, "uv_rect", 2) else { panic!() };
    let on_quad = Vec3::new((0.75 - u) / width, 1.0 - (0.0 - v) / height, 0.0);
    assert_near(
        matrix(&objects, "world_from_object", 2).transform_point3(on_quad),
        [0.0, -2.0, 0.0],
    );

    let animated = [0.25, 0.7, 0.75].map(|time| {
        scene.advance(tick(time));
        shown(&scene, 3).0
    });
    assert_eq!(animated, [3, 3, 6]);
    let views = views_of(&scene, []);
    let list = drawn_by(&scene, &views, 0, &[], Sort::Layers);
    assert_eq!(list.instances, [0, 1, 2, 3, 4, 5]);
    let class = |at: usize| &scene.profile().classes[list.batches[at].state.class as usize];
    assert_eq!([0, 1, 2].map(|at| class(at).queue), [Queue::Cutout, Queue::Blended, Queue::Cutout]);
    assert_eq!(class(0).textures, ["color_texture", "emissive_texture"]);
    for tag in ["occluder", "things"] {
        assert_eq!(drawn_by(&scene, &views, 0, &[tag], Sort::Batched).instances, [6]);
    }
}

#[test]
fn objects_are_painted_in_the_order_that_their_layer_asks_for() {
    let painted = |order: &str| {
        let (start, _) = TOWN.split_once("<layer").unwrap();
        let objects = r#"<object gid="1" y="24"/><object gid="3" y="16"/>"#;
        let map = format!("{start}<objectgroup draworder='{order}'>{objects}</objectgroup></map>");
        let scene = scene_from(&town_files("{ map = 'town.tmx' }", &map));
        let list = drawn_by(&scene, &views_of(&scene, []), 0, &[], Sort::Layers);
        list.instances.iter().map(|&row| shown(&scene, row as usize).0).collect::<Vec<_>>()
    };
    assert_eq!(["index", "topdown"].map(painted), [[0, 2], [2, 0]]);
}

#[test]
fn a_map_may_be_taken_in_part_at_another_scale() {
    let object = "{ map = { file = 'town.tmx', layers = ['mist'], pixels_per_unit = 4 } }";
    let scene = scene_from(&town_files(object, TOWN));
    assert_eq!(column(&scene.data().objects, "layer"), [1.0]);
    assert_corners(&scene, 0, [1.0, -6.0, 0.001], [5.0, -2.0, 0.001]);
    assert_refused(&town_files(&object.replace("mist", "mits"), TOWN), "did you mean `mist`");
}

#[test]
fn a_tile_may_be_animated_across_several_images() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
     <tileset firstgid="1" name="loose" tilewidth="1" tileheight="1" tilecount="2" columns="0">
      <tile id="0"><image source="a.png" width="1" height="1"/>
       <animation><frame tileid="0" duration="250"/><frame tileid="1" duration="250"/></animation></tile>
      <tile id="1"><image source="b.png" width="1" height="1"/></tile>
     </tileset>
     <layer id="1" name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let files =
        town_files("{ map = 'town.tmx' }", map).with_content("a.png", &png(1, 1, &[[1; 4]]));
    let mut scene = scene_from(&files.with_content("b.png", &png(1, 1, &[[2; 4]])));
    let (profile, scenes) = (scene.profile().clone(), scene.data().assets_revision);
    let reds = [0.0, 0.25, 0.5].map(|time| {
        scene.advance(tick(time));
        let set = &scene.data().texture_sets[drawn(&scene).batches[0].texture_set as usize];
        set["color_texture"].image.mips[0][0]
    });
    assert_eq!(reds, [1, 2, 1]);
    assert_eq!((scene.profile(), scene.data().assets_revision), (&profile, scenes));
}

#[test]
fn faults_in_maps_are_located() {
    for (map, wanted) in [
        ("'lost.tmx'", "lost.tmx"),
        ("'sheet.png'", "sheet.png"),
        ("{ sheet = 'tiles' }", "either a `file`, or a `sheet`"),
        ("{ sheet = 'tiles', rows = ['#'] }", "`#` is not in the map's `legend`"),
        ("{ sheet = 'tiles', rows = [], legend = { ab = 1 } }", "must be one letter"),
        ("{ sheet = 'tiles', rows = [], legend = { a = 8 } }", "no frame 8"),
        ("{ sheet = 'tiles', rows = [], legend = { a = 'waters' } }", "did you mean `water`"),
    ] {
        assert_last_line_refused(&format!("{TILES}\n[[objects]]\nmap = {map}"), wanted);
    }
    let rows = format!("'{}',", "#".repeat(100)).repeat(100);
    let map = format!("{{ sheet = 'tiles', rows = [{rows}], legend = {{ '#' = 0 }} }}");
    let copies = format!("{{ map = {map}, grid.count = [200, 1, 1] }}");
    assert_refused(&town_files(&copies, ""), "meshes to draw");
}

#[test]
fn a_layer_takes_tags_and_params_of_its_own() {
    let map =
        "{ params.wet = 1, map = { file = 'town.tmx', tags.mist = 'veil', params.mist.wet = 2 } }";
    let scene = scene_from(&town_files(map, TOWN));
    let objects = &scene.data().objects;
    assert_eq!(column(objects, "wet")[..6], [1.0, 1.0, 1.0, 1.0, 2.0, 1.0]);
    assert_eq!(column(objects, "map_tile")[..6], [1.0; 6]);
    let mut views = Views::default();
    views.update(&specs([]), &scene.stage, tick(0.0));
    assert_eq!(drawn_by(&scene, &views, 0, &["veil"], Sort::Batched).instances, [4]);
    assert_refused(
        &town_files("{ map = { file = 'town.tmx', tags.mast = 'a' } }", TOWN),
        "did you mean `mist`",
    );
}

#[test]
fn tiles_that_continue_one_picture_sort_by_the_lowest() {
    // Frame 4 lies under frame 0, and 1 beside it.
    let anchors = |rows: &str, texels: &[[u8; 4]]| {
        let map = format!(
            "{{ map = {{ sheet = 'tiles', rows = {rows}, legend = {{ a = 0, b = 1, c = 4 }} }} }}"
        );
        let scene =
            scene_from(&town_files(&map, "").with_content("sheet.png", &png(64, 32, texels)));
        column(&scene.data().objects, "anchor").into_iter().skip(1).step_by(3).collect::<Vec<_>>()
    };
    let mut texels = [[255; 4]; 64 * 32];
    assert_eq!(anchors("['ab', 'c']", &texels), [-2.0, -2.0, -2.0]);
    assert_eq!(anchors("['ba', ' c']", &texels), [-1.0, -2.0, -2.0]);
    assert_eq!(anchors("['c', 'a']", &texels), [-1.0, -2.0]);
    texels[64 * 15..64 * 16].fill([0; 4]);
    assert_eq!(anchors("['ab', 'c']", &texels), [-1.0, -1.0, -2.0]);
}

#[test]
fn a_sheet_names_rectangles_for_sprites_animations_and_legends() {
    let atlas = "[sheets.atlas]
        file = 'sheet.png'
        rectangles.tree = { at = [16, 0, 16, 32], pivot = [0.5, 1] }
        rectangles.rock = [48, 16, 16, 16]
        animations.grow = { frames = ['rock', 'tree'], fps = 1 }";
    let objects = "objects = [
        { sprite = 'atlas', frame = 'tree' },
        { sprite = 'atlas', animation = 'grow' },
        { map = { sheet = 'atlas', rows = ['r'], legend.r = 'rock' } },
    ]";
    let scene = scene_from(&sprite_files(&format!("{objects}\n{atlas}")));
    assert_eq!(cell(&scene.data().objects, "uv_rect", 0), [0.25, 0.0, 0.25, 1.0]);
    assert_corners(&scene, 0, [-0.5, 0.0, 0.0], [0.5, 2.0, 0.0]);
    assert_eq!([shown(&scene, 1).0, shown(&scene, 2).0], [7, 7]);
    assert_last_line_refused(
        &format!("{atlas}\nrectangles.far = [60, 0, 8, 8]"),
        "not inside the 64x32",
    );
    assert_last_line_refused(
        &format!("{atlas}\n[[objects]]\nsprite = 'atlas'\nframe = 'tre'"),
        "did you mean `tree`",
    );
}
