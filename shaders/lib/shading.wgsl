// Lights a surface with everything in the scene. Deferred, forward and transparent passes all end
// here, which is why their pictures agree.

#import framewright::billboards::clearance
#import framewright::brdf::{Brdf, Surface, fresnel, make_brdf, reflected}
#import framewright::color::clamp_hdr
#import framewright::environment::{environment, sky_color}
#import framewright::environment_map::from_map
#import framewright::frame::frame
#import framewright::lamp_shadows::lamplight_at
#ifdef LAYERED
#import framewright::layered::{layered_environment, layered_reflection}
#endif
#import framewright::lights::{SPOT, cone_falloff, distance_falloff, lights}
#import framewright::math::square
#import framewright::pass_camera::load_under
#import framewright::tiles::{LightTiles, list_start}
#import framewright::view::toward_camera

var<storage> light_tiles: LightTiles;
// With AMBIENT_OCCLUSION: the share of ambient light that reaches each pixel.
var openness: texture_2d<f32>;
// With BILLBOARD_REACH: each pixel's distance from the axis of its billboard, or 0.
var billboard_reach: texture_2d<f32>;
// A pass that draws the billboard may set that distance here.
var<private> own_reach: f32;

// With LAYERED, the pass has stacked the surface's layers.
fn response(brdf: Brdf, to_light: vec3<f32>) -> vec3<f32> {
#ifdef LAYERED
    return layered_reflection(to_light);
#else
    return reflected(brdf, to_light);
#endif
}

fn from_environment(surface: Surface, brdf: Brdf) -> vec3<f32> {
    var total = environment.ambient * surface.base_color;
#ifdef LAYERED
    total = layered_environment();
#else ifdef STUDIO
    total = from_map(brdf);
#else ifdef ENVIRONMENT_MAP
    total += from_map(brdf);
#else
    if environment.sky_reflection > 0.0 {
        // The sky is not blurred for rough surfaces; they reflect less of it instead.
        let mirrored = reflect(-brdf.to_eye, brdf.normal);
        let above_ground = smoothstep(-0.2, 0.05, mirrored.y);
        let share = environment.sky_reflection * above_ground * square(1.0 - saturate(surface.roughness));
        total += sky_color(mirrored) * fresnel(brdf, brdf.n_dot_v) * share;
    }
#endif
    return total * saturate(surface.occlusion);
}

fn from_suns(brdf: Brdf, sunlight: f32) -> vec3<f32> {
    var total = vec3(0.0);
    for (var i = 0u; i < frame.sun_count; i++) {
        let sun = &lights[i];
        total += response(brdf, -sun.direction) * sun.radiance * mix(1.0, sunlight, sun.shadows);
    }
    return total;
}

// A point or spot light.
fn from_lamp(brdf: Brdf, position: vec3<f32>, row: u32, reach: f32) -> vec3<f32> {
    let lamp = &lights[row];
    let offset = lamp.position - position;
    let distance_squared = dot(offset, offset);
    var falloff = distance_falloff(distance_squared, lamp.range);
#ifdef LAYERED
    // Light from behind may come through.
    let facing = 1.0;
#else
    let facing = dot(offset, brdf.normal);
#endif
    if falloff * facing <= 0.0 {
        return vec3(0.0);
    }
    let to_light = offset * inverseSqrt(distance_squared);
    if lamp.kind == SPOT {
        falloff *= cone_falloff(lamp.direction, lamp.cone, to_light);
    }
#ifdef LAMP_SHADOWS
    let receiver = position + to_light * min(clearance(reach, to_light), 0.9 * sqrt(distance_squared));
    falloff *= lamplight_at(receiver, brdf.normal, row);
#endif
    return response(brdf, to_light) * lamp.radiance * falloff;
}

// All the lamps on the list of the tile that holds `pixel`.
fn from_lamps(brdf: Brdf, position: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
#ifdef BILLBOARD_REACH
    let reach = max(textureLoad(billboard_reach, vec2<u32>(pixel), 0).r, own_reach);
#else
    let reach = own_reach;
#endif
    let grid = light_tiles.grid;
    var slot = list_start(grid, vec2<u32>(pixel / f32(grid.tile_size)));
    var group = light_tiles.groups[slot];
    var total = vec3(0.0);
    while group.bits != 0u {
        total += from_lamp(brdf, position, group.first + firstTrailingBit(group.bits), reach);
        group.bits &= group.bits - 1u;
        if group.bits == 0u {
            slot++;
            group = light_tiles.groups[slot];
        }
    }
    return total;
}

// The radiance that leaves a surface for the camera. `sunlight` is 0 in the sun's shadow.
fn shade(surface: Surface, position: vec3<f32>, pixel: vec2<f32>, sunlight: f32) -> vec3<f32> {
    let brdf = make_brdf(surface, toward_camera(position));
    let direct = from_suns(brdf, sunlight) + from_lamps(brdf, position, pixel);
    var ambient = from_environment(surface, brdf);
#ifdef AMBIENT_OCCLUSION
    ambient *= load_under(openness, pixel).r;
#endif
#ifdef TRACED_LIGHTING
    // effects/traced_lighting.toml adds it later.
    ambient = vec3(0.0);
#endif
    return clamp_hdr(surface.emissive + ambient + direct);
}
