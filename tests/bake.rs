//! `bake`, and the 2D looks playing what it writes.

use image::RgbaImage;
use serde_json::Value;

use crate::support::Project;

const KNIGHT: &str = "assets/battlefield/knight.glb";

fn rgba(project: &Project, name: &str) -> RgbaImage {
    image::open(project.path(name)).unwrap().into_rgba8()
}

/// The first frame of a tag.
fn frame(project: &Project, image: &str, tag: &str) -> RgbaImage {
    let export: Value = serde_json::from_str(&project.read("out.json")).unwrap();
    let mut tags = export["meta"]["frameTags"].as_array().unwrap().iter();
    let first = tags.find(|it| it["name"] == tag).unwrap()["from"].as_u64().unwrap();
    let [x, y, w, h] = ["x", "y", "w", "h"]
        .map(|it| export["frames"][first as usize]["frame"][it].as_u64().unwrap() as u32);
    image::imageops::crop_imm(&rgba(project, image), x, y, w, h).to_image()
}

#[test]
fn any_pipeline_gives_a_cut_out_figure_whose_normals_face_outward() {
    let project = Project::empty();
    project.save(
        "opaque.wgsl",
        "@fragment fn main() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }",
    );
    project.save(
        "opaque.toml",
        "output = 'color'\ntargets.color.format = 'rgba8unorm'\npasses.fill = { shader = 'opaque.wgsl', write = 'color' }",
    );
    for pipeline in ["sprite_world", "deferred", "shadowglass", "opaque"] {
        project.succeed(&format!(
            "bake {pipeline} {KNIGHT} --clips Walk --fps 2 --directions 2 --frames 1 -o out.png"
        ));
        let [colors, normals] =
            ["out.png", "out_normal.png"].map(|it| frame(&project, it, "Walk_down"));
        let solid: Vec<_> = colors.enumerate_pixels().filter(|(.., it)| it[3] == 255).collect();
        let share = solid.len() as f32 / colors.pixels().len() as f32;
        assert!(
            (36..=56).contains(&colors.height()) && (0.3..0.85).contains(&share),
            "{pipeline}: {share}"
        );
        let mean = |channel: usize, within: &dyn Fn(u32) -> bool| {
            let values =
                solid.iter().filter(|it| within(it.0)).map(|it| normals[(it.0, it.1)][channel]);
            values.clone().map(f32::from).sum::<f32>() / values.count() as f32
        };
        let third = colors.width() / 3;
        assert!(
            mean(0, &|x| x < third) < 110.0 && mean(0, &|x| x >= 2 * third) > 145.0,
            "{pipeline}"
        );
        assert!(mean(2, &|_| true) > 180.0, "{pipeline}");
    }
}

#[test]
fn a_scene_plays_the_sheet_from_the_side_that_it_faces() {
    let project = Project::empty();
    let sheet = project
        .succeed(&format!("bake deferred {KNIGHT} --clips Walk --fps 4 --directions 5 -o out.png"));
    let shown = |degrees: u32, time: f32| {
        let scene = format!(
            "camera = {{ position = [0, 0.5], pixels_per_unit = 32 }}
            objects = [{{ sprite = 'out', animation = 'Walk', facing = {degrees} }}]\n{sheet}"
        );
        project.save("stage.toml", &scene);
        project.render(&format!(
            "lit2d --scene stage.toml --size 320x180 --target scene --time {time}"
        ))
    };
    let export: Value = serde_json::from_str(&project.read("out.json")).unwrap();
    let (first, pivot) = (&export["frames"][0], &export["meta"]["slices"][0]["keys"][0]["pivot"]);
    let [top, height] = ["y", "h"].map(|it| first["spriteSourceSize"][it].as_u64().unwrap());
    assert!(top + height <= pivot["y"].as_u64().unwrap() + 1, "the ground would cut its toes off");
    let front = shown(0, 0.0);
    assert!(front.pixels().any(|it| it.0 != [0; 3]));
    assert!(front == shown(30, 0.0) && front != shown(40, 0.0) && front != shown(0, 0.3));
}

#[test]
fn what_cannot_be_baked_is_refused_and_writes_nothing() {
    let project = Project::empty();
    for (flags, message) in [
        ("--clips Wlak -o out.png", "did you mean `Walk`"),
        ("--hide nobody -o out.png", "nobody"),
        ("--fps 100000 -o out.png", "frames"),
        ("-o out.jpg", "`.png`"),
    ] {
        project.fail(&format!("bake deferred {KNIGHT} {flags}"), 1, message);
    }
    assert!(!project.path("out.png").exists() && !project.path("out.json").exists());
}
