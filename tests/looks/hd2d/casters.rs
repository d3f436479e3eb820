//! Shadow maps, and what meshes, sprites and proxies put in them.

use super::*;
use crate::lab::{Lab, assert_near};

const SHADOWS: &str = "shadows=true shadow_size=512 lamp_shadow_size=128";

/// A floor, and a sun that takes each of these directions for a second. Sheets stand on their feet.
fn yard(camera: &str, directions: &[[f32; 3]], objects: &str) -> Setup {
    let scene = format!(
        "{camera}
        sheets.square = {{ file = 'white.png', pivot = [0.5, 1] }}
        sheets.art = {{ file = 'art.png', pivot = [0.5, 1] }}
        lights = [{{ kind = 'sun', shadows = true, keys.direction = {} }}]
        objects = [{{ shape = 'plane', scale = 40 }}, {objects}]",
        steps(directions)
    );
    // A ring, with a notch out of its right side.
    let ring = |x: u32, y: u32| {
        let outward = (x as f32 - 7.5).hypot(y as f32 - 7.5);
        [
            255,
            255,
            255,
            255 * u8::from((4.0..8.0).contains(&outward) && (x < 8 || y.abs_diff(8) > 2)),
        ]
    };
    plain(&scene).png("art.png", [16, 16], ring).set(SHADOWS).keep("sunlight")
}

/// Square metres of shadow, seen from above.
fn shadow_area(lab: &mut Lab) -> f32 {
    lab.target("sunlight").pixels().map(|pixel| 1.0 - pixel[0]).sum::<f32>() / 256.0
}

#[test]
fn a_pole_casts_its_height_over_the_tangent_of_the_elevation() {
    let elevations = [25.0, 45.0, 70.0_f32];
    let pole = "{ shape = 'box', position = [-1.75, 0.7, 0], scale = [0.5, 1.4, 0.5] }";
    let mut lab = yard(FROM_ABOVE, &elevations.map(sun_at), pole).set("shadow_size=1024").start();
    for (second, elevation) in (0..).zip(elevations) {
        let sunlight = lab.frame(second.into()).target("sunlight");
        let length = (8..64).map(|x| 1.0 - sunlight[(x, 32)][0]).sum::<f32>() / 16.0;
        // The map's 1024 texels span 13.3 metres, and a low sun stretches them over the ground.
        let texel = 0.013 / elevation.to_radians().sin();
        assert_near(length, 1.4 / elevation.to_radians().tan(), texel.max(1.0 / 32.0));
    }
}

#[test]
fn the_map_holds_the_depth_of_a_box() {
    let lines = "targets.heights = { format = 'rgba32float', size = [512, 512] }
        passes.heights = { shader = 'heights.wgsl', read = ['shadow_map', 'cascades'], write = 'heights' }";
    let heights = "
        #import framewright::view::clip_from_uv
        struct Cascade { world_from_clip: mat4x4<f32> }
        var<storage> cascades: array<Cascade>;
        var shadow_map: texture_depth_2d_array;
        @fragment fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
            let stored = textureLoad(shadow_map, vec2<u32>(uv * 512.0), 0, 0);
            return cascades[0].world_from_clip * vec4(clip_from_uv(uv), stored, 1.0);
        }";
    let setup = yard(FROM_ABOVE, &[[0.0, -1.0, 0.0]], "{ shape = 'box', position = [0, 1.25, 0] }");
    let setup = setup.file("pipeline.toml", format!("extends = 'hd2d'\n{lines}"));
    let points = setup.file("heights.wgsl", heights).keep("heights").start().target("heights");
    for [x, y, z, _] in points.pixels().map(|pixel| pixel.0) {
        let outside = x.abs().max(z.abs()) - 0.5;
        if outside.abs() > 0.001 {
            assert_near(y, if outside < 0.0 { 1.75 } else { 0.0 }, 0.001);
        }
    }
}

