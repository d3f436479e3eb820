// The cloudless sky and the ambient light: the scene's own or, with DEFAULT_SKY, those of a fair day
// that is as bright as the scene's lights make it.

#import framewright::color::luminance
#import framewright::environment::sky_color
#import framewright::frame::frame
#import framewright::lights::lights
#import framewright::math::square

const ZENITH: vec3<f32> = vec3(0.05, 0.23, 0.68);
const HORIZON: vec3<f32> = vec3(0.62, 0.76, 0.88);
const NADIR: vec3<f32> = vec3(0.2, 0.27, 0.38);
const SHADE: vec3<f32> = vec3(0.3, 0.36, 0.5);
// The luminances of a sun, and of ambient light, that make a full day.
const FULL_SUN: f32 = 2.5;
const FULL_AMBIENT: f32 = 0.6;

struct Ambience {
    ambient: vec3<f32>,
    background: vec3<f32>,
    bounce: vec3<f32>,      // more ambient light, from the ground
#ifdef STUDIO_LIT
    map_intensity: f32,
#endif
}

var<uniform> environment: Ambience;

fn daylight() -> f32 {
    var day = luminance(environment.ambient) / FULL_AMBIENT;
    if frame.sun_count > 0u {
        day += luminance(lights[0].radiance) / FULL_SUN * saturate(0.5 - 4.0 * lights[0].direction.y);
    }
    return saturate(day);
}

fn clear_sky(direction: vec3<f32>) -> vec3<f32> {
#ifdef DEFAULT_SKY
    let low = square(square(1.0 - abs(direction.y)));
    let day = mix(select(ZENITH, NADIR, direction.y < 0.0), HORIZON, low);
    return sky_color(direction) - environment.background + day * square(daylight());
#else
    return sky_color(direction);
#endif
}

fn ambient_light() -> vec3<f32> {
#ifdef STUDIO_LIT
    return environment.ambient + SHADE * environment.map_intensity;
#else ifdef DEFAULT_SKY
    return select(environment.ambient, SHADE * daylight(), all(environment.ambient == vec3(0.0)));
#else
    return environment.ambient;
#endif
}

fn light_from_below() -> vec3<f32> {
    return ambient_light() * 0.5 + environment.bounce;
}
