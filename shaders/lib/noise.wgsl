// Repeatable randomness, with no textures.

// A number from 0 to 1 for each cell of a grid.
fn hash_cell(cell: vec2<i32>) -> f32 {
    let unsigned = bitcast<vec2<u32>>(cell);
    var bits = (unsigned.x * 0x9e3779b1u) ^ (unsigned.y * 0x85ebca77u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}

// Smooth hills from 0 to 1, about one unit across.
fn value_noise(position: vec2<f32>) -> f32 {
    let cell = vec2<i32>(floor(position));
    let blend = smoothstep(vec2(0.0), vec2(1.0), fract(position));
    let low = mix(hash_cell(cell), hash_cell(cell + vec2(1, 0)), blend.x);
    let high = mix(hash_cell(cell + vec2(0, 1)), hash_cell(cell + vec2(1, 1)), blend.x);
    return mix(low, high, blend.y);
}
