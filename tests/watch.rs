//! Hot reload, through `render --watch`.

use std::fs;

use image::{Rgb, RgbImage};

use crate::support::{Live, Project, assert_has_detail, flat_shader};

const RED: Rgb<u8> = Rgb([255, 0, 0]);
const GREEN: Rgb<u8> = Rgb([0, 255, 0]);

fn watch(project: &Project, arguments: &str) -> Live {
    Live::start(&mut project.command(&format!("render {arguments} --size 48x32 --watch --json")))
}

fn centre(project: &Project) -> Rgb<u8> {
    project.picture("live.png")[(24, 16)]
}

#[test]
fn a_shader_edit_appears_and_one_line_swaps_the_path() {
    let project = Project::copy_of("live");
    let live = watch(&project, "swap.toml -o live.png");
    assert_eq!(centre(&project), RED);

    project.edit("paint.wgsl", "1.0, 0.0, 0.0", "0.0, 1.0, 0.0");
    live.expect_reload(true);
    assert_eq!(centre(&project), GREEN);

    project.edit("swap.toml", r#"path = "deferred""#, r#"path = "forward_plus""#);
    live.expect_reload(true);
    let plain = "--scene still.toml --size 48x32 --set bloom=false --set tonemap=none";
    let forward_plus = project.render(&format!("forward_plus {plain}"));
    assert_has_detail(&forward_plus);
    assert!(project.picture("live.png") == forward_plus);
}

#[test]
fn a_broken_edit_keeps_the_last_frame_until_it_is_mended() {
    let project = Project::copy_of("live");
    let live = watch(&project, "paint.toml -o live.png");
    for (file, good, bad, place) in [
        ("paint.wgsl", "return", "retrun", "paint.wgsl:3"),
        ("paint.toml", r#"write = "color""#, r#"write = "colour""#, "paint.toml:8"),
        ("paint.toml", "[targets]", "[targets?", "paint.toml:3"),
    ] {
        project.edit(file, good, bad);
        live.expect_reload(false);
        assert!(live.stderr().contains(place), "{}", live.stderr());
        assert_eq!(centre(&project), RED);
        project.edit(file, bad, good);
        live.expect_reload(true);
    }
}

#[test]
fn a_missing_file_is_picked_up_once_it_exists() {
    let project = Project::copy_of("live");
    let live = watch(&project, "paint.toml -o live.png");
    project.edit("paint.toml", "paint.wgsl", "new/green.wgsl");
    live.expect_reload(false);
    project.save("new/green.wgsl", &flat_shader("vec3(0.0, 1.0, 0.0)"));
    live.expect_reload(true);
    assert_eq!(centre(&project), GREEN);
}

#[test]
fn a_reload_gives_the_pixels_of_a_fresh_start() {
    let project = Project::copy_of("live");
    project.save("mine.toml", "extends = 'deferred'\nscene = 'still.toml'\noptions.bloom = true");
    let live = watch(&project, "mine.toml --time 2 -o live.png");
    let sun = "[[lights]]\nkind = 'sun'\ndirection = [1, -2, 0]\nshadows = true\n[[lights]]";
    for (file, old, new) in [
        ("still.toml", "[0.9, 0.4, 0.2]", "[0.2, 0.4, 0.9]"),
        ("still.toml", r#"shape = "sphere""#, "shape = 'box'\nspin = 20"),
        ("still.toml", "[[lights]]", sun),
        ("mine.toml", "bloom = true", "tonemap = 'reinhard'"),
    ] {
        let before = project.picture("live.png");
        project.edit(file, old, new);
        live.expect_reload(true);
        let after = project.picture("live.png");
        assert!(after != before, "`{new}` changed nothing");
        assert!(after == project.render("mine.toml --time 2 --size 48x32"), "after `{new}`");
    }
}

#[test]
fn history_survives_a_reload_unless_its_shape_changes() {
    let project = Project::copy_of("cases");
    let live = watch(&project, "history.toml --frames 3 -o live.exr");
    let count = || project.values("live.exr")[(1, 1)][0];
    assert_eq!(count(), 3.0);

    project.edit("history.toml", "offset = 1", "offset = 10");
    live.expect_reload(true);
    assert_eq!(count(), 33.0);

    project.edit("affine.wgsl", "+ params.offset", "+ 2.0 * params.offset");
    live.expect_reload(true);
    assert_eq!(count(), 93.0);

    project.edit("history.toml", r#""rgba16float""#, r#""rgba16float", size = [4, 4]"#);
    live.expect_reload(true);
    assert_eq!(count(), 60.0);
}

#[test]
fn an_edit_two_imports_away_reaches_both_passes() {
    let project = Project::copy_of("live");
    let live = watch(&project, "imports.toml -o live.exr");
    assert_eq!(project.values("live.exr")[(0, 0)].0[..2], [0.25, 0.25]);
    project.edit("deep.wgsl", "0.125", "0.375");
    live.expect_reload(true);
    assert_eq!(project.values("live.exr")[(0, 0)].0[..2], [0.75, 0.75]);
}

#[test]
fn each_save_by_rename_is_picked_up_and_nothing_reloads_while_idle() {
    let project = Project::copy_of("live");
    let live = watch(&project, "paint.toml -o live.exr");
    for level in 1..=5u8 {
        project.save("paint.wgsl", &flat_shader(&format!("vec3({level}.0)")));
        live.expect_reload(true);
        assert_eq!(project.values("live.exr")[(0, 0)][0], f32::from(level));
    }
    project.read("paint.wgsl");
    project.save("unrelated.wgsl", "");
    live.expect_silence();
}

#[test]
fn a_truncated_shader_keeps_the_last_frame_until_it_is_rewritten() {
    let project = Project::copy_of("live");
    let live = watch(&project, "paint.toml -o live.png");
    let mut file = fs::File::create(project.path("paint.wgsl")).unwrap();
    live.expect_reload(false);
    assert_eq!(centre(&project), RED);
    std::io::Write::write_all(&mut file, flat_shader("vec3(0.0, 1.0, 0.0)").as_bytes()).unwrap();
    live.expect_reload(true);
    assert_eq!(centre(&project), GREEN);
}

#[test]
fn an_image_reloads() {
    let project = Project::copy_of("cases");
    let save_image = |color| {
        RgbImage::from_pixel(2, 2, color).save(project.path("draft.png")).unwrap();
        fs::rename(project.path("draft.png"), project.path("swatch.png")).unwrap();
    };
    save_image(RED);
    let pipeline = "output = 'color'
        images.swatch = 'swatch.png'
        targets.color.format = 'rgba16float'
        [passes.show]
        shader = 'affine.wgsl'
        read.source = 'swatch'
        write = 'color'
        params = { gain = 1, offset = 0 }";
    project.save("show.toml", pipeline);
    let live = watch(&project, "show.toml -o live.png");
    assert_eq!(centre(&project), RED);
    save_image(GREEN);
    live.expect_reload(true);
    assert_eq!(centre(&project), GREEN);
}

#[test]
fn a_reload_rebuilds_only_the_pipelines_that_changed() {
    use framewright_engine::{Files, Gpu, Renderer, Request};
    let project = Project::copy_of("cases");
    let files = Files::new(project.path(""), framewright::built_ins());
    let request = Request { size: [4, 4], ..Request::new("chain.toml") };
    let mut renderer = Renderer::new(&Gpu::open(None).unwrap(), files, request).unwrap();
    renderer.watch(|| ()).unwrap();
    assert_eq!(renderer.take_statistics().created.pipelines, 2);
    for (file, old, new, pipelines) in [
        ("chain.toml", "level = 1.0", "level = 2.0", 0),
        ("fill.wgsl", "@fragment", "// A comment.\n@fragment", 0),
        ("fill.wgsl", "params.level", "params.level * 2.0", 1),
    ] {
        project.edit(file, old, new);
        assert!(crate::support::wait_for("the reload", || renderer.poll_reload()).ok);
        let created = renderer.take_statistics().created;
        assert_eq!((created.pipelines, created.textures), (pipelines, 0), "{new}");
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    /// Watches a pipeline whose shader is `shader`. Folders `one` and `two` have one each.
    fn watching(shader: &str, links: &[(&str, &str)]) -> (Project, Live) {
        let project = Project::copy_of("live");
        paint(&project, "store/one/deep/paint.wgsl", 1);
        paint(&project, "store/two/deep/paint.wgsl", 2);
        links.iter().for_each(|(link, target)| point(&project, link, target));
        project.edit("paint.toml", "paint.wgsl", shader);
        let live = watch(&project, "paint.toml -o live.exr");
        live.expect_silence();
        (project, live)
    }

    fn paint(project: &Project, file: &str, level: u8) {
        project.save(file, &flat_shader(&format!("vec3({level}.0)")));
    }

    fn point(project: &Project, link: &str, target: &str) {
        let draft = project.path(&format!("{link}~"));
        fs::create_dir_all(draft.parent().unwrap()).unwrap();
        symlink(project.path(target), &draft).unwrap();
        fs::rename(draft, project.path(link)).unwrap();
    }

    #[track_caller]
    fn expect_level(project: &Project, live: &Live, level: u8) {
        live.expect_reload(true);
        assert_eq!(project.values("live.exr")[(0, 0)][0], f32::from(level));
        // Writing the output wakes the watcher too, which must not be what finds the next change.
        live.expect_silence();
    }

    #[test]
    fn any_link_on_the_way_may_be_pointed_elsewhere() {
        for (shader, first, inside) in [
            ("far/down/link/deep/paint.wgsl", "far/down/link", ""),
            ("link.wgsl", "link.wgsl", "/deep/paint.wgsl"),
        ] {
            let [one, two] = ["one", "two"].map(|name| format!("store/{name}{inside}"));
            let (project, live) = watching(shader, &[("links/next", &one), (first, "links/next")]);
            point(&project, "links/next", &two);
            expect_level(&project, &live, 2);
            paint(&project, "store/two/deep/paint.wgsl", 3);
            expect_level(&project, &live, 3);
            point(&project, first, &one);
            expect_level(&project, &live, 1);
        }
    }

    #[test]
    fn a_linked_folder_may_be_swapped_or_made_anew() {
        let (project, live) = watching("link/deep/paint.wgsl", &[("link", "store/one")]);
        fs::rename(project.path("store/one"), project.path("store/old")).unwrap();
        live.expect_reload(false);
        fs::rename(project.path("store/two"), project.path("store/one")).unwrap();
        expect_level(&project, &live, 2);

        fs::remove_dir_all(project.path("store")).unwrap();
        live.expect_reload(false);
        for level in [3, 4] {
            paint(&project, "store/one/deep/paint.wgsl", level);
            expect_level(&project, &live, level);
        }
    }
}

#[test]
fn a_new_file_in_other_letter_case_takes_over_from_the_built_in() {
    let project = Project::empty();
    let live = watch(&project, "lowres -o live.png");
    project.save("LowRes.toml", "[broken");
    live.expect_reload(false);
}

#[test]
fn each_reload_counts_its_frames_from_zero() {
    let project = Project::copy_of("language");
    let live = watch(&project, "clock.toml --frames 3 -o live.exr");
    project.edit("clock.wgsl", "1.0)", "0.5)");
    live.expect_reload(true);
    let [index, .., alpha] = project.values("live.exr")[(0, 0)].0;
    assert_eq!([index, alpha], [2.0, 0.5]);
}
