// Paints the sky: the gradient, then stars, then clouds.

#import "backdrop.wgsl"::backdrop_at
#import "cloud_tones.wgsl"::{OPAQUE_BELOW, cloud_color}
#import "gradient.wgsl"::gradient_color
#import "stars.wgsl"::starlight
#import framewright::background::{background_alpha, premultiplied}
#import framewright::color::{linear_from_srgb, srgb_from_linear}

struct Stars { star_color: vec4<f32> }

var<uniform> environment: Stars;
var cloud_light: texture_2d<f32>;
var cloud_checker: texture_2d<f32>;

@fragment
fn main(@builtin(position) fragment: vec4<f32>) -> @location(0) vec4<f32> {
    let backdrop = backdrop_at(fragment.xy);
    var color = gradient_color(backdrop);
#ifdef STARS
    let star = environment.star_color;
    color = mix(color, srgb_from_linear(star.rgb), saturate(star.a) * starlight(backdrop));
#endif
#ifdef CLOUDS
    let pixel = vec2<u32>(fragment.xy);
    let light = textureLoad(cloud_light, pixel, 0);
    if light.r < OPAQUE_BELOW {
        color = cloud_color(light, textureLoad(cloud_checker, pixel, 0).r);
    }
#endif
    return premultiplied(linear_from_srgb(color), background_alpha());
}
