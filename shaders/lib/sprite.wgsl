// What a sprite or a tile adds to a mesh: the part of its sheet that it shows, and its tint.

#import framewright::mesh::MeshPoint

// Apart from the transforms, so that a change of frame uploads little.
struct Picture {
    uv_rect: vec4<f32>,
    tint: vec4<f32>,
}

var<storage> objects: array<Picture>;

// In texels. A pixel that lies exactly between two texels takes the same one all across a sprite.
// It is well under the 1/256 of a pixel to which vertices snap, so it changes no other pixel.
const TIE_BREAK: f32 = 1.0 / 1024.0;

#ifdef SPRITE
// Takes a corner of the unit quad to its frame, in a sheet that is `sheet_size` texels large.
fn map_frame(corner: MeshPoint, sheet_size: vec2<f32>) -> MeshPoint {
    let picture = objects[corner.object];
    let start = picture.uv_rect.xy;
    let size = picture.uv_rect.zw;
    let flips = sign(size);

    var point = corner;
    point.uv = start + corner.uv * size + flips * TIE_BREAK / sheet_size;
    point.uv_margins = vec4(min(start, start + size), 1.0 - max(start, start + size)) + 0.5 / sheet_size.xyxy;
    point.tangent *= vec4(vec3(flips.x), flips.x * flips.y);
    point.color *= picture.tint;
    return point;
}

// Keeps a sample at the quad's very edge from reading the neighbouring frame.
fn within_frame(point: MeshPoint) -> vec2<f32> {
    return min(max(point.uv, point.uv_margins.xy), 1.0 - point.uv_margins.zw);
}
#endif
