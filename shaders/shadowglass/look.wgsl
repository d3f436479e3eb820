// The display's picture. Each pixel's ray goes through the near, middle and far layers to the sky,
// and takes the colour of the first texel that it meets, unless a figure stands in front of that.

#import framewright::background::background_alpha
#import framewright::color::HALF_MAX
#import framewright::pass_camera::pass_camera
#import framewright::view::camera_ray
#import "cube.wgsl"::{distance_to_leave, face_size, load_texel, texel_toward, toward_texel}
#import "impostors.wgsl"::nearest_impostor
#import "layer.wgsl"::{Sight, Slot, through_layer}
#import "overbright.wgsl"::brightness_in
#import "shown.wgsl"::{Shown, uv_toward}
#import "witness.wgsl"::{ENDLESS, seen_distance, witness}
#ifdef FIGURES
#import "figure_grid.wgsl"::{grid_from_uv, uv_from_grid}
#import "figures.wgsl"::nearest_figure
#endif

struct Params {
    near_reach: f32,
#ifdef ART_PIXELS
    display_size: vec2<f32>,
#endif
}

var<uniform> params: Params;

var<uniform> near: array<Slot, 12>;
var near_color: texture_2d_array<f32>;
var near_distance: texture_2d_array<f32>;
var near_tiles: texture_2d_array<f32>;
var<uniform> middle: array<Slot, 12>;
var middle_color: texture_2d_array<f32>;
var middle_distance: texture_2d_array<f32>;
var middle_tiles: texture_2d_array<f32>;
var<uniform> far: array<Slot, 12>;
var far_color: texture_2d_array<f32>;
var far_distance: texture_2d_array<f32>;
var far_tiles: texture_2d_array<f32>;
var eye_color: texture_2d_array<f32>;
var sky: texture_2d_array<f32>;

struct Looked {
    @location(0) color: vec4<f32>,
    @location(1) found: vec4<f32>,
#ifdef ART_PIXELS
    @location(2) art_pixel: vec4<f32>,      // see art_pixel.wgsl
#endif
}

fn open_sky(direction: vec3<f32>) -> Shown {
    let texel = texel_toward(direction, face_size(sky));
    let painted = load_texel(sky, texel);
    let color = vec4(painted.rgb, 1.0) * background_alpha();
    return Shown(color, HALF_MAX, 0.0, 0.0, 0.0, uv_toward(toward_texel(texel, face_size(sky))), brightness_in(painted));
}

fn still_world(direction: vec3<f32>) -> Shown {
    let own_texel = texel_toward(direction, face_size(eye_color));
    let own = load_texel(eye_color, own_texel);
    let own_range = seen_distance(own_texel);

    var sight: Sight;
    sight.eye = pass_camera.origin;
    sight.direction = direction;
    sight.seen = witness(direction);
    sight.along = max(pass_camera.near, 0.01);
    sight.clear = 1.0;
    // These stand unless a layer finds something.
    sight.range = own_range;
    sight.middle = toward_texel(own_texel, face_size(eye_color));
    sight.brightness = brightness_in(own);
#ifdef NEAR_FOLLOWS_EYE
    sight.along = distance_to_leave(params.near_reach, vec3(0.0), direction);
    if own_range < sight.along {
        sight.color = own.rgb;
        sight.clear = 0.0;
        sight.layer = 1.0;
    }
#else
    sight = through_layer(sight, 1.0, near[0], near[6], near_color, near_distance, near_tiles);
#endif
    sight = through_layer(sight, 2.0, middle[0], middle[6], middle_color, middle_distance, middle_tiles);
    sight = through_layer(sight, 3.0, far[0], far[6], far_color, far_distance, far_tiles);

    let filled = select(0.0, sight.missed, own_range < ENDLESS);
    let sky_share = sight.clear + sight.missed - filled;
    var shown = open_sky(direction);
    if sight.layer > 0.0 || filled > 0.0 {
        shown.range = min(sight.range, HALF_MAX);
        shown.middle = uv_toward(sight.middle);
        shown.brightness = sight.brightness;
    }
    shown.color = vec4(sight.color + own.rgb * filled, 1.0 - sky_share) + shown.color * sky_share;
    shown.layer = sight.layer;
    shown.missed = sight.missed;
    shown.solid = 1.0 - sight.clear;
    return shown;
}

@fragment
fn main(@builtin(position) pixel: vec4<f32>, @location(0) uv: vec2<f32>) -> Looked {
    let direction = normalize(camera_ray(uv).step_ahead);
#ifdef ORTHOGRAPHIC
    // Parallel rays have no parallax, so all the world is drawn as a figure.
    var shown = open_sky(direction);
    shown.middle = uv_from_grid(floor(grid_from_uv(uv)) + 0.5);
#else
    var shown = still_world(direction);
#if IMPOSTORS > 0
    shown = nearest_impostor(pass_camera.origin, direction, shown);
#endif
#endif
#ifdef FIGURES
    shown = nearest_figure(uv, shown);
#endif
    var out: Looked;
    out.color = shown.color;
    out.found = vec4(shown.range, shown.layer, shown.missed, shown.solid);
#ifdef ART_PIXELS
    out.art_pixel = vec4(floor(saturate(shown.middle) * params.display_size) - floor(pixel.xy), shown.brightness, shown.range);
#endif
    return out;
}
