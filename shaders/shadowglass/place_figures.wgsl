// Stands the figures in the still world, and tells each pixel which art pixel it belongs to.

#import framewright::background::background_alpha
#import framewright::color::HALF_MAX
#import framewright::view::camera_ray
#import "anchored.wgsl"::{Plane, anchored_middle, middle_from_eye}
#import "art_pixel.wgsl"::pixel_at_middle
#import "figure_grid.wgsl"::{grid_from_uv, uv_from_grid}
#import "figures.wgsl"::figure_at
#import "overbright.wgsl"::brightness_in

const FIGURE_LAYER: f32 = 5.0;
// The world's texels are flat plates, which would cut into a foot that stands on them.
const LEEWAY: f32 = 1.01;

var source: texture_2d<f32>;
var found: texture_2d<f32>;

struct Placed {
    @location(0) color: vec4<f32>,
    @location(1) found: vec4<f32>,
    @location(2) art_pixel: vec4<f32>,      // see art_pixel.wgsl
}

fn middle_in_world(uv: vec2<f32>, range: f32, layer: i32) -> vec2<f32> {
#ifdef ORTHOGRAPHIC
    return uv_from_grid(floor(grid_from_uv(uv)) + 0.5);
#else
    let direction = normalize(camera_ray(uv).step_ahead);
    if layer < #{FIRST_ANCHORED} || layer > 3 {
        return middle_from_eye(direction, select(0, 2, range >= HALF_MAX));
    }
    return anchored_middle(Plane(direction * range, vec3(0.0)), layer - 1);
#endif
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>, @location(0) uv: vec2<f32>) -> Placed {
    var painted = textureLoad(source, vec2<i32>(pixel.xy), 0);
    var what = textureLoad(found, vec2<i32>(pixel.xy), 0);
    let figure = figure_at(uv);
    var middle = figure.middle;
    if figure.exists && figure.range < what.x * LEEWAY {
        painted = figure.color;
        what = vec4(figure.range, FIGURE_LAYER, 0.0, 1.0);
    } else {
        middle = middle_in_world(uv, what.x, i32(what.y));
    }
    let alpha = mix(background_alpha(), 1.0, what.w * f32(what.x < HALF_MAX));
    let to_middle = vec2<f32>(pixel_at_middle(middle, textureDimensions(source))) - floor(pixel.xy);
    return Placed(vec4(painted.rgb, alpha), what, vec4(to_middle, brightness_in(painted), what.x));
}
