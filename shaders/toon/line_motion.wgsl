// A line lies outside the surface that owns it, where nothing was drawn again. It moves with its owner.

#import "grid.wgsl"::within_picture
#import "ids.wgsl"::unpack_ids

var motion: texture_2d<f32>;
var ids: texture_2d<u32>;

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    let owner = unpack_ids(textureLoad(ids, pixel, 0)).object;
    var moved = textureLoad(motion, pixel, 0);
    for (var i = 0; i < 9 && moved.a == 0.0; i++) {
        let beside = within_picture(pixel + vec2(i % 3, i / 3) - 1);
        if unpack_ids(textureLoad(ids, beside, 0)).object == owner {
            moved = textureLoad(motion, beside, 0);
        }
    }
    return moved;
}
