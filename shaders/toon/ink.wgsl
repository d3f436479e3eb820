// Colours the pixels that find_lines.wgsl picked.

#import framewright::background::alpha_of
#import "grid.wgsl"::within_picture
#import "line_kinds.wgsl"::CREASE

var lines: texture_2d<f32>;
var source: texture_2d<f32>;
var line_color: texture_2d<f32>;

// A crease of one or two pixels reads as dirt, so each pixel needs two more nearby.
fn is_in_a_run(pixel: vec2<i32>) -> bool {
    var count = 0;
    for (var y = -2; y <= 2; y++) {
        for (var x = -2; x <= 2; x++) {
            count += i32(u32(textureLoad(lines, within_picture(pixel + vec2(x, y)), 0).a) == CREASE);
        }
    }
    return count >= 3;
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    let line = textureLoad(lines, pixel, 0);
    let owner = pixel + vec2<i32>(line.xy);
    let surface = textureLoad(source, owner, 0);
    if u32(line.a) == CREASE {
        return vec4(surface.rgb * select(1.0, line.b, is_in_a_run(pixel)), alpha_of(surface));
    }
    return vec4(mix(surface.rgb, textureLoad(line_color, owner, 0).rgb, line.b), alpha_of(surface));
}
