// The solid surface under each pixel, as far as rays need to know it.

#import framewright::math::safe_normalize
#import framewright::view::world_from_depth

// Added to the roughness of a surface with layers, for which a G-buffer has no room.
const LAYERED_MARK: f32 = 2.0;

var depth: texture_depth_2d;
var guide: texture_2d<f32>;

struct Seen {
    exists: bool,
    position: vec3<f32>,
    normal: vec3<f32>,
    roughness: f32,
    is_layered: bool,
}

// Off the picture, it is that of the nearest pixel.
fn seen_at(wanted: vec2<i32>) -> Seen {
    let size = vec2<i32>(textureDimensions(depth));
    let pixel = clamp(wanted, vec2(0), size - 1);
    let stored = textureLoad(depth, pixel, 0);
    let facing = textureLoad(guide, pixel, 0);
    let is_layered = facing.w >= LAYERED_MARK;
    return Seen(
        stored > 0.0,
        world_from_depth((vec2<f32>(pixel) + 0.5) / vec2<f32>(size), stored),
        safe_normalize(facing.xyz),
        facing.w - f32(is_layered) * LAYERED_MARK,
        is_layered,
    );
}
