// The clear sky: four colours from below the horizon to overhead, in bands.

#import "backdrop.wgsl"::{Backdrop, is_alternate, on_strip, strip_noise}
#import framewright::color::srgb_from_linear

// From one of the four colours to the next.
const STOP_SPACING: f32 = 0.28;
// The noise's long, low cells: their size, and how many make a turn.
const STREAK: vec2<f32> = vec2(0.3, 0.09);
const STREAKS: i32 = 16;

struct Params {
    band_count: f32,
    wobble: f32,
    dither: f32,
}

struct Colors {
    sky_nadir: vec3<f32>,
    sky_horizon: vec3<f32>,
    sky_middle: vec3<f32>,
    sky_zenith: vec3<f32>,
}

var<uniform> params: Params;
var<uniform> environment: Colors;

// In sRGB.
fn gradient_color(backdrop: Backdrop) -> vec3<f32> {
    let cell = max(round(STREAK * backdrop.span), vec2(1.0));
    let pixel = on_strip(backdrop, i32(cell.x) * STREAKS, 0);
    let row = f32(pixel.y) + 0.5 + select(params.dither, -params.dither, is_alternate(pixel));
    let place = vec2(f32(pixel.x), row) / cell;
    let noise = mix(strip_noise(place, STREAKS, 1), strip_noise(place * vec2(4.0, 2.0), STREAKS * 4, 2), 0.25);

    let elevation = row / backdrop.span + (2.0 * noise - 1.0) * params.wobble;
    let bands = max(round(params.band_count), 1.0);
    let stop = floor(elevation / STOP_SPACING * bands + 0.5) / bands;

    let horizon = srgb_from_linear(environment.sky_horizon);
    let low = mix(horizon, srgb_from_linear(environment.sky_nadir), saturate(-stop));
    let middle = mix(low, srgb_from_linear(environment.sky_middle), saturate(stop));
    return mix(middle, srgb_from_linear(environment.sky_zenith), saturate(stop - 1.0));
}
