use super::*;

const RED_NEAR_BLUE_FAR: &str = "#import framewright::brdf::{Surface, unlit_surface}\n#import framewright::mesh::MeshPoint\n\
     fn surface(point: MeshPoint) -> Surface {\n\
     return unlit_surface(select(vec3(0.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0), point.position.z > 0.0), point.normal);\n}";

#[test]
fn partly_clear_texels_of_a_sprite_blend_and_its_solid_ones_keep_their_depth() {
    let project = Project::empty();
    paint(&project, "shade.png", 4, |x, _| [0, 0, 0, [0, 77, 179, 255][x as usize]]);
    let scene = format!(
        "{FLAT_CAMERA}environment = {{ background = [1, 1, 1], ambient = [1, 1, 1] }}\n\
         sheets.it = {{ file = 'shade.png', pixels_per_unit = 0.25 }}\n\
         objects = [{{ sprite = 'it', layer = 1 }}, \
         {{ polygon = [[-9, -9], [9, -9], [9, 9], [-9, 9]], position = [0, 0, -1] }}]"
    );
    project.save("scene.toml", &scene);
    for pipeline in ["deferred", "forward_plus", "lit2d --set width=16 --set height=16"] {
        let picture =
            project.render(&format!("{pipeline} --scene scene.toml --size 16x16 {PLAIN}"));
        let shades = [2, 6, 10, 14].map(|x| picture[(x, 8)][0]);
        let is_close = |(found, wanted): (&u8, u8)| found.abs_diff(wanted) <= 2;
        assert!(shades.iter().zip([255, 217, 148, 0]).all(is_close), "{pipeline}: {shades:?}");
    }
    let depth = project.render_linear("deferred --scene scene.toml --size 16x16 --target depth");
    assert!(depth[(14, 8)][0] > depth[(10, 8)][0] && depth[(10, 8)] == depth[(2, 8)]);
}

#[test]
fn a_two_sided_blended_mesh_shows_its_near_side_over_its_far_side() {
    let project = Project::empty();
    project.save("sides.wgsl", RED_NEAR_BLUE_FAR);
    for (shape, turn, scale) in
        [("sphere", 0, 1), ("sphere", 180, 1), ("box", 0, -1), ("box", 180, -1)]
    {
        let scene = format!(
            "camera.position = [0, 0, 3]\n\
             materials.it = {{ shader = 'sides.wgsl', color = [1, 1, 1, 0.5], double_sided = true }}\n\
             [[objects]]\nshape = '{shape}'\nmaterial = 'it'\nrotation = [0, {turn}, 0]\nscale = [{scale}, 1, 1]"
        );
        // Half of the near side, over a quarter of the far one.
        let [red, _, blue] = draw(&project, &scene, "--size 16x16")[(8, 8)].0;
        assert!(red.abs_diff(188) <= 2 && blue.abs_diff(137) <= 2, "{scene}\n{red}, {blue}");
    }
}

#[test]
fn a_two_sided_blended_ring_shows_its_near_arc_over_its_far_arc() {
    let project = Project::empty();
    project.save("sides.wgsl", RED_NEAR_BLUE_FAR);
    for turn in [0, 90, 180, 270] {
        let scene = format!(
            "camera.position = [0, 0, 3]\n\
             materials.it = {{ shader = 'sides.wgsl', color = [1, 1, 1, 0.5], double_sided = true }}\n\
             objects = [{{ shape = 'torus', material = 'it', rotation = [0, {turn}, 0] }}]"
        );
        let [red, _, blue] = draw(&project, &scene, "--size 33x33")[(16, 16)].0;
        assert!(red > blue + 20, "turned by {turn}: {red}, {blue}");
    }
}

