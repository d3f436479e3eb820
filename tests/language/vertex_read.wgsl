var lookup: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Corner {
    let position = array(vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0))[index];
    return Corner(vec4(position, 0.5, 1.0), textureLoad(lookup, vec2(0), 0));
}

@fragment
fn fragment_main(corner: Corner) -> @location(0) vec4<f32> {
    return corner.color;
}
