// Lights each pixel of the G-buffer that geometry/gbuffer.wgsl wrote, and fills the rest with sky.

#import framewright::background::{background_alpha, premultiplied}
#import framewright::brdf::Surface
#import framewright::environment::sky_color
#import framewright::math::safe_normalize
#import framewright::pass_camera::load_under
#import framewright::shading::shade
#import framewright::view::{camera_ray, world_from_depth}

var depth: texture_depth_2d;
var base_color: texture_2d<f32>;
var normal: texture_2d<f32>;
var finish: texture_2d<f32>;
var emissive: texture_2d<f32>;
var sunlight: texture_2d<f32>;

fn load_surface(texel: vec2<u32>) -> Surface {
    let factors = textureLoad(finish, texel, 0);
    var surface: Surface;
    surface.base_color = textureLoad(base_color, texel, 0).rgb;
    // Half floats leave it a little off one unit long, which a sharp highlight would show.
    surface.normal = safe_normalize(textureLoad(normal, texel, 0).xyz);
    surface.roughness = factors.r;
    surface.metallic = factors.g;
    surface.occlusion = factors.b;
    surface.emissive = textureLoad(emissive, texel, 0).rgb;
    return surface;
}

@fragment
fn main(@location(0) uv: vec2<f32>, @builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<u32>(pixel.xy);
    let stored = textureLoad(depth, texel, 0);
    if stored == 0.0 {
        return premultiplied(sky_color(normalize(camera_ray(uv).step_ahead)), background_alpha());
    }
    let sun = load_under(sunlight, pixel.xy).r;
    return vec4(shade(load_surface(texel), world_from_depth(uv, stored), pixel.xy, sun), 1.0);
}
