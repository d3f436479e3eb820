// For each tile of the picture, the least signed radius, which is the nearest surface's, of all the
// pixels whose blur can reach it.

#import framewright::color::HALF_MAX

struct Params {
    tile_size: i32,
    largest_blur: f32,
}

var<uniform> params: Params;
var measured: texture_2d<f32>;
var nearest: texture_2d<f32>;

// The least within the tile.
@fragment
fn find(@builtin(position) tile: vec4<f32>) -> @location(0) vec4<f32> {
    let start = vec2<i32>(tile.xy) * params.tile_size;
    let end = min(start + params.tile_size, vec2<i32>(textureDimensions(measured)));
    var least = HALF_MAX;
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            least = min(least, textureLoad(measured, vec2(x, y), 0).a);
        }
    }
    return vec4(least);
}

// The least among the tiles around it.
@fragment
fn spread(@builtin(position) tile: vec4<f32>) -> @location(0) vec4<f32> {
    let largest_radius = 0.5 * saturate(params.largest_blur) * f32(textureDimensions(measured).y);
    let reach = i32(ceil(largest_radius / f32(params.tile_size)));
    let here = vec2<i32>(tile.xy);
    let start = max(here - reach, vec2(0));
    let end = min(here + reach + 1, vec2<i32>(textureDimensions(nearest)));
    var least = HALF_MAX;
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            let radius = textureLoad(nearest, vec2(x, y), 0).r;
            let gap = max(abs(vec2(x, y) - here) - 1, vec2(0)) * params.tile_size;
            if abs(radius) >= length(vec2<f32>(gap)) {
                least = min(least, radius);
            }
        }
    }
    return vec4(least);
}
