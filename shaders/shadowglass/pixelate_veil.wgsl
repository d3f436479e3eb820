// Gives each pixel the veil's colour at the middle of its art pixel. On a still surface, that is the
// texel which a layer's cube would have there.

#import framewright::view::camera_ray
#import "anchored.wgsl"::{Plane, anchored_middle, layer_at, meet}
#import "art_pixel.wgsl"::{art_pixel_at, is_before, pixel_at_middle}
#import "figure_grid.wgsl"::{grid_from_uv, uv_from_grid}
#import "veil.wgsl"::ON_FIGURE

struct Params { pixel: i32 }
var<uniform> params: Params;
var veil: texture_2d<f32>;
var veil_surface: texture_2d<f32>;
var linear_clamp: sampler;

fn inside(pixel: vec2<i32>) -> vec2<i32> {
    return clamp(pixel, vec2(0), vec2<i32>(textureDimensions(veil)) - 1);
}

fn toward_pixel(pixel: vec2<i32>) -> vec3<f32> {
    return normalize(camera_ray((vec2<f32>(pixel) + 0.5) / vec2<f32>(textureDimensions(veil))).step_ahead);
}

// Over an art pixel, and not premultiplied. The veil's textures were filtered for far smaller pixels.
fn mean_color(uv: vec2<f32>) -> vec4<f32> {
    let spacing = f32(params.pixel) / 4.0 / vec2<f32>(textureDimensions(veil));
    var total = vec4(0.0);
    for (var index = 0; index < 9; index++) {
        total += textureSampleLevel(veil, linear_clamp, uv + vec2<f32>(vec2(index % 3, index / 3) - 1) * spacing, 0.0);
    }
    return total / max(total.a, 1e-6);
}

@fragment
fn main(@builtin(position) position: vec4<f32>, @location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    // An art pixel may stick out past the surface's true edge.
    var nearby = pixel;
    for (var index = 0; index < 8 && textureLoad(veil_surface, nearby, 0).w == 0.0; index++) {
        let corner = vec2(index & 1, (index >> 1u) & 1) * 2 - 1;
        nearby = inside(pixel + corner * params.pixel / (2 - (index >> 2u)));
    }
    let surface = textureLoad(veil_surface, nearby, 0);
    if surface.w == 0.0 {
        return vec4(0.0);
    }
    var middle_uv = uv_from_grid(floor(grid_from_uv(uv) - surface.xy) + 0.5 + surface.xy);
    if surface.z != ON_FIGURE {
        let point = meet(Plane(toward_pixel(nearby) * surface.w, surface.xyz), vec3(0.0), toward_pixel(pixel));
        middle_uv = anchored_middle(Plane(point, surface.xyz), layer_at(point));
    }
    let sampled = pixel_at_middle(middle_uv, textureDimensions(veil));
    if !is_before(textureLoad(veil_surface, sampled, 0).w, art_pixel_at(pixel).range) {
        return vec4(0.0);
    }
    return mean_color(middle_uv) * textureLoad(veil, sampled, 0).a;
}
