// Runs each object's material at a few random points, to estimate what it gives off and lets through.
// Textures and material shaders count, and the errors even out over the frames.

#define REFRACTS
#define FOLLOWS_RAYS

#import framewright::color::{finite_or_black, luminance}
#import framewright::geometry::{BLENDED, CUTOUT, INVISIBLE, shape_of}
#import framewright::layered::stack
#import framewright::material_batch::is_in_batch
#import framewright::mesh::{MeshPoint, objects, seen_side}
#import framewright::standard::{materials, standard_coverage, standard_cutoff}
#import framewright::triangles::{face_normal, placed_triangle, point_on}
#import "chance.wgsl"::{SURVEY_STREAM, random_barycentrics, random_below, seed}
#import "material_point.wgsl"::{bounds_volume, opacity, stack_toward, volume_absorption}
#import "ray_tables/outline.wgsl"::OUTLINE
#import "survey.wgsl"::{ObjectSurvey, SOLID, Survey}

const POINTS: u32 = 16u;
// The points may all miss the bright texels of an emissive texture, so its factor counts this much.
const FACTOR_SHARE: f32 = 0.05;

var<storage, read_write> survey: Survey;
var earlier_traits: texture_2d<u32>;
var ray_traits: texture_storage_2d<r32uint, write>;

// Shadow rays cannot run a cut-out's own `coverage`, so to them it is a veil of its mean opacity.
fn is_veil(traits: u32) -> bool {
#ifdef MATERIAL_COVERAGE
    return (traits & (BLENDED | CUTOUT)) != 0u;
#else
    return (traits & BLENDED) != 0u;
#endif
}

fn rays_stop_at(point: MeshPoint, traits: u32) -> bool {
    return (traits & CUTOUT) == 0u || standard_coverage(point) >= standard_cutoff(point);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let object = id.x;
    let shape = shape_of(object);
    if shape.corners != 3u || shape.primitive_count == 0u || !is_in_batch(object) {
        return;
    }
    seed(id.xy, SURVEY_STREAM);
    let width = textureDimensions(ray_traits).x;
    let texel = vec2(object % width, object / width);
    let traits = textureLoad(earlier_traits, texel, 0).x;
    var area = 1e-20;
    var met_area = 1e-20;
    var emitted = vec3(0.0);
    var passed = vec3(0.0);
    for (var index = 0u; index < POINTS; index++) {
        let triangle = placed_triangle(object, random_below(shape.primitive_count));
        let point = seen_side(point_on(triangle, random_barycentrics()), true);
        let size = 0.5 * length(face_normal(triangle));
        let covered = opacity(point);
        area += size;
        emitted += size * covered * finite_or_black(stack_toward(point, point.normal).emissive);
        // A ray crosses a volume's surface twice, and is tinted once.
        let tint = finite_or_black(stack.transmitted);
        let met = size * f32(rays_stop_at(point, traits));
        met_area += met;
        passed += met * mix(vec3(1.0), select(tint, sqrt(tint), bounds_volume()), covered);
    }
    let least = FACTOR_SHARE * area * luminance(finite_or_black(materials[objects[object].material].emissive));
    let power = max(luminance(emitted), least) * f32(shape.primitive_count) / f32(POINTS);
    survey.objects[object] = ObjectSurvey(
        select(vec3(0.0), passed / met_area, is_veil(traits)),
        select(power, 0.0, (traits & (INVISIBLE | OUTLINE)) != 0u),
        volume_absorption(),
        0.0,
    );
    textureStore(ray_traits, texel, vec4(traits | select(SOLID, BLENDED, is_veil(traits))));
}
