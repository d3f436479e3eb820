// Tongues of fire on an upright sheet, in four flat colours and at ten pictures a second.

#import framewright::brdf::{Surface, unlit_surface}
#import framewright::clock::{drifting_noise, now, stepped}
#import framewright::mesh::{MeshPoint, objects}
#import framewright::standard::standard_surface

const PICTURES_A_SECOND: f32 = 10.0;

// Over 0 inside the flame, and about 1 at its heart.
fn heat(point: MeshPoint) -> f32 {
    let height = 1.0 - point.uv.y;
    let hearth = objects[point.object].world_from_object[3].xz;
    let instant = stepped(now(), PICTURES_A_SECOND);
    let sheet = point.normal.x * point.normal.z;
    let at = point.uv + 7.0 * (hearth + sheet);
    let sway = drifting_noise(at * vec2(1.0, 4.0), vec2(0.0, 5.0), instant) - 0.5;
    let lick = drifting_noise(at * vec2(8.0, 5.0), vec2(0.0, 7.0), instant) - 0.5;
    let across = 2.0 * abs(point.uv.x - 0.5 + 0.4 * sway * height) / min(0.6 + 2.0 * height, 1.0);
    return 1.0 - across * (0.6 + 0.6 * across) - 1.42 * height + lick * min(0.3 + 2.0 * height, 0.8);
}

fn coverage(point: MeshPoint) -> f32 {
    return 0.5 + heat(point);
}

fn surface(point: MeshPoint) -> Surface {
    var colors = array(vec3(0.7, 0.07, 0.01), vec3(1.0, 0.22, 0.02), vec3(1.0, 0.5, 0.05), vec3(1.0, 0.85, 0.35));
    let color = colors[u32(clamp(heat(point) * 4.5, 0.0, 3.0))];
    return unlit_surface(color * standard_surface(point).emissive, point.normal);
}
