// Adds the cascades' light to the light map, or with MIRRORED to that of the reflections.

#import framewright::color::clamp_hdr
#import framewright::view::view
#import "../bands.wgsl"::banded
#import "cascade.wgsl"::brightness
#import "lattice.wgsl"::node_pixel

// A pixel this clear of occluders lies in an open cell.
const ROOMY: f32 = 2.5;
const SMOOTHING: f32 = 2.0;
// Less weight than this is the filter's rounding.
const SOME_WEIGHT: f32 = 0.1;
// An occluder's light halves at this many pixels from its edge.
const SKIN: f32 = 6.0;
// Light from the ground halves for each so many pixels up a standing sprite.
const CLIMB: f32 = 24.0;
// It is taken from this many pixels before the foot.
const FORECOURT: f32 = 3.0;
// Light that runs along the art shades a normal map as a lamp does from 45 degrees.
const RAKE: f32 = 0.7;

struct Params {
    relief: f32,
    backlight: f32,
    strength: f32,
}

struct Received {
    light: vec4<f32>,
    direction: vec2<f32>,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var gathered: texture_2d<f32>;
var direction: texture_2d<f32>;
var clearance: texture_2d<f32>;
var emissive: texture_2d<f32>;
var normal: texture_2d<f32>;
var stance: texture_2d<f32>;
var linear_clamp: sampler;

// Places are pixels of the surroundings. The light's alpha is the weight of the open cells there.
fn sample_cells(place: vec2<f32>) -> Received {
    let uv = 0.5 * (place - 0.5 - vec2<f32>(node_pixel(vec2(0)))) / vec2<f32>(textureDimensions(gathered));
    return Received(textureSampleLevel(gathered, linear_clamp, uv, 0.0), textureSampleLevel(direction, linear_clamp, uv, 0.0).xy);
}

fn with_more(sum: Received, more: Received) -> Received {
    return Received(sum.light + more.light, sum.direction + more.direction);
}

fn scaled(light: Received, factor: f32) -> Received {
    return Received(light.light * vec4(vec3(factor), 1.0), light.direction * factor);
}

// Evens out the lattice's grain, as far around as there is room.
fn smoothed(place: vec2<f32>, radius: f32) -> Received {
    let across = with_more(sample_cells(place - vec2(radius, 0.0)), sample_cells(place + vec2(radius, 0.0)));
    return with_more(across, with_more(sample_cells(place - vec2(0.0, radius)), sample_cells(place + vec2(0.0, radius))));
}

#ifdef SHADOWS
fn room_at(place: vec2<f32>) -> f32 {
    return textureLoad(clearance, vec2<u32>(clamp(place, vec2(0.0), view.size - 1.0)), 0).r;
}

// Beside an occluder the cells are opaque, so step away from it, and never over one.
fn in_the_open(start: vec2<f32>) -> Received {
    var place = start;
    var found = sample_cells(place);
    for (var steps = 0; steps < 3 && found.light.a < SOME_WEIGHT; steps++) {
        let across = vec2(room_at(place - vec2(1.0, 0.0)), room_at(place + vec2(1.0, 0.0)));
        let down = vec2(room_at(place - vec2(0.0, 1.0)), room_at(place + vec2(0.0, 1.0)));
        place.x += sign(across.y - across.x);
        let ahead = place + vec2(0.0, sign(down.y - down.x));
        place = select(place, ahead, room_at(ahead) > 0.0);
        found = sample_cells(place);
    }
    return found;
}

// An occluder takes the light that is around it.
fn around(place: vec2<f32>, depth: f32) -> Received {
    var sum: Received;
    for (var i = 0; i < 12; i++) {
        let angle = radians(30.0 * f32(i));
        sum = with_more(sum, sample_cells(place + vec2(cos(angle), sin(angle)) * (1.25 * depth + 3.0)));
    }
    return scaled(sum, exp2(-depth / SKIN));
}
#endif

// The mean over the open cells that reach a place.
fn light_at(place: vec2<f32>) -> Received {
    var found: Received;
#ifdef SHADOWS
    let room = room_at(place);
    if room < 0.0 {
        found = around(place, -room);
    } else if room < ROOMY {
        found = in_the_open(place);
    } else {
        found = smoothed(place, min(room - ROOMY, SMOOTHING));
    }
#else
    found = smoothed(place, SMOOTHING);
#endif
    return scaled(found, 1.0 / max(found.light.a, 1e-3));
}

// A standing sprite has the light where its picture lies, which makes halos around what shines on it.
// Its own base may shade that place, so it also has what reaches the ground before it.
fn standing_light(pixel: vec2<f32>, height: f32) -> Received {
    var before = pixel + vec2(0.0, floor(height));
#ifdef SHADOWS
    before.y += clamp(floor(room_at(before)), 0.0, FORECOURT);
#else
    before.y += FORECOURT;
#endif
    let own = light_at(pixel);
    let risen = scaled(light_at(before), exp2(-height / CLIMB));
    let share = brightness(risen.light.rgb) / max(brightness(risen.light.rgb + own.light.rgb), 1e-6);
    return with_more(scaled(own, 1.0 - share), scaled(risen, share));
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(position.xy);
    let before = textureLoad(source, texel, 0);
    let pose = textureLoad(stance, texel, 0);
    var pixel = position.xy + 0.5 * (view.size - vec2<f32>(textureDimensions(stance)));
#ifdef MIRRORED
    if pose.a == 0.0 {
        return before;
    }
    pixel.y -= round(pose.b);
#endif
    var found: Received;
    if pose.r > 0.0 {
        found = standing_light(pixel, pose.r / view.texel_size);
    } else {
        found = light_at(pixel);
    }
    let toward = found.direction * vec2(1.0, -1.0) / max(brightness(found.light.rgb), 1e-6);
    let shade = max(1.0 + params.relief * RAKE * dot(textureLoad(normal, texel, 0).xy, toward), params.backlight);
    // What shines is not lit again by its own light.
    let own = params.strength * textureLoad(emissive, texel, 0).rgb;
    let light = max(found.light.rgb - own, vec3(0.0));
    let level = max(brightness(light), 1e-6);
    return vec4(clamp_hdr(before.rgb + light * (banded(level, pixel) / level * shade)), before.a);
}
