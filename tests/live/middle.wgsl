#import "deep.wgsl"::half_level

fn level() -> f32 {
    return 2.0 * half_level();
}