#[test]
fn taa_does_not_smear_a_pattern_that_moves_over_still_vertices() {
    let project = Project::empty();
    paint(&project, "bars.png", 64, |x, _| if x % 4 < 2 { [255; 4] } else { [0, 0, 0, 255] });
    let head = "#import framewright::brdf::Surface\n#import framewright::mesh::MeshPoint\n\
                #import framewright::standard::standard_surface\n";
    let library_clock = "#import framewright::frame::frame\n";
    let own_clock = "struct Clock { time: f32 }\nvar<uniform> frame: Clock;\n";
    let slide = |function: &str, by: &str| {
        let (kind, result) = match function {
            "surface" => ("Surface", "standard_surface(point)"),
            _ => ("MeshPoint", "point"),
        };
        format!(
            "fn {function}(given: MeshPoint) -> {kind} {{ var point = given; point.uv.x += {by}; return {result}; }}"
        )
    };
    let keyed = "struct Slide { slid: f32 }\nvar<storage> materials: array<Slide>;\n";
    let cases = [
        ("keys.uv_offset = { times = [0, 1], values = [[0, 0], [0.5, 0]] }", String::new()),
        ("shader = 'it.wgsl'", format!("{library_clock}{}", slide("surface", "frame.time / 2.0"))),
        ("shader = 'it.wgsl'", format!("{library_clock}{}", slide("displace", "frame.time / 2.0"))),
        ("shader = 'it.wgsl'", format!("{own_clock}{}", slide("surface", "frame.time / 2.0"))),
        (
            "shader = 'it.wgsl'\nparams.slid = 0\nkeys.slid = { times = [0, 1], values = [0, 0.5] }",
            format!("{keyed}{}", slide("displace", "materials[given.material].slid")),
        ),
    ];
    for (keys, code) in cases {
        project.save("it.wgsl", &format!("{head}{code}"));
        let scene = format!(
            "{FLAT_CAMERA}[materials.it]\nunlit = true\ntextures.color = 'bars.png'\n{keys}\n{}",
            card(64.0, 64.0)
        );
        let [plain, averaged] = ["none", "taa"].map(|method| {
            let flags = format!(
                "--size 32x32 --frames 20 --fps 32 --set shadows=false --set antialiasing={method}"
            );
            draw(&project, &scene, &flags)
        });
        let wrong =
            plain.pixels().zip(averaged.pixels()).filter(|(a, b)| (a[0] > 188) != (b[0] > 188));
        assert_eq!(wrong.count(), 0, "{keys}\n{code}");
        assert!(count(&averaged, |[red, ..]| red > 215) > 400, "{keys}\n{code}");
    }
}

#[test]
fn taa_does_not_smear_patterns_behind_glass_in_cutouts_or_on_faint_moving_surfaces() {
    let project = Project::empty();
    let noise = |x: u32, y: u32| ((x / 2 * 73 + y / 2 * 151).pow(2) % 251 > 125) as u8;
    for (name, alpha) in [("solid.png", [255; 2]), ("holes.png", [0, 255]), ("faint.png", [0, 120])]
    {
        paint(&project, name, 64, |x, y| {
            let color = if alpha[0] == 0 { 255 } else { 255 * noise(x, y) };
            [color, color, color, alpha[usize::from(noise(x, y))]]
        });
    }
    let sliding = "keys.uv_offset = { times = [0, 1], values = [[0, 0], [0.5, 0]] }";
    let moving = "keys.position = { times = [0, 1], values = [[-20, 0, 0], [12, 0, 0]] }";
    let glass = "[[objects]]\nshape = 'box'\nscale = [64, 64, 0.1]\nposition = [0, 0, 1]\nmaterial = 'glass'\n\
                 [materials.glass]\nunlit = true\ncolor = [0, 0, 0, 0.6]";
    for (material, rest) in [
        (format!("textures.color = 'solid.png'\n{sliding}"), glass),
        (format!("textures.color = 'holes.png'\nqueue = 'cutout'\n{sliding}"), ""),
        ("textures.color = 'faint.png'\nqueue = 'blended'".to_owned(), moving),
    ] {
        let scene = format!(
            "{FLAT_CAMERA}[materials.it]\nunlit = true\n{material}\n{}{rest}",
            card(64.0, 64.0)
        );
        let [plain, averaged] = ["none", "taa"].map(|method| {
            let flags = "--size 32x32 --frames 20 --fps 32 --set shadows=false";
            draw(&project, &scene, &format!("{flags} --set antialiasing={method}"))
        });
        let half = plain.iter().max().unwrap() / 4 * 3;
        let wrong = plain.iter().zip(averaged.iter()).filter(|&(&a, &b)| (a > half) != (b > half));
        let wrong = wrong.count() / 3;
        assert!(wrong < 20, "{wrong} pixels\n{scene}");
    }
}

