// The nearest distance in each tile of a cube's face, and in the ring of texels around it.

#import "cube.wgsl"::TILE
#import "distance.wgsl"::EMPTY
#import "element.wgsl"::view

var distance: texture_2d_array<f32>;

@fragment
fn main(@builtin(position) tile: vec4<f32>) -> @location(0) f32 {
    let corner = vec2<i32>(tile.xy) * TILE;
    let first = max(corner - 1, vec2(0));
    let last = min(corner + TILE, vec2<i32>(textureDimensions(distance)) - 1);
    var nearest = EMPTY;
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            nearest = min(nearest, textureLoad(distance, vec2(x, y), view.element, 0).r);
        }
    }
    return nearest;
}
