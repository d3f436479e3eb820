// Equirectangular pictures of all directions. The middle faces -z, and the top row +y.

#import framewright::math::PI

var linear_repeat: sampler;

fn direction_from_uv(uv: vec2<f32>) -> vec3<f32> {
    let heading = (uv.x - 0.5) * 2.0 * PI;
    let from_top = uv.y * PI;
    return vec3(sin(heading) * sin(from_top), cos(from_top), -cos(heading) * sin(from_top));
}

fn sample_panorama(panorama: texture_2d<f32>, direction: vec3<f32>, mip: f32) -> vec3<f32> {
    // The nudge keeps atan2 defined straight up and down.
    let u = 0.5 + atan2(direction.x, 1e-12 - direction.z) / (2.0 * PI);
    let v = acos(clamp(direction.y, -1.0, 1.0)) / PI;
    // The sampler wraps both ways, and the top row must not blend with the bottom one.
    let margin = min(0.5 * exp2(ceil(mip)) / f32(textureDimensions(panorama).y), 0.5);
    return textureSampleLevel(panorama, linear_repeat, vec2(u, clamp(v, margin, 1.0 - margin)), mip).rgb;
}
