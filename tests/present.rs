//! How an output that is not the display's size reaches it.

use crate::support::Project;

const RED: u8 = 255;
const GREY: u8 = 128;

/// The red channel of each row that the display shows of a canvas of two pixels, red and grey.
fn shown(scale: &str, size: &str) -> Vec<Vec<u8>> {
    let project = Project::copy_of("language");
    project.save("scaled.toml", &format!("extends = 'canvas.toml'\npresent.scale = '{scale}'"));
    let picture = project.render(&format!("scaled.toml --size {size}"));
    picture.rows().map(|row| row.map(|pixel| pixel[0]).collect()).collect()
}

fn blended(row: &[u8]) -> usize {
    row.iter().filter(|red| (GREY + 1..RED).contains(red)).count()
}

#[test]
fn integer_scaling_is_letterboxed() {
    let (bar, picture) = ([0; 8], [0, RED, RED, RED, GREY, GREY, GREY, 0]);
    assert_eq!(shown("integer", "8x3"), [picture; 3]);
    let picture = [RED, RED, RED, RED, GREY, GREY, GREY, GREY];
    assert_eq!(shown("integer", "8x6"), [bar, picture, picture, picture, picture, bar]);
}

#[test]
fn sharp_scaling_blends_only_at_an_edge_and_smooth_scaling_throughout() {
    let (sharp, smooth) = (&shown("sharp", "15x8")[4], &shown("smooth", "15x8")[4]);
    assert_eq!([sharp[0], sharp[14], smooth[0], smooth[14]], [RED, GREY, RED, GREY]);
    assert_eq!((blended(sharp), blended(smooth)), (1, 7));
}

#[test]
fn a_canvas_wider_than_the_display_still_shows() {
    let project = Project::copy_of("language");
    project.save("wide.toml", "extends = 'canvas.toml'\ntargets.color.size = [320, 180]");
    let picture = project.render("wide.toml --size 318x236");
    assert_eq!([picture[(5, 118)][0], picture[(312, 118)][0], picture[(5, 0)][0]], [RED, GREY, 0]);
}

#[test]
fn shrinking_loses_no_texels() {
    let project = Project::copy_of("language");
    let lines = "@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return vec4f(f32(u32(at.x) % 4 == 0)); }";
    project.save("lines.wgsl", lines);
    let pipeline = "output = 'color'\ntargets.color = { format = 'rgba16float', scale = 4 }\npasses.lines = { shader = 'lines', write = 'color' }";
    project.save("lines.toml", pipeline);
    // A quarter of white, in sRGB.
    assert!(project.render("lines.toml --size 4x4").iter().all(|value| value.abs_diff(137) <= 1));
}
