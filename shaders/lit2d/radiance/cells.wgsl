// What a ray meets in each cell: the radiance that it tends to there, and in alpha how far it gets
// towards that over one cell's width. The ground is a thin haze that scatters in its own colour,
// what shines is a thick one, and a cell with any pixel of an occluder is opaque.

#import framewright::color::{clamp_hdr, largest_channel}
#import "lattice.wgsl"::{diagonal_ends, first_cell, node_pixel, view_corner}
#ifdef SILHOUETTES
#import "../silhouettes/column.wgsl"::column_index
#endif

// The opacity of a cell that shines all over, with at least the brightness `DIM`.
const GLOW_OPACITY: f32 = 0.4;
const DIM: f32 = 0.25;
// Light runs along the ground, so a silhouette stops it by what it has below this many pixels.
const KNEE: u32 = 12u;
const SILHOUETTE_OPACITY: f32 = 0.8;
// The most that art passes on of light that has bounced before, so that white rooms settle.
const MOST_ALBEDO: f32 = 0.9;
// Light fades in over this share of the margin, and over at least so many pixels.
const FADE: f32 = 0.5;
const LEAST_FADE: f32 = 8.0;

struct Params {
    margin: f32,
    strength: f32,
    bounce: f32,
    reach: f32,
}

struct View {
    clip_from_world: mat4x4<f32>,
    previous_clip_from_world: mat4x4<f32>,
    size: vec2<f32>,
    texel_size: f32,
}

// An occluder sends light back to the side that it came from, so the two ways through a cell differ.
struct Cell {
    @location(0) downward: vec4<f32>,
    @location(1) upward: vec4<f32>,
}

// Means over some pixels.
struct Art {
    albedo: vec3<f32>,
    emissive: vec3<f32>,
    glowing: f32,
    weight: f32,
}

var<uniform> params: Params;
var<uniform> view: View;
var albedo: texture_2d<f32>;
var emissive: texture_2d<f32>;
var occluders: texture_2d<f32>;
var lamps: texture_2d<f32>;
var earlier: texture_2d<f32>;
var<storage> solids: array<vec4<u32>>;
var linear_clamp: sampler;

fn with_pixel(art: Art, pixel: vec2<i32>, weight: f32) -> Art {
    let glow = textureLoad(emissive, pixel, 0).rgb;
    let color = saturate(textureLoad(albedo, pixel, 0).rgb);
    let glowing = saturate(largest_channel(glow) / DIM);
    return Art(art.albedo + weight * color, art.emissive + weight * glow, art.glowing + weight * glowing, art.weight + weight);
}

fn is_occluder(pixel: vec2<i32>) -> bool {
#ifdef SHADOWS
    return textureLoad(occluders, pixel, 0).r > 0.5;
#else
    return false;
#endif
}

fn solidity(pixel: vec2<i32>) -> f32 {
#ifdef SILHOUETTES
    return f32(countOneBits(extractBits(solids[column_index(pixel)].x, 0u, KNEE))) / f32(KNEE);
#else
    return 0.0;
#endif
}

// Last frame's light at a probe, from the open cells that touch it.
fn earlier_light(probe: vec2<i32>) -> vec3<f32> {
    let moved = (view.previous_clip_from_world[3].xy - view.clip_from_world[3].xy) * vec2(0.5, -0.5) * view.size;
    let was_first = (view_corner() - vec2<i32>(round(moved))) >> vec2(1u);
    let uv = vec2<f32>(probe + first_cell() - was_first) / vec2<f32>(textureDimensions(earlier));
    let light = textureSampleLevel(earlier, linear_clamp, uv, 0.0);
    return select(vec3(0.0), light.rgb / max(light.a, 0.25), all(uv == saturate(uv)));
}

// What art gives back of the light at a probe. `kept` is the share of last frame's.
fn bounced(probe: vec2<i32>, color: vec3<f32>, kept: vec3<f32>) -> vec3<f32> {
    let direct = color * clamp_hdr(textureLoad(lamps, probe, 0).rgb);
    return params.bounce * direct + min(params.bounce * kept, vec3(MOST_ALBEDO)) * earlier_light(probe);
}

@fragment
fn main(@builtin(position) position: vec4<f32>) -> Cell {
    let texel = vec2<i32>(position.xy);
    let middle = node_pixel(texel) + 1;
    var open: Art;
    var wall: Art;
    var solid = 0.0;
    // Neighbouring cells share their edges, so a spark passes smoothly from one to the next.
    for (var i = 0; i < 9; i++) {
        let offset = vec2(i % 3, i / 3) - 1;
        let pixel = clamp(middle + offset, vec2(0), vec2<i32>(view.size) - 1);
        let weight = f32((2 - abs(offset.x)) * (2 - abs(offset.y))) / 16.0;
        if is_occluder(pixel) {
            wall = with_pixel(wall, pixel, weight);
        } else {
            open = with_pixel(open, pixel, weight);
            solid += weight * solidity(pixel);
        }
    }

    let inset = min(vec2<f32>(middle), view.size - 1.0 - vec2<f32>(middle));
    let fades = smoothstep(vec2(0.0), vec2(max(FADE * params.margin, LEAST_FADE)), inset);
    let fade = fades.x * fades.y;
    let ends = diagonal_ends(texel);
    if wall.weight > 0.0 {
        let color = wall.albedo / wall.weight;
        let glow = params.strength * wall.emissive / wall.weight;
        // Half of what a probe beside a wall sees is that wall.
        let kept = 2.0 * color / (1.0 + color);
        return Cell(
            vec4(clamp_hdr(fade * (glow + bounced(ends[0], color, kept))), 1.0),
            vec4(clamp_hdr(fade * (glow + bounced(ends[1], color, kept))), 1.0),
        );
    }

    let haze = min(1.0 - exp(-2.0 * view.texel_size / max(params.reach, 1e-3)), 0.5);
    let scattered = 0.5 * (bounced(ends[0], open.albedo, open.albedo) + bounced(ends[1], open.albedo, open.albedo));
    let matter = haze + SILHOUETTE_OPACITY * solid * (1.0 - open.glowing);
    let opacity = max(matter + GLOW_OPACITY * open.glowing, 1e-4);
    let radiance = (matter * scattered + GLOW_OPACITY * params.strength * open.emissive) / opacity;
    let cell = vec4(clamp_hdr(fade * radiance), min(opacity, 0.99));
    return Cell(cell, cell);
}
