// Paints glass, water and all else that is blended, from back to front.

#import framewright::color::clamp_hdr
#import framewright::material::{coverage, project, surface}
#import framewright::math::square
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::{toward_camera, view}
#import "air.wgsl"::through_haze
#import "art_pixel.wgsl"::{art_pixel_at, is_before}
#import "figure_grid.wgsl"::remainder_at
#import "light.wgsl"::{in_bands, light_on}
#import "range.wgsl"::range_of
#import "veil.wgsl"::ON_FIGURE

// What a smooth surface mirrors at a glancing angle, as a share of the light that falls on it.
const SHEEN: vec3<f32> = vec3(0.45, 0.6, 0.8);
// What is this near may be held, and so keeps a grid of its own while the eye stands still.
const ARMS_REACH: f32 = 1.2;

struct Mover {
    world_from_object: mat4x3<f32>,
    previous_world_from_object: mat4x3<f32>,
    anchor: vec3<f32>,
}

var<storage> objects: array<Mover>;

struct Params { art_pixel_width: i32 }
var<uniform> params: Params;

struct Blended {
    @location(0) color: vec4<f32>,
    @location(1) surface: vec4<f32>,    // see veil.wgsl
}

// The middle of an art pixel may be hidden by its nearer neighbour, and still has to be painted.
fn farthest_around(pixel: vec2<i32>) -> f32 {
    var farthest = art_pixel_at(pixel).range;
    for (var corner = 0; corner < 4; corner++) {
        let aside = (vec2(corner & 1, corner >> 1u) * 2 - 1) * (params.art_pixel_width - 1);
        farthest = max(farthest, art_pixel_at(pixel + aside).range);
    }
    return farthest;
}

fn grid_of(point: MeshPoint, offset: vec3<f32>) -> vec3<f32> {
    let facing = normalize(cross(dpdx(offset), dpdy(offset)));
    let object = &objects[point.object];
    let shift = object.world_from_object - object.previous_world_from_object;
    let moves = any(shift * vec4(1.0, 2.0, 3.0, 4.0) != vec3(0.0));
    if moves || view.orthographic != 0u || distance(object.anchor, view.origin) < ARMS_REACH {
        return vec3(remainder_at(object.anchor), ON_FIGURE);
    }
    return facing;
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Blended {
    let point = seen_side(interpolated, front_facing);
    let seen = surface(point);
    let covered = saturate(coverage(point));
    let offset = point.position - view.origin;
    let range = range_of(offset);
    let grid = grid_of(point, offset);
    if covered == 0.0 || !is_before(range, farthest_around(vec2<i32>(point.clip.xy))) {
        discard;
    }
    let light = light_on(point.position, seen.normal, seen.occlusion, range);
    let glancing = square(1.0 - saturate(dot(seen.normal, toward_camera(point.position))));
    let mirrored = in_bands(glancing * square(1.0 - seen.roughness)) * saturate(4.0 * covered) * 0.6;
    let alpha = mix(covered, 1.0, mirrored);
    let color = mix((seen.base_color * light + seen.emissive) * covered, SHEEN * light, mirrored) / alpha;
    return Blended(vec4(clamp_hdr(through_haze(color, offset)) * alpha, alpha), vec4(grid, range));
}
