// Which objects are water.

struct Object {
    reflective: f32,
    material: u32,
}

struct Material {
    reflective: f32,
}

var<storage> objects: array<Object>;
var<storage> materials: array<Material>;

fn reflective(object: u32) -> f32 {
    return saturate(max(objects[object].reflective, materials[objects[object].material].reflective));
}
