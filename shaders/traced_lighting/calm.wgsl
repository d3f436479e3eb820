// How many frames to average over: few while the scene changes, and ever more while it does not.

// Only this share of the calm frames counts, so that the light from before a change soon fades.
const CALM_SHARE: f32 = 0.25;
const MOST_FRAMES: f32 = 256.0;

struct Patience { frames: f32 }

var<uniform> params: Patience;
var calm: texture_2d<f32>;

fn calm_frames() -> f32 {
    return textureLoad(calm, vec2(0), 0).r;
}

fn frames_to_average() -> f32 {
    return max(params.frames, min(CALM_SHARE * calm_frames(), MOST_FRAMES));
}
