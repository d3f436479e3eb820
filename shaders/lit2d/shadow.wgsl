// Soft shadows, by walking a widening cone through the occluders' distance field. Lengths are in
// pixels, and places are pixels of the light map.

// More than crosses the picture one pixel at a time; a ray in the open takes a sixteenth as many.
const MOST_STEPS: u32 = 400u;
// What a place outside the field is taken to have.
const UNKNOWN_CLEARANCE: f32 = 16.0;
// A ray has left the occluder that it started in once it is this clear of it.
const FREE: f32 = 0.25;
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

fn clearance_at(place: vec2<f32>) -> f32 {
    let uv = place / vec2<f32>(textureDimensions(clearance));
    let is_known = all(uv == saturate(uv));
    return select(UNKNOWN_CLEARANCE, textureSampleLevel(clearance, linear_clamp, uv, 0.0).r, is_known);
}

// How far a ray goes before it is outside every occluder.
fn way_out(start: vec2<f32>, heading: vec2<f32>, last: f32) -> f32 {
    var along = 0.0;
    for (var steps = 0u; steps < MOST_STEPS && along < last; steps++) {
        let room = clearance_at(start + heading * along);
        if room >= FREE {
            break;
        }
        along += max(-room, 1.0);
    }
    return along;
}

// The share of the light that is seen. An occluder does not shadow itself, nor a light inside it.
// `picture_size` is the light map's, which lies in the middle of the field.
fn light_seen(ray: ShadowRay, picture_size: vec2<f32>) -> f32 {
    let margin = (vec2<f32>(textureDimensions(clearance)) - picture_size) / 2.0;
    let start = ray.start + margin;
    let end = ray.end + margin;
    let span = max(distance(start, end), 1e-3);
    let heading = (end - start) / span;
    let first = way_out(start, heading, span);
    let last = span - way_out(end, -heading, span);
    let room_at_light = max(clearance_at(end), 0.0);

    // 1 where nothing touches the cone, and 0 where anything crosses its axis. The blur then lies
    // outside the hard shadow, but no light leaks through a thin wall.
    var least = 1.0;
    var along = max(first, ray.excused);
    for (var steps = 0u; steps < MOST_STEPS && along < last && least > 0.0; steps++) {
        let widening = ray.softness * (along - first) / (last - first);
        let radius = max(min(widening, room_at_light + FLARE * (last - along)), 0.01);
        let room = clearance_at(start + heading * along);
        let excuse = saturate(2.0 - max(along, 1.0) / max(ray.excused, 1e-3));
        least = min(least, max(room / radius, excuse));
        along += max(room - radius, 0.9);
    }
    return smoothstep(0.0, 1.0, least);
}
