// Builds each smooth pixel's reflection from the rays around it, and from the frames before.

#import framewright::math::square
#import framewright::motion::pixels_moved
#import framewright::view::toward_camera
#import "calm.wgsl"::{calm_frames, frames_to_average}
#import "guide.wgsl"::seen_at
#import "mirrors.wgsl"::{traced_share, tracing_pixel}
#import "nearness.wgsl"::{likeness, pixel_width}

// In pixels, for a perfect mirror; and what a roughness of 1 adds, in blocks.
const SHARPEST: f32 = 0.35;
const ROUGH_SPREAD: f32 = 4.0;
// A surface this rough blurs its reflection so much that it seems to lie on the surface.
const FLAT_ROUGHNESS: f32 = 0.4;
// Less motion than this, in pixels, is rounding.
const STILL: f32 = 0.01;
// Half floats cannot average over more.
const MOST_FRAMES: f32 = 64.0;

struct Params {
    mirror_stride: u32,
    frames: f32,
}

struct Resolved {
    @location(0) reflection: vec4<f32>,
    @location(1) weight: vec4<f32>,
}

var<uniform> params: Params;
var mirror_origins: texture_2d<f32>;
var mirror_faces: texture_2d<f32>;
var mirror_radiance: texture_2d<f32>;
var history: texture_2d<f32>;
var earlier_weight: texture_2d<f32>;

// Last frame's reflection, filtered over the pixels that had one.
fn recall_reflection(place: vec2<f32>) -> Resolved {
    var sum = vec4(0.0);
    var total = 0.0;
    for (var i = 0; i < 4; i++) {
        let tap = vec2<i32>(floor(place)) + vec2(i % 2, i / 2);
        if all(vec2<u32>(tap) < textureDimensions(history)) {
            let along = 1.0 - abs(vec2<f32>(tap) - place);
            let weight = along.x * along.y * textureLoad(earlier_weight, tap, 0).r;
            sum += textureLoad(history, tap, 0) * weight;
            total += weight;
        }
    }
    return Resolved(sum / max(total, 1e-20), vec4(total));
}

@fragment
fn main(@builtin(position) place: vec4<f32>) -> Resolved {
    let pixel = vec2<i32>(place.xy);
    let seen = seen_at(pixel);
    // A negative alpha stands for no reflection.
    let nothing = Resolved(vec4(0.0, 0.0, 0.0, -1.0), vec4(0.0));
    if !seen.exists || traced_share(seen.roughness) == 0.0 {
        return nothing;
    }
    let stride = f32(params.mirror_stride);
    let at = vec4(seen.position, 1.0);
    let is_moving = length(pixels_moved(at, at)) > STILL;
    let is_changing = is_moving || calm_frames() < params.frames;
    // While things change, a pixel cannot wait for its own turn.
    let spread = max(SHARPEST * select(1.0, stride, is_changing), ROUGH_SPREAD * seen.roughness * stride);
    let slack = pixel_width(seen.position);

    var sum = vec4(0.0);
    var total = 0.0;
    var nearness = 0.0;
    var least = vec4(1e30);
    var most = vec4(0.0);
    for (var i = 0; i < 9; i++) {
        let block = pixel / i32(params.mirror_stride) + vec2(i % 3, i / 3) - 1;
        if any(vec2<u32>(block) >= textureDimensions(mirror_origins)) || textureLoad(mirror_origins, block, 0).w == 0.0 {
            continue;
        }
        let tracer = tracing_pixel(block, params.mirror_stride);
        let other = seen_at(tracer);
        let alike = likeness(seen.normal, other.position - seen.position, other.normal, slack);
        let weight = alike * (exp(-0.5 * square(length(vec2<f32>(tracer - pixel)) / spread)) + 1e-4);
        let light = textureLoad(mirror_radiance, block, 0);
        sum += light * weight;
        total += weight;
        nearness += weight * (1.0 - light.a) / max(textureLoad(mirror_faces, block, 0).w, slack);
        least = min(least, light);
        most = max(most, light);
    }
    if total < 1e-10 {
        return nothing;
    }

    // A mirror's picture lies as far behind it as the things in it lie before it.
    let behind = total / max(nearness, 1e-3 * total) * saturate(1.0 - seen.roughness / FLAT_ROUGHNESS);
    let image = vec4(seen.position - toward_camera(seen.position) * behind, 1.0);
    var before = recall_reflection(vec2<f32>(pixel) - pixels_moved(image, image) * f32(is_moving));
    if is_changing {
        before.reflection = clamp(before.reflection, least, most);
    }
    let frames = select(min(4.0 * frames_to_average(), MOST_FRAMES), params.frames, is_changing);
    let weight = before.weight.r * (1.0 - 1.0 / frames) + total;
    // What a long calm has gathered must not outweigh the frames after it.
    let kept = select(weight, min(weight, frames * max(total, 0.5)), is_changing);
    return Resolved(mix(before.reflection, sum / total, total / kept), vec4(kept));
}
