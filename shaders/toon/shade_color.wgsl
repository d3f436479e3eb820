// The albedo in shade, as a pixel artist would pick it from the lit one.

#import framewright::color::largest_channel

// What is added to a yellow for each unit of it, on the way to amber and on the way to green.
const TO_AMBER: vec3<f32> = vec3(0.4, -0.28, 0.0);
const TO_GREEN: vec3<f32> = vec3(-0.55, 0.08, 0.0);
// Colours are lifted by this power of their darkness, down to a limit.
const LIFT: f32 = 0.14;
const DARKEST: f32 = 0.1;

// A dark yellow reads as olive, so it turns to whichever neighbouring hue it leans to.
fn away_from_yellow(color: vec3<f32>, amount: f32) -> vec3<f32> {
    let yellow = max(min(color.r, color.g) - color.b, 0.0);
    let lean = (color.g - color.r) / max(largest_channel(color), 1e-4);
    // Orange and brown are clean as they are.
    let amber = TO_AMBER * smoothstep(-0.9, -0.2, lean);
    return color + amount * yellow * mix(amber, TO_GREEN, smoothstep(0.0, 0.05, lean));
}

// Dark colours are darkened less, or their shade would be black.
fn lifted(color: vec3<f32>, amount: f32) -> vec3<f32> {
    return color * pow(clamp(largest_channel(color), DARKEST, 1.0), -LIFT * amount);
}
