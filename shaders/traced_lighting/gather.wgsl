// Averages each point's rays with those of the frames before.

#import "calm.wgsl"::frames_to_average
#import "grid.wgsl"::{grid, point_in, recall}
#import "sheet.wgsl"::{RAYS_A_SURFEL, sheet_texel}

struct Params {
    rays_a_point: u32,
    surfel_count: u32,
}

struct Gathered {
    @location(0) light: vec4<f32>,
    @location(1) age: vec4<f32>,
}

var<uniform> params: Params;
var radiance: texture_2d<f32>;
var history: texture_2d<f32>;
var earlier_ages: texture_2d<f32>;

@fragment
fn main(@builtin(position) place: vec4<f32>) -> Gathered {
    let texel = vec2<i32>(place.xy);
    let point = point_in(grid, texel);
    if !point.exists {
        return Gathered();
    }
    let number = u32(texel.y) * textureDimensions(grid).x + u32(texel.x);
    let first = params.surfel_count * RAYS_A_SURFEL + number * params.rays_a_point;
    var sum = vec4(0.0);
    for (var i = 0u; i < params.rays_a_point; i++) {
        sum += textureLoad(radiance, sheet_texel(first + i), 0);
    }
    let before = recall(history, point, texel);
    let age = min(recall(earlier_ages, point, texel).value.r * before.trust + 1.0, frames_to_average());
    return Gathered(mix(before.value, sum / f32(params.rays_a_point), 1.0 / age), vec4(age));
}
