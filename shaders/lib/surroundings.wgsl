// All the light that comes from no lamp, by direction.

#import framewright::environment::{environment, sky_color}
#import framewright::environment_map::blurred_map_color
#import framewright::math::square

// As a surface of this roughness mirrors it.
fn surroundings(direction: vec3<f32>, roughness: f32) -> vec3<f32> {
#ifdef STUDIO
    return blurred_map_color(direction, roughness);
#else ifdef ENVIRONMENT_MAP
    return environment.ambient + blurred_map_color(direction, roughness);
#else
    let share = environment.sky_reflection * smoothstep(-0.2, 0.05, direction.y) * square(1.0 - roughness);
    return environment.ambient + sky_color(direction) * share;
#endif
}
