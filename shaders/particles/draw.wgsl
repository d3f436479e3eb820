// Draws each listed ember as a soft dot that faces the camera, and cools as it ages.

#import "ember.wgsl"::Ember
#import framewright::background::with_glow
#import framewright::math::square
#import framewright::view::ahead_from_depth

// A dot with a smaller radius, in pixels, would twinkle as it moved. It is dimmed instead.
const SMALLEST: f32 = 1.5;
// An ember fades over this many metres as it nears the surface behind it.
const SOFTNESS: f32 = 0.1;
// How fast each channel dies away: blue first, and red last.
const COOLING: vec3<f32> = vec3(1.0, 1.8, 3.0);
// Two triangles.
const CORNERS = array(
    vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0),
    vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0),
);

struct Params {
    glow: vec3<f32>,
    size: f32,
}

// The dots are smooth already, so they are drawn after any anti-aliasing, and without its jitter.
struct SteadyView {
    unjittered_clip_from_world: mat4x4<f32>,
    size: vec2<f32>,
    texel_size: f32,
}

struct Dot {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) radiance: vec3<f32>,
}

var<uniform> params: Params;
var<uniform> view: SteadyView;
var<storage> embers: array<Ember>;
var<storage> visible: array<u32>;
var depth: texture_depth_2d;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Dot {
    let ember = embers[visible[instance]];
    let center = view.unjittered_clip_from_world * vec4(ember.position, 1.0);
    let true_radius = params.size / (view.texel_size * center.w);
    let radius = max(true_radius, SMALLEST);
    let offset = CORNERS[index] * 2.0 * radius / view.size * center.w;

    let spent = ember.age / ember.lifespan;
    let heat = pow(vec3(1.0 - spent), COOLING) * smoothstep(0.0, 0.08, spent);
    return Dot(center + vec4(offset, 0.0, 0.0), CORNERS[index], params.glow * heat * square(true_radius / radius));
}

@fragment
fn fragment_main(spot: Dot) -> @location(0) vec4<f32> {
    let behind = ahead_from_depth(textureLoad(depth, vec2<u32>(spot.clip.xy), 0));
    let clearance = saturate((behind - ahead_from_depth(spot.clip.z)) / SOFTNESS);
    let shape = square(saturate(1.0 - dot(spot.corner, spot.corner)));
    let glow = spot.radiance * shape * clearance;
#ifdef CLEAR_BACKGROUND
    return with_glow(vec4(0.0), glow);
#else
    return vec4(glow, 0.0);
#endif
}
