// Level water that ripples in whole texels, at the environment's `texels_per_metre`. It flows
// toward +Z. Lamps glint on it, and its crests catch the sky.

#import framewright::brdf::Surface
#import framewright::frame::frame
#import framewright::mesh::MeshPoint
#import framewright::noise::value_noise
#import framewright::standard::standard_surface

const FLOW: f32 = 0.5;              // metres a second
const FRAMES_A_SECOND: f32 = 10.0;

struct Environment {
    texels_per_metre: f32,
}

struct Water {
    crest_color: vec3<f32>,
}

var<uniform> environment: Environment;
var<storage> materials: array<Water>;

fn surface(point: MeshPoint) -> Surface {
    let time = floor(frame.time * FRAMES_A_SECOND) / FRAMES_A_SECOND;
    let at = floor(point.position.xz * environment.texels_per_metre) / environment.texels_per_metre;
    let swell = value_noise(vec2(at.x, at.y - FLOW * time) * vec2(0.9, 1.7)) - 0.5;
    let ripple = value_noise(vec2(at.x + 0.2 * time, at.y - 0.6 * FLOW * time) * vec2(2.6, 7.0) + swell) - 0.5;
    let height = swell + 0.8 * ripple;

    var out = standard_surface(point);
    out.base_color *= 1.0 + 0.25 * round(3.0 * height);
    out.base_color = select(out.base_color, materials[point.material].crest_color, abs(height - 0.3) < 0.035);
    out.normal = normalize(vec3(0.12 * swell, 1.0, 0.45 * ripple));
    return out;
}
