use bytemuck::cast_slice;
use meshoptimizer_rs::codec;

use super::*;

const CORNERS: [[f32; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.5, 0.0], [0.0, 1.5, 0.0]];
const INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];
const MESHOPT: &str = "EXT_meshopt_compression";
const DRACO: &str = "KHR_draco_mesh_compression";

/// Adds a compressed view and its accessor, which is `accessor` with the rest filled in.
fn add_meshopt(document: &mut Value, data: &[u8], mut how: Value, mut accessor: Value) -> usize {
    let length = how["count"].as_u64().unwrap() * how["byteStride"].as_u64().unwrap();
    let fallback = json!({ "byteLength": length, "uri": "unshipped.bin", "extensions": { MESHOPT: { "fallback": true } } });
    let fallback = push(document, "buffers", fallback);
    let buffer = json!({ "byteLength": data.len(), "uri": data_uri(data) });
    (how["buffer"], how["byteLength"]) =
        (push(document, "buffers", buffer).into(), data.len().into());
    let mut view =
        json!({ "buffer": fallback, "byteLength": length, "extensions": { MESHOPT: how } });
    if how["mode"] == "ATTRIBUTES" {
        view["byteStride"] = how["byteStride"].clone();
    }
    accessor["bufferView"] = push(document, "bufferViews", view).into();
    accessor["count"] = how["count"].clone();
    push(document, "accessors", accessor)
}

fn meshopt_quad(index_mode: &str) -> Value {
    let mut document = triangle();
    document["extensionsRequired"] = json!([MESHOPT, "KHR_mesh_quantization"]);
    let attribute = |stride, filter| json!({ "mode": "ATTRIBUTES", "count": 4, "byteStride": stride, "filter": filter });
    // 24 bits of mantissa, and above them an exponent of -1.
    let positions = CORNERS.map(|corner| corner.map(|at| 0xff00_0000 | (at * 2.0) as u32));
    let workspace = &mut meshoptimizer_rs::Workspace::default();
    let positions = cast_slice(&positions);
    let data =
        codec::encode_vertex_buffer(positions, 4, 12, Default::default(), workspace).unwrap();
    let floats = json!({ "componentType": 5126, "type": "VEC3" });
    let positions = add_meshopt(&mut document, &data, attribute(12, "EXPONENTIAL"), floats);
    let normals =
        codec::encode_filter_oct(4, 4, 8, &[0.0, 0.6, -0.8, 0.0].repeat(4), workspace).unwrap();
    let data = codec::encode_vertex_buffer(&normals, 4, 4, Default::default(), workspace).unwrap();
    let bytes = json!({ "componentType": 5120, "normalized": true, "type": "VEC3" });
    let normals = add_meshopt(&mut document, &data, attribute(4, "OCTAHEDRAL"), bytes);
    let data = match index_mode {
        "TRIANGLES" => codec::encode_index_buffer(&INDICES, Default::default(), workspace),
        _ => codec::encode_index_sequence(&INDICES, Default::default(), workspace),
    };
    let how = json!({ "mode": index_mode, "count": 6, "byteStride": 2 });
    let shorts = json!({ "componentType": 5123, "type": "SCALAR" });
    let indices = add_meshopt(&mut document, &data.unwrap(), how, shorts);
    *primitive(&mut document) =
        json!({ "attributes": { "POSITION": positions, "NORMAL": normals }, "indices": indices });
    document
}

/// A stream in Draco's sequential encoding, with raw positions (id 5) and byte colours (id 2).
fn draco_stream() -> Vec<u8> {
    let (version, mesh, sequential, flags) = ([2, 2], 1, 0, [0, 0]);
    let (faces, points, raw_indices, decoders, attributes) = (2, 4, 1, 1, 2);
    // Each is a kind, a number type, a count of components, whether normalized, and an id.
    let (positions, colors, raw_values) = ([0, 9, 3, 0, 5], [2, 2, 4, 1, 2], [0, 0]);
    let parts: [&[u8]; 12] = [
        b"DRACO",
        &version,
        &[mesh, sequential],
        &flags,
        &[faces, points, raw_indices],
        &INDICES.map(|index| index as u8),
        &[decoders, attributes],
        &positions,
        &colors,
        &raw_values,
        cast_slice(&CORNERS),
        &[255, 51, 0, 255].repeat(4),
    ];
    parts.concat()
}

/// Its normals lie outside the stream, as the extension allows.
fn draco_quad(stream: &[u8]) -> Value {
    let mut document = triangle();
    document["extensionsRequired"] = json!([DRACO]);
    set_attribute(&mut document, "NORMAL", &[[0.0, 0.0, 1.0]; 4]);
    document["accessors"][0] = json!({ "componentType": 5126, "count": 4, "type": "VEC3" });
    let colors = json!({ "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4" });
    primitive(&mut document)["attributes"]["COLOR_0"] =
        push(&mut document, "accessors", colors).into();
    let view = add_view(&mut document, stream);
    primitive(&mut document)["extensions"] =
        json!({ DRACO: { "bufferView": view, "attributes": { "POSITION": 5, "COLOR_0": 2 } } });
    document
}

#[test]
fn meshopt_views_are_decoded_and_unfiltered() {
    for index_mode in ["TRIANGLES", "INDICES"] {
        let mesh = mesh_of(&meshopt_quad(index_mode));
        assert_eq!((&mesh.positions[..], &mesh.indices[..]), (&CORNERS[..], &INDICES[..]));
        assert!(Vec3::from(mesh.attributes[3].normal).distance(Vec3::new(0.0, 0.6, -0.8)) < 0.02);
    }
}

#[test]
fn draco_primitives_are_decoded() {
    let mesh = mesh_of(&draco_quad(&draco_stream()));
    assert_eq!((&mesh.positions[..], &mesh.indices[..]), (&CORNERS[..], &INDICES[..]));
    assert_eq!(mesh.attributes[3].color, [1.0, 0.2, 0.0, 1.0]);
}

#[test]
fn a_draco_stream_that_is_cut_short_is_refused() {
    let stream = draco_stream();
    for length in 0..stream.len() {
        assert_refused(&files_with(&draco_quad(&stream[..length])), "Draco data of mesh 0");
    }
}

#[test]
fn a_small_file_cannot_unpack_to_any_size() {
    let mut document = meshopt_quad("INDICES");
    document["bufferViews"][1]["extensions"][MESHOPT]["count"] = json!(1 << 30);
    assert_refused(&files_with(&document), "unpacks to more than 1 GiB");
}

#[test]
fn damage_to_any_value_of_a_compressed_file_gives_an_error_or_sound_meshes() {
    damage_each_value(&meshopt_quad("TRIANGLES"));
    damage_each_value(&draco_quad(&draco_stream()));
}
