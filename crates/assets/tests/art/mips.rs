use framewright_model::Format;
use half::f16;

use super::*;

fn image(bytes: &[u8], color: ColorSpace) -> Arc<Image> {
    Assets::default().load_image(&holding("image", bytes), &path("image"), color, false).unwrap()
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
