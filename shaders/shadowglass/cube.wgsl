// Finding a cubemap's texels by direction. Its faces are layers of an array, in the order +X, -X,
// +Y, -Y, +Z, -Z, and a texel is its column, row and face.

// Tiles of this many texels a side keep their nearest distance.
const TILE: i32 = 16;

fn face_of(direction: vec3<f32>) -> i32 {
    let size = abs(direction);
    if size.x >= size.y && size.x >= size.z {
        return i32(direction.x < 0.0);
    }
    return select(4 + i32(direction.z < 0.0), 2 + i32(direction.y < 0.0), size.y >= size.z);
}

// A vector along a face's own axes: right, down, and out from the cube's centre.
fn on_face(face: i32, v: vec3<f32>) -> vec3<f32> {
    let side = select(1.0, -1.0, (face & 1) == 1);
    let on_x = vec3(-side * v.z, -v.y, side * v.x);
    let on_y = vec3(v.x, side * v.z, side * v.y);
    let on_z = vec3(side * v.x, -v.y, side * v.z);
    return select(select(on_z, on_y, face < 4), on_x, face < 2);
}

// Where a direction meets a face, in texels from its top left.
fn place_on_face(face: i32, direction: vec3<f32>, size: f32) -> vec2<f32> {
    let along = on_face(face, direction);
    return (along.xy / max(along.z, 1e-20) * 0.5 + 0.5) * size;
}

fn texel_toward(direction: vec3<f32>, size: f32) -> vec3<i32> {
    let face = face_of(direction);
    return vec3(vec2<i32>(clamp(place_on_face(face, direction, size), vec2(0.0), vec2(size - 1.0))), face);
}

fn face_size(cube: texture_2d_array<f32>) -> f32 {
    return f32(textureDimensions(cube).x);
}

fn load_texel(cube: texture_2d_array<f32>, texel: vec3<i32>) -> vec4<f32> {
    return textureLoad(cube, texel.xy, texel.z, 0);
}

// The half-width of the smallest cube about the origin that holds a point.
fn cube_radius(point: vec3<f32>) -> f32 {
    return max(abs(point.x), max(abs(point.y), abs(point.z)));
}

// How far a ray from `start` goes until it leaves the cube of a radius.
fn distance_to_leave(radius: f32, start: vec3<f32>, direction: vec3<f32>) -> f32 {
    let each = (radius - start * sign(direction)) / max(abs(direction), vec3(1e-20));
    return min(each.x, min(each.y, each.z));
}
