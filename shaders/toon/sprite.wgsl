// What the passes that draw models as sprites have in common.

#import framewright::material::project
#import framewright::math::safe_normalize
#import framewright::mesh::{MeshPoint, Vertex}
#import framewright::staging::{as_sprite, on_pixel_grid}
#import framewright::view::toward_camera
#import "controls.wgsl"::{materials, objects}

// Projects a vertex onto the pixel grid, at its true depth.
fn project_to_grid(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    point.clip = on_pixel_grid(point);
    return point;
}

// The same, but squeezed into the object's own slice of depth, so that objects overlap whole.
fn project_as_sprite(vertex: Vertex) -> MeshPoint {
    var point = project(vertex);
    point.clip = as_sprite(point);
    return point;
}

// The triangle's own normal, on the side that is seen, whatever the artist did to the mesh's.
fn face_normal(point: MeshPoint) -> vec3<f32> {
    let normal = safe_normalize(cross(dpdy(point.position), dpdx(point.position)));
    return select(normal, -normal, dot(normal, toward_camera(point.position)) < 0.0);
}

// Bends a normal toward that of a sphere around the mesh's origin.
fn rounded(normal: vec3<f32>, point: MeshPoint) -> vec3<f32> {
    let outward = safe_normalize(point.position - objects[point.object].world_from_object[3]);
    return safe_normalize(mix(normal, outward, materials[point.material].sphere_normals));
}
