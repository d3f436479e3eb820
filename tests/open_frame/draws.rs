use super::{project, rays::with_figures, share_apart};

/// More copies of one mesh than a workgroup takes at once, none of which hides another.
const BALLS: &str = "
camera = { projection = 'orthographic', height = 12, position = [0, 0, 9], look_at = [0, 0, 0] }
materials.glass = { queue = 'blended', color = [1, 1, 1, 0.5] }
";

#[test]
fn a_pass_draws_just_the_objects_or_parts_that_were_chosen() {
    let project = project();
    let balls = (0..144).map(|at| {
        let material = if at % 7 == 0 { "material = 'glass'" } else { "" };
        let [x, y] = [at % 12, at / 12].map(|place| f64::from(place) - 5.5);
        format!(
            "[[objects]]\nshape = 'sphere'\nscale = 0.9\nposition = [{x}, {y}, 0]\n{material}\n"
        )
    });
    project.save("balls.toml", &(BALLS.to_owned() + &balls.collect::<String>()));
    let render = |flags: &str| {
        project.render_linear(&format!("chosen.toml --scene balls.toml --size 96x96 {flags}"))
    };
    let all = render("--set by=nothing");
    assert!(all.pixels().any(|it| it[1] >= 512.0), "a ball should have several parts");
    for limits in ["device", "webgpu"] {
        for (by, rule) in [("parts", 1), ("objects", 2)] {
            let chosen = render(&format!("--set by={by} --set rule={rule} --limits {limits}"));
            for (all, chosen) in all.pixels().zip(chosen.pixels()).filter(|(all, _)| all[0] >= 0.0)
            {
                let part = if by == "parts" { all[1] as u32 / 256 } else { 0 };
                let is_drawn = (all[0] as u32 + part) % 3 != rule;
                assert_eq!(all == chosen, is_drawn, "{by}, {limits}: {all:?} and {chosen:?}");
            }
        }
    }
}

#[test]
fn a_draw_that_pulls_knows_the_triangle_that_a_ray_finds() {
    let project = with_figures();
    project.save(
        "solid.toml",
        project.read("figures.toml").split("[[objects]]\nshape = \"box\"").next().unwrap(),
    );
    let flags = "--scene solid.toml --size 160x90 --time 0.3";
    let drawn = project.render_linear(&format!("chosen.toml {flags} --set by=nothing"));
    let mut traced = project.render_linear(&format!("traced.toml {flags} --target hits"));
    for hit in traced.pixels_mut() {
        hit.0 = if hit[2] == 1.0 { [hit[0], hit[1], 0.0, 1.0] } else { [-1.0; 4] };
    }
    assert!(share_apart(&drawn, &traced, 0.5) < 0.005);
}
