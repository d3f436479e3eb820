// A photographer's studio: a grey room, lighter above, with soft boxes for a model to reflect.

// Its light, in the direction of its middle; its half width and half height, as tangents.
fn soft_box(direction: vec3<f32>, toward: vec3<f32>, half_size: vec2<f32>) -> f32 {
    let ahead = normalize(toward);
    let right = normalize(cross(ahead, vec3(0.0, 1.0, 0.01)));
    let seen = direction * mat3x3(right, cross(right, ahead), ahead);
    let edges = smoothstep(vec2(0.8), vec2(1.1), abs(seen.xy) / max(seen.z, 1e-4) / half_size);
    return (1.0 - edges.x) * (1.0 - edges.y);
}

fn studio_light(direction: vec3<f32>) -> vec3<f32> {
    let room = mix(0.07, 0.26, smoothstep(-0.35, 0.35, direction.y));
    let key = soft_box(direction, vec3(-0.6, 0.5, 0.7), vec2(0.3, 0.24));
    let fill = soft_box(direction, vec3(0.9, 0.1, 0.5), vec2(0.14, 0.5));
    let rims = soft_box(direction, vec3(0.6, 0.3, -0.8), vec2(0.25, 0.3)) + soft_box(direction, vec3(-0.9, 0.0, -0.5), vec2(0.1, 0.45));
    let top = soft_box(direction, vec3(0.1, 1.0, 0.0), vec2(0.35, 0.35));
    return room + vec3(3.6, 3.5, 3.3) * key + vec3(2.6, 2.7, 2.9) * (fill + rims) + 1.5 * top;
}
