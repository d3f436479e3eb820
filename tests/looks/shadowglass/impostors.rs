//! Near objects as small sprites.

use framewright_engine::Projection;
use glam::Vec3;

use super::stage::*;

#[test]
fn an_impostor_has_its_mesh_s_outline_and_changes_only_between_cells() {
    let cone = object("cone", "fine", [0.0; 3], [2.0, 2.5, 2.0]) + "tags = ['impostor']\n";
    let screen = panel("blue", [2.0, 0.0, 2.0], [0.4, 0.4]);
    let setup = glass(&[cone, screen]).set("pixel=1 near_follows_eye=true impostor_size=48");
    let mut mesh = setup.start();
    let mut sprite =
        setup.set("impostors=1 impostor_views=12 near_every=1").keep("sprite_color").start();
    // A sprite is flat, so it is judged from a few times its own size away.
    for lab in [&mut mesh, &mut sprite] {
        lab.camera(|camera| camera.projection = Projection::Perspective { fov: 40.0 });
    }
    let [first, same_cell, next_cell] = [40.0, 42.0, 62.0].map(|yaw| {
        let side = heading(180.0 - yaw, 11.0);
        let [one, other] =
            [&mut mesh, &mut sprite].map(|lab| look(lab, side * 8.0, -side, 0.0).display());
        let solid = || one.pixels().zip(other.pixels()).map(|(a, b)| [*a != BLACK, *b != BLACK]);
        let both = solid().filter(|[a, b]| *a && *b).count() as f32;
        let either = solid().filter(|[a, b]| *a || *b).count() as f32;
        assert!(both > 200.0 && both / either >= 0.85, "{both} of {either}");
        assert_eq!(count(&one, BLUE), count(&other, BLUE), "what is in front stays in front");
        assert!(sprite.target("found").pixels().all(|it| it[LAYER] != 1.0 || it[RANGE] < 6.0));
        sprite.target("sprite_color")
    });
    assert!(first == same_cell && first != next_cell);
    assert_eq!(count(&look(&mut sprite, Vec3::Z * -4.0, AHEAD, 0.0).display(), BLACK), 96 * 96);
}
