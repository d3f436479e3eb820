// Soft shadows, by walking a widening cone through the occluders' distance field. Lengths are in
// pixels, and places are pixels of the light map.

// More than crosses the picture one pixel at a time; a ray in the open takes a sixteenth as many.
const MOST_STEPS: u32 = 400u;
// What a place outside the field is taken to have.
const UNKNOWN_CLEARANCE: f32 = 16.0;
// A place with less room than this is in an occluder. It closes the gap between pixels that meet at a corner.
const TOUCHING: f32 = 0.25;
// It has left once it is this clear of it, which takes it past the steps of a ragged outline.
const FREE: f32 = 1.25;
// How fast the cone may widen beside a light that stands against an occluder, or in one.
const FLARE: f32 = 0.5;

var clearance: texture_2d<f32>;
var linear_clamp: sampler;

struct ShadowRay {
    start: vec2<f32>,
    end: vec2<f32>,
    // Occluders this near `start` do not count, and they count in full from twice as far.
    excused: f32,
    // The light's radius at `end`.
    softness: f32,
}

// A line through the field, in its texture coordinates: where it starts, and a pixel's step.
struct Track {
    start: vec2<f32>,
    stride: vec2<f32>,
}

fn clearance_at(track: Track, along: f32) -> f32 {
    let uv = track.start + track.stride * along;
    let is_known = all(uv == saturate(uv));
    return select(UNKNOWN_CLEARANCE, textureSampleLevel(clearance, linear_clamp, uv, 0.0).r, is_known);
}

// How far a track goes before it is outside every occluder, given the clearance at its start.
fn way_out(track: Track, first_room: f32, last: f32) -> f32 {
    if first_room >= TOUCHING {
        return 0.0;
    }
    var along = 0.0;
    var room = first_room;
    for (var steps = 0u; steps < MOST_STEPS && along < last && room < FREE; steps++) {
        along += max(-room, 1.0);
        room = clearance_at(track, along);
    }
    return along;
}

// The share of the light that is seen. An occluder does not shadow itself, nor a light inside it.
// `picture_size` is the light map's, which lies in the middle of the field.
fn light_seen(ray: ShadowRay, picture_size: vec2<f32>) -> f32 {
    let size = vec2<f32>(textureDimensions(clearance));
    let margin = (size - picture_size) / 2.0;
    let span = max(distance(ray.start, ray.end), 1e-3);
    let forth = Track((ray.start + margin) / size, (ray.end - ray.start) / span / size);
    let back = Track((ray.end + margin) / size, -forth.stride);
    let room_at_light = clearance_at(back, 0.0);
    let first = way_out(forth, clearance_at(forth, 0.0), span);
    let last = span - way_out(back, room_at_light, span - first);
    let widening = ray.softness / max(last - first, 1e-3);

    // 1 where nothing touches the cone, and 0 where anything crosses its axis. The blur then lies
    // outside the hard shadow, but no light leaks through a thin wall.
    var least = 1.0;
    var along = max(first, ray.excused);
    for (var steps = 0u; steps < MOST_STEPS && along < last && least > 0.0; steps++) {
        let widest = max(room_at_light - TOUCHING, 0.0) + FLARE * (last - along);
        let radius = max(min(widening * (along - first), widest), 0.01);
        let room = clearance_at(forth, along) - TOUCHING;
        let excuse = saturate(2.0 - max(along, 1.0) / max(ray.excused, 1e-3));
        least = min(least, max(room / radius, excuse));
        along += max(room - radius, 0.9);
    }
    return smoothstep(0.0, 1.0, least);
}
