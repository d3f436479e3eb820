// Finds the nearest figure's texel that covers a place on the display. See figure_grid.wgsl.

#import "figure_grid.wgsl"::{grid_from_uv, uv_from_grid}

var figure_color: texture_2d_array<f32>;
var figure_remainder: texture_2d<f32>;

struct Figure {
    exists: bool,
    color: vec4<f32>,
    range: f32,
    middle: vec2<f32>,      // the uv of the texel's middle
}

fn remainder_in(texel: vec2<i32>) -> vec4<f32> {
    return textureLoad(figure_remainder, clamp(texel, vec2(0), vec2<i32>(textureDimensions(figure_remainder)) - 1), 0);
}

fn figure_at(uv: vec2<f32>) -> Figure {
    let place = grid_from_uv(uv);
    var chosen = vec2(0);
    var least = 1e30;
    for (var index = 0; index < 4; index++) {
        let texel = vec2<i32>(floor(place - 0.5)) + vec2(index & 1, index >> 1u);
        let held = remainder_in(texel);
        if held.w == 0.0 {
            continue;
        }
        let beyond = vec2<i32>(floor(place - held.xy)) - texel;
        // Two figures that overlap may be shifted apart. The farther one fills the crack.
        let covers = all(beyond == vec2(0));
        let rank = select(1e6 - held.z, held.z, covers);
        if rank < least && (covers || remainder_in(texel + beyond).w != 0.0) {
            least = rank;
            chosen = texel;
        }
    }
    let held = remainder_in(chosen);
    let middle = uv_from_grid(vec2<f32>(chosen) + 0.5 + held.xy);
    return Figure(least < 1e30, textureLoad(figure_color, chosen, 0, 0), held.z, middle);
}
