// Colours the pixels that find_lines.wgsl picked.

#import framewright::background::alpha_of
#import "grid.wgsl"::within_picture
#import "line_kinds.wgsl"::CREASE

var lines: texture_2d<f32>;
var source: texture_2d<f32>;
var line_color: texture_2d<f32>;

struct Neighbours { count: i32, last: vec2<i32> }

fn creases_around(pixel: vec2<i32>) -> Neighbours {
    var found: Neighbours;
    for (var index = 0; index < 9; index++) {
        let other = pixel + vec2(index % 3, index / 3) - 1;
        if any(other != pixel) && u32(textureLoad(lines, within_picture(other), 0).a) == CREASE {
            found = Neighbours(found.count + 1, other);
        }
    }
    return found;
}

// A crease of one or two pixels reads as dirt, so each pixel must be in a chain of three.
fn is_in_a_run(pixel: vec2<i32>) -> bool {
    let near = creases_around(pixel);
    return near.count > 1 || (near.count == 1 && creases_around(near.last).count > 1);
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
