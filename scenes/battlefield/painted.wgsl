// Paints blocks with pictures that are pinned to the world, a texel to a pixel of the usual view:
// `ground` on top, `face` on the sides, and `fringe` hanging from the upper edge.

#import framewright::brdf::Surface
#import framewright::mesh::{MeshPoint, objects}
#import framewright::standard::standard_surface

// Pixels for each metre along the ground, and upward.
const ALONG: f32 = 24.0;
const UPWARD: f32 = 29.3939;

var ground_texture: texture_2d<f32>;
var face_texture: texture_2d<f32>;
var fringe_texture: texture_2d<f32>;

// The picture repeats.
fn texel(picture: texture_2d<f32>, place: vec2<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    return textureLoad(picture, vec2<u32>(fract((floor(place) + 0.5) / size) * size), 0);
}

fn surface(point: MeshPoint) -> Surface {
    var out = standard_surface(point);
    let at = point.position;
    let along = ALONG * select(at.x, -at.z, abs(point.normal.x) > abs(point.normal.z));
    var paint = texel(face_texture, vec2(along, -UPWARD * at.y)).rgb;
#ifdef HAS_FRINGE_TEXTURE
    let below = UPWARD * max(objects[point.object].world_from_object[3].y - at.y, 0.0);
    let fringe = texel(fringe_texture, vec2(along, min(below, f32(textureDimensions(fringe_texture).y - 1u))));
    paint = mix(paint, fringe.rgb, fringe.a);
#endif
    var top = vec3(0.66, 0.62, 0.54);
#ifdef HAS_GROUND_TEXTURE
    let middle = vec2<f32>(textureDimensions(ground_texture)) / 2.0;
    top = texel(ground_texture, middle + ALONG * vec2(at.x - at.z, (at.x + at.z) / 2.0)).rgb;
#endif
    out.base_color *= select(paint, top, point.normal.y > 0.7);
    return out;
}
