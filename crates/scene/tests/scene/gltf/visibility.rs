//! `KHR_node_visibility`.

use super::*;

/// Node 0 holds node 1, which has a light. Each has the triangle, the second 2 m to the right.
fn family(visible: [bool; 2]) -> Value {
    let mut document = triangle();
    document["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
    document["nodes"] = json!([
        { "mesh": 0, "children": [1] },
        { "mesh": 0, "translation": [2, 0, 0], "extensions": { "KHR_lights_punctual": { "light": 0 } } },
    ]);
    for (node, visible) in visible.into_iter().enumerate() {
        document["nodes"][node]["extensions"]["KHR_node_visibility"] =
            json!({ "visible": visible });
    }
    document
}

fn switch(document: &mut Value, node: usize, keys: [f32; 2]) {
    let pointer = format!("/nodes/{node}/extensions/KHR_node_visibility/visible");
    point_at(document, &pointer, keys.map(|key| [key]));
}

/// Whether a ray meets each triangle, and how much light there is.
fn seen(scene: &Scene) -> ([bool; 2], f32) {
    let met = [[0.2, 0.2], [2.2, 0.2]].map(|at| depth_at(scene, at).is_some());
    assert_eq!(drawn(scene).instances.len(), met.iter().filter(|it| **it).count());
    (met, column(&scene.data().lights, "intensity").iter().sum())
}

#[test]
fn a_hidden_node_hides_the_meshes_and_lights_below_it() {
    let at_rest = |visible| seen(&staged(&family(visible), "{ MODEL }", 0.0));
    assert_eq!(at_rest([true, true]), ([true, true], 1.0));
    assert_eq!(at_rest([true, false]), ([true, false], 0.0));
    assert_eq!(at_rest([false, true]), ([false, false], 0.0));
}

#[test]
fn a_clip_shows_a_node_at_its_key_but_not_below_a_hidden_one() {
    let mut document = family([false, true]);
    switch(&mut document, 1, [1.0, 1.0]);
    assert_eq!(seen(&staged(&document, PLAYING, 1.0)), ([false, false], 0.0));
    switch(&mut document, 0, [0.0, 255.0]);
    assert_eq!(seen(&staged(&document, "{ MODEL }", 3.0)), ([false, false], 0.0));
    let mut scene = staged(&document, PLAYING, 0.0);
    for (time, shows) in [(1.9, false), (2.0, true), (0.5, false)] {
        scene.advance(tick(time));
        assert_eq!(seen(&scene), ([shows; 2], shows.into()), "at {time}");
    }
}

#[test]
fn a_node_stays_hidden_when_its_object_is_shown_again() {
    let mut document = family([true, true]);
    switch(&mut document, 1, [0.0, 0.0]);
    let mut scene = staged(&document, PLAYING, 0.0);
    let id = scene.world.objects.roots()[0];
    for shown in [false, true] {
        scene.world.objects.set_shown(id, shown).unwrap();
        scene.advance(tick(0.0));
        assert_eq!(seen(&scene), ([shown, false], 0.0));
    }
}