#[test]
fn taa_leaves_no_trail_of_a_shadow_on_a_fine_pattern() {
    let project = Project::empty();
    paint(&project, "grain.png", 32, |x, y| [128 + ((x * 73 + y * 151).pow(2) % 127) as u8; 4]);
    let scene = format!(
        "{FLAT_CAMERA}materials.it = {{ queue = 'opaque', textures.color = {{ file = 'grain.png', filter = 'nearest' }} }}\n\
         lights = [{{ kind = 'sun', direction = [0, 0, -1], intensity = 3, shadows = true }}]\n{}\
         [[objects]]\nshape = 'box'\nscale = [6, 40, 1]\nvisible = false\n\
         keys.position = {{ times = [0, 1], values = [[-30, 0, 2], [34, 0, 2]] }}",
        card(32.0, 32.0)
    );
    let [plain, averaged] = ["none", "taa"].map(|method| {
        let flags = format!("--size 32x32 --frames 20 --fps 32 --set antialiasing={method}");
        let picture = draw(&project, &scene, &flags);
        let column = |x| (0..32).map(|y| u32::from(picture[(x, y)][0])).sum::<u32>() / 32;
        assert!(column(24) < 40, "{method}");
        (12..19).map(column).sum::<u32>() / 7
    });
    assert!(plain.abs_diff(averaged) < 5, "{plain}, {averaged}");
}

#[test]
fn a_projects_own_motion_shader_with_one_output_serves_its_passes_and_leaves_taa_working() {
    let project = Project::empty();
    let moving = "keys.position = { times = [0, 1], values = [[0, 0, 0], [32, 0, 0]] }";
    let scene = format!("{FLAT_CAMERA}materials.it.unlit = true\n{}{moving}", card(64.0, 64.0));
    let flags = "--size 8x8 --frames 2 --fps 16";
    let expected = draw(&project, &scene, &format!("{flags} --set antialiasing=taa"));
    let own = include_str!("../../shaders/geometry/motion.wgsl");
    std::fs::create_dir_all(project.path("shaders/geometry")).unwrap();
    project.save("shaders/geometry/motion.wgsl", own);
    assert_eq!(draw(&project, &scene, &format!("{flags} --set antialiasing=taa")), expected);
    project.save(
        "moved.toml",
        "output = 'moved'\ntargets.moved.format = 'rgba16float'\n\
         passes.moved = { draw = ['opaque'], shader = 'geometry/motion.wgsl', write = 'moved' }",
    );
    let moved = project.render_linear(&format!("moved.toml --scene scene.toml {flags}"))[(4, 4)];
    assert!((moved[0] - 2.0).abs() < 0.01, "{moved:?}");
}

#[test]
fn taas_shader_runs_in_a_pipeline_that_has_no_change_target() {
    let project = Project::empty();
    let built_in = include_str!("../../pipelines/effects/taa.toml");
    let without = built_in.replace("defines = { READS_CHANGE = true }\n", "");
    std::fs::create_dir_all(project.path("pipelines/effects")).unwrap();
    project.save("pipelines/effects/taa.toml", &without.replace("change = \"change\"\n", ""));
    let scene = format!("{FLAT_CAMERA}materials.it.unlit = true\n{}", card(64.0, 64.0));
    let picture = draw(&project, &scene, "--size 8x8 --frames 2 --set antialiasing=taa");
    assert_eq!(picture[(4, 4)].0, [255; 3]);
}
