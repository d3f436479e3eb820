// What the passes hand to one another for each pixel. It lies in the layers of textures, since a
// material may need all but one of a shader's eight storage buffers.

// How far it is to a sun or the environment.
const FAR_AWAY: f32 = 1e30;

// What a path has done so far.
const STRAIGHT: u32 = 0u;       // nothing: it sees what a rasteriser would
const REFRACTED: u32 = 1u;      // gone through glass: it still sees the background
const SCATTERED: u32 = 2u;

struct Path {
    origin: vec3<f32>,
    pdf: f32,                   // of its direction; 0 if no light sample could have gone the same way
    direction: vec3<f32>,
    stage: u32,
    throughput: vec3<f32>,      // 0 once it has ended
    roughness: f32,             // of the lobe that it last left by
    absorption: vec3<f32>,      // for each metre of the volume that it is in
    roughest: f32,              // of all the lobes that it has left by
}

struct PathHit {
    position: vec3<f32>,
    object: u32,
    face: vec3<f32>,            // the triangle's normal, on the side that was hit
    triangle: u32,
    barycentrics: vec2<f32>,
    distance: f32,              // 0 if there is no hit
    front_facing: bool,
    rank: u32,                  // among the hits of its batch of materials
}

struct LightSample {
    direction: vec3<f32>,
    distance: f32,              // 0 if it needs no shadow ray
    light: vec3<f32>,           // over the chance of picking it
}

struct LightSamples {
    punctual: LightSample,      // a sun or a lamp
    area: LightSample,          // the environment or an emissive surface
    area_pdf: f32,
    hit_pdf: f32,               // by area, with which an area sample would pick the hit itself
}

// The light that reaches the camera by way of a hit, if nothing shadows it.
struct Shaded {
    emitted: vec3<f32>,
    punctual: vec3<f32>,
    area: vec3<f32>,
}

var paths: texture_2d_array<f32>;
var next_paths: texture_storage_2d_array<rgba32float, write>;
var hits: texture_2d_array<u32>;
var light_samples: texture_2d_array<f32>;

fn load_path(pixel: vec2<u32>) -> Path {
    let start = textureLoad(paths, pixel, 0, 0);
    let heading = textureLoad(paths, pixel, 1, 0);
    let carried = textureLoad(paths, pixel, 2, 0);
    let rest = textureLoad(paths, pixel, 3, 0);
    return Path(start.xyz, start.w, heading.xyz, u32(heading.w), carried.rgb, carried.a, rest.rgb, rest.a);
}

fn store_path(pixel: vec2<u32>, path: Path) {
    textureStore(next_paths, pixel, 0, vec4(path.origin, path.pdf));
    textureStore(next_paths, pixel, 1, vec4(path.direction, f32(path.stage)));
    textureStore(next_paths, pixel, 2, vec4(path.throughput, path.roughness));
    textureStore(next_paths, pixel, 3, vec4(path.absorption, path.roughest));
}

fn load_hit(pixel: vec2<u32>) -> PathHit {
    let place = textureLoad(hits, pixel, 0, 0);
    let face = textureLoad(hits, pixel, 1, 0);
    let rest = textureLoad(hits, pixel, 2, 0);
    return PathHit(
        bitcast<vec3<f32>>(place.xyz), place.w, bitcast<vec3<f32>>(face.xyz), face.w,
        bitcast<vec2<f32>>(rest.xy), bitcast<f32>(rest.z), (rest.w & 1u) != 0u, rest.w >> 1u,
    );
}

fn hit_layers(hit: PathHit) -> array<vec4<u32>, 3> {
    return array(
        vec4(bitcast<vec3<u32>>(hit.position), hit.object),
        vec4(bitcast<vec3<u32>>(hit.face), hit.triangle),
        vec4(bitcast<vec2<u32>>(hit.barycentrics), bitcast<u32>(hit.distance), 2u * hit.rank + u32(hit.front_facing)),
    );
}

fn load_light_samples(pixel: vec2<u32>) -> LightSamples {
    let to_punctual = textureLoad(light_samples, pixel, 0, 0);
    let punctual = textureLoad(light_samples, pixel, 1, 0);
    let to_area = textureLoad(light_samples, pixel, 2, 0);
    let area = textureLoad(light_samples, pixel, 3, 0);
    return LightSamples(
        LightSample(to_punctual.xyz, to_punctual.w, punctual.rgb), LightSample(to_area.xyz, to_area.w, area.rgb), area.a, punctual.a,
    );
}

fn light_sample_layers(samples: LightSamples) -> mat4x4<f32> {
    return mat4x4(
        vec4(samples.punctual.direction, samples.punctual.distance), vec4(samples.punctual.light, samples.hit_pdf),
        vec4(samples.area.direction, samples.area.distance), vec4(samples.area.light, samples.area_pdf),
    );
}