#[test]
fn an_empty_floor_has_no_acne() {
    let directions = [10.0, 20.0, 35.0, 50.0, 65.0, 80.0].map(sun_at);
    let camera = "camera = { position = [3, 5, 6], far = 40 }";
    let mut lab = yard(camera, &directions, "").set("contact_shadows=true").start();
    for second in 0..6 {
        let shadowed = pixels_where(&lab.frame(second.into()).target("sunlight"), |lit| lit < 0.99);
        assert!(shadowed.len() <= 4, "{} pixels in second {second}", shadowed.len());
    }
}

#[test]
fn a_sprite_casts_only_where_its_alpha_is_nine_tenths() {
    let setup = yard(FROM_ABOVE, &[[0.0, -1.0, -1.0]], "{ sprite = 'art', scale = 2 }");
    let ring = setup.start().target("sunlight");
    assert_eq!([(20, 16), (32, 16), (32, 4)].map(|at| ring[at][0]), [0.0, 1.0, 0.0]);

    let halves = |x: u32, _| [255, 255, 255, 229 + u8::from(x >= 8)];
    let sunlight = setup.png("art.png", [16, 16], halves).start().target("sunlight");
    assert_eq!([(24, 16), (40, 16)].map(|at| sunlight[at][0]), [1.0, 0.0]);
}

#[test]
fn with_the_sun_edge_on_only_a_turning_caster_or_a_proxy_keeps_its_shadow() {
    // The sun shines from the front, and then from the side.
    let directions = [[0.0, -1.0, -1.0], sun_at(45.0)];
    let nearly_above = FROM_ABOVE.replace("[0, 10, 0]", "[0, 10, 0.01]");
    let areas = |objects: &str, caster: &str| {
        let setup = yard(&nearly_above, &directions, objects);
        let mut lab = setup.set(&format!("sprite_caster={caster}")).start();
        [0.0, 1.0].map(|second| shadow_area(lab.frame(second)))
    };
    let billboard = "{ sprite = 'square', billboard = 'upright' }";
    let [full, edge_on] = areas(billboard, "sprite");
    assert!(full > 0.85 && edge_on < 0.05, "{full}, {edge_on}");
    areas(billboard, "light").into_iter().for_each(|area| assert_near(area, full, 0.05));

    let proxy = "{ shape = 'cylinder', position = [0, 0.5, 0], visible = false }";
    let [front, side] =
        areas(&format!("{{ sprite = 'square', shadows = false }}, {proxy}"), "light");
    assert!(front > 1.5);
    assert_near(side, front, 0.05);

    let buffers = ["base_color", "normal", "finish", "depth"];
    let [with, without] = [proxy, ""].map(|objects| {
        let mut lab = yard(FROM_ABOVE, &directions, objects).keep(&buffers.join(" ")).start();
        buffers.map(|name| lab.target(name))
    });
    assert!(with == without, "the camera saw the proxy");
}

#[test]
fn a_billboards_shadow_is_not_mirrored_by_a_sun_behind_it() {
    let nearly_above = FROM_ABOVE.replace("[0, 10, 0]", "[0, 10, 0.01]");
    let ring = "{ sprite = 'art', billboard = 'upright', scale = 2 }";
    let mut lab = yard(&nearly_above, &[[0.0, -1.0, -1.0], [0.0, -1.0, 1.0]], ring).start();
    for (second, y) in [(0.0, 16), (1.0, 47)] {
        let sunlight = lab.frame(second).target("sunlight");
        assert_eq!(
            [20, 44].map(|x| sunlight[(x, y)][0]),
            [0.0, 1.0],
            "the notch stays on the right"
        );
    }
}

