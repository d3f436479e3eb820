// What effects/ray_hits.toml found, and the light that leaves it along the ray.

#import framewright::brdf::{Brdf, Surface, make_brdf, reflected}
#import framewright::color::{clamp_hdr, luminance}
#import framewright::environment_map::highlight_albedo
#import framewright::frame::frame
#import framewright::lights::{SPOT, cone_falloff, distance_falloff, lights}
#import framewright::math::{PI, safe_normalize}
#import framewright::rays::any_hit
#import framewright::sampling::{lifted, random}
#import "ray_tables/near_lamps.wgsl"::{lamps_near, next_lamp}

const SUN_DISTANCE: f32 = 1e30;

var origins: texture_2d<f32>;
var directions: texture_2d<f32>;
var faces: texture_2d<f32>;
var normals: texture_2d<f32>;
var colors: texture_2d<f32>;
var glows: texture_2d<f32>;

struct Landing {
    is_traced: bool,
    found: bool,
    direction: vec3<f32>,
    position: vec3<f32>,
    face: vec3<f32>,        // the triangle's normal, on the ray's side
}

fn landing_at(texel: vec2<u32>) -> Landing {
    let origin = textureLoad(origins, texel, 0);
    let direction = textureLoad(directions, texel, 0).xyz;
    let face = textureLoad(faces, texel, 0);
    // It stops just short, by more than a long ray's rounding.
    return Landing(origin.w > 0.0, face.w > 0.0, direction, origin.xyz + direction * face.w * 0.9999, face.xyz);
}

fn surface_at(texel: vec2<u32>) -> Surface {
    let normal = textureLoad(normals, texel, 0);
    let color = textureLoad(colors, texel, 0);
    return Surface(color.rgb, safe_normalize(normal.xyz), normal.w, color.a, 1.0, textureLoad(glows, texel, 0).rgb);
}

fn from_suns(brdf: Brdf, start: vec3<f32>) -> vec3<f32> {
    var total = vec3(0.0);
    for (var i = 0u; i < frame.sun_count; i++) {
        let sun = &lights[i];
        let light = reflected(brdf, -sun.direction) * sun.radiance;
        if luminance(light) > 0.0 && (sun.shadows == 0.0 || !any_hit(start, -sun.direction, SUN_DISTANCE)) {
            total += light;
        }
    }
    return total;
}

// Of the lamps that cast shadows, one is picked by its brightness here, and its ray speaks for all.
fn from_lamps(brdf: Brdf, start: vec3<f32>) -> vec3<f32> {
    var total = vec3(0.0);
    var picked = vec3(0.0);
    var to_picked = vec3(0.0);
    var weights = 0.0;
    var near = lamps_near(start);
    while next_lamp(&near) {
        let lamp = &lights[near.row];
        let offset = lamp.position - start;
        var falloff = distance_falloff(dot(offset, offset), lamp.range);
        if falloff * dot(offset, brdf.normal) <= 0.0 {
            continue;
        }
        let to_light = normalize(offset);
        if lamp.kind == SPOT {
            falloff *= cone_falloff(lamp.direction, lamp.cone, to_light);
        }
        let light = reflected(brdf, to_light) * lamp.radiance * falloff;
        let weight = luminance(light);
        if lamp.shadows == 0.0 {
            total += light;
        } else if weight > 0.0 {
            weights += weight;
            if random() * weights <= weight {
                picked = light / weight;
                to_picked = offset;
            }
        }
    }
    if weights > 0.0 && !any_hit(start, to_picked, 1.0) {
        total += picked * weights;
    }
    return total * f32(near.stride);
}

// `indirect` is the mean radiance that arrives there from all but the suns and the lamps.
fn radiance_from(landing: Landing, surface: Surface, indirect: vec3<f32>) -> vec3<f32> {
    let brdf = make_brdf(surface, -landing.direction);
    let start = lifted(landing.position, landing.face);
    let highlight = saturate(highlight_albedo(brdf, sqrt(brdf.alpha)));
    let albedo = PI * brdf.diffuse * (1.0 - highlight) + highlight;
    return clamp_hdr(surface.emissive + from_suns(brdf, start) + from_lamps(brdf, start) + albedo * indirect);
}
