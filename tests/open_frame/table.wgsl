struct Row { at: vec2<f32>, signed: i32, whole: u32 }
struct Table { count: vec4<u32>, rows: array<Row> }

var<storage> table: Table;
var<storage> earlier: Table;
var<storage, read_write> added: Table;
var<storage, read_write> summed: Table;

@compute @workgroup_size(1)
fn main() {
    added.count += table.count;
    summed.count = earlier.count + table.count;
}