#[test]
fn a_billboard_is_shadowed_by_others_but_never_by_itself() {
    let around = (0..12_u8).map(|turn| (f32::from(turn) * 30.0).to_radians().sin_cos());
    let directions: Vec<[f32; 3]> = around.map(|(sin, cos)| [sin, -0.6, cos]).collect();
    let camera = "camera = { position = [0, 6, 10], look_at = [0, 1, 0], fov = 14, far = 16 }";
    let mut roof = vec![[0, 5, -90]; 12];
    roof.push([0, 5, 0]);
    let objects = format!(
        "{{ sprite = 'square', billboard = 'camera', scale = 2, tint = [0.25, 1, 1] }},
         {{ shape = 'box', scale = [30, 0.1, 30], keys.position = {} }}",
        steps(roof.into_iter().map(|[x, y, z]| [x, y + 3, z]))
    );
    let setup = yard(camera, &directions, &objects).set("contact_shadows=true");
    let mut lab = setup.keep("base_color").start();
    let figure = pixels_where(&lab.target("base_color"), |red| (0.2..0.3).contains(&red));
    assert!(figure.len() > 1000);
    for second in 0..13 {
        let sunlight = lab.frame(second.into()).target("sunlight");
        let lit = mean(figure.iter().map(|&at| sunlight[at][0]));
        assert_near(lit, if second < 12 { 1.0 } else { 0.0 }, 0.001);
    }
}

#[test]
fn point_and_spot_lights_cast_a_billboards_shadow_and_leave_it_lit() {
    for kind in ["kind = 'point'", "kind = 'spot', direction = [1, -0.5, -0.5], outer_angle = 60"] {
        let scene = format!(
            "camera = {{ position = [0, 10, 10], projection = 'orthographic', height = 4 }}
            sheets.square = {{ file = 'white.png', pivot = [0.5, 1] }}
            lights = [{{ {kind}, position = [-2, 2, 1], intensity = 9, shadows = true }}]
            objects = [
                {{ shape = 'plane', scale = 9 }},
                {{ sprite = 'square', billboard = 'upright', tint = [0, 1, 1] }},
            ]"
        );
        let setup = plain(&scene).set(SHADOWS).keep("hdr base_color");
        let mut lab = setup.start();
        let (cast, figure) = (lab.target("hdr"), lab.target("base_color"));
        let open = setup.set("lamps_cast_shadows=false").start().target("hdr");
        assert!(cast[(52, 25)][1] == 0.0 && open[(52, 25)][1] > 0.02, "{kind}");
        let figure = pixels_where(&figure, |red| red == 0.0);
        assert!(figure.len() > 100 && figure.iter().all(|&at| cast[at] == open[at]), "{kind}");
    }
}

#[test]
fn a_lamps_shadow_rests_between_redraws() {
    let scene = format!(
        "{FROM_ABOVE}
        lights = [{{ kind = 'spot', position = [-1, 2, 0], intensity = 9, shadows = true }}]
        objects = [{{ shape = 'plane', scale = 9 }}, {{ shape = 'box', scale = 0.5, keys.position = {} }}]",
        steps([[-0.5, 1.0, 0.0], [9.0, 1.0, 0.0]])
    );
    let mut lab = plain(&scene).set(SHADOWS).set("lamp_shadow_interval=3").start();
    let is_lit = [1.0; 3].map(|time| lab.frame(time).output()[(36, 32)][0] > 0.0);
    assert_eq!(is_lit, [false, false, true]);
}

#[test]
fn any_number_of_cascades_gives_the_same_shadow() {
    let setup = yard(FROM_ABOVE, &[sun_at(45.0)], "{ shape = 'box', position = [-1, 0.5, 0] }");
    for count in [1, 3] {
        assert_near(
            shadow_area(&mut setup.clone().set(&format!("cascade_count={count}")).start()),
            1.0,
            0.12,
        );
    }
}

#[test]
fn a_large_leaning_billboard_shadows_neither_its_solid_nor_its_partly_clear_texels() {
    let scene = "
        camera = { position = [0, 6, 8], fov = 30, far = 20 }
        lights = [
            { kind = 'sun', direction = [1, -0.5, -0.6], intensity = 2, shadows = true },
            { kind = 'point', position = [3, 1, 2], intensity = 9, range = 9, shadows = true },
        ]
        objects = [{ sprite = 'soft.png', scale = 3, billboard = 'camera' }]";
    let soft = |_, y: u32| [255, 255, 255, if y == 8 { 128 } else { 255 }];
    let setup = plain(scene).png("soft.png", [16, 16], soft).keep("hdr");
    let unshadowed = setup.start().target("hdr");
    let shadowed = setup.set("shadows=true shadow_size=512").start().target("hdr");
    assert!(largest_difference(&shadowed, &unshadowed) < 0.002);
}
