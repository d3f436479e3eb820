// Tiles a material's textures over flat faces in world space, at the one density that the
// environment's param `texels_per_metre` gives. A box of any size then needs no coordinates of its
// own, and neighbours line up.

#import framewright::mesh::MeshPoint
#import framewright::standard::color_texture

struct Environment {
    texels_per_metre: f32,
}

// A material's `uv_offset` slides its textures, and keyframes make them flow.
struct Tiled {
    uv_offset: vec2<f32>,
}

var<uniform> environment: Environment;
var<storage> materials: array<Tiled>;

fn displace(vertex: MeshPoint) -> MeshPoint {
    // Rows run level, and along X on a floor.
    let level = cross(vec3(0.0, 1.0, 0.0), vertex.normal);
    let right = normalize(select(level, vec3(1.0, 0.0, 0.0), dot(level, level) < 1e-4));
    let down = cross(right, vertex.normal);
    let texel = vec2(dot(vertex.position, right), dot(vertex.position, down)) * environment.texels_per_metre;

    var point = vertex;
    point.uv = texel / vec2<f32>(textureDimensions(color_texture)) + materials[point.material].uv_offset;
    point.tangent = vec4(right, 1.0);
    return point;
}
