// Blurs the grid's light along one axis, over points on the same surface. The more frames a point has
// gathered, the less it needs.

#import framewright::math::square
#import "grid.wgsl"::{grid, point_in}
#import "nearness.wgsl"::{likeness, pixel_width}

const LEAST_SPREAD: f32 = 1.5;      // in points
const MOST_TAPS: i32 = 24;
// `blur` is the spread for a point that has gathered this many frames.
const USUAL_AGE: f32 = 6.0;
// The sine of the angle above a surface from which a neighbour is a wall.
const WALL_SINE: f32 = 0.5;

struct Params {
    axis: vec2<i32>,
    blur: f32,
}

var<uniform> params: Params;
var source: texture_2d<f32>;
var ages: texture_2d<f32>;

@fragment
fn main(@builtin(position) place: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(place.xy);
    let point = point_in(grid, texel);
    if !point.exists {
        return vec4(0.0);
    }
    let usual = params.blur * f32(textureDimensions(grid).y);
    let spread = max(usual * pow(USUAL_AGE / textureLoad(ages, texel, 0).r, 0.4), min(LEAST_SPREAD, 4.0 * usual));
    let taps = min(i32(2.0 * spread), MOST_TAPS);
    let slack = pixel_width(point.position);
    var sum = textureLoad(source, texel, 0);
    var total = 1.0;
    for (var side = -1; side <= 1; side += 2) {
        var last = point.position;
        for (var i = 1; i <= taps; i++) {
            let tap = texel + params.axis * side * i;
            let other = point_in(grid, tap);
            if !other.exists {
                continue;
            }
            // Beyond a wall the floor goes on, but its light does not.
            let stride = other.position - last;
            if dot(point.normal, stride) > WALL_SINE * length(stride) + 4.0 * slack && dot(point.normal, other.position - point.position) > 0.0 {
                break;
            }
            last = other.position;
            let weight = exp(-0.5 * square(f32(i) / spread)) * likeness(point.normal, other.position - point.position, other.normal, slack);
            sum += textureLoad(source, tap, 0) * weight;
            total += weight;
        }
    }
    return sum / total;
}
