// Streaks of foam that run down a sheet of water, in steps. The sheet is a box.

#import framewright::brdf::Surface
#import framewright::clock::{now, stepped, travel}
#import framewright::mesh::{MeshPoint, objects}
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
    // It breaks white over the lip, runs clear, and froths again as it falls.
    let sheet = objects[point.object].world_from_object;
    let drop = sheet[3].y + sheet[1].y / 2.0 - at.y;
    let broken = froth + 0.22 * min(drop, 2.0) + 0.9 * saturate(1.0 - drop / 0.22);
    out.base_color = mix(out.base_color, FOAM, 0.2 * step(0.55, broken) + 0.3 * step(0.85, broken) + 0.5 * step(1.05, broken));
    return out;
}
