// Shows and measures one mip and layer of a target. `bits` and `value` are declared above this text.

struct Lens {
    // 0 to 3 for one channel as grey, or 4 for colour.
    channel: u32,
    // How many channels the format has.
    channels: u32,
    low: f32,
    high: f32,
    pointer: vec2<i32>,
    slice: i32,
    is_float: u32,
}

@group(0) @binding(1) var<uniform> lens: Lens;
// From `probe`, a texel. From `survey`, each row's least and greatest value, NaNs and infinities.
@group(0) @binding(2) var<storage, read_write> found: array<vec4<u32>>;

const COLOR = 4u;
const EXPONENT = 0x7f800000u;
const LARGEST = 3.4e38;

// Compilers may assume that no float is NaN, so these look at the bits.
fn magnitude(texel: vec4<u32>) -> vec4<u32> {
    return (texel & vec4(0x7fffffffu)) * lens.is_float;
}

fn is_shown(channel: u32) -> bool {
    return channel == lens.channel || (lens.channel == COLOR && channel < min(lens.channels, 3u));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, 1.0 - f32(index >> 1u) * 4.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = bits(vec2<i32>(pixel.xy), lens.slice);
    // Stripes tell these marks from data of the same colour.
    let stripe = select(1.0, 0.6, (u32(pixel.x) + u32(pixel.y)) % 8u >= 4u);
    if any(magnitude(texel) > vec4(EXPONENT)) {
        return vec4(stripe, 0.0, stripe, 1.0);
    }
    if any(magnitude(texel) == vec4(EXPONENT)) {
        return vec4(0.0, stripe, stripe, 1.0);
    }
    let span = select(lens.high - lens.low, 1.0, lens.high == lens.low);
    let shares = saturate((value(texel) - lens.low) / span);
    var color = vec3(shares[lens.channel % COLOR]);
    if lens.channel == COLOR && lens.channels > 1u {
        color = vec3(shares.rg, select(0.0, shares.b, lens.channels > 2u));
    }
    let encoded = select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3(0.0031308));
    return vec4(encoded, 1.0);
}

@compute @workgroup_size(64)
fn survey(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(source).xy;
    if id.x >= size.y {
        return;
    }
    var low = LARGEST;
    var high = -LARGEST;
    var counts = vec2(0u);
    for (var x = 0u; x < size.x; x++) {
        let texel = bits(vec2(i32(x), i32(id.x)), lens.slice);
        let magnitudes = magnitude(texel);
        counts.x += u32(any(magnitudes > vec4(EXPONENT)));
        counts.y += u32(any(magnitudes == vec4(EXPONENT)));
        for (var channel = 0u; channel < 4u; channel++) {
            if is_shown(channel) && magnitudes[channel] < EXPONENT {
                low = min(low, value(texel)[channel]);
                high = max(high, value(texel)[channel]);
            }
        }
    }
    found[id.x] = vec4(bitcast<vec2<u32>>(vec2(low, high)), counts);
}

@compute @workgroup_size(1)
fn probe() {
    found[0] = bits(lens.pointer, lens.slice);
}
