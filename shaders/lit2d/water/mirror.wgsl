// Paints the sprites upside down: what stands about its foot, and any other about the waterline
// below it. The view reaches past the picture, so that things just out of sight are reflected.

// `custom` carries the picture's row that the object is mirrored about, that of its foot, and whether it stands.
#define CUSTOM_VARYING

#import framewright::material::project
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::view::view
#import "../foot.wgsl"::{foot_row, pixel_from_world, standing}
#import "../paint.wgsl"::{Painted, paint}
#import "reflective.wgsl"::{key_color, reflectivity, reflectivity_at}

const NO_WATER: f32 = 1e6;
// So many columns across an object are searched for water.
const SOUNDINGS: i32 = 5;

struct Params {
    picture_size: vec2<f32>,
    side_view: f32,
}

struct Object {
    world_from_object: mat4x3<f32>,
    sprite: u32,
    map_tile: u32,
}

var<uniform> params: Params;
var<storage> objects: array<Object>;
var water_rows: texture_2d<u32>;

// The first row of water at a pixel or below it.
fn water_below(pixel: vec2<f32>) -> f32 {
    // That of `water_rows`. On DirectX, Wine 8 garbles a texture's size if an invariant position depends on it.
    let size = vec2(u32(view.size.x), (u32(view.size.y) + 31u) / 32u);
    let start = min(vec2<u32>(max(pixel, vec2(0.0))), vec2(size.x - 1u, 32u * size.y));
    var wanted = ~0u << (start.y % 32u);
    for (var word = start.y / 32u; word < size.y; word++) {
        let rows = textureLoad(water_rows, vec2(start.x, word), 0).r & wanted;
        if rows != 0u {
            return f32(32u * word + firstTrailingBit(rows));
        }
        wanted = ~0u;
    }
    return NO_WATER;
}

// The highest water under an object, from its top down: it may be partly sunk.
fn waterline(object: u32, foot: f32) -> f32 {
    let placed = objects[object].world_from_object;
    // A sprite's quad starts at its origin, and a mesh is taken to lie around that.
    let middle = pixel_from_world(placed * vec4(vec2(0.5 * f32(objects[object].sprite)), 0.0, 1.0));
    let size = max((abs(placed[0].xy) + abs(placed[1].xy)) / view.texel_size - 1.0, vec2(0.0));
    let start = select(foot, middle.y - 0.5 * size.y, params.side_view != 0.0);
    var row = NO_WATER;
    for (var i = 0; i < SOUNDINGS; i++) {
        row = min(row, water_below(vec2(middle.x + size.x * (f32(i) / f32(SOUNDINGS - 1) - 0.5) + 0.01, start)));
    }
    return row;
}

fn mirror_row(object: u32, foot: f32) -> f32 {
    let is_seen_from_above = params.side_view == 0.0;
    if reflectivity(object) > 0.0 && key_color(object).a == 0.0 {
        return NO_WATER;
    }
    if is_seen_from_above && standing(object) > 0.0 {
        return foot;
    }
    if is_seen_from_above && objects[object].map_tile != 0u {
        return NO_WATER;
    }
    return waterline(object, foot);
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    let foot = foot_row(vertex.object);
    let row = mirror_row(vertex.object, foot);
    let border = 0.5 * (view.size - params.picture_size);
    let upright = pixel_from_world(point.position);
    let mirrored = vec2(upright.x, 2.0 * row - upright.y) - border;
    let clip = (mirrored / params.picture_size - 0.5) * vec2(2.0, -2.0);
    point.clip = vec4(clip, select(-1.0, point.clip.z, row < NO_WATER), 1.0);
    point.custom = vec4(row - border.y, foot - border.y, standing(vertex.object), 0.0);
    return point;
}

// The stance's third number is how many pixels higher the mirrored pixel lies.
@fragment
fn fragment_main(point: MeshPoint, @builtin(front_facing) front_facing: bool) -> Painted {
    let rows = round(point.custom.xy);
    let lift = 2.0 * (point.clip.y - rows.x);
    let above_foot = max(rows.y - (point.clip.y - lift), 0.0) * view.texel_size;
    let painted = paint(point, !front_facing, vec3(above_foot * point.custom.z, point.custom.z, lift));
    if lift < 0.0 || reflectivity_at(point.object, painted.albedo.rgb) > 0.0 {
        discard;
    }
    return painted;
}
