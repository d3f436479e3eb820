// What the cube at the eye has to say about a direction. Its texels shimmer, so they overrule an
// anchor only where all four about that direction agree.

#import "cube.wgsl"::{face_of, face_size, load_texel, on_face, place_on_face}
#import "distance.wgsl"::{EMPTY, greatest_distance}

// The distance to the sky.
const ENDLESS: f32 = 1e9;
// The anchors' texels may place a surface this much farther away than the eye's do.
const LEEWAY: f32 = 1.15;

struct Eye { far: f32 }
var<uniform> eye: Eye;
var eye_distance: texture_2d_array<f32>;

struct Witness {
    limit: f32,         // something is sure to be no farther away than this
    plane: vec4<f32>,   // its surface, from the eye; positive on the eye's side
}

fn seen_distance(texel: vec3<i32>) -> f32 {
    let stored = load_texel(eye_distance, texel).r;
    return select(ENDLESS, stored * greatest_distance(eye.far), stored < EMPTY);
}

// Along the face's own axes, and then its distance.
fn seen_point(texel: vec2<i32>, face: i32) -> vec4<f32> {
    let toward = vec3((vec2<f32>(texel) + 0.5) * 2.0 / face_size(eye_distance) - 1.0, 1.0);
    return vec4(normalize(toward), 1.0) * seen_distance(vec3(texel, face));
}

fn witness(direction: vec3<f32>) -> Witness {
    let face = face_of(direction);
    let size = face_size(eye_distance);
    let first = vec2<i32>(clamp(place_on_face(face, direction, size) - 0.5, vec2(0.0), vec2(size - 2.0)));
    let a = seen_point(first, face);
    let b = seen_point(first + vec2(1, 0), face);
    let c = seen_point(first + vec2(0, 1), face);
    let d = seen_point(first + vec2(1, 1), face);

    let normal = cross((c - a).xyz, (b - a).xyz);
    let axes = mat3x3(on_face(face, vec3(1.0, 0.0, 0.0)), on_face(face, vec3(0.0, 1.0, 0.0)), on_face(face, vec3(0.0, 0.0, 1.0)));
    return Witness(max(max(a.w, b.w), max(c.w, d.w)) * LEEWAY, vec4(normal * axes, -dot(normal, a.xyz)));
}
