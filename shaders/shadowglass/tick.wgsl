// Materials run on a clock that ticks a few times a second, as drawn animation does. So cubes and
// shadows that were drawn on different frames all show the wind at one instant.
//
// The entry point's file defines MOTION_VECTORS, which lets `frame` be set.

#import framewright::clock::{now, rewound_by, stepped}
#import framewright::frame::{Frame, frame as material_frame}

var<uniform> frame: Frame;

fn rewind_to_tick() {
    material_frame = frame;
#ifdef CLOCK_RATE
#if CLOCK_RATE > 0
    rewound_by = now().fraction - stepped(now(), f32(#{CLOCK_RATE})).fraction;
    material_frame.time -= rewound_by;
#endif
#endif
}
