use framewright_model::{Capacities, Filter, Format, Queue, Wrap};
use framewright_scene::schema;
use framewright_world::Projection;

use super::*;

/// Each text is wrong on its last line.
const FAULTS: &[(&str, &str)] = &[
    ("version = 2", "version = 1"),
    ("[camera]\nfvo = 30", "did you mean `fov`"),
    ("[camera]\nfov = 180", "between 0 and 180"),
    ("[camera]\nnear = 0", "more than 0"),
    ("[camera]\nnear = 5\nfar = 2", "more than `near`"),
    ("[camera]\nposition = [0, 0, 0]", "stands on the point"),
    ("include = ['nothing']", "cannot find `nothing`"),
    ("include = ['scene']", "includes itself"),
    ("[[objects]]\nshape = 'shpere'", "did you mean `sphere`"),
    ("[[objects]]\nscale = [1, 2]", "an array of 3"),
    ("[materials.stone]\n[[objects]]\nshape = 'box'\nmaterial = 'stnoe'", "did you mean `stone`"),
    ("[[objects]]\nshape = 'box'\nmodel = 'a.glb'", "not both"),
    ("[[objects]]\nmodel = 'a.obj'", "`.gltf` or `.glb`"),
    ("[[objects]]\nmodel = 'a.glb'", "cannot find `a.glb`"),
    ("[[objects]]\nname = 'a'\n[[objects]]\nname = 'a'", "two objects are named"),
    ("[[objects]]\nname = 'a'\nparent = 'a'", "its own ancestor"),
    ("[[objects]]\nparams = { id = 3 }", "standard column"),
    ("[[objects]]\nparams = { 'a b' = 3 }", "cannot use the name"),
    ("[[objects]]\nparams = { a = [] }", "1 to 16 numbers"),
    ("[materials.a]\nroughness = 2", "from 0 to 1"),
    ("[materials.a]\nshader = 'wind'", "cannot find `wind`"),
    ("[materials.a]\ntextures.color = 'scene.toml'", "cannot decode"),
    ("[[lights]]", "needs the key `kind`"),
    ("[[lights]]\nkind = 'sun'\ndirection = [0, 0, 0]", "cannot be zero"),
    ("[[lights]]\nkind = 'spot'\ninner_angle = 50", "more than `outer_angle`"),
    ("[[lights]]\nkind = 'point'\nparent = 'cart'", "no object named `cart`"),
];

#[test]
fn faults_are_reported_on_their_line() {
    for (text, wanted) in FAULTS {
        let report = load(&files(text)).expect_err(text).to_string();
        let place = format!("scene.toml:{}:", text.lines().count());
        assert!(report.contains(wanted) && report.contains(&place), "{text}\n{report}");
    }
}

#[test]
fn includes_merge_tables_append_lists_and_read_a_diamond_once() {
    let base = "camera = { position = [0, 0, 9], fov = 30 }\nobjects = [{ shape = 'box' }]
        materials.a = { color = [1, 0, 0], roughness = 0.1 }";
    let scene = scene_from(&Files::in_memory([
        ("base.toml", base),
        ("left.toml", "include = ['base']\nmaterials.a.roughness = 0.75"),
        ("right.toml", "include = ['base']\nobjects = [{ shape = 'cone' }]"),
        ("scene.toml", "include = ['left', 'right']\ncamera.position = [0, 1, 2]"),
    ]));
    assert_eq!(scene.data().objects.rows(), 2);
    assert_eq!(cell(&scene.data().materials, "color", 0), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(cell(&scene.data().materials, "roughness", 0), [0.75]);
    assert_eq!(scene.camera().position, [0.0, 1.0, 2.0]);
    assert_eq!(scene.camera().projection, Projection::Perspective { fov: 30.0 });
}

#[test]
fn includes_cannot_nest_without_end() {
    let chain = (0..40).fold(files("include = 'link0'"), |files, link| {
        let text = format!("include = 'link{}'", link + 1);
        files.with_content(format!("link{link}.toml"), text.as_bytes())
    });
    assert!(load(&chain).unwrap_err().to_string().contains("nested more than"));
}

#[test]
fn suns_lead_the_lights_and_only_one_casts_shadows() {
    let description = load(&files(
        "lights = [
            { kind = 'point', intensity = 4, color = [1, 0.5, 0], shadows = true },
            { kind = 'sun', range = 3 },
            { kind = 'spot', inner_angle = 0, outer_angle = 60, shadows = true },
            { kind = 'sun', direction = [0, 0, 5], shadows = true },
            { kind = 'sun', shadows = true },
        ]",
    ));
    let warnings = description.as_ref().unwrap().warnings().to_string();
    assert!(warnings.contains("only one sun") && warnings.contains("`range` has no effect"));
    let mut scene = Scene::new(description.unwrap());
    assert_eq!(shadow_views(&mut scene), [-1.0, -1.0, -1.0, 0.0, 6.0]);
    let lights = &scene.data().lights;
    assert_eq!(column(lights, "kind"), [0.0, 0.0, 0.0, 1.0, 2.0]);
    assert_eq!(column(lights, "shadows"), [1.0, 0.0, 0.0, 1.0, 1.0]);
    assert_eq!(cell(lights, "direction", 0), [0.0, 0.0, 1.0]);
    assert_eq!(cell(lights, "radiance", 3), [4.0, 2.0, 0.0]);
    assert_eq!((cell(lights, "range", 3), cell(lights, "cone", 3)), (&[20.0][..], &[0.0, 1.0][..]));
    assert_near([cell(lights, "cone", 4)[0], cell(lights, "cone", 4)[1], 0.0], [2.0, -1.0, 0.0]);
    assert_eq!((scene.data().sun_count, scene.profile().capacities.shadow_views), (3, 8));
}

