// How far things have moved across the screen since the last frame.

// Well inside what a half float holds, and wider than any screen.
const FARTHEST: f32 = 30000.0;

// The pass's camera now and a frame ago, both without jitter.
struct TrackedCamera {
    unjittered_clip_from_world: mat4x4<f32>,
    previous_clip_from_world: mat4x4<f32>,
    resolution: vec2<f32>,
}

var<uniform> pass_camera: TrackedCamera;

// Pixels right and down, between two points in the world (w = 1) or two directions (w = 0). What
// was behind the camera comes from far off the screen.
fn pixels_moved(before: vec4<f32>, now: vec4<f32>) -> vec2<f32> {
    let start = pass_camera.previous_clip_from_world * before;
    let end = pass_camera.unjittered_clip_from_world * now;
    let moved = end.xy / max(end.w, 1e-6) - start.xy / max(start.w, 1e-6);
    return clamp(moved * vec2(0.5, -0.5) * pass_camera.resolution, vec2(-FARTHEST), vec2(FARTHEST));
}
