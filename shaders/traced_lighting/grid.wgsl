// The points that gather diffuse light: one for each block of `stride` by `stride` pixels.

#import framewright::math::safe_normalize
#import framewright::motion::pixels_moved
#import "nearness.wgsl"::{likeness, pixel_width}

struct Spacing { stride: f32 }

var<uniform> params: Spacing;
var grid: texture_2d<u32>;
var earlier_grid: texture_2d<u32>;
var irradiance: texture_2d<f32>;

struct GridPoint {
    exists: bool,
    position: vec3<f32>,
    normal: vec3<f32>,
}

fn pack_point(position: vec3<f32>, normal: vec3<f32>) -> vec4<u32> {
    return vec4(bitcast<vec3<u32>>(position), pack4x8snorm(vec4(normal, 1.0)));
}

fn point_in(points: texture_2d<u32>, texel: vec2<i32>) -> GridPoint {
    let last = vec2<i32>(textureDimensions(points)) - 1;
    let stored = textureLoad(points, clamp(texel, vec2(0), last), 0);
    let is_inside = all(texel >= vec2(0)) && all(texel <= last);
    return GridPoint(is_inside && stored.w != 0u, bitcast<vec3<f32>>(stored.xyz), safe_normalize(unpack4x8snorm(stored.w).xyz));
}

fn pixel_of(texel: vec2<i32>) -> vec2<i32> {
    return texel * i32(params.stride) + i32(params.stride) / 2;
}

// The texel of the nine around `place` that has this number.
fn around(place: vec2<f32>, number: i32) -> vec2<i32> {
    return vec2<i32>(round(place)) + vec2(number % 3, number / 3) - 1;
}

// Bilinear weights. The further texels have a little, which tells only if none of the four is alike.
fn tent(place: vec2<f32>, texel: vec2<i32>) -> f32 {
    let along = saturate(1.0 - abs(vec2<f32>(texel) - place));
    return along.x * along.y + 1e-4;
}

// The mean of `values` where a point lay a frame ago, and how far to trust that, from 0 to 1.
struct Recalled {
    value: vec4<f32>,
    trust: f32,
}

fn recall(values: texture_2d<f32>, point: GridPoint, texel: vec2<i32>) -> Recalled {
    let at = vec4(point.position, 1.0);
    let place = vec2<f32>(texel) - pixels_moved(at, at) / params.stride;
    let slack = pixel_width(point.position) * params.stride;
    var sum = vec4(0.0);
    var total = 0.0;
    var best = 0.0;
    for (var i = 0; i < 9; i++) {
        let tap = around(place, i);
        let other = point_in(earlier_grid, tap);
        if other.exists {
            let alike = likeness(point.normal, other.position - point.position, other.normal, slack);
            sum += textureLoad(values, tap, 0) * alike * tent(place, tap);
            total += alike * tent(place, tap);
            best = max(best, alike);
        }
    }
    return Recalled(sum / max(total, 1e-30), smoothstep(0.02, 0.2, best));
}

// The diffuse light on a surface that shows at `pixel`, and in alpha the share of the sky that it sees.
fn irradiance_at(pixel: vec2<f32>, position: vec3<f32>, normal: vec3<f32>) -> vec4<f32> {
    let place = (floor(pixel) - floor(0.5 * params.stride)) / params.stride;
    let slack = pixel_width(position);
    var sum = vec4(0.0);
    var total = 0.0;
    for (var i = 0; i < 9; i++) {
        let tap = around(place, i);
        let other = point_in(grid, tap);
        if other.exists {
            // What is too thin to have a point of its own takes the light of what is near.
            let weight = (likeness(normal, other.position - position, other.normal, slack) + 1e-9) * tent(place, tap);
            sum += textureLoad(irradiance, tap, 0) * weight;
            total += weight;
        }
    }
    // With only sky around it, it stands in the open. A negative alpha says so.
    return select(vec4(0.0, 0.0, 0.0, -1.0), sum / max(total, 1e-30), total > 0.0);
}
