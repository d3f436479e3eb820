// Materials in a screen or compute pass that says `per_material`. It runs once for each batch of
// materials that share a shader and textures, and `surface` and `coverage` are then that batch's.
// Called directly, they find all derivatives zero, and so sample the sharpest mip.

#import framewright::brdf::Surface
#import framewright::geometry::shape_of
#import framewright::material::{coverage, surface}
#import framewright::triangles::Footprint

var<uniform> material_batch: u32;

// Derivatives and samples beyond this many in one material get no slopes.
const MOST_SLOPES: u32 = 24u;
const AT_RIGHT: u32 = 1u;
const AT_BELOW: u32 = 2u;
const AT_POINT: u32 = 3u;

var<private> standing: u32;
var<private> slopes_taken: u32;
var<private> to_the_right: array<vec4<f32>, MOST_SLOPES>;
var<private> down_below: array<vec4<f32>, MOST_SLOPES>;

fn is_in_batch(object: u32) -> bool {
    return shape_of(object).batch == material_batch;
}

// Every derivative in the shader becomes a call of this function, which is found by its name.
fn slopes_of(value: vec4<f32>) -> mat2x4<f32> {
    let at = slopes_taken;
    slopes_taken++;
    if at < MOST_SLOPES {
        if standing == AT_POINT {
            return mat2x4(to_the_right[at] - value, down_below[at] - value);
        } else if standing == AT_RIGHT {
            to_the_right[at] = value;
        } else if standing == AT_BELOW {
            down_below[at] = value;
        }
    }
    return mat2x4<f32>();
}

fn stand(place: u32) {
    // Without a call, the function would be left out of the shader.
    standing = 0u;
    _ = slopes_of(vec4(0.0));
    standing = place;
    slopes_taken = 0u;
}

// With mips and derivatives as a fragment has them. Of the material's runs at the neighbours, a
// driver keeps only what those need.
fn surface_over(footprint: Footprint) -> Surface {
    stand(AT_RIGHT);
    _ = surface(footprint.right);
    stand(AT_BELOW);
    _ = surface(footprint.below);
    stand(AT_POINT);
    let seen = surface(footprint.point);
    stand(0u);
    return seen;
}

fn coverage_over(footprint: Footprint) -> f32 {
    stand(AT_RIGHT);
    _ = coverage(footprint.right);
    stand(AT_BELOW);
    _ = coverage(footprint.below);
    stand(AT_POINT);
    let covered = coverage(footprint.point);
    stand(0u);
    return covered;
}
