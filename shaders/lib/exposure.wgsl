// What automatic exposure carries from frame to frame.

struct Adaptation {
    stops: f32,         // the picture is multiplied by 2 to this power
    started: u32,       // 0 until there has been light to measure
}
