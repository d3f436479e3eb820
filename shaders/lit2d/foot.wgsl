// Where an object meets the ground, in a picture seen from three quarters above.

struct Object {
    world_from_object: mat4x3<f32>,
    anchor: vec3<f32>,
    sprite: u32,
    standing: f32,
#ifdef SILHOUETTES
    silhouette: f32,
#endif
#ifdef FEET
    foot: f32,
#endif
    material: u32,
}

struct Material {
    standing: f32,
#ifdef SILHOUETTES
    silhouette: f32,
#endif
}

struct View {
    clip_from_world: mat4x4<f32>,
    size: vec2<f32>,
}

// A foot on a pixel's centre goes to the same row in every view.
const TIE_BREAK: f32 = 1.0 / 64.0;

var<storage> objects: array<Object>;
var<storage> materials: array<Material>;
var<uniform> view: View;

fn casts_silhouette(object: u32) -> bool {
#ifdef SILHOUETTES
    return max(objects[object].silhouette, materials[objects[object].material].silhouette) > 0.0;
#else
    return false;
#endif
}

// How far below its pivot the ground lies.
fn elevation(object: u32) -> f32 {
#ifdef FEET
    return objects[object].foot;
#else
    return 0.0;
#endif
}

// 1 for what rises from the ground, and 0 for what lies on it.
fn standing(object: u32) -> f32 {
    let told = max(objects[object].standing, materials[objects[object].material].standing);
    return select(told, 1.0, casts_silhouette(object) || elevation(object) > 0.0);
}

fn pixel_from_world(position: vec3<f32>) -> vec2<f32> {
    let clip = view.clip_from_world * vec4(position, 1.0);
    return (clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * view.size;
}

// The first row of the view's pixels below the foot. A sprite whose pivot was left in its middle
// stands on its lower edge.
fn foot_row(object: u32) -> f32 {
    let placed = objects[object].world_from_object;
    var foot = objects[object].anchor;
    let half_height = 0.5 * (abs(placed[0].y) + abs(placed[1].y));
    if objects[object].sprite != 0u && distance(placed * vec4(0.5, 0.5, 0.0, 1.0), foot) < 0.01 * half_height {
        foot.y -= half_height;
    }
    foot.y -= elevation(object);
    return floor(pixel_from_world(foot).y + 0.5 + TIE_BREAK);
}
