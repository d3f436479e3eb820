var volume: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(2, 2, 2)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    textureStore(volume, id, vec4(f32(id.z)));
}
