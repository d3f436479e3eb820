// The classic march: steps that grow by a constant factor, then bisection. It costs the same for
// every ray, and may step over things that are only a texel or two wide.

#import "ray.wgsl"::{CLEAR, HIT, Hit, MISS, Ray, point_on, stored_distance, texel_on}

struct Params {
    steps: i32,
    bisections: i32,
    thickness: f32,
}

var<uniform> params: Params;

// How many metres a point of the ray lies behind the surface that the anchor sees in its direction.
fn overshoot(ray: Ray, along: f32, distances: texture_2d_array<f32>) -> f32 {
    return length(point_on(ray, along)) - stored_distance(ray, distances, texel_on(ray, along, distances));
}

fn trace(ray: Ray, distances: texture_2d_array<f32>, tiles: texture_2d_array<f32>, was_hidden: bool) -> Hit {
    var hidden = was_hidden;
    var before = ray.start;
    for (var index = 1; index <= params.steps && ray.start < ray.end; index++) {
        let along = ray.start * pow(ray.end / ray.start, f32(index) / f32(params.steps));
        if hidden && before > ray.limit {
            return Hit(MISS, vec3(0), before, true);
        }
        if overshoot(ray, along, distances) >= 0.0 {
            var span = vec2(before, along);
            for (var halving = 0; halving < params.bisections; halving++) {
                let middle = (span.x + span.y) / 2.0;
                span = select(vec2(middle, span.y), vec2(span.x, middle), overshoot(ray, middle, distances) >= 0.0);
            }
            // Measured against the whole way travelled, every ray would pass, and edges would smear.
            if overshoot(ray, span.y, distances) <= span.y - span.x + params.thickness * span.y {
                return Hit(HIT, texel_on(ray, span.y, distances), span.y, hidden);
            }
            hidden = true;
        }
        before = along;
    }
    return Hit(select(CLEAR, MISS, hidden && ray.end > ray.limit), texel_on(ray, ray.end, distances), ray.end, hidden);
}
