// The still world on the display. Each pixel's ray goes through the near, middle and far layers to the sky,
// and takes the colour of the first texel that it meets.

#import framewright::background::background_alpha
#import framewright::color::HALF_MAX
#import framewright::pass_camera::pass_camera
#import framewright::view::camera_ray
#import "cube.wgsl"::{distance_to_leave, face_size, load_texel, texel_toward}
#import "impostors.wgsl"::nearest_impostor
#import "layer.wgsl"::{Sight, through_layer}
#import "slot.wgsl"::Slot
#import "witness.wgsl"::{ENDLESS, seen_distance, witness}

const IMPOSTOR_LAYER: f32 = 4.0;

struct Params { near_reach: f32 }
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
}

@fragment
fn main(@location(0) uv: vec2<f32>) -> Looked {
    let direction = normalize(camera_ray(uv).step_ahead);
    let painted_sky = load_texel(sky, texel_toward(direction, face_size(sky)));
    let heavens = vec4(painted_sky.rgb * background_alpha(), painted_sky.a);
#ifdef ORTHOGRAPHIC
    // Parallel rays have no parallax, so the still world is drawn as a figure.
    return Looked(heavens, vec4(HALF_MAX, 0.0, 0.0, 0.0));
#else
    let own_texel = texel_toward(direction, face_size(eye_color));
    let own_color = load_texel(eye_color, own_texel);
    let own_range = seen_distance(own_texel);

    var sight: Sight;
    sight.eye = pass_camera.origin;
    sight.direction = direction;
    sight.seen = witness(direction);
    sight.along = max(pass_camera.near, 0.01);
    sight.clear = 1.0;
#ifdef NEAR_FOLLOWS_EYE
    sight.along = distance_to_leave(params.near_reach, vec3(0.0), direction);
    if own_range < sight.along {
        sight.color = own_color;
        sight.clear = 0.0;
        sight.range = own_range;
        sight.layer = 1.0;
    }
#else
    sight = through_layer(sight, 1.0, near[0], near[6], near_color, near_distance, near_tiles);
#endif
    sight = through_layer(sight, 2.0, middle[0], middle[6], middle_color, middle_distance, middle_tiles);
    sight = through_layer(sight, 3.0, far[0], far[6], far_color, far_distance, far_tiles);

    let color = sight.color + select(heavens, own_color, own_range < ENDLESS) * sight.missed + heavens * sight.clear;
    let range = min(select(select(ENDLESS, own_range, sight.missed > 0.0), sight.range, sight.layer > 0.0), HALF_MAX);
#if IMPOSTORS > 0
    let sprite = nearest_impostor(pass_camera.origin, direction, vec4(color.rgb, range));
    if sprite.w < range {
        return Looked(vec4(sprite.rgb, 1.0), vec4(sprite.w, IMPOSTOR_LAYER, 0.0, 1.0));
    }
#endif
#ifdef OVERBRIGHT
    let alpha = color.a;
#else
    let sky_share = sight.clear + select(sight.missed, 0.0, own_range < ENDLESS);
    let alpha = 1.0 - sky_share * (1.0 - background_alpha());
#endif
    return Looked(vec4(color.rgb, alpha), vec4(range, sight.layer, sight.missed, 1.0 - sight.clear));
#endif
}
