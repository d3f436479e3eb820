// Where diffuse rays lie on their sheet, and how they are spread.

const SHEET_WIDTH: u32 = 512u;
const RAYS_A_SURFEL: u32 = 4u;
// The steps of Roberts' R2 sequence, as shares of 2^32.
const R2_STEPS: vec2<u32> = vec2(3242174889u, 2447445414u);

struct Aimed {
    @location(0) origin: vec4<f32>,     // alpha is 1 if it is traced
    @location(1) direction: vec4<f32>,
}

fn sheet_texel(ray: u32) -> vec2<u32> {
    return vec2(ray % SHEET_WIDTH, ray / SHEET_WIDTH);
}

// Pairs from 0 to 1, of which any run covers the square evenly.
fn even_pair(start: vec2<f32>, index: u32) -> vec2<f32> {
    return fract(start + vec2<f32>((R2_STEPS * index) >> vec2(8u)) / 16777216.0);
}
