// Gives each pixel the veil's colour at the middle of its art pixel. On a still surface, that is the
// texel which a layer's cube would have there.

#import framewright::dither::bayer
#import framewright::pass_camera::pass_camera
#import framewright::view::camera_ray
#import "art_pixel.wgsl"::{art_pixel_at, is_before}
#import "cube.wgsl"::{cube_radius, texel_toward, toward_texel}
#import "figure_grid.wgsl"::{grid_from_uv, uv_from_grid}
#import "layer.wgsl"::Slot
#import "shown.wgsl"::uv_toward
#import "veil.wgsl"::ON_FIGURE

// A plane is followed for no more than this share of its distance, since the surface may curve away.
const TRUSTED: f32 = 0.15;

struct Params {
    sizes: vec3<f32>,   // of the near, middle and far faces
    pixel: i32,
}

var<uniform> params: Params;
var<uniform> near: array<Slot, 12>;
var<uniform> middle: array<Slot, 12>;
var<uniform> far: array<Slot, 12>;
var veil: texture_2d<f32>;
var veil_surface: texture_2d<f32>;
var linear_clamp: sampler;

// Points are offsets from the eye.
struct Plane {
    point: vec3<f32>,
    normal: vec3<f32>,
}

fn inside(pixel: vec2<i32>) -> vec2<i32> {
    return clamp(pixel, vec2(0), vec2<i32>(textureDimensions(veil)) - 1);
}

fn toward_pixel(pixel: vec2<i32>) -> vec3<f32> {
    return normalize(camera_ray((vec2<f32>(pixel) + 0.5) / vec2<f32>(textureDimensions(veil))).step_ahead);
}

fn meet(plane: Plane, start: vec3<f32>, direction: vec3<f32>) -> vec3<f32> {
    let about = distance(plane.point, start);
    let along = dot(plane.point - start, plane.normal) / dot(direction, plane.normal);
    return start + direction * select(about, along, abs(along - about) < TRUSTED * about);
}

// The middle of a point's texel in a layer, and 1 if the layer reaches that far. It fades as layer.wgsl does.
fn texel_middle(plane: Plane, point: vec3<f32>, first: Slot, second: Slot, size: f32) -> vec4<f32> {
    var slots = array(first, second);
    let current = i32(first.in_use == 0u || (second.in_use != 0u && second.age < first.age));
    let from_eye = point + pass_camera.origin;
    let has_faded = slots[current].weight > bayer(texel_toward(from_eye - slots[current].origin, size).xy, 16u);
    let slot = slots[select(1 - current, current, has_faded)];
    let anchor = slot.origin - pass_camera.origin;
    let direction = toward_texel(texel_toward(point - anchor, size), size);
    return vec4(meet(plane, anchor, direction), f32(cube_radius(point - anchor) < slot.far));
}

fn anchored_middle(plane: Plane, point: vec3<f32>) -> vec2<f32> {
    var found = texel_middle(plane, point, near[0], near[6], params.sizes.x);
    if found.w == 0.0 {
        found = texel_middle(plane, point, middle[0], middle[6], params.sizes.y);
    }
    if found.w == 0.0 {
        found = texel_middle(plane, point, far[0], far[6], params.sizes.z);
    }
    return uv_toward(found.xyz);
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
        let plane = Plane(toward_pixel(nearby) * surface.w, surface.xyz);
        middle_uv = anchored_middle(plane, meet(plane, vec3(0.0), toward_pixel(pixel)));
    }
    let sampled = inside(vec2<i32>(floor(middle_uv * vec2<f32>(textureDimensions(veil)))));
    if !is_before(textureLoad(veil_surface, sampled, 0).w, art_pixel_at(pixel).range) {
        return vec4(0.0);
    }
    return mean_color(middle_uv) * textureLoad(veil, sampled, 0).a;
}
