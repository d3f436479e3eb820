//! What the cubes hold, and how they are shown.

use std::collections::HashSet;

use framewright_engine::Projection;
use glam::Vec3;

use super::stage::*;
use crate::lab::assert_near;

fn globe(radius: f32) -> [String; 1] {
    [object("sphere", "fine", [0.0; 3], [2.0 * radius; 3])]
}

#[test]
fn a_lit_cube_is_the_same_whichever_way_the_eye_turns_and_until_it_walks_off() {
    let mut objects = yard();
    objects.push(object("sphere", "plain", [1.0, 0.0, -2.5], [1.5; 3]));
    objects.push(object("box", "plain", [0.0, -1.5, 0.0], [9.0, 0.1, 9.0]));
    objects.push(
        "[materials.plain]\n[[lights]]\nkind = 'sun'\ndirection = [-1, -2, 0]\nshadows = true"
            .into(),
    );
    objects.push("\n[environment]\nbackground = [0, 0, 0]\n".into());
    let setup = glass(&objects).keep(&layers("near_color", 6));
    let settings =
        "shadows=true shadow_size=256 shadow_every=1 near_every=1 all_faces=true outlines=true";
    let mut lab = setup.set(settings).start();
    let cube = read_layers(&mut lab, "near_color", 6);
    let floor = |x| cube[5][(x, 38)][0];
    assert!(floor(27) < 0.01 && floor(44) > 0.1, "the ball should cast a shadow");
    for (from, yaw, pitch) in [(0.0, 37.0, 0.0), (0.0, 200.0, -50.0), (0.1, 90.0, 20.0)] {
        look(&mut lab, [from, 0.0, 0.0], heading(yaw, pitch), 0.0);
        assert!(read_layers(&mut lab, "near_color", 6) == cube, "{yaw}");
        assert_eq!(anchor(&mut lab, 0), Vec3::ZERO);
    }
}

#[test]
fn at_the_anchor_the_picture_is_a_plain_lookup_and_depth_is_radial() {
    let keep = layers("near_color", 6) + &layers("near_distance", 6);
    let mut lab = glass(&globe(5.0)).set("all_faces=true").keep(&keep).start();
    let (shown, face) = (lab.output(), lab.target("near_color,layer=5"));
    assert!(shown.enumerate_pixels().all(|(x, y, it)| same_color(*it, face[texel_ahead(x, y)])));
    assert!(colors(&lab.display()).len() > 1000);

    // The greatest distance is twice the reach. The sphere is made of flat faces.
    for face in read_layers(&mut lab, "near_distance", 6) {
        face.pixels().for_each(|texel| assert_near(texel[0], 5.0 / 20.0, 0.003));
    }

    // From anywhere else too, each pixel is one of the cube's own texels.
    let bits = |texel: &image::Rgba<f32>| [0, 1, 2].map(|at| (texel[at] * 4000.0).round() as u32);
    let shown = look(&mut lab, [0.7, 0.2, -0.4], heading(40.0, 25.0), 0.0).output();
    let faces = read_layers(&mut lab, "near_color", 6);
    let texels: HashSet<_> = faces.iter().flat_map(|face| face.pixels().map(bits)).collect();
    assert!(shown.pixels().all(|pixel| texels.contains(&bits(pixel))));
}

#[test]
fn a_turn_of_one_display_pixel_moves_an_edge_by_one() {
    let mut lab = glass(&[panel("red", [-2.0, 0.0, -5.0], [4.0, 4.0])]).set("pixel=8").start();
    for pixels in 0..6 {
        let yaw = (pixels as f32 / FOCAL).atan().to_degrees();
        let shown = look(&mut lab, Vec3::ZERO, heading(yaw, 0.0), 0.0).display();
        assert_eq!((0..SIDE).rfind(|&x| shown[(x, 48)] == RED), Some(47 - pixels));
    }
}

