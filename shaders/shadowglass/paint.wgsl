// Turns recorded surfaces into finished art pixels, and their distances.

#import framewright::background::{background_alpha, premultiplied}
#import "air.wgsl"::{painted_sky, through_haze}
#import "distance.wgsl"::{EMPTY, greatest_distance}
#import "element.wgsl"::{direction_at, offset_at, view}
#import "light.wgsl"::light_on
#import "limit.wgsl"::finished
#import "outline.wgsl"::silhouette
#import "overbright.wgsl"::{brightness_of, unpacked}
#import "range.wgsl"::range_of
#ifdef SNAPPED
#import "figure_grid.wgsl"::uv_from_grid
#endif

// At full strength, what an outline multiplies a colour by: tops catch the light.
const TOP_EDGE: vec3<f32> = vec3(1.9, 1.75, 1.3);
const SIDE_EDGE: vec3<f32> = vec3(0.1, 0.15, 0.35);

struct Params { outline_strength: f32 }
var<uniform> params: Params;

var base_color: texture_2d_array<f32>;
var normal: texture_2d_array<f32>;
var glow: texture_2d_array<f32>;
var depth: texture_depth_2d_array;
var remainder: texture_2d<f32>;

struct Painted {
    @location(0) color: vec4<f32>,
    @location(1) range: f32,
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>, @location(0) uv: vec2<f32>) -> Painted {
    let texel = vec2<i32>(pixel.xy);
    let nearness = textureLoad(depth, texel, view.element, 0);
    if nearness == 0.0 {
#ifdef SKY
        let sky = finished(painted_sky(direction_at(uv), texel), texel);
#ifdef OVERBRIGHT
        return Painted(sky, EMPTY);
#else
        return Painted(premultiplied(sky.rgb, background_alpha()), EMPTY);
#endif
#else
        return Painted(vec4(0.0), EMPTY);
#endif
    }
#ifdef SNAPPED
    let offset = offset_at(uv_from_grid(pixel.xy + textureLoad(remainder, texel, 0).xy), nearness);
#else
    let offset = offset_at(uv, nearness);
#endif
    let range = range_of(offset);
    let base = textureLoad(base_color, texel, view.element, 0);
    let facing = normalize(textureLoad(normal, texel, view.element, 0).xyz - 0.5);

    var color = base.rgb * light_on(view.origin + offset, facing, base.a, range);
    color += unpacked(textureLoad(glow, texel, view.element, 0));
#ifdef OUTLINES
    let edge = silhouette(texel);
    let outlined = color * mix(vec3(1.0), select(SIDE_EDGE, TOP_EDGE, edge > 0.0), abs(edge) * params.outline_strength);
    // An outline does not glow.
    color = min(outlined, vec3(brightness_of(color)));
#endif
    return Painted(finished(through_haze(color, offset), texel), range / greatest_distance(view.far));
}
