// The art pixel that each of a picture's pixels belongs to. The glow is looked up at the middle of
// that, and so keeps to the grid.

#import framewright::pass_camera::pass_camera

var art_pixels: texture_2d<f32>;

struct ArtPixel {
    middle: vec2<i32>,
    brightness: f32,    // over white, and at least 1
    range: f32,         // metres from the eye
}

// The pixel at an art pixel's middle. That often lies where four meet, and rounding must not choose.
fn pixel_at_middle(uv: vec2<f32>, size: vec2<u32>) -> vec2<i32> {
    return vec2<i32>(min(saturate(uv) * vec2<f32>(size) + 0.03, vec2<f32>(size) - 0.5));
}

fn art_pixel_at(pixel: vec2<i32>) -> ArtPixel {
    let last = vec2<i32>(textureDimensions(art_pixels)) - 1;
    let inside = clamp(pixel, vec2(0), last);
    let held = textureLoad(art_pixels, inside, 0);
    return ArtPixel(clamp(inside + vec2<i32>(held.xy), vec2(0), last), held.z, held.w);
}

// Whether a blended surface at this range shows. A decal does, though it lies on what it covers.
fn is_before(range: f32, solid_range: f32) -> bool {
    return range < solid_range + select(0.01, 0.002, pass_camera.orthographic != 0u) * abs(solid_range);
}
