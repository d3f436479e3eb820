// Draws the indirect light of surfaces that no G-buffer holds, to be added to their direct light.

#ifdef HAS_LAYERS
#import framewright::layered::{Highlight, mirrored_in, stack, stack_layers}
#endif
#import framewright::billboards::stand_up
#import framewright::brdf::Surface
#import framewright::material::{cut_out, project, surface}
#import framewright::math::square
#import framewright::mesh::{MeshPoint, Vertex, seen_side}
#import framewright::surroundings::surroundings
#import "arriving.wgsl"::{Arriving, arriving_at, indirect_radiance, mirrored, occluded}

#ifdef HAS_LAYERS
fn mirrored_by(highlight: Highlight, roughness: f32, arriving: Arriving, pixel: vec2<f32>, is_traced: bool) -> vec3<f32> {
    var white = highlight;
    white.albedo = vec3(1.0);
    // Only a lamp's highlight needs a least roughness.
    white.alphas = highlight.alphas - highlight.alphas.y + square(saturate(roughness));
    // A drawn-out highlight is as rough as its longer side.
    return highlight.albedo * mirrored(arriving, pixel, mirrored_in(white), sqrt(highlight.alphas.x), is_traced);
}

// A pixel has one traced reflection, which goes to the clear coat if there is one.
fn layered_radiance(seen: Surface, point: MeshPoint) -> vec3<f32> {
    _ = stack_layers(seen, point);
    let pixel = point.clip.xy;
    let arriving = arriving_at(pixel, point.position, seen.normal);
    var total = (stack.diffuse + stack.sheen_albedo) * arriving.diffuse;
    var is_bare = true;
#ifdef HAS_CLEARCOAT
    is_bare = stack.layers.clearcoat <= 0.0;
    total += mirrored_by(stack.coat, stack.layers.clearcoat_roughness, arriving, pixel, !is_bare);
#endif
    total += mirrored_by(stack.highlight, seen.roughness, arriving, pixel, is_bare);
#ifdef HAS_DIFFUSE_TRANSMISSION
    total += stack.from_behind * (surroundings(-seen.normal, 1.0) * arriving.sky_share + arriving.bounced);
#endif
    return occluded(total, seen, pixel);
}
#endif

@vertex
fn vertex_main(vertex: Vertex) -> MeshPoint {
    return stand_up(project(vertex));
}

@fragment
fn fragment_main(interpolated: MeshPoint, @builtin(front_facing) front_facing: bool) -> @location(0) vec4<f32> {
    let point = seen_side(interpolated, front_facing);
#ifdef HAS_LAYERS
    let light = layered_radiance(surface(point), point);
#else
    let light = indirect_radiance(surface(point), point.position, point.clip.xy);
#endif
#ifdef SPRITE
    cut_out(point);
#endif
    return vec4(light, 0.0);
}
