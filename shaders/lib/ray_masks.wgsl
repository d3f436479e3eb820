// Whether a ray passes through a hole in a cut-out, by the standard material's coverage.

#import framewright::geometry::{IS_SPRITE, geometry, quad, triangle_vertices, vertex_of}
#import framewright::mesh::objects
#import framewright::sprite::{objects as pictures}
#import framewright::standard::{COLOR, materials}

const NO_MASK: u32 = 0xffffffffu;
const REPEAT: u32 = 1u;
const MIRROR: u32 = 2u;
const LINEAR: u32 = 16u;

// `header` has its width, its height and its sampler.
fn mask_texel(mask: u32, header: vec4<u32>, place: vec2<f32>) -> f32 {
    let size = vec2<f32>(header.xy);
    let wrap = vec2(header.z, header.z >> 2u) & vec2(3u);
    let repeated = place - size * floor((place + 0.5) / size);
    let twice = place - 2.0 * size * floor((place + 0.5) / (2.0 * size));
    let wrapped = select(select(place, repeated, wrap == vec2(REPEAT)), min(twice, 2.0 * size - 1.0 - twice), wrap == vec2(MIRROR));
    let texel = vec2<u32>(clamp(wrapped, vec2(0.0), size - 1.0));
    let byte = texel.y * header.x + texel.x;
    return unpack4x8unorm(quad(geometry.extras, mask + 1u + byte / 16u)[byte / 4u % 4u])[byte % 4u];
}

fn sample_mask(mask: u32, uv: vec2<f32>) -> f32 {
    let header = quad(geometry.extras, mask);
    let place = uv * vec2<f32>(header.xy) - 0.5;
    let first = floor(place);
    let along = select(step(vec2(0.5), place - first), place - first, (header.z & LINEAR) != 0u);
    let top = mix(mask_texel(mask, header, first), mask_texel(mask, header, first + vec2(1.0, 0.0)), along.x);
    let bottom = mix(mask_texel(mask, header, first + vec2(0.0, 1.0)), mask_texel(mask, header, first + 1.0), along.x);
    return mix(top, bottom, along.y);
}

fn is_hole(object: u32, traits: u32, mask: u32, triangle: u32, barycentrics: vec2<f32>) -> bool {
    let material = &materials[objects[object].material];
    let vertices = triangle_vertices(object, triangle);
    let a = vertex_of(object, vertices.x);
    let b = vertex_of(object, vertices.y);
    let c = vertex_of(object, vertices.z);
    let shares = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics);
    var alpha = material.color.a * dot(vec3(a.color.a, b.color.a, c.color.a), shares);
    var uv = mat3x2(a.uv, b.uv, c.uv) * shares;
    if (traits & IS_SPRITE) != 0u {
        uv = pictures[object].uv_rect.xy + uv * pictures[object].uv_rect.zw;
        alpha *= pictures[object].tint.a;
    } else {
        uv = select(uv, mat3x2(a.second_uv, b.second_uv, c.second_uv) * shares, (material.second_uv_mask & COLOR) != 0u);
        uv = mat2x2(material.uv_transform.xy, material.uv_transform.zw) * uv + material.uv_offset;
    }
    if mask != NO_MASK {
        alpha *= sample_mask(mask, uv);
    }
    return alpha < material.cutoff;
}
