// A batch's material at one point of a triangle. A file that imports this defines REFRACTS and FOLLOWS_RAYS.

#import framewright::brdf::Surface
#import framewright::layered::{stack, stack_layers}
#import framewright::material::{coverage, surface}
#import framewright::mesh::MeshPoint
#import framewright::standard::standard_cutoff

// The least cosine between a shading normal and the eye.
const GRAZING: f32 = 0.01;

// The chance that a ray stops there.
fn opacity(point: MeshPoint) -> f32 {
#ifdef QUEUE_CUTOUT
    return step(standard_cutoff(point), coverage(point));
#else ifdef QUEUE_BLENDED
    return saturate(coverage(point));
#else
    return 1.0;
#endif
}

// Fills `stack`. A normal that leans away from the eye is turned until it no longer does.
fn stack_toward(point: MeshPoint, to_eye: vec3<f32>) -> Surface {
    var seen = surface(point);
    seen.normal = normalize(seen.normal + to_eye * max(GRAZING - dot(seen.normal, to_eye), 0.0));
    stack.to_eye = to_eye;
    return stack_layers(seen, point);
}

// These two are of the point last stacked.
fn bounds_volume() -> bool {
    return stack.layers.transmission > 0.0 && stack.layers.thickness > 0.0;
}

// For each metre, by Beer's law.
fn volume_absorption() -> vec3<f32> {
    if !bounds_volume() || stack.layers.attenuation_distance <= 0.0 {
        return vec3(0.0);
    }
    return -log(clamp(stack.layers.attenuation_color, vec3(1e-6), vec3(1.0))) / stack.layers.attenuation_distance;
}