#[test]
fn params_become_columns_that_other_rows_lack() {
    let scene = scene(
        "environment.params = { hour = 18.5, wet = true, fog = '#ff0000' }
        objects = [{ shape = 'box', params.sway = [1, 2] }, { shape = 'box' }]",
    );
    let data = scene.data();
    assert_eq!(cell(&data.environment, "hour", 0), [18.5]);
    assert_eq!(cell(&data.environment, "wet", 0), [1.0]);
    assert_eq!(cell(&data.environment, "fog", 0), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(cell(&data.objects, "sway", 0), [1.0, 2.0]);
    assert_eq!(data.objects.get("sway", 1), None);
    assert!(scene.profile().columns["objects"].contains(&"sway".to_owned()));
}

#[test]
fn materials_choose_their_queue_and_name_their_textures() {
    let text = "[materials.glass]\ncolor = [1, 1, 1, 0.5]\nshader = 'wind'
        textures = { color = 'a.png', normal = 'a.png', emissive = 'a.png', mask = { file = 'a.png', filter = 'nearest', mips = true } }";
    let files = files(text).with_content("a.png", &png(1, 1, &[[9; 4]]));
    let scene = scene_from(&files.with_content("shaders/wind.wgsl", b""));
    let (class, set) = (&scene.profile().classes[0], &scene.data().texture_sets[0]);
    assert_eq!(class.queue, Queue::Blended);
    assert_eq!(class.shader.as_deref(), Some(Path::new("/in-memory/shaders/wind.wgsl")));
    assert_eq!(
        class.textures,
        ["color_texture", "emissive_texture", "mask_texture", "normal_texture"]
    );
    assert_eq!(set["normal_texture"].image.format, Format::Rgba8Unorm);
    assert!(Arc::ptr_eq(&set["emissive_texture"].image, &set["mask_texture"].image));
    let sampler = set["mask_texture"].sampler;
    assert_eq!((sampler.magnify, sampler.wrap), (Filter::Nearest, [Wrap::Repeat; 2]));
}

#[test]
fn the_empty_scene_has_every_column_and_a_camera() {
    let scene = Scene::new(Arc::default());
    assert_eq!(scene.profile().capacities, Capacities::default());
    assert_eq!(scene.profile().columns["lights"].len(), 10);
    assert_eq!(cell(&scene.data().environment, "ambient", 0), [0.0; 3]);
    assert!(shows(&views_of(&scene, []).frames()[0].table, 0, Vec3::ZERO));
}

#[test]
fn every_key_in_the_schema_is_described() {
    let schema = schema().to_value();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let keys: Vec<_> = tables.filter_map(|one| one["properties"].as_object()).flatten().collect();
    assert!(keys.len() > 50);
    for (key, property) in keys {
        assert!(property["description"].is_string(), "`{key}` has no description");
    }
}
