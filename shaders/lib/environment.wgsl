// Light that comes from no lamp: the ambient term and the sky.

#import framewright::environment_map::map_color
#import framewright::frame::frame
#import framewright::lights::lights
#import framewright::math::square

struct Environment {
    ambient: vec3<f32>,
    background: vec3<f32>,
    // These come from the environment's `params`. Without them the sky is plain `background`.
    horizon_glow: vec3<f32>,
    sun_glow: vec3<f32>,
    sky_reflection: f32,
}

var<uniform> environment: Environment;

// The sky's colour in a direction: the background, a band along the horizon, and the first sun's
// disc, in a halo that spreads sideways near the ground. With ENVIRONMENT_MAP, the scene's map.
fn sky_color(direction: vec3<f32>) -> vec3<f32> {
#ifdef ENVIRONMENT_MAP
    return map_color(direction);
#else
    let low = square(square(square(1.0 - abs(direction.y))));
    var color = environment.background + environment.horizon_glow * low;
    if frame.sun_count > 0u {
        // 0 toward the sun, and 2 away from it.
        let away = 1.0 + dot(direction, lights[0].direction);
        let disc = 4.0 * saturate(2.0 - 6000.0 * away);
        let halo = 1.0 / (1.0 + 400.0 * away) + 0.5 * low / (1.0 + 6.0 * away);
        color += environment.sun_glow * (disc + halo);
    }
    return color;
#endif
}
