// Toon shading: the colour of a fragment, and of any line that it comes to own.

#import framewright::color::{clamp_hdr, largest_channel, luminance}
#import framewright::frame::frame
#import framewright::material::surface
#import framewright::mesh::MeshPoint
#import framewright::pass_camera::pass_camera
#import "controls.wgsl"::{materials, objects}
#import "daylight.wgsl"::{arrival, key_light, lit_ambient, shade_ambient}
#import "grid.wgsl"::checker
#import "highlight.wgsl"::{Sheen, highlight, make_sheen}
#import "ramps.wgsl"::{diffuse_ramp, occlusion_ramp, specular_ramp}
#import "receiver.wgsl"::receiver
#import "shadow.wgsl"::sunlight
#import "sprite.wgsl"::{face_normal, rounded}

// What a surface gets of the sun from all sides, if it trades all its direct light for ambient.
const TRADE_RATE: f32 = 0.5;
// Any darker a posterized tone, and neither bands nor lines would show on it.
const DARKEST: f32 = 0.16;

var shade_texture: texture_2d<f32>;
var shade_sampler: sampler;
var shade_mask_texture: texture_2d<f32>;
var shade_mask_sampler: sampler;
var line_color_texture: texture_2d<f32>;
var line_color_sampler: sampler;
var matcap_texture: texture_2d<f32>;
var linear_clamp: sampler;
var nearest_clamp: sampler;

struct Paint {
    color: vec3<f32>,
    line_color: vec3<f32>,
    albedo: vec3<f32>,
    // The key light's value and highlight before their ramps, the openness, and the share out of shade.
    terms: vec4<f32>,
}

struct Lighting {
    direct: vec3<f32>,
    specular: vec3<f32>,
    lit: f32,
    key_value: f32,
    key_highlight: f32,
}

// Cuts a texture's gradients into flat steps of lightness. Sprites are flat already.
fn posterized(color: vec3<f32>, point: MeshPoint) -> vec3<f32> {
#ifdef POSTERIZE
#ifdef HAS_COLOR_TEXTURE
    let steps = materials[point.material].posterize;
    let brightness = luminance(color);
    if steps > 0.0 && brightness > 1e-4 && objects[point.object].sprite == 0u {
        let lightness = max(round(pow(brightness, 1.0 / 2.2) * steps) / steps, DARKEST);
        return color * pow(lightness, 2.2) / brightness;
    }
#endif
#endif
    return color;
}

// Sends each light through the ramp on its own, and adds the results.
fn gather(point: MeshPoint, sheen: Sheen, bias: f32) -> Lighting {
    let lookup = receiver(point, face_normal(point), key_light().to_light);
    let sun = sunlight(lookup.position, lookup.normal);
    var mask = 1.0;
#ifdef HAS_SHADE_MASK_TEXTURE
    mask = textureSample(shade_mask_texture, shade_mask_sampler, point.uv).r;
#endif
    var dither = 0.0;
#ifdef RAMPS
    dither = materials[point.material].dither * checker(vec2<i32>(point.clip.xy), objects[point.object].world_from_object[3]);
#endif

    var sum: Lighting;
    for (var row = 0u; row < frame.light_count; row++) {
        let light = arrival(row, point.position);
        if light.falloff <= 0.0 {
            continue;
        }
        let is_sun = row < frame.sun_count;
        let is_key = is_sun && row == 0u;
        let facing = saturate(dot(sheen.normal, light.to_light) + bias);
        // A lamp grazes the floor around it, so its rings would be tiny if the angle counted in full.
        var value = select(sqrt(facing), facing, is_sun) * light.falloff * mask * select(1.0, sun, is_key);
        value += select(0.0, dither, value > 0.0);

        let band = diffuse_ramp(value);
        let shine = highlight(sheen, light.to_light) * light.falloff;
        sum.direct += band.rgb * light.color;
        sum.specular += specular_ramp(shine) * band.a * light.color;
        if is_key {
            sum.lit = band.a;
            sum.key_value = value;
            sum.key_highlight = shine;
        }
    }
    return sum;
}

fn paint(fragment: MeshPoint, screen_openness: f32) -> Paint {
    let material = &materials[fragment.material];
    var point = fragment;
    let bias = material.light_bias + material.vertex_bias * (2.0 * point.color.r - 1.0);
    if material.vertex_bias != 0.0 {
        point.color = vec4(vec3(1.0), point.color.a);
    }
    var seen = surface(point);
    seen.normal = rounded(seen.normal, point);
    seen.base_color = posterized(seen.base_color, point);
    let sheen = make_sheen(point, seen);
    let lighting = gather(point, sheen, bias);

    var specular = lighting.specular * sheen.color;
    var openness = mix(1.0, screen_openness, material.screen_occlusion) * seen.occlusion;
#ifdef HAS_MATCAP_TEXTURE
    let in_view = (vec4(seen.normal, 0.0) * pass_camera.world_from_view).xy;
    let on_sphere = in_view * vec2(0.5, -0.5) + 0.5;
#ifdef RAMPS
    // A blend of texels would add colours, and change with the last bits of the normal in a pan.
    let matcap = textureSampleLevel(matcap_texture, nearest_clamp, on_sphere, 0.0);
#else
    let matcap = textureSampleLevel(matcap_texture, linear_clamp, on_sphere, 0.0);
#endif
    specular += matcap.rgb * lighting.direct;
    openness *= matcap.a;
#endif

#ifdef HAS_SHADE_TEXTURE
    let shade_albedo = textureSample(shade_texture, shade_sampler, point.uv).rgb * material.color.rgb;
#else
    // A pure colour cannot be tinted, so a little grey lets the shade's hue show.
    let shade_albedo = mix(seen.base_color, vec3(largest_channel(seen.base_color)), material.shade_wash);
#endif
    let traded = key_light().color * material.ambient_trade * TRADE_RATE;
    let occlusion = occlusion_ramp(openness);
    let on_lit = (lighting.direct * (1.0 - material.ambient_trade) + (lit_ambient() + traded) * lighting.lit) * occlusion;
    let on_shade = (shade_ambient() * material.shade_tint + traded) * (1.0 - lighting.lit) * occlusion;
    let diffuse = seen.base_color * on_lit + shade_albedo * on_shade + seen.emissive;

#ifdef QUEUE_BLENDED
    let ink = vec3(0.0);
#else ifdef HAS_LINE_COLOR_TEXTURE
    let ink = textureSample(line_color_texture, line_color_sampler, point.uv).rgb * (on_lit + on_shade);
#else
    let ink = diffuse * mix(material.shade_line_tint, material.line_tint, lighting.lit);
#endif
    return Paint(
        clamp_hdr(diffuse + specular),
        clamp_hdr(mix(ink, material.line_constant, material.line_mix)),
        seen.base_color,
        vec4(lighting.key_value, lighting.key_highlight, openness, lighting.lit),
    );
}
