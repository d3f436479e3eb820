// Draws each particle as a square or a disc of one colour.

#import "particle.wgsl"::Particle
#import framewright::view::{ahead_from_world, clip_from_uv, uv_from_clip, view}

// Two triangles.
const CORNERS = array(
    vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(-0.5, 0.5),
    vec2(-0.5, 0.5), vec2(0.5, -0.5), vec2(0.5, 0.5),
);
// Round numbers in a scene put particles exactly between two pixels, where the least error in a
// pan would tip them either way.
const TIE_BREAK: f32 = 1.0 / 64.0;
// Shaves a disc, in pixels, so that one 3 pixels wide is a cross and not a square.
const DISC_INSET: f32 = 0.15;

struct Sprite {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) color: vec3<f32>,
    @location(1) @interpolate(flat) center: vec2<f32>,
    @location(2) @interpolate(flat) radius: f32,
    @location(3) @interpolate(flat) ahead: f32,
}

var<storage> particles: array<Particle>;
var true_depth: texture_2d<f32>;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> Sprite {
    let particle = particles[slot];
    let clip = view.clip_from_world * vec4(particle.position, 1.0);
    if particle.size < 0.0 || clip.w <= 0.0 {
        return Sprite(vec4(0.0, 0.0, -1.0, 1.0), vec3(0.0), vec2(0.0), 0.0, 0.0);
    }
    var center = uv_from_clip(clip.xy / clip.w) * view.size;
    var width = max(particle.size / (view.texel_size * clip.w), particle.min_width);
#ifdef SNAP
    // Rounding the corner centres an odd width on a pixel, and an even one between pixels.
    width = round(width);
    center = round(center - width / 2.0 + TIE_BREAK) + width / 2.0;
#endif
    let corner = clip_from_uv((center + CORNERS[index] * width) / view.size);
    let radius = select(width, width / 2.0 - DISC_INSET, particle.round > 0.5 && width > 1.5);
    return Sprite(vec4(corner, clip.z / clip.w, 1.0), particle.color, center, radius, ahead_from_world(particle.position));
}

@fragment
fn fragment_main(sprite: Sprite) -> @location(0) vec4<f32> {
    let hidden = sprite.ahead > textureLoad(true_depth, vec2<u32>(sprite.clip.xy), 0).r;
    if hidden || distance(sprite.clip.xy, sprite.center) > sprite.radius {
        discard;
    }
    return vec4(sprite.color, 1.0);
}
