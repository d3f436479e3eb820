#import framewright::shadows::cascades

var<storage, read_write> ends: vec4<f32>;

@compute @workgroup_size(1)
fn main() {
    ends = vec4(cascades[0].split, cascades[1].split, cascades[2].split, cascades[3].split);
}
