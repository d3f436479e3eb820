#import framewright::brdf::{Surface, unlit_surface}
#import framewright::mesh::MeshPoint

// Every third row of pixels is red, and the rest are green.
fn surface(point: MeshPoint) -> Surface {
    let red = f32(u32(point.clip.y) % 3u == 0u);
    return unlit_surface(vec3(red, 1.0 - red, 0.0), point.normal);
}
