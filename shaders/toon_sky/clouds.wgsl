// Finds the nearest cloud at each pixel, and the light that reaches it. Each layer of depth has a
// sea of cloud below the horizon and separate clouds above it, and scrolls by its own whole pixels.

#import "backdrop.wgsl"::{Backdrop, backdrop_at, is_alternate, on_strip}
#import "cloud_shape.wgsl"::{Bank, PUFFS, half_thickness, relief, under_top}
#import "cloud_tones.wgsl"::OPAQUE_BELOW
#import framewright::clock::{now, travel}
#import framewright::frame::frame
#import framewright::lights::lights
#import framewright::math::safe_normalize
#import framewright::pass_camera::pass_camera

// The levels of the two banks at depth 0. Both close in on the horizon with depth.
const SEA_LEVEL: f32 = -0.72;
const CEILING: f32 = 0.5;
// How far toward the sun a lobe can shade itself, in puffs.
const LOBE_REACH: f32 = 0.12;
// Weather changes in steps, so that slow change does not make the outlines crawl.
const WEATHER_STEPS: f32 = 64.0;
// Pixels of drift after which the billows turn back; a power of two.
const CHURN_SPAN: i32 = 65536;

struct Params {
    clear_cover: f32,
    overcast_cover: f32,
    cloud_size: f32,
    cloud_distance: f32,
    cloud_density: f32,
    wind: f32,
    churn: f32,
}

struct Weather { weather: f32 }

var<uniform> params: Params;
var<uniform> environment: Weather;

// Where a pixel falls on one bank.
struct Spot {
    bank: Bank,
    position: vec2<f32>,
    depth: f32,
    alternate: bool,
}

struct Cloud {
    @location(0) light: vec4<f32>,
    @location(1) checker: f32,
}

// On the screen, with y up. It turns in steps, so that a slow sun does not make the tones crawl.
fn toward_sun() -> vec2<f32> {
    var sun = vec2(-0.6, 0.8);
    if frame.sun_count > 0u {
        let right = pass_camera.world_from_view[0].xyz;
        sun = safe_normalize(-vec3(dot(lights[0].direction, right), lights[0].direction.y - 1e-3, 0.0)).xy;
    }
    return round(sun * 16.0) / 16.0;
}

// Beer's law. The light crosses the body of the bank, less what a lobe stands out from it, and more
// where the lobe goes on rising toward the sun.
fn direct_energy(bank: Bank, position: vec2<f32>) -> f32 {
    let sun = toward_sun();
    let body = under_top(bank, position + vec2(sun.x * 0.3, 0.0));
    let lobe = relief(bank, position);
    let rise = relief(bank, position + sun * LOBE_REACH) - lobe;
    let underside = select(0.0, saturate(0.26 - position.y), bank.floats);
    let crossed = 0.42 * body - 0.32 * lobe + 0.6 * rise + underside + 0.02;
    return exp(-params.cloud_density * max(crossed, 0.0));
}

// Light from the sky reaches the top of a bank, and fades down into it.
fn ambient_energy(bank: Bank, position: vec2<f32>) -> f32 {
    let buried = under_top(bank, position) - relief(bank, position);
    let underside = select(0.0, 1.0 - position.y * 12.0, bank.floats);
    return 1.0 - 0.6 * saturate(max((buried - 0.55) * 3.0, underside));
}

// Even indices are seas and odd ones float, from the nearest layer to the farthest.
fn spot_on(index: i32, backdrop: Backdrop) -> Spot {
    let depth = (f32(index / 2) + 0.5) / f32(#{LAYERS});
    let nearness = 1.0 / mix(1.0, params.cloud_distance, depth);
    let puff = max(round(backdrop.span * params.cloud_size * nearness), 2.0);
    let floats = (index & 1) == 1;
    let level = round(backdrop.span * select(SEA_LEVEL, CEILING, floats) * nearness * (1.0 - depth * depth));
    let weather = round(saturate(environment.weather) * WEATHER_STEPS) / WEATHER_STEPS;
    let cover = mix(params.clear_cover, params.overcast_cover, weather);

    // The shape's clock is the scroll itself, so a layer changes only when it steps.
    let drift = travel(now(), params.wind * backdrop.span * nearness).whole;
    let pixel = on_strip(backdrop, i32(puff) * PUFFS, drift);
    // The billows slide back and forth, so that their place stays precise.
    let slid = f32(abs(((drift + CHURN_SPAN) & (2 * CHURN_SPAN - 1)) - CHURN_SPAN));
    let bank = Bank(16 + index * 8, cover, params.churn * slid / puff, floats);
    return Spot(bank, (vec2<f32>(pixel) - vec2(0.0, level)) / puff, depth, is_alternate(pixel));
}

@fragment
fn main(@builtin(position) fragment: vec4<f32>) -> Cloud {
    let backdrop = backdrop_at(fragment.xy);
    var spot: Spot;
    var transmittance = 1.0;
    for (var index = 0; index < 2 * #{LAYERS} && transmittance >= OPAQUE_BELOW; index++) {
        spot = spot_on(index, backdrop);
        let surface = half_thickness(spot.bank, spot.position);
        transmittance = min(transmittance, exp(-params.cloud_density * 2.0 * surface));
    }
    var energy = vec2(0.0);
    if transmittance < OPAQUE_BELOW {
        energy = vec2(ambient_energy(spot.bank, spot.position), direct_energy(spot.bank, spot.position));
    }
    return Cloud(vec4(transmittance, energy, spot.depth), f32(spot.alternate));
}
