use framewright::Property;

use super::*;

/// Tiles are 4 pixels a side, which is a metre.
fn tiled(side: u32, gids: &str, more: &str) -> Game {
    let project = Project::empty();
    save_art(&project);
    project.save(
        "map.tmx",
        &format!(
            "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='4' tileheight='4'>
            <properties><property name='music' value='rain'/></properties>
            <tileset firstgid='1' name='art' tilewidth='4' tileheight='4' tilecount='4' columns='4'>
            <image source='sheet.png' width='16' height='4'/>
            <tile id='1'><properties><property name='solid' type='bool' value='true'/></properties></tile>
            </tileset>
            <layer name='floor' width='{side}' height='{side}'>
            <properties><property name='cost' type='int' value='2'/></properties>
            <data encoding='csv'>{gids}</data></layer>{more}</map>"
        ),
    );
    let map = "objects = [{ name = 'map', map = { file = 'map.tmx', pixels_per_unit = 4 }, material = 'white' }]";
    Game::in_project(project, map)
}

#[test]
fn tiles_are_read_set_and_cleared_and_outlast_a_reload() {
    let mut game = tiled(2, "1,2,0,1", "");
    let (map, cells) = (game.find("map"), [[0.5, -0.5], [1.5, -0.5], [0.5, -1.5]]);
    assert_eq!(game.colors(cells), [RED, GREEN, BLACK]);
    assert_eq!(game.renderer.tile(map, "floor", [1, 0]).unwrap(), Some(2));
    assert_eq!(game.renderer.cell_position(map, "floor", [0, 1]).unwrap(), [0.5, -1.5, 0.0]);
    game.renderer.set_tile(map, "floor", [0, 1], Some(3)).unwrap();
    game.renderer.set_tile(map, "floor", [1, 0], None).unwrap();
    assert_eq!(game.colors(cells), [RED, BLACK, BLUE]);
    assert_refused(game.renderer.set_tile(map, "floor", [0, 0], Some(9)), "no tile 9");
    assert_refused(game.renderer.tile(map, "flor", [0, 0]), "`floor`");

    game.renderer.watch(|| ()).unwrap();
    game.project.edit("map.tmx", "1,2,0,1", "2,2,0,1");
    assert!(crate::support::wait_for("the reload", || game.renderer.poll_reload()).ok);
    assert_eq!(game.colors(cells), [GREEN, BLACK, BLUE]);
}

#[test]
fn objects_and_properties_are_read_in_metres() {
    let objects = "<objectgroup name='things'><object id='7' name='door' type='exit' x='4' y='8' width='4' height='2'>
        <properties><property name='to' value='cave'/></properties></object></objectgroup>";
    let game = tiled(2, "1,2,0,1", objects);
    let (renderer, map) = (&game.renderer, game.find("map"));
    let [door] = &renderer.map_objects(map).unwrap()[..] else { panic!("there is one") };
    assert_eq!(
        (door.id, [&door.name, &door.class, &door.layer]),
        (7, [&"door".into(), &"exit".into(), &"things".into()])
    );
    assert_eq!([door.position, door.size], [[1.0, -2.0], [1.0, 0.5]]);
    assert_eq!(door.properties["to"], Property::Text("cave".into()));
    assert_eq!(renderer.map_properties(map).unwrap()["music"], Property::Text("rain".into()));
    assert_eq!(renderer.layer_properties(map, "floor").unwrap()["cost"], Property::Number(2.0));
    assert_eq!(renderer.tile_properties(map, 2).unwrap()["solid"], Property::Flag(true));
    assert_eq!(renderer.map_size(map).unwrap(), [2, 2]);
}

#[test]
fn a_map_too_large_to_keep_whole_shows_wherever_the_camera_goes() {
    let side = 600;
    let gids: Vec<String> = (0..side * side).map(|at| (1 + at % side / 200).to_string()).collect();
    let mut game = tiled(side, &gids.join(","), "");
    let map = game.find("map");
    game.renderer.set_tile(map, "floor", [501, 0], Some(1)).unwrap();
    for (x, wanted) in [(200.0, [RED, GREEN]), (500.0, [BLUE, RED]), (0.0, [BLACK, RED])] {
        game.renderer.set_camera(flat_camera(x)).unwrap();
        assert_eq!(game.colors([[-1.5, -0.5], [1.5, -0.5]]), wanted, "at {x}");
    }
    let mut far = Camera::new([300.0, -300.0, 9.0], [300.0, -300.0, 0.0]);
    far.projection = Projection::Orthographic(600.0);
    game.renderer.set_camera(far).unwrap();
    assert_eq!(game.colors([[-3.0, 0.0], [0.0, 0.0], [3.0, 0.0]]), [RED, GREEN, BLUE]);
}

#[test]
fn a_large_map_casts_its_shadow_from_out_of_sight() {
    let rows = vec![format!("'{}'", "a".repeat(300)); 300].join(",");
    let game = Game::new(&format!(
        "sheets.tiles = {{ file = 'sheet.png', frame = [4, 4] }}
        lights = [{{ kind = 'sun', direction = [0, -1, -1], shadows = true }}]
        objects = [
            {{ shape = 'box', scale = [8, 8, 1] }},
            {{ name = 'roof', position = [-35, 55, 20], map = {{ sheet = 'tiles', legend.a = 0, rows = [{rows}] }} }},
        ]"
    ));
    let setup = plain_setup(&game.project).scene("stage.toml").set("shadows", true);
    let mut renderer = setup.build(&game.gpu).unwrap();
    assert_eq!(colors(&mut renderer, 0.0, [[0.0; 2]]), [BLACK]);
    renderer.remove_object(renderer.find_object("roof").unwrap()).unwrap();
    assert_ne!(colors(&mut renderer, 1.0, [[0.0; 2]]), [BLACK]);
}
