// A texel has one distance, so a blended surface is either all there or not at all.

#import framewright::material::{coverage, cut_out}
#import framewright::mesh::MeshPoint

fn keep_if_solid(point: MeshPoint) {
    cut_out(point);
#ifdef QUEUE_BLENDED
    if coverage(point) < 0.5 {
        discard;
    }
#endif
}
