// Tints what lies under water in three bands of depth, and draws the water's own lines over that:
// ripples, and a line of foam wherever something breaks the surface.

#import framewright::background::alpha_of
#import framewright::clock::{Instant, drifting_noise, now, stepped, travel}
#import framewright::color::largest_channel
#import framewright::frame::frame
#import framewright::noise::hash_cell
#import framewright::view::toward_camera
#import "daylight.wgsl"::{arrival, lit_ambient, shade_ambient}
#import "grid.wgsl"::{checker, pixel_holding, pixel_width, side, within_picture, world_from_pixel}
#import "ramps.wgsl"::diffuse_ramp
#import "shadow.wgsl"::sunlight

const DEEP_OPACITY: f32 = 0.9;
// What is within this many pixels of the surface touches it; anything nearer only hides it.
const TOUCHING: f32 = 6.0;
// Metres between ripples, the longest in pixels, and how many times a second they change.
const RIPPLE_SPACING: f32 = 0.55;
const RIPPLE_LENGTH: f32 = 7.0;
const RIPPLE_RATE: f32 = 6.0;

struct Params { water_lines: u32 }
struct WaterMaterial {
    deep_color: vec3<f32>,
    water_depth: f32,
    water_line_color: vec3<f32>,
    ripples: f32,
}

var<uniform> params: Params;
var<storage> materials: array<WaterMaterial>;
var source: texture_2d<f32>;
var true_depth: texture_2d<f32>;
var water: texture_2d<f32>;
var water_color: texture_2d<f32>;
var dry: texture_2d<f32>;

// Metres from the surface to what is behind it, along the view. Not positive where no water shows.
fn thickness_at(pixel: vec2<i32>) -> f32 {
    return textureLoad(true_depth, pixel, 0).r - textureLoad(water, pixel, 0).r;
}

fn is_shore(pixel: vec2<i32>, ahead: f32) -> bool {
    var found = false;
    for (var index = 0; index < 4; index++) {
        let beside = within_picture(pixel + side(index));
        let in_front = (ahead - textureLoad(true_depth, beside, 0).r) / pixel_width(ahead);
        found = found || (thickness_at(beside) <= 0.0 && in_front < TOUCHING);
    }
    return found;
}

// Each cell of the surface holds one level dash, which grows, shrinks and rests.
fn is_ripple(pixel: vec2<i32>, position: vec3<f32>, amount: f32, time: Instant) -> bool {
    let cell = vec2<i32>(floor(position.xz / RIPPLE_SPACING));
    let jitter = vec2(hash_cell(cell + 31), hash_cell(cell - 57));
    let center = (vec2<f32>(cell) + 0.3 + 0.4 * jitter) * RIPPLE_SPACING;
    let offset = pixel - pixel_holding(vec3(center.x, round(position.y * 64.0) / 64.0, center.y));
    let life = fract(hash_cell(cell) + travel(time, 0.25).part) * 2.0;
    let reach = (1.0 - abs(2.0 * life - 1.0)) * amount * RIPPLE_LENGTH / 2.0;
    return offset.y == 0 && abs(f32(offset.x) - floor(life * 3.0) + 1.0) < reach;
}

fn light_on_water(position: vec3<f32>) -> vec3<f32> {
    var direct = vec3(0.0);
    var lit = 0.0;
    for (var row = 0u; row < frame.light_count; row++) {
        let light = arrival(row, position);
        let is_key = row == 0u && frame.sun_count > 0u;
        let value = sqrt(saturate(light.to_light.y)) * light.falloff;
        let band = diffuse_ramp(value * select(1.0, sunlight(position, vec3(0.0, 1.0, 0.0)), is_key));
        direct += band.rgb * light.color * f32(light.falloff > 0.0);
        lit = select(lit, band.a, is_key);
    }
    return direct + mix(shade_ambient(), lit_ambient(), lit);
}

@fragment
fn main(@builtin(position) fragment: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(fragment.xy);
    let behind = textureLoad(source, pixel, 0);
    let thickness = thickness_at(pixel);
    let place = textureLoad(water, pixel, 0);
    if thickness <= 0.0 {
        return behind;
    }
    let material = materials[u32(place.g)];
    let position = world_from_pixel(pixel, place.r);
    let time = stepped(now(), RIPPLE_RATE);
    let is_level = place.b > 0.5;

    var deep = min(thickness * max(toward_camera(position).y, 0.3) / max(material.water_depth, 1e-3), 2.0);
#ifdef RAMPS
    let sway = drifting_noise(position.xz * 2.5, vec2(0.3), time) - 0.5;
    deep = floor(2.0 * deep + 0.3 + material.ripples * (0.5 * sway + 0.14 * checker(pixel, vec3(0.0)))) / 2.0;
#endif
    let shallow = textureLoad(water_color, pixel, 0);
    let deep_color = select(material.deep_color, shallow.rgb * vec3(0.3, 0.45, 0.65), material.deep_color.r < 0.0);
    var tint = mix(shallow, vec4(deep_color, max(shallow.a, DEEP_OPACITY)), saturate(deep));

    if params.water_lines != 0u && is_level {
        if is_shore(pixel, place.r) {
            tint = vec4(material.water_line_color, 1.0);
        } else if is_ripple(pixel, position, material.ripples, time) {
            tint = vec4(mix(shallow.rgb, material.water_line_color, 0.5), 1.0);
        }
    }
    let light = light_on_water(position) * select(0.7, 1.0, is_level);
    // Water filters what is behind it, as well as adding its own colour.
    let filtered = behind.rgb * mix(vec3(1.0), shallow.rgb / max(largest_channel(shallow.rgb), 1e-4), shallow.a);
    let wet = mix(vec4(filtered, behind.a), vec4(tint.rgb * light, 1.0), tint.a);
    let color = mix(wet, behind, textureLoad(dry, pixel, 0).r);
    return vec4(color.rgb, alpha_of(color));
}
