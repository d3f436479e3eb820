use framewright_model::Format;
use glam::{UVec3, Vec3};
use half::f16;

use super::*;

const CURVES: &str =
    "TITLE \"Dim # red\"\nLUT_1D_SIZE 3\n0 0 0\n# middle\n.25 0.5 1 # here\n1 1 1\n";

/// The rows of a lattice that maps its own coordinates, from 0 to 1, through `color`.
fn rows(size: u32, color: impl Fn(Vec3) -> Vec3) -> String {
    let row = |index| {
        let at = UVec3::new(index % size, index / size % size, index / size / size);
        let Vec3 { x, y, z } = color(at.as_vec3() / (size - 1) as f32);
        format!("{x} {y} {z}\n")
    };
    (0..size.pow(3)).map(row).collect()
}

/// Each entry of a strip, after the input that it stands for.
fn entries(strip: &Image) -> impl Iterator<Item = (Vec3, Vec3)> {
    let size = strip.size[1];
    assert_eq!((strip.size[0], strip.format), (size * size, Format::Rgba16Float));
    assert_eq!(strip.mips.len(), 1);
    (0..).zip(strip.mips[0].as_chunks::<8>().0).map(move |(index, texel)| {
        let (x, y) = (index % (size * size), index / (size * size));
        let channel = |at: usize| f16::from_le_bytes([texel[2 * at], texel[2 * at + 1]]).to_f32();
        let input = UVec3::new(x % size, y, x / size).as_vec3() / (size - 1) as f32;
        (input, [0, 1, 2].map(channel).into())
    })
}

#[track_caller]
fn assert_maps(text: &str, size: u32, wanted: impl Fn(Vec3) -> Vec3) {
    let strip = image("a.cube", text).unwrap();
    assert_eq!(strip.size[1], size);
    for (input, found) in entries(&strip) {
        assert!(found.abs_diff_eq(wanted(input), 2e-3), "{input} gives {found}");
    }
}

#[test]
fn a_lattice_becomes_a_strip_of_its_own_values() {
    let grade = |color: Vec3| Vec3::new(2.0 * color.z, color.x * color.y, color.x - 0.5);
    let text = format!("# made here\nlut_3d_size 3\n\n{}", rows(3, grade));
    assert_maps(&text, 3, grade);
    assert_maps(&from_windows(&text), 3, grade);
}

#[test]
fn curves_become_a_lattice() {
    assert_maps(CURVES, 3, |color| Vec3::new(color.x * color.x, color.y, (2.0 * color.z).min(1.0)));
}

#[test]
fn a_domain_is_baked_onto_inputs_from_0_to_1() {
    let text =
        format!("LUT_3D_SIZE 2\nDOMAIN_MIN -1 0 0\nDOMAIN_MAX 1 2 0.5\n{}", rows(2, |it| it));
    assert_maps(&text, 65, |it| Vec3::new((it.x + 1.0) / 2.0, it.y / 2.0, (it.z * 2.0).min(1.0)));
}

#[test]
fn a_shaper_comes_before_its_lattice() {
    let heading = "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4";
    let text = format!("{heading}\n0 0 0\n4 4 2\n{}", rows(2, |it| 1.0 - it));
    assert_maps(&text, 65, |it| 1.0 - it * Vec3::new(0.5, 0.5, 0.25));
}

#[test]
fn slips_are_refused_at_their_place() {
    let refused = |text: &str, wanted: &[&str]| assert_says(image("a.cube", text), wanted);
    refused("LUT_3D_SIZE 2\n0 0 0", &["a.cube:2:1", "calls for 8 rows, but it has 1"]);
    refused("LUT_3D_SIZE 4000", &["a.cube:1:13", "from 2 to 129"]);
    refused("LUT_3D_SIZ 2", &["a.cube:1:1", "did you mean `LUT_3D_SIZE`"]);
    refused("LUT_1D_SIZE 2\n0 0 0\nnan 1 1", &["a.cube:3:1", "finite"]);
    refused("LUT_1D_SIZE 2\n0 0 0\n1 0,5 1", &["a.cube:3:3"]);
    refused("LUT_1D_SIZE 2\n0 0 0 0", &["a.cube:2:1", "3 numbers"]);
    refused("LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1", &["a.cube:2:1", "above its minimum"]);
    refused("0 0 0", &["no `LUT_3D_SIZE`"]);
}

#[test]
fn a_table_that_is_cut_short_anywhere_is_refused() {
    let whole = "LUT_1D_SIZE 2\n0.0000 0.0000 0.0000\n0.9375 0.9375 0.9375";
    assert_maps(whole, 2, |color| color * 0.9375);
    for length in 0..whole.len() {
        assert_says(image("a.cube", &whole[..length]), &["a.cube:"]);
    }
    assert_maps("LUT_1D_SIZE 2\n0.0 0.0 0.0\n1.0 1.0 1", 2, |color| color);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_gives_finite_numbers_or_a_located_error(
        bytes in prop_oneof![damaged(CURVES), damaged(format!("LUT_3D_SIZE 2\n{}", rows(2, |it| it)))]
    ) {
        match image("a.cube", bytes) {
            Ok(strip) => prop_assert!(entries(&strip).all(|(_, color)| color.is_finite())),
            Err(error) => prop_assert!(error.render(false).contains("a.cube:")),
        }
    }
}
