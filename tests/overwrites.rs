//! No command writes over a file that it read, or a read-only one.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
};

use image::{Rgb, RgbImage};

use crate::support::{Live, Project};

const SHOW: &str = "output = 'color'
images.art = 'art.png'
targets.color.format = 'rgba16float'
[passes.show]
shader = 'affine.wgsl'
read.source = 'art'
write = 'color'
params = { gain = 0.5, offset = 0 }";

fn paint(project: &Project, name: &str) {
    fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    RgbImage::from_pixel(4, 4, Rgb([255, 0, 0])).save(project.path(name)).unwrap();
}

fn is_as_painted(project: &Project, name: &str) -> bool {
    project.picture(name)[(0, 0)] == Rgb([255, 0, 0])
}

fn project() -> Project {
    let project = Project::copy_of("cases");
    project.save("show.toml", SHOW);
    paint(&project, "art.png");
    project
}

#[test]
fn render_refuses_an_input_by_any_name() {
    let project = project();
    symlink("art.png", project.path("soft.png")).unwrap();
    symlink(".", project.path("here")).unwrap();
    fs::hard_link(project.path("art.png"), project.path("hard.apng")).unwrap();
    for name in ["art.png", "soft.png", "hard.apng", "here/art.png", "absent/../art.png"] {
        project.fail(&format!("render show --size 4x4 -o {name}"), 1, "input");
        assert!(is_as_painted(&project, "art.png"), "{name}");
    }
    project.fail("render show --size 4x4 -o art.png --watch", 1, "input");
    assert!(!project.path("absent").exists());

    paint(&project, "unread.png");
    project.succeed("render show --size 4x4 -o unread.png");
    assert!(!is_as_painted(&project, "unread.png"));
}

#[test]
fn render_refuses_an_output_that_would_hide_an_input() {
    let project = project();
    paint(&project, "pipelines/photo.png");
    project.fail("render show --image art=photo.png --size 4x4 -o photo.png", 1, "looked for");
    assert!(!project.path("photo.png").exists());
}

#[test]
fn a_sequence_is_refused_before_its_first_frame() {
    let project = project();
    paint(&project, "f_2.png");
    let line = "render show --size 4x4 --frames 3 -o f_#.png";
    project.fail(&format!("{line} --image art=f_2.png"), 1, "`f_2.png`: it is an input");
    fs::set_permissions(project.path("f_2.png"), Permissions::from_mode(0o444)).unwrap();
    project.fail(line, 1, "`f_2.png`: it is read-only");
    assert!(is_as_painted(&project, "f_2.png") && !project.path("f_0.png").exists());
}

#[test]
fn watching_stops_writing_while_an_edit_reads_the_output() {
    let project = project();
    let live =
        Live::start(&mut project.command("render show --size 4x4 -o out.png --watch --json"));
    let first = project.picture("out.png");
    project.edit("show.toml", "art.png", "out.png");
    live.expect_reload(false);
    live.expect_silence();
    assert!(live.stderr().contains("it is an input") && project.picture("out.png") == first);
    project.edit("show.toml", "out.png", "art.png");
    live.expect_reload(true);
}

#[test]
fn compare_keeps_its_reference_and_what_any_variant_reads() {
    let project = project();
    paint(&project, "out/1-show.png");
    project.fail("compare out/1-show.png show -o out --max-flip 0.02", 1, "it is an input");
    project.save("last.toml", "extends = 'show'\nimages.art = 'out/1-show.png'");
    project.fail("compare grey show last --size 4x4 -o out", 1, "it is an input");
    assert!(is_as_painted(&project, "out/1-show.png"));
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);

    for name in ["report.html", "compare.json", "1-show.flip.png", "1-show.worst.png"] {
        let kept = format!("{name}.out/{name}");
        project.save(&kept, "kept");
        fs::set_permissions(project.path(&kept), Permissions::from_mode(0o444)).unwrap();
        project.fail(
            &format!("compare grey show --size 4x4 --from 0 -o {name}.out"),
            1,
            "read-only",
        );
        assert_eq!(fs::read_dir(project.path(&format!("{name}.out"))).unwrap().count(), 1);
    }
}

#[test]
fn new_sees_through_a_folder_that_is_not_there_yet() {
    let project = Project::empty();
    project.save("game/.taplo.toml", "mine");
    project.fail("new absent/../game --from lowres", 1, "already there");
    assert_eq!(project.read("game/.taplo.toml"), "mine");
}
