use framewright::{Mesh, Object, Setup, Transform};
use glam::{DVec3, Mat4, Quat, Vec3};

use super::{project, share_apart, words};
use crate::{library::own_gpu, random::Random, support::Project};

const RAYS: usize = 2000;
const FARTHEST: f64 = 100.0;

fn vector(random: &mut Random, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| (random.below(20001) as f32 / 10000.0 - 1.0) * reach))
}

fn transform(random: &mut Random) -> (Transform, Mat4) {
    let (position, rotation) = (vector(random, 3.0), Quat::from_scaled_axis(vector(random, 2.0)));
    // Half of them are mirror images.
    let scale = vector(random, 1.0).map(|it| it + 0.3 * it.signum());
    let transform = Transform::new(position.into(), rotation.into(), scale.into());
    (transform, Mat4::from_scale_rotation_translation(scale, rotation, position))
}

/// The distance, whether it is the side that winds anticlockwise, and how far inside the hit is.
fn intersect([a, b, c]: [DVec3; 3], origin: DVec3, direction: DVec3) -> (f64, bool, f64) {
    let (across, offset) = (direction.cross(c - a), origin - a);
    let (determinant, up) = ((b - a).dot(across), offset.cross(b - a));
    let [u, v, distance] =
        [offset.dot(across), direction.dot(up), (c - a).dot(up)].map(|it| it / determinant);
    (distance, determinant > 0.0, u.min(v).min(1.0 - u - v))
}

#[test]
fn rays_agree_with_testing_every_triangle() {
    let (project, gpu) = (project(), own_gpu());
    let random = &mut Random::seeded();
    for scene in 0..3 {
        let mut rays: Vec<_> =
            (0..RAYS).map(|_| (vector(random, 4.0), vector(random, 1.5))).collect();
        rays.iter_mut()
            .zip(Vec3::AXES.iter().cycle())
            .take(90)
            .for_each(|(ray, axis)| ray.1 = *axis);
        let numbers =
            rays.iter().flat_map(|(origin, direction)| [origin.extend(0.0), direction.extend(0.0)]);
        let bytes: Vec<u8> =
            numbers.flat_map(|it| it.to_array()).flat_map(f32::to_le_bytes).collect();
        std::fs::write(project.path("rays.bin"), bytes).unwrap();
        let setup = Setup::new("trace.toml").project(project.path("")).empty_scene().keep("hits");
        let mut renderer = setup.build(&gpu).unwrap();

        let mut objects = Vec::new();
        for (frame, triangles) in [1, 7, 600, 40].into_iter().enumerate() {
            let corners = (0..triangles).flat_map(|_| {
                let middle = vector(random, 2.0);
                [(); 3].map(|()| middle + vector(random, 0.8))
            });
            let corners: Vec<Vec3> = corners.collect();
            let mesh = Mesh::new(
                corners.iter().map(|it| it.to_array()).collect(),
                (0..3 * triangles).collect(),
            );
            let mesh = renderer.add_mesh(mesh).unwrap();
            for _ in 0..4 {
                let (transform, matrix) = transform(random);
                let id = renderer.add_object(Object::mesh(mesh).transform(transform)).unwrap();
                objects.push((id, corners.clone(), matrix));
            }
            renderer.remove_object(objects.swap_remove(random.below(objects.len())).0).unwrap();
            renderer.set_shown(objects.swap_remove(random.below(objects.len())).0, false).unwrap();
            renderer.frame(frame as f64).unwrap();
            // With nothing added or removed, the hierarchy is only refitted.
            let (moved, (transform, matrix)) = (random.below(objects.len()), transform(random));
            renderer.set_transform(objects[moved].0, transform).unwrap();
            objects[moved].2 = matrix;
            renderer.frame(frame as f64 + 0.5).unwrap();

            let (found, mut hits) = (words(&gpu, &mut renderer, "hits"), 0);
            for (&(origin, direction), found) in rays.iter().zip(found.as_chunks::<8>().0) {
                let mut nearest = (FARTHEST, false, 0);
                let mut is_close_call = false;
                for (_, corners, matrix) in &objects {
                    for (triangle, corners) in (0..).zip(corners.as_chunks::<3>().0) {
                        let placed = corners.map(|it| matrix.transform_point3(it).as_dvec3());
                        let (distance, is_front, inside) =
                            intersect(placed, origin.as_dvec3(), direction.as_dvec3());
                        is_close_call |= inside.abs() < 1e-4
                            || (inside > 0.0
                                && (distance - nearest.0).abs().min(distance.abs()) < 1e-4);
                        if inside > 0.0 && distance > 0.0 && distance < nearest.0 {
                            nearest =
                                (distance, is_front != (matrix.determinant() < 0.0), triangle);
                        }
                    }
                }
                if is_close_call {
                    continue;
                }
                let [x, y, z, distance] = [0, 1, 2, 3].map(|at| f32::from_bits(found[at]));
                assert!(
                    (f64::from(distance) - nearest.0).abs() < 2e-3,
                    "scene {scene}: {distance}, not {nearest:?}"
                );
                assert_eq!(found[6] == 1, nearest.0 < 3.0, "scene {scene}");
                if nearest.0 < FARTHEST {
                    hits += 1;
                    assert_eq!((found[5] == 1, found[4]), (nearest.1, nearest.2), "scene {scene}");
                    assert!(Vec3::new(x, y, z).distance(origin + direction * distance) < 2e-3);
                }
            }
            assert!(hits > if frame < 2 { 0 } else { 100 }, "scene {scene}: {hits} hits");
        }
    }
}

pub fn with_figures() -> Project {
    let project = project();
    let lattice = image::RgbaImage::from_fn(16, 16, |x, y| {
        [200, 16 * x as u8, 40, 255 * u8::from(x % 8 < 4 || y % 8 < 3)].into()
    });
    let chequer = image::RgbImage::from_fn(512, 512, |x, y| {
        [255 * ((x / 2 + y / 2) % 2) as u8, (x / 2) as u8, 90].into()
    });
    lattice.save(project.path("lattice.png")).unwrap();
    chequer.save(project.path("chequer.png")).unwrap();
    project
}

#[test]
fn rays_find_what_the_rasteriser_draws_as_figures_move() {
    let project = with_figures();
    let line = |frames| {
        format!(
            "traced.toml --scene figures.toml --size 400x225 --fps 5 --frames {frames} --target distances"
        )
    };
    let [first, later] = [1, 4].map(|frames| project.render_linear(&line(frames)));
    assert!(share_apart(&first, &later, 0.05) > 0.02, "the figures should move");
    for distances in [first, later] {
        let apart = distances.pixels().filter(|it| (it[0] - it[1]).abs() > 0.01 * it[1]).count();
        // Of 90,000. Seen at a slant, a cut-out is drawn from a coarser mip than rays read.
        assert!(apart < 90, "{apart} pixels differ");
    }
}

#[test]
fn a_screen_pass_evaluates_materials_as_a_draw_does() {
    let project = with_figures();
    let [drawn, traced] = ["base_color", "traced_color"].map(|target| {
        project.render_linear(&format!(
            "traced.toml --scene figures.toml --size 320x180 --target {target}"
        ))
    });
    // At the sharpest mip, the far floor would be all black and red.
    let apart = share_apart(&drawn, &traced, 0.06);
    assert!(apart < 0.02, "{apart}");
}
