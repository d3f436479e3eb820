//! `KHR_materials_variants`.

use super::*;

/// The roughness of the first primitive is 0.25, or 0.5 in `Satin`, or 0.75 in `Velvet` and `Wool`.
/// The second has no variants.
fn sofa() -> Value {
    let mut document = triangle();
    set_attribute(&mut document, "TEXCOORD_0", &[[1.0, 1.0], [0.0, 1.0], [1.0, 0.0]]);
    add_material(&mut document);
    let rough = |value: f32| json!({ "pbrMetallicRoughness": { "roughnessFactor": value } });
    document["materials"] = json!([0.25, 0.5, 0.75].map(rough));
    document["materials"][2]["normalTexture"] = json!({ "index": 0 });
    let variants = ["Satin", "Velvet", "Wool"].map(|name| json!({ "name": name }));
    document["extensions"] = json!({ "KHR_materials_variants": { "variants": variants } });
    primitive(&mut document)["material"] = json!(0);
    let plain = primitive(&mut document).clone();
    push(&mut document["meshes"][0], "primitives", plain);
    let mappings =
        json!([{ "material": 2, "variants": [1, 2] }, { "material": 1, "variants": [0] }]);
    primitive(&mut document)["extensions"] =
        json!({ "KHR_materials_variants": { "mappings": mappings } });
    document
}

fn roughnesses(scene: &Scene) -> Vec<f32> {
    (0..scene.data().objects.rows()).map(|row| material_value(scene, row, "roughness")[0]).collect()
}

#[test]
fn each_object_wears_its_own_variant_on_shared_meshes() {
    let objects = "{ MODEL }, { MODEL, variant = 'Satin' }, { MODEL, variant = 'Wool' }";
    let scene = staged(&sofa(), objects, 0.0);
    assert_eq!(roughnesses(&scene), [0.25, 0.25, 0.5, 0.25, 0.75, 0.25]);
    assert_eq!(scene.data().meshes.len(), 2);
    // Only a variant has a normal map.
    assert_eq!(scene.data().meshes[0].attributes[0].tangent, [-1.0, 0.0, 0.0, -1.0]);
}

#[test]
fn a_hosts_variant_outlasts_a_reload() {
    let files = clips::with_objects(&sofa(), "{ MODEL, name = 'sofa', variant = 'Satin' }");
    let mut scene = scene_from(&files);
    let id = scene.find_object("sofa").unwrap();
    for (variant, wanted) in [(Some("Velvet"), 0.75), (None, 0.25)] {
        scene.world.objects.edit(id, |object| object.set_variant(variant)).unwrap();
        scene.advance(tick(0.0));
        assert_eq!(roughnesses(&scene)[0], wanted);
        assert_eq!(roughnesses(&scene.reloaded(load(&files).unwrap()))[0], wanted);
    }
    assert!(scene.world.objects.edit(id, |object| object.set_variant(Some("Silk"))).is_err());
}

#[test]
fn a_wrong_variant_is_refused() {
    let wrong = |document| clips::with_objects(&document, "{ MODEL, variant = 'Velvit' }");
    assert_refused(&wrong(sofa()), "no variant named `Velvit`");
    assert_refused(&wrong(sofa()), "`Velvet`");
    assert_refused(&wrong(triangle()), "no material variants at all");
    let mut document = sofa();
    document["extensions"]["KHR_materials_variants"]["variants"] = json!([{}]);
    assert_refused(&files_with(&document), "in mesh 0: variant 1 does not exist");
    damage_each_value(&sofa());
}
