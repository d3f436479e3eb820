#import framewright::input::{KEY_A, KEY_SPACE, input, is_down, was_pressed}

var<storage, read_write> seen: array<f32, 9>;

@compute @workgroup_size(1)
fn main() {
    let moved = input.pointer.x - input.previous_pointer.x;
    let keys = vec3<f32>(vec3(is_down(KEY_A + 22u), is_down(KEY_SPACE), was_pressed(KEY_SPACE)));
    seen = array(input.pointer.x, input.pointer.y, input.pointer_uv.x, input.pointer_uv.y, moved, f32(input.buttons), keys.x, keys.y, keys.z);
}
