// Records all that lines and occlusion need to know about the nearest sprite at each pixel.

#import framewright::material::cut_out
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::view::ahead_from_world
#import "controls.wgsl"::{materials, objects}
#import "grid.wgsl"::pixel_width
#import "ids.wgsl"::{AREA, LEVEL, short_id}
#import "sprite.wgsl"::{face_normal, project_as_sprite, rounded}

// A face that is edge-on has no useful slope.
const STEEPEST: f32 = 100.0;

var<storage> selected: array<u32>;
var line_marks_texture: texture_2d<f32>;
var nearest_repeat: sampler;

struct Record {
    @location(0) true_depth: f32,
    @location(1) slope: vec2<f32>,
    @location(2) normal: vec4<f32>,
    @location(3) ids: vec4<u32>,
    @location(4) marks: vec4<u32>,
}

fn object_ids(point: MeshPoint, is_level: bool) -> vec4<u32> {
    let object = &objects[point.object];
    let id = short_id(select(object.id, object.line_id, object.line_id != 0u));
    let selection = selected[short_id(object.id)];
    let area = select(0u, object.area | AREA, is_level && object.area != 0u);
    return vec4(id, object.sort_index, point.material, select(area, selection, selection != 0u));
}

fn material_marks(point: MeshPoint) -> vec4<u32> {
    let material = &materials[point.material];
#ifdef HAS_LINE_MARKS_TEXTURE
    let painted = textureSampleLevel(line_marks_texture, nearest_repeat, point.uv, 0.0);
    var marks = vec4(vec3<u32>(round(painted.rgb * 255.0)), u32(painted.a > 0.5));
#else
    let id = select(point.material % 255u + 1u, material.material_id, material.material_id != 0u);
    var marks = vec4(id, material.section, u32(round(saturate(material.line_weight) * 255.0)), material.material_lines);
#endif
    marks.g = (marks.g + objects[point.object].mesh_sections * point.object) % 256u;
    return marks;
}

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return project_as_sprite(vertex);
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> Record {
    let point = seen_side(interpolated, front_facing);
    let ahead = ahead_from_world(point.position);
    let slope = vec2(dpdx(ahead), dpdy(ahead)) / pixel_width(ahead);
    let is_level = face_normal(point).y > LEVEL;
    cut_out(point);
    return Record(
        ahead,
        clamp(slope, vec2(-STEEPEST), vec2(STEEPEST)),
        vec4(rounded(point.normal, point), 1.0),
        object_ids(point, is_level),
        material_marks(point),
    );
}
