// Clear backgrounds. In a scene that has one, every pass has the def CLEAR_BACKGROUND, and pictures
// hold premultiplied colour. In any other, alpha is taken to be 1, and these functions cost nothing.

struct Background {
    background_transparency: f32,
}

var<uniform> environment: Background;

fn background_alpha() -> f32 {
#ifdef CLEAR_BACKGROUND
    return 1.0 - environment.background_transparency;
#else
    return 1.0;
#endif
}

fn alpha_of(pixel: vec4<f32>) -> f32 {
#ifdef CLEAR_BACKGROUND
    return saturate(pixel.a);
#else
    return 1.0;
#endif
}

fn premultiplied(color: vec3<f32>, alpha: f32) -> vec4<f32> {
    return vec4(color * alpha, alpha);
}

// The colour of what covers the pixel. Curves and tables need this, or edges would change colour.
fn unpremultiplied(pixel: vec4<f32>) -> vec3<f32> {
    return pixel.rgb / max(alpha_of(pixel), 1e-6);
}

// Adds light that covers nothing. Alpha rises to hold it, since a file of straight alpha would lose it.
fn with_glow(pixel: vec4<f32>, glow: vec3<f32>) -> vec4<f32> {
    let alpha = max(pixel.a, max(glow.r, max(glow.g, glow.b)));
    return vec4(pixel.rgb + glow, alpha_of(vec4(alpha)));
}
