// Finds the texels that lie along a silhouette, on its near side.

#import "element.wgsl"::view

// What lies beyond an edge is farther away by at least this share.
const LEAST_JUMP: f32 = 0.16;
// The same for an orthographic view, in texels.
const LEAST_STEP: f32 = 8.0;

var depth: texture_depth_2d_array;

// Rises toward the eye, and runs straight across any flat surface. Nothing is at the far plane.
fn nearness(texel: vec2<i32>) -> f32 {
    let inside = clamp(texel, vec2(0), vec2<i32>(textureDimensions(depth)) - 1);
    return textureLoad(depth, inside, view.element, 0);
}

fn falls_away(texel: vec2<i32>, toward: vec2<i32>) -> bool {
    // Ground that is seen at a glancing angle falls away fast, but no faster than it did before.
    let here = nearness(texel);
    let expected = min(here, 2.0 * here - nearness(texel - toward));
    let found = nearness(texel + toward);
    if view.orthographic != 0u {
        let texel_size = view.texel_size * view.size.y / f32(textureDimensions(depth).y);
        return (expected - found) * view.far > LEAST_STEP * texel_size;
    }
    // With these added, nearness is one over the distance. A surface that only runs out through the
    // far plane makes no jump, so layers do not outline their seams.
    let at_far_plane = view.view_from_clip[3].w / view.view_from_clip[2].w;
    return found + at_far_plane < (expected + at_far_plane) * (1.0 - LEAST_JUMP);
}

// 1 on the top of a silhouette, -1 on its other sides, and otherwise 0.
fn silhouette(texel: vec2<i32>) -> f32 {
    if falls_away(texel, vec2(0, -1)) {
        return 1.0;
    }
    return -f32(falls_away(texel, vec2(1, 0)) || falls_away(texel, vec2(-1, 0)) || falls_away(texel, vec2(0, 1)));
}
