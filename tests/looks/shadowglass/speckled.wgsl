// Matte paint: cubes of random colour, `grain` metres across, with finer specks on them.

#import framewright::brdf::{Surface, unlit_surface}
#import framewright::mesh::MeshPoint
#import framewright::noise::hash_cell

struct Speckled { color: vec4<f32>, grain: f32, specks: f32 }
var<storage> materials: array<Speckled>;

fn random_color(at: vec3<f32>) -> vec3<f32> {
    // Shifted, so that no wall lies along the sides of the cubes.
    let cell = vec3<i32>(floor(at + 0.437));
    let key = cell.xy + cell.z * vec2(131, 719);
    return vec3(hash_cell(key), hash_cell(key + 5000), hash_cell(key - 5000));
}

fn surface(point: MeshPoint) -> Surface {
    let material = materials[point.material];
    let at = point.position / material.grain;
    let color = mix(random_color(at), random_color(at * 16.0), material.specks);
    return unlit_surface((0.1 + 0.9 * color) * material.color.rgb, point.normal);
}
