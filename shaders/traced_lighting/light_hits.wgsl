// The radiance that each diffuse ray brings back, and 1 in alpha if that is the sky's.

#import framewright::color::clamp_hdr
#import framewright::frame::frame
#import framewright::sampling::{random, seed_random}
#import framewright::surroundings::surroundings
#import "hits.wgsl"::{glows, landing_at, origins, radiance_from, surface_at}
#import "sheet.wgsl"::SHEET_WIDTH
#import "surfels.wgsl"::{CLAIM_BITS, NO_SLOT, find_surfel, key_of}

// Few rays find a sharp highlight, a sun in the map or a tiny glowing object, and each that did would
// flash. So the first two are blurred, and the last fades out between these sizes, in radians.
const LEAST_ROUGHNESS: f32 = 0.6;
const FAINT_SIZES: vec2<f32> = vec2(0.015, 0.045);
#ifdef ENVIRONMENT_MAP
const SKY_ROUGHNESS: f32 = 0.4;
#else ifdef STUDIO
const SKY_ROUGHNESS: f32 = 0.4;
#else
const SKY_ROUGHNESS: f32 = 1.0;     // only the ambient light
#endif

var radiance: texture_storage_2d<rgba16float, write>;
var<storage, read_write> claims: array<atomic<u32>>;

fn brought_back(texel: vec2<u32>) -> vec4<f32> {
    let landing = landing_at(texel);
    if !landing.is_traced {
        return vec4(0.0);
    }
    if !landing.found {
        return vec4(clamp_hdr(surroundings(landing.direction, SKY_ROUGHNESS)), 1.0);
    }
    seed_random(texel, frame.index);
    let cached = find_surfel(key_of(landing.position, landing.face), landing.position, landing.face);
    if cached.slot != NO_SLOT {
        let rank = u32(random() * f32(1u << (32u - CLAIM_BITS)));
        atomicMax(&claims[cached.slot], (rank << CLAIM_BITS) | (texel.y * SHEET_WIDTH + texel.x + 1u));
    }
    var surface = surface_at(texel);
    surface.roughness = max(surface.roughness, LEAST_ROUGHNESS);
    surface.emissive *= smoothstep(FAINT_SIZES.x, FAINT_SIZES.y, textureLoad(glows, texel, 0).a);
    return vec4(radiance_from(landing, surface, cached.light), 0.0);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(origins)) {
        textureStore(radiance, id.xy, brought_back(id.xy));
    }
}
