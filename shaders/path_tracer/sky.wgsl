// The environment as a light, and directions toward its bright parts from tabulate_sky.wgsl's sums.

#import framewright::environment::environment as ambience
#import framewright::environment_map::map_color
#import framewright::math::PI
#import framewright::panorama::direction_from_uv
#import framewright::sampling::{random, random_pair}
#import framewright::surroundings::surroundings

struct Placement {
    map_rotation: f32,
}

var<uniform> environment: Placement;
var sky_rows: texture_2d<f32>;
var sky_column: texture_2d<f32>;

// What `surroundings` gives, but with a map unblurred: paths do the blurring.
fn sky_light(direction: vec3<f32>, roughness: f32) -> vec3<f32> {
#ifdef STUDIO
    return map_color(direction);
#else ifdef ENVIRONMENT_MAP
    return ambience.ambient + map_color(direction);
#else
    return surroundings(direction, roughness);
#endif
}

// How often an area sample goes to the environment, not to an emissive surface. Even light gets
// none, since the materials' own samples follow it better.
fn sky_chance(emitted_power: f32) -> f32 {
    let share = select(1.0, 0.5, emitted_power > 0.0);
#ifdef STUDIO
    return share;
#else ifdef ENVIRONMENT_MAP
    return share;
#else
    return 0.0;
#endif
}

// A row of `sky_rows` or all of `sky_column` is a line of sums, which starts at `first` and runs `along`.
fn sum_of(sums: texture_2d<f32>, first: vec2<u32>, along: vec2<u32>, count: u32) -> f32 {
    return select(0.0, textureLoad(sums, first + along * (max(count, 1u) - 1u), 0).x, count > 0u);
}

fn pick_cell(sums: texture_2d<f32>, first: vec2<u32>, along: vec2<u32>) -> u32 {
    var low = 0u;
    var high = dot(textureDimensions(sums), along);
    let wanted = random() * sum_of(sums, first, along, high);
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if sum_of(sums, first, along, middle) <= wanted {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// How many times likelier a cell is than the mean of its line.
fn cell_density(sums: texture_2d<f32>, first: vec2<u32>, along: vec2<u32>, cell: u32) -> f32 {
    let count = dot(textureDimensions(sums), along);
    return f32(count) * (sum_of(sums, first, along, cell + 1u) - sum_of(sums, first, along, cell)) / sum_of(sums, first, along, count);
}

fn sample_sky() -> vec3<f32> {
    let row = pick_cell(sky_column, vec2(0u), vec2(0u, 1u));
    let column = pick_cell(sky_rows, vec2(0u, row), vec2(1u, 0u));
    let uv = (vec2(f32(column), f32(row)) + random_pair()) / vec2<f32>(textureDimensions(sky_rows));
    return direction_from_uv(uv - vec2(environment.map_rotation / (2.0 * PI), 0.0));
}

// By solid angle.
fn sky_pdf(direction: vec3<f32>) -> f32 {
    let heading = atan2(direction.x, 1e-12 - direction.z) + environment.map_rotation;
    let uv = vec2(fract(0.5 + heading / (2.0 * PI)), atan2(length(direction.xz), direction.y) / PI);
    let size = textureDimensions(sky_rows);
    let cell = min(vec2<u32>(uv * vec2<f32>(size)), size - 1u);
    let density = cell_density(sky_column, vec2(0u), vec2(0u, 1u), cell.y) * cell_density(sky_rows, vec2(0u, cell.y), vec2(1u, 0u), cell.x);
    return density / (2.0 * PI * PI * max(length(direction.xz), 1e-6));
}
