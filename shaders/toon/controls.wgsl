// What artists set on materials and objects. docs/looks/sprite_world.md explains each member, and
// the pipeline's [defaults] give their values.

struct ToonMaterial {
    line_tint: vec3<f32>,
    line_weight: f32,
    shade_line_tint: vec3<f32>,
    line_mix: f32,
    line_constant: vec3<f32>,
    material_id: u32,
    material_lines: u32,
    section: u32,

    posterize: f32,
    dither: f32,
    shade_tint: vec3<f32>,
    shade_wash: f32,
#ifdef SHADE_SHIFT
    shade_shift: f32,
#endif
    ambient_trade: f32,
    light_bias: f32,
    vertex_bias: f32,
    sphere_normals: f32,
    screen_occlusion: f32,

    specular_color: vec3<f32>,
    specular_mode: u32,
    specular_exponent: f32,
    gloss: f32,
    anisotropy: f32,
    color: vec4<f32>,

    hair_position: f32,
    hair_pitch_gain: f32,
    hair_curvature: f32,
    hair_vertical_mask: f32,
    hair_distance_side: vec4<f32>,
    hair_distance_top: vec4<f32>,
    hair_exponent_side: vec4<f32>,
    hair_exponent_top: vec4<f32>,
    hair_gloss_side: vec4<f32>,
    hair_gloss_top: vec4<f32>,
}

struct ToonObject {
    world_from_object: mat4x3<f32>,
    receiver_sphere: vec4<f32>,
    receiver_plane: vec4<f32>,
    receiver_depth: f32,
    id: u32,
    line_id: u32,
    mesh_sections: u32,
    sort_index: u32,
    area: u32,
    sprite: u32,
}

var<storage> materials: array<ToonMaterial>;
var<storage> objects: array<ToonObject>;
