//! Cast shadows, the shapes that cast and receive them, and occlusion.

use glam::{Vec2, Vec3};

use super::{meshes::Vertex, photo::*, studio::Studio};

const WALL: [i32; 4] = [0, 0, 64, 64];

/// A shadow falls as far to the left as its caster is in front of what it lands on.
fn sunny() -> Studio {
    Studio::dark().sun(Vec3::new(1.0, 0.0, 1.0), "shadows = true")
}

#[test]
fn a_cast_shadow_is_the_same_as_facing_away() {
    let studio = sunny().material("m", "color = [0.9, 0.5, 0.2]").card(WALL, 0.0, "material = 'm'");
    let ball = "shape = 'sphere', scale = 20, position = [15, 0, 30], material = 'm'";
    let photo = studio.object(ball).shoot();
    let (cast, away) = (photo.shade_on(1), photo.shade_on(2));
    assert!(cast.len() > 300 && away.len() > 20);
    assert_eq!(photo.shaded.colors(&(&cast | &away)).len(), 1);
}

#[test]
fn a_stand_in_casts_the_shadow() {
    let trunk = "shape = 'box', scale = [8, 40, 2], position = [15, 0, 30]";
    let spines = "shape = 'box', scale = [24, 3, 2], position = [15, 0, 30], grid = { count = [1, 4, 1], spacing = 9 }";
    let wall = sunny().card(WALL, 0.0, "");
    let shadow = |studio: Studio| &studio.shoot().shade_on(1) & &rectangle([0, 0, 32, 64]);

    let bare = shadow(wall.clone().object(trunk));
    let spiny = shadow(wall.clone().object(trunk).object(spines));
    assert!(bare.len() > 300 && spiny.len() > bare.len() + 100);
    let cactus =
        [trunk, spines].iter().fold(wall, |all, it| all.object(&format!("{it}, shadows = false")));
    assert_eq!(shadow(cactus.object(&format!("{trunk}, visible = false"))), bare);
}

/// A wall with upright ribs 4 deep, which is lit as if it were flat.
fn ribbed(studio: Studio, with_offsets: bool, keys: &str) -> Studio {
    let studio = studio.sheet(|at: Vec2| {
        let depth = 2.0 + 2.0 * (at.x * 32.0).sin();
        let vertex = Vertex::new((at * 32.0).extend(-depth), Vec3::Z);
        Vertex { receiver: Vec3::Z * if with_offsets { depth } else { 0.0 }, ..vertex }
    });
    studio.material("m", "").object(&format!("model = 'sheet.gltf', material = 'm', {keys}"))
}

#[test]
fn a_receiving_shape_drops_a_meshs_own_shadows_and_keeps_those_of_others() {
    let shadows = |with_offsets, keys| {
        let studio = ribbed(sunny(), with_offsets, keys);
        let shade = studio.card([100, 0, 160, 20], 100.0, "").shoot().shade_on(1);
        [[0, 0, 56, 19], [0, 22, 64, 64]].map(|area| (&shade & &rectangle(area)).len())
    };
    assert!(shadows(false, "")[1] > 300);
    assert_eq!(shadows(true, ""), [56 * 19, 0]);
    assert_eq!(shadows(false, "params.receiver_sphere = [0, 0, 0, 50]"), [56 * 19, 0]);
}

#[test]
fn a_shadows_edge_is_straight_across_a_flattened_wall() {
    let waviness = |keys| {
        let studio = Studio::dark().sun(Vec3::new(0.0, 1.0, 1.0), "shadows = true").pitch(-10.0);
        let shade =
            ribbed(studio, false, keys).card([-9, -99, 73, -20], 50.0, "").shoot().shade_on(1);
        let edges: Vec<_> = (2..62).map(|x| (&shade & &column(x)).last().unwrap().1).collect();
        edges.iter().max().unwrap() - edges.iter().min().unwrap()
    };
    assert!(waviness("") >= 4);
    assert!(waviness("params = { receiver_plane = [0, 0, 1, 0], receiver_depth = 5 }") <= 1);
}

#[test]
fn corners_darken_by_the_strips_values_and_open_floor_does_not() {
    let strip = [51, 102, 153, 255].map(|grey| [grey, grey, grey, 255]);
    let corner = |settings, material| {
        let studio = Studio::dark().ambient(Vec3::ONE, Vec3::ONE).ramp("occlusion", &strip);
        let studio = studio.pitch(45.0).set(settings).material("m", material);
        let studio = studio.object("shape = 'plane', scale = 200, material = 'm'");
        studio.card([-9, -99, 73, 40], 0.0, "material = 'm'").shoot().shaded
    };
    let shaded = corner("occlusion_strength=1.5", "");
    let colors = shaded.colors(&pixels(|_| true));
    assert!(colors.len() >= 3, "{colors:?}");
    assert!(
        colors.iter().all(|&it| is_among(it, &[0.2, 0.4, 0.6, 1.0].map(Vec3::splat))),
        "{colors:?}"
    );
    let dark = |shaded: &Buffer| pixels(|at| shaded.at(at).x < 0.9);
    assert_within(&rectangle([0, 31, 64, 33]), &dark(&shaded));
    assert_within(&dark(&shaded), &rectangle([0, 28, 64, 36]));
    assert!(dark(&corner("occlusion_strength=1.5", "params.screen_occlusion = 0")).is_empty());
}