#[test]
fn the_faces_meet_at_every_edge_and_corner() {
    let shader = "#import framewright::brdf::{Surface, unlit_surface}
        #import framewright::mesh::MeshPoint
        fn surface(point: MeshPoint) -> Surface {
            return unlit_surface(normalize(point.position) * 0.5 + 0.5, point.normal);
        }";
    let material = "[materials.compass]\nshader = 'compass.wgsl'\ndouble_sided = true\n";
    let objects = [material.to_owned(), object("sphere", "compass", [0.0; 3], [10.0; 3])];
    let mut lab = glass(&objects)
        .file("compass.wgsl", shader)
        .size(16, 16)
        .set("pixel=1 near_detail=4")
        .start();
    lab.camera(|camera| camera.projection = Projection::Perspective { fov: 10.0 });
    let all = (0..27).map(|index| glam::IVec3::new(index % 3, index / 3 % 3, index / 9) - 1);
    let seams: Vec<_> = all.filter(|toward| toward.length_squared() > 1).collect();
    assert_eq!(seams.len(), 12 + 8);
    for forward in seams.iter().map(|seam| seam.as_vec3().normalize()) {
        let right = forward.cross(Vec3::Y).normalize();
        for (x, y, pixel) in look(&mut lab, Vec3::ZERO, forward, 0.0).output().enumerate_pixels() {
            let across = |at: u32| ((at as f32 + 0.5) / 8.0 - 1.0) * 5_f32.to_radians().tan();
            let wanted = forward + right * across(x) + forward.cross(right) * across(y);
            let shown = Vec3::from_slice(&pixel.0) * 2.0 - 1.0;
            assert!(shown.angle_between(wanted) < 2.0 / 64.0, "{forward}: {x}, {y}");
        }
    }
}

#[test]
fn a_coarser_far_layer_leaves_the_near_one_alone() {
    let setup = glass(&[
        panel("fine", [-4.0, 0.0, -6.0], [8.0, 20.0]),
        panel("fine", [0.0, 0.0, -90.0], [400.0, 400.0]),
    ]);
    let [fine, coarse] =
        ["far_detail=1", "far_detail=0.5"].map(|it| setup.clone().set(it).start().display());
    assert!(fine.enumerate_pixels().all(|(x, y, pixel)| x >= 48 || *pixel == coarse[(x, y)]));
    let runs = |shown: &image::RgbImage| {
        (48..SIDE).filter(|&x| shown[(x, 40)] != shown[(x - 1, 40)]).count()
    };
    assert_eq!([runs(&fine), runs(&coarse)], [24, 12]);
}

#[test]
fn outlines_and_the_palette_are_painted_into_the_texels() {
    let grey = "[materials.grey]\ncolor = '#a0a0a0'\nunlit = true\n".to_owned();
    let palette = [[0, 0, 0, 255], [128, 128, 136, 255], [160, 160, 160, 255], [255; 4]];
    let setup = glass(&[grey, panel("grey", [0.0, 0.0, -4.0], [4.0, 4.0])])
        .png("greys.png", [4, 1], |x, _| palette[x as usize])
        .image("palette", "greys.png");
    let mut lab =
        setup.set("outlines=true palette=true palette_dither=0").keep("near_color,layer=5").start();
    let (shown, face) = (lab.output(), lab.target("near_color,layer=5"));
    assert!(shown.enumerate_pixels().all(|(x, y, it)| same_color(*it, face[texel_ahead(x, y)])));
    let row = |lab: &mut crate::lab::Lab| {
        let shown = lab.display();
        assert!(shown.pixels().all(|it| palette.iter().any(|entry| entry[..3] == it.0)));
        let greys: Vec<u8> = (0..SIDE).map(|x| shown[(x, 48)][0]).collect();
        greys.chunk_by(u8::eq).map(|run| (run[0], run.len())).collect::<Vec<_>>()
    };
    assert_eq!(row(&mut lab), [(0, 24), (128, 2), (160, 44), (128, 2), (0, 24)]);
    // The line belongs to the world, so it grows as the eye comes closer.
    look(&mut lab, [0.0, 0.0, -1.6], AHEAD, 0.0);
    assert!((3..=4).contains(&row(&mut lab)[1].1));
}
