// A sun's ray stops where its shadows end. `light_seen` takes that place for a lamp, which would
// shine out of an occluder there.

#import "shadow.wgsl"::{ShadowRay, Track, clearance, clearance_at, way_out}

// Whether the ray ends in an occluder other than the one that it starts in.
fn ends_in_occluder(ray: ShadowRay, picture_size: vec2<f32>) -> bool {
    let size = vec2<f32>(textureDimensions(clearance));
    let span = max(distance(ray.start, ray.end), 1e-3);
    let track = Track((ray.start + (size - picture_size) / 2.0) / size, (ray.end - ray.start) / span / size);
    // About where `light_seen` begins to count a lamp as inside.
    let is_inside = clearance_at(track, span) < 0.25;
    return is_inside && span > 2.0 * ray.excused && way_out(track, clearance_at(track, 0.0), span) < span;
}
