// depth.wgsl and forward.wgsl for a multisampled diorama. A cut-out is tested at every sample, so that
// a sprite's outline is as smooth as a mesh's. Several surfaces may share a pixel, so each does for
// itself what lighting/diorama_sunlight.wgsl does for the pixel.

#ifdef HAS_LAYERS
#define LAYERED
#import framewright::layered::stack_layers
#endif
#import framewright::billboards::{clearance, reach_of, stand_up}
#import framewright::lights::lights
#import framewright::material::{coverage, project, surface}
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::pass_camera::load_under
#import framewright::shading::{own_reach, shade}
#import framewright::shadows::sunlight_at
#import framewright::standard::standard_cutoff

// The standard pattern, in pixels from the middle.
const SAMPLES = array(vec2(-0.125, -0.375), vec2(0.375, -0.125), vec2(-0.375, 0.125), vec2(0.125, 0.375));

struct Params {
    shadow_bias: f32,
}

struct Shaded {
    @location(0) color: vec4<f32>,
#ifdef QUEUE_CUTOUT
    @builtin(sample_mask) mask: u32,
#endif
}

var<uniform> params: Params;
var contact: texture_2d<f32>;

// The point with the texture coordinates that it has so many pixels away.
fn shifted(middle: MeshPoint, pixels: vec2<f32>) -> MeshPoint {
    var point = middle;
    point.uv += dpdx(middle.uv) * pixels.x + dpdy(middle.uv) * pixels.y;
    point.second_uv += dpdx(middle.second_uv) * pixels.x + dpdy(middle.second_uv) * pixels.y;
    return point;
}

fn covered_samples(point: MeshPoint) -> u32 {
    var mask = 0u;
    for (var i = 0u; i < 4u; i++) {
        mask |= u32(coverage(shifted(point, SAMPLES[i])) >= standard_cutoff(point)) << i;
    }
    return mask;
}

fn sun_seen(point: MeshPoint, reach: f32) -> f32 {
    var lit = select(load_under(contact, point.clip.xy).r, 1.0, reach > 0.0);
#ifdef SHADOWS
    let to_sun = -lights[0].direction;
    lit = min(lit, sunlight_at(point.position + to_sun * (params.shadow_bias + clearance(reach, to_sun))));
#endif
    return lit;
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn cut(point: MeshPoint, @builtin(front_facing) front_facing: bool) -> @builtin(sample_mask) u32 {
    return covered_samples(seen_side(point, front_facing));
}

@fragment
fn light(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Shaded {
    var point = seen_side(interpolated, front_facing);
    var out: Shaded;
#ifdef QUEUE_CUTOUT
    out.mask = covered_samples(point);
#ifdef SPRITE
    // The pixel's middle may lie in a clear texel, whose colour is anything.
    let is_clear = coverage(point) < standard_cutoff(point);
    point = shifted(point, SAMPLES[firstTrailingBit(out.mask) % 4u] * f32(is_clear));
#endif
#endif
    var seen = surface(point);
#ifdef LAYERED
    seen = stack_layers(seen, point);
#endif
    own_reach = reach_of(point);
    out.color = vec4(shade(seen, point.position, point.clip.xy, sun_seen(point, own_reach)), 1.0);
    return out;
}
