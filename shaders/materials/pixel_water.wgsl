// Level water that ripples in whole texels, at the environment's `texels_per_metre`. It flows
// toward +Z. Lamps glint on it, and its crests catch the sky.

#import framewright::brdf::Surface
#import framewright::clock::{drifting_noise, now, stepped}
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_surface

const FLOW: f32 = 0.5;              // metres a second
const FRAMES_A_SECOND: f32 = 10.0;
// How many there are to a metre, across the flow and along it.
const SWELLS: vec2<f32> = vec2(0.9, 1.7);
const RIPPLES: vec2<f32> = vec2(2.6, 7.0);

struct Environment {
    texels_per_metre: f32,
}

struct Water {
    crest_color: vec3<f32>,
}

var<uniform> environment: Environment;
var<storage> materials: array<Water>;

fn surface(point: MeshPoint) -> Surface {
    let time = stepped(now(), FRAMES_A_SECOND);
    let at = floor(point.position.xz * environment.texels_per_metre) / environment.texels_per_metre;
    let swell = drifting_noise(at * SWELLS, vec2(0.0, -FLOW) * SWELLS, time) - 0.5;
    let ripple = drifting_noise(at * RIPPLES + swell, vec2(0.2, -0.6 * FLOW) * RIPPLES, time) - 0.5;
    let height = swell + 0.8 * ripple;

    var out = standard_surface(point);
    out.base_color *= 1.0 + 0.25 * round(3.0 * height);
    out.base_color = select(out.base_color, materials[point.material].crest_color, abs(height - 0.3) < 0.035);
    out.normal = normalize(vec3(0.12 * swell, 1.0, 0.45 * ripple));
    return out;
}
