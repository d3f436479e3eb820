// Adds indirect light to each pixel of the G-buffer, but for those with layers, which draw.wgsl lights.

#import framewright::brdf::Surface
#import framewright::color::clamp_hdr
#import "arriving.wgsl"::indirect_radiance
#import "guide.wgsl"::seen_at

var source: texture_2d<f32>;
var base_color: texture_2d<f32>;
var finish: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(pixel.xy);
    let direct = textureLoad(source, texel, 0);
    let seen = seen_at(texel);
    if !seen.exists || seen.is_layered {
        return direct;
    }
    let factors = textureLoad(finish, texel, 0);
    let surface = Surface(textureLoad(base_color, texel, 0).rgb, seen.normal, factors.r, factors.g, factors.b, vec3(0.0));
    return vec4(clamp_hdr(direct.rgb + indirect_radiance(surface, seen.position, pixel.xy)), direct.a);
}
