// The sky, its clouds, and the haze that lies over distant things.

#import framewright::color::luminance
#import framewright::dither::bayer
#import framewright::frame::frame
#import framewright::lights::lights
#import framewright::math::{PI, safe_normalize}
#import framewright::noise::{hash_cell, value_noise}
#import "daylight.wgsl"::clear_sky

const SKY_BANDS: f32 = 32.0;        // from the horizon to the zenith
const CLOUDS: i32 = 24;
const PUFFS: i32 = 16;
const CLOUD_LIGHT: vec3<f32> = vec3(1.0, 0.95, 0.82);
const CLOUD_MIDDLE: vec3<f32> = vec3(0.86, 0.74, 0.72);
const CLOUD_SHADE: vec3<f32> = vec3(0.46, 0.55, 0.76);
// Under a sky of less luminance than this, clouds darken and take on its hue.
const DAY_SKY: f32 = 0.18;
// Haze thins to about a third over this many metres of height.
const HAZE_HEIGHT: f32 = 140.0;

struct Air {
    haze: f32,      // the share of the view that a metre of air hides
    cumulus: f32,   // from 0 for a clear sky to 1
}

var<uniform> environment: Air;

fn cumulus() -> f32 {
#ifdef DEFAULT_CLOUDS
    return 0.7;
#else
    return environment.cumulus;
#endif
}

fn random(cloud: i32, which: i32) -> f32 {
    return hash_cell(vec2(cloud, which));
}

// A heap of round puffs on a flat base, about two units wide. Gives the normal of the puff in
// front and its height there, which is 0 outside the cloud.
fn heap(cloud: i32, at: vec2<f32>) -> vec4<f32> {
    var front = vec4(0.0);
    for (var puff = 0; puff < PUFFS; puff++) {
        let x = (f32(puff) + random(cloud, 10 + puff)) / f32(PUFFS) * 2.0 - 1.0;
        let bulk = 1.0 - x * x;
        let rise = random(cloud, 40 + puff);
        let radius = (0.06 + 0.2 * bulk) * (0.7 + 0.5 * random(cloud, 70 + puff));
        let across = (at - vec2(x * (1.0 - 0.3 * rise), bulk * bulk * rise * 0.55)) / radius;
        let out = sqrt(max(1.0 - dot(across, across), 0.0));
        // Lower puffs stand in front.
        let height = out * radius + 0.3 * (1.0 - rise);
        if out > 0.0 && height > front.w {
            front = vec4(across, out, height);
        }
    }
    return front;
}

fn light_on_clouds() -> vec3<f32> {
    let overhead = clear_sky(vec3(0.0, 1.0, 0.0));
    let day = saturate(luminance(overhead) / DAY_SKY);
    return mix(mix(overhead, vec3(luminance(overhead)), 0.5) * 2.5, vec3(1.0), day * day);
}

fn with_clouds(clear: vec3<f32>, direction: vec3<f32>) -> vec3<f32> {
    let to_sun = select(vec3(0.0, 1.0, 0.0), -lights[0].direction, frame.sun_count > 0u);
    let bearing = atan2(direction.x, -direction.z);
    var color = clear;
    for (var cloud = 0; cloud < CLOUDS; cloud++) {
        // By the golden angle, so that any number of them is spread evenly. The lower, the farther.
        let heading = f32(cloud) * 2.39996 + 1.45;
        let nearness = pow((f32(cloud) + 0.5) / f32(CLOUDS), 1.6);
        let size = mix(0.27, 0.2, nearness) * (0.7 + 0.6 * random(cloud, 0));
        let turn = (fract((bearing - heading) / (2.0 * PI) + 0.5) - 0.5) * 2.0 * PI;
        var at = vec2(turn, direction.y - mix(0.13, 0.72, nearness)) / size;
        if random(cloud, 1) >= cumulus() || abs(at.x) > 1.3 || at.y < -0.1 || at.y > 1.0 {
            continue;
        }
        let ragged = vec2(value_noise(at * 13.0 + f32(cloud)), value_noise(at.yx * 13.0 - f32(cloud))) - 0.5;
        at = at * vec2(1.0, 1.0 + 1.3 * nearness) + ragged * 0.06;
        let puff = heap(cloud, at);
        if puff.w > 0.0 && at.y > -0.03 {
            let right = vec3(cos(heading), 0.0, sin(heading));
            let light = normalize(vec3(dot(to_sun, right), 0.9, 0.0));
            let lit = dot(puff.xyz, light) + min(at.y * 3.0, 0.7) - 0.1;
            let tone = select(select(CLOUD_SHADE, CLOUD_MIDDLE, lit > 0.0), CLOUD_LIGHT, lit > 0.45);
            color = mix(clear, tone * light_on_clouds(), mix(0.88, 1.0, nearness));
        }
    }
    return color;
}

// In bands, which meet in a narrow dither.
fn painted_sky(direction: vec3<f32>, texel: vec2<i32>) -> vec3<f32> {
    let band = floor(direction.y * SKY_BANDS + 0.25 + 0.5 * bayer(texel, 4u)) / SKY_BANDS;
    let level = safe_normalize(vec3(direction.x, 0.0, direction.z)) * sqrt(max(1.0 - band * band, 0.0));
    return with_clouds(clear_sky(vec3(level.x, band, level.z)), direction);
}

// `offset` leads from the eye to the surface.
fn through_haze(color: vec3<f32>, offset: vec3<f32>) -> vec3<f32> {
    let range = length(offset);
    let hidden = 1.0 - exp(-environment.haze * range * exp(-max(offset.y, 0.0) / HAZE_HEIGHT));
    // Thin haze is as blue as the sky above, and thick haze as pale as the horizon.
    let level = safe_normalize(vec3(offset.x, 0.0, offset.z));
    let veil = clear_sky(safe_normalize(level + vec3(0.0, mix(0.22, 0.07, hidden), 0.0)));
    return mix(color, min(veil, vec3(1.0)), hidden);
}
