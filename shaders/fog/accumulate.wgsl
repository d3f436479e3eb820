// Sums each column of cells away from the camera, into the totals that lib/fog.wgsl looks up.

// No light gets through this optical depth, and a half float still holds it.
const OPAQUE: f32 = 1000.0;

var cells: texture_3d<f32>;
var totals: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) column: vec3<u32>) {
    let size = textureDimensions(cells);
    if any(column >= size) {
        return;
    }
    var light = vec3(0.0);
    var optical_depth = 0.0;
    for (var slice = 0u; slice < size.z; slice++) {
        let cell = textureLoad(cells, vec3(column.xy, slice), 0);
        light += cell.rgb * (1.0 - exp(-cell.a)) * exp(-optical_depth);
        optical_depth = min(optical_depth + cell.a, OPAQUE);
        textureStore(totals, vec3(column.xy, slice), vec4(light, optical_depth));
    }
}
