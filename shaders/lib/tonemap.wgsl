// Tone curves, from linear HDR colour to linear colour between 0 and 1.

// Narkowicz's fit to the ACES film curve: a dark toe, and highlights that fade to white. It clips
// from 7.24.
fn aces(color: vec3<f32>) -> vec3<f32> {
    return saturate(color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14));
}

// Never clips, and has less contrast.
fn reinhard(color: vec3<f32>) -> vec3<f32> {
    return color / (1.0 + color);
}
