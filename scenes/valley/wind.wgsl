// Gusts that cross the valley, and bend each plant about its foot.

#import framewright::clock::{drifting_noise, now, phase}
#import framewright::mesh::{MeshPoint, objects}

const DOWNWIND: vec3<f32> = vec3(0.94, 0.0, -0.34);
const GUST_WIDTH: f32 = 9.0;    // metres

struct Plant {
    sway: f32,          // the most metres that it moves...
    bend_height: f32,   // ...from this far above its foot
}

var<storage> materials: array<Plant>;

fn displace(vertex: MeshPoint) -> MeshPoint {
    let plant = materials[vertex.material];
    let foot = objects[vertex.object].world_from_object[3];
    // Between the gusts, all is calm.
    let gust = smoothstep(0.5, 0.85, drifting_noise(vertex.position.xz / GUST_WIDTH, -DOWNWIND.xz * 0.3, now()));
    let flutter = 0.75 + 0.25 * sin(phase(now(), 3.0) + dot(vertex.position, vec3(1.3, 0.9, 0.7)));
    var point = vertex;
    point.position += DOWNWIND * plant.sway * saturate((vertex.position.y - foot.y) / plant.bend_height) * gust * flutter;
    return point;
}
