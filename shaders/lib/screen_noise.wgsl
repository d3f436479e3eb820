// Noise for spreading samples among neighbouring pixels.

// Jimenez's interleaved gradient noise, from 0 to 1. Any 3x3 pixels cover that range about evenly.
fn gradient_noise(pixel: vec2<f32>) -> f32 {
    return fract(52.9829189 * fract(dot(floor(pixel), vec2(0.06711056, 0.00583715))));
}
