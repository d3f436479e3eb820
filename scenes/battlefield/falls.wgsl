// Streaks of foam that run down a sheet of water, in steps.

#import framewright::brdf::Surface
#import framewright::clock::{now, stepped, travel}
#import framewright::mesh::MeshPoint
#import framewright::noise::hash_cell
#import framewright::standard::standard_surface

const STREAKS_A_METRE: f32 = 12.0;
const STEPS_A_SECOND: f32 = 12.0;
const FOAM: vec3<f32> = vec3(0.82, 0.96, 0.98);

fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    let at = point.position;
    let streak = i32(floor(STREAKS_A_METRE * select(at.x, at.z, abs(point.normal.x) > abs(point.normal.z))));
    let fallen = travel(stepped(now(), STEPS_A_SECOND), 0.2 * STEPS_A_SECOND);
    let height = at.y * 2.1 + fallen.part + hash_cell(vec2(streak, 0));
    let froth = hash_cell(vec2(streak, fallen.whole + i32(floor(height))));
    out.base_color = mix(out.base_color, FOAM, 0.3 * step(0.45, froth) + 0.7 * step(0.8, froth));
    return out;
}
