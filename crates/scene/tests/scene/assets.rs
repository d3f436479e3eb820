use framewright_model::{ColorSpace, Format, Image};
use half::f16;

use super::*;

fn image(bytes: &[u8], color: ColorSpace) -> Arc<Image> {
    let files = files("").with_content("image", bytes);
    Assets::default().load_image(&files, Path::new("/in-memory/image"), color).unwrap()
}

#[test]
fn mips_average_light_and_cover_odd_sides() {
    let stripes = png(2, 1, &[[0, 0, 0, 0], [255; 4]]);
    assert_eq!(image(&stripes, ColorSpace::Srgb).mips[1], [188, 188, 188, 128]);
    assert_eq!(image(&stripes, ColorSpace::Linear).mips[1], [128; 4]);
    let odd = image(&png(1, 3, &[[0; 4], [0; 4], [90; 4]]), ColorSpace::Linear);
    assert_eq!(odd.mips[1], [30; 4]);
    let sizes = image(&png(9, 2, &[[1; 4]; 18]), ColorSpace::Srgb);
    assert_eq!(sizes.mips.iter().map(Vec::len).collect::<Vec<_>>(), [72, 16, 8, 4]);
}

#[test]
fn a_flat_colour_keeps_its_code_in_every_mip() {
    for code in 0..=255 {
        assert_eq!(image(&png(2, 2, &[[code; 4]; 4]), ColorSpace::Srgb).mips[1], [code; 4]);
    }
}

#[test]
fn an_image_without_alpha_is_opaque() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let source = image::RgbImage::from_fn(4, 2, |x, y| [x as u8 * 10, y as u8 * 10, 7].into());
    source.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    assert_eq!(image(bytes.get_ref(), ColorSpace::Linear).mips[1], [5, 5, 7, 255, 25, 5, 7, 255]);
}

#[test]
fn exr_keeps_its_range_and_loses_its_nans() {
    let texels = vec![8.0, f32::NAN, f32::INFINITY, 1.0];
    let mut bytes = std::io::Cursor::new(Vec::new());
    let source = image::Rgba32FImage::from_raw(1, 1, texels).unwrap();
    source.write_to(&mut bytes, image::ImageFormat::OpenExr).unwrap();
    let image = image(bytes.get_ref(), ColorSpace::Srgb);
    let wanted = [8.0, 0.0, 65504.0, 1.0].map(|value| f16::from_f32(value).to_le_bytes()).concat();
    assert_eq!((image.format, &image.mips[0]), (Format::Rgba16Float, &wanted));
}

#[test]
fn an_edit_keeps_the_revisions_of_what_it_left_alone() {
    let text = "materials.a.textures.color = 'a.png'
        objects = [{ shape = 'box', material = 'a' }, { model = 'model.gltf' }]";
    let files = gltf::files_with(&gltf::triangle()).with_content("scene.toml", text.as_bytes());
    let files = files.with_content("a.png", &png(1, 1, &[[1; 4]]));
    let assets = Assets::default();
    let load = |files: &Files| assets.load_scene(files, Path::new(SCENE)).unwrap();
    let revisions = |description| {
        let scene = Scene::new(description);
        let image = scene.data().texture_sets[0]["color_texture"].image.revision;
        (scene.data().meshes.iter().map(|mesh| mesh.revision).collect::<Vec<_>>(), image)
    };
    let first = load(&files);
    for _ in 0..8 {
        assert!(Arc::ptr_eq(&first, &load(&files.with_content("other.wgsl", b""))));
        assets.sweep();
    }
    let first = revisions(first);
    let edited = files.with_content("scene.toml", format!("camera.fov = 9\n{text}").as_bytes());
    assert_eq!(revisions(load(&edited)), first);
    let repainted = revisions(load(&edited.with_content("a.png", &png(1, 1, &[[2; 4]]))));
    assert!(repainted.0 == first.0 && repainted.1 != first.1);
}

#[test]
fn shapes_are_a_unit_across_and_agree_with_their_normals_and_tangents() {
    for shape in ["box", "plane", "sphere", "cylinder", "cone", "torus", "capsule"] {
        let scene = scene(&format!("objects = [{{ shape = '{shape}' }}]"));
        let mesh = &scene.data().meshes[0];
        let reach = mesh.positions.iter().flatten().fold(0.0_f32, |most, at| most.max(at.abs()));
        assert!((reach - 0.5).abs() < 1e-5, "{shape} reaches {reach}");
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|at| Vec3::from(mesh.positions[at as usize]));
            let vertices = triangle.map(|at| mesh.attributes[at as usize]);
            let [uv_a, uv_b, uv_c] = vertices.map(|vertex| glam::Vec2::from(vertex.uv));
            let (to_b, to_c) = (uv_b - uv_a, uv_c - uv_a);
            let along_u = ((b - a) * to_c.y - (c - a) * to_b.y) / to_b.perp_dot(to_c);
            let along_v = ((c - a) * to_b.x - (b - a) * to_c.x) / to_b.perp_dot(to_c);
            let normal = Vec3::from(vertices[0].normal);
            let tangent = Vec3::from_slice(&vertices[0].tangent);
            assert!((b - a).cross(c - a).normalize().dot(normal) > 0.9, "{shape}'s winding");
            assert!(along_u.normalize().dot(tangent) > 0.9, "{shape}'s tangents");
            assert!(normal.cross(tangent).dot(along_v) * vertices[0].tangent[3] < 0.0, "{shape}");
        }
    }
}
