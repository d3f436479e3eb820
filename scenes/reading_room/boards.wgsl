// Varnished floorboards that run along z, each with its own shade and grain.

#import framewright::brdf::Surface
#import framewright::mesh::MeshPoint
#import framewright::noise::{hash_cell, value_noise}
#import framewright::standard::standard_surface

const BOARD: vec2<f32> = vec2(0.16, 1.7);       // metres
const GAP: f32 = 0.004;

fn surface(point: MeshPoint) -> Surface {
    var at = point.position.xz / BOARD;
    at.y += hash_cell(vec2(i32(floor(at.x)), 0));
    let luck = hash_cell(vec2<i32>(floor(at)));
    let grain = value_noise(at * vec2(7.0, 2.5) + luck * 50.0);

    // Gaps widen to a pixel and fade with distance, so that they do not shimmer.
    let width = max(fwidth(point.position.xz), vec2(GAP));
    let gaps = saturate(1.0 - (0.5 - abs(fract(at) - 0.5)) * BOARD / width) * GAP / width;

    var out = standard_surface(point);
    out.base_color *= (0.7 + 0.35 * luck + 0.2 * grain) * (1.0 - 0.8 * max(gaps.x, gaps.y));
    out.roughness *= 0.85 + 0.3 * luck;
    return out;
}
