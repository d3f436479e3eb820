// A simpler shape that receives shadows in a mesh's place.

#import framewright::math::{safe_normalize, square}
#import framewright::mesh::MeshPoint
#import framewright::view::toward_camera
#import "controls.wgsl"::objects

struct Receiver { position: vec3<f32>, normal: vec3<f32> }

// Slides a point toward the sun until it is out of the sphere: what lies within casts nothing on it.
fn out_of_sphere(point: Receiver, center: vec3<f32>, radius: f32, to_sun: vec3<f32>) -> Receiver {
    let offset = point.position - center;
    let inside = square(radius) - dot(offset, offset);
    if inside <= 0.0 {
        return point;
    }
    let along = dot(offset, to_sun);
    let moved = offset + to_sun * (sqrt(square(along) + inside) - along);
    return Receiver(center + moved, moved / radius);
}

// Slides a point along the line of sight onto the plane, so that a shadow's edge is straight on screen.
fn onto_plane(point: Receiver, on_plane: vec3<f32>, normal: vec3<f32>, reach: f32) -> Receiver {
    let sight = toward_camera(point.position);
    let behind = dot(on_plane - point.position, normal);
    let facing = dot(sight, normal);
    if abs(behind) > reach || facing < 0.05 {
        return point;
    }
    return Receiver(point.position + sight * behind / facing, normal);
}

// Where a fragment looks its shadow up.
fn receiver(point: MeshPoint, face: vec3<f32>, to_sun: vec3<f32>) -> Receiver {
    let object = &objects[point.object];
    let m = object.world_from_object;
    var moved = Receiver(point.position, face);
#ifdef CUSTOM_VARYING
    moved.position += m * vec4(point.custom.xyz, 0.0);
#endif
    if object.receiver_sphere.w > 0.0 {
        let scale = max(length(m[0]), max(length(m[1]), length(m[2])));
        moved = out_of_sphere(moved, m * vec4(object.receiver_sphere.xyz, 1.0), object.receiver_sphere.w * scale, to_sun);
    }
    if any(object.receiver_plane.xyz != vec3(0.0)) {
        let local = normalize(object.receiver_plane.xyz);
        let normal = safe_normalize(mat3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * local);
        let outward = normal * sign(dot(normal, m * vec4(local, 0.0)));
        moved = onto_plane(moved, m * vec4(local * object.receiver_plane.w, 1.0), outward, object.receiver_depth);
    }
    return moved;
}
