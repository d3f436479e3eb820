// Running sums of the environment's brightness over a panorama, before it is turned: along each row,
// and then down the rows' totals.

#import framewright::color::{clamp_hdr, luminance}
#import framewright::panorama::{direction_from_uv, sample_panorama}
#import framewright::studio::studio_light

// Keeps every direction possible, and every sum above zero.
const DIMMEST: f32 = 1e-6;

var environment_map: texture_2d<f32>;
var row_sums: texture_storage_2d<r32float, write>;
var sky_rows: texture_2d<f32>;
var column_sums: texture_storage_2d<r32float, write>;

fn radiance(direction: vec3<f32>, columns: f32) -> vec3<f32> {
#ifdef STUDIO
    return studio_light(direction);
#else ifdef ENVIRONMENT_MAP
    let mip = max(log2(f32(textureDimensions(environment_map).x) / columns), 0.0);
    return clamp_hdr(sample_panorama(environment_map, direction, mip));
#else
    return vec3(1.0);
#endif
}

// From its corners, so that it counts what filtering brings in from a bright neighbour.
fn brightness(cell: vec2<u32>, size: vec2<f32>) -> f32 {
    var total = DIMMEST;
    for (var corner = 0u; corner < 4u; corner++) {
        let uv = vec2<f32>(cell + vec2(corner & 1u, corner >> 1u)) / size;
        total += luminance(radiance(direction_from_uv(uv), size.x));
    }
    return total;
}

@compute @workgroup_size(1, 64)
fn sum_rows(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(row_sums);
    // Rows near the poles cover less of the sphere.
    let girth = length(direction_from_uv((vec2<f32>(id.xy) + 0.5) / vec2<f32>(size)).xz);
    var sum = 0.0;
    for (var column = 0u; column < size.x; column++) {
        sum += brightness(vec2(column, id.y), vec2<f32>(size)) * girth;
        textureStore(row_sums, vec2(column, id.y), vec4(sum));
    }
}

@compute @workgroup_size(1)
fn sum_column() {
    let size = textureDimensions(sky_rows);
    var sum = 0.0;
    for (var row = 0u; row < size.y; row++) {
        sum += textureLoad(sky_rows, vec2(size.x - 1u, row), 0).x;
        textureStore(column_sums, vec2(0u, row), vec4(sum));
    }
}
