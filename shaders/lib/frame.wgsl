// The clock, and the frame's counts.

struct Frame {
    time: f32,                  // seconds
    delta: f32,                 // seconds since the last frame
    index: u32,
    history_valid: u32,         // 0 while there is no previous frame to read
    display_size: vec2<f32>,
    light_count: u32,           // suns included
    sun_count: u32,
}

#ifdef MOTION_VECTORS
// The entry point fills this in, and may turn its clock back: see geometry/motion.wgsl.
var<private> frame: Frame;
#else
var<uniform> frame: Frame;
#endif
