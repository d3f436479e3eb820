// The band of light across a head of hair. Strands run along V, from the root at 0 to the tip.

#import framewright::math::{PI, safe_normalize, square}
#import framewright::mesh::MeshPoint
#import framewright::pass_camera::pass_camera
#import framewright::view::toward_camera
#import "controls.wgsl"::{materials, objects}

// The way that V grows across the surface, from how it and the position change between pixels.
fn strand_direction(point: MeshPoint) -> vec3<f32> {
    let across = dpdx(point.uv);
    let down = dpdy(point.uv);
    let along = dpdy(point.position) * across.x - dpdx(point.position) * down.x;
    let strand = safe_normalize(along);
    return safe_normalize(strand - point.normal * dot(strand, point.normal));
}

// Four evenly spaced values, from the hair's edge at 0 to its centre at 1.
fn along_curve(curve: vec4<f32>, at: f32) -> f32 {
    return dot(curve, saturate(1.0 - abs(vec4(0.0, 1.0, 2.0, 3.0) - 3.0 * at)));
}

// The highlight, before gloss and the ramp.
fn hair_band(point: MeshPoint, normal: vec3<f32>, strand: vec3<f32>) -> f32 {
    let hair = &materials[point.material];
    let right = pass_camera.world_from_view[0].xyz;
    let up = pass_camera.world_from_view[1].xyz;

    // The camera's pitch as the head feels it: 0 from the side, and 1 from straight above.
    let crown = safe_normalize(objects[point.object].world_from_object[1]);
    let pitch = asin(clamp(dot(toward_camera(point.position), crown), -1.0, 1.0)) / (PI / 2.0);
    let from_top = saturate(pitch);
    let side_on = saturate(abs(dot(normal, right)));

    let width = along_curve(mix(hair.hair_distance_side, hair.hair_distance_top, from_top), 1.0 - side_on);
    let exponent = along_curve(mix(hair.hair_exponent_side, hair.hair_exponent_top, from_top), 1.0 - side_on);
    let gloss = along_curve(mix(hair.hair_gloss_side, hair.hair_gloss_top, from_top), 1.0 - side_on);

    let center = hair.hair_position + hair.hair_pitch_gain * pitch + hair.hair_curvature * square(side_on);
    let nearness = saturate(1.0 - abs(point.uv.y - center) / max(width, 1e-6));
    let upright = abs(safe_normalize(vec3(dot(strand, right), dot(strand, up), 0.0)).y);
    return pow(nearness, max(exponent, 1e-3)) * gloss * mix(1.0, upright, hair.hair_vertical_mask);
}
