// Averages each surfel's rays into it, and moves it to the hit that claimed it. So surfels roam their
// cells, follow what moves, and appear wherever rays land.

#import "calm.wgsl"::frames_to_average
#import "hits.wgsl"::landing_at
#import "sheet.wgsl"::{RAYS_A_SURFEL, sheet_texel}
#import "surfels.wgsl"::{CLAIM_BITS, Surfel, key_of}

const MOST_IDLE_FRAMES: u32 = 20u;
// Each bounce adds its delay, so surfels average over fewer frames than the grid does.
const HASTE: f32 = 3.0;
const STEADINESS: f32 = 2.0;

var radiance: texture_2d<f32>;
var<storage> claims: array<u32>;
var<storage> earlier: array<Surfel>;
var<storage, read_write> updated: array<Surfel>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot = id.x;
    if slot >= arrayLength(&updated) {
        return;
    }
    var surfel = earlier[slot];
    if surfel.key != 0u {
        var sum = vec3(0.0);
        for (var i = 0u; i < RAYS_A_SURFEL; i++) {
            sum += textureLoad(radiance, sheet_texel(slot * RAYS_A_SURFEL + i), 0).rgb;
        }
        let frames = frames_to_average();
        surfel.age += 1.0;
        surfel.light = mix(surfel.light, sum / f32(RAYS_A_SURFEL), 1.0 / clamp(frames / HASTE, 1.0, surfel.age));
        surfel.steady = mix(surfel.steady, surfel.light, 1.0 / min(STEADINESS * frames, surfel.age));
        surfel.idle++;
    }
    if claims[slot] != 0u {
        let landing = landing_at(sheet_texel(extractBits(claims[slot], 0u, CLAIM_BITS) - 1u));
        surfel.key = key_of(landing.position, landing.face);
        surfel.position = landing.position;
        surfel.normal = landing.face;
        surfel.idle = 0u;
    }
    if surfel.idle > MOST_IDLE_FRAMES {
        surfel = Surfel();
    }
    updated[slot] = surfel;
}
