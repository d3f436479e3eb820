//! Frame sequences and animations from `render`.

use std::{fs, io::Cursor, time::Duration};

use image::{AnimationDecoder, DynamicImage, codecs::png::PngDecoder};
use serde_json::json;

use crate::support::Project;

#[test]
fn a_sequence_has_a_file_for_each_frame_from_the_first_asked_for() {
    let project = Project::copy_of("cases");
    let printed =
        project.json("render history --size 4x4 --frames 11 --from 9 -o #/n_#.exr --json");
    assert_eq!(printed["files"], json!(["#/n_9.exr", "#/n_10.exr"]));
    assert_eq!(fs::read_dir(project.path("#")).unwrap().count(), 2);
    // The pipeline counts the frames that have run.
    let counts = ["#/n_9.exr", "#/n_10.exr"].map(|name| project.values(name)[(0, 0)][0]);
    assert_eq!(counts, [10.0, 11.0]);
}

#[test]
fn an_animation_holds_the_same_frames_as_a_sequence() {
    let project = Project::copy_of("cases");
    project.save("fade.toml", "extends = 'history.toml'\npasses.tick.params.offset = 0.25");
    let line = "render fade --size 5x3 --frames 3 --fps 25 -o";
    let finished = project.run(&format!("{line} f_###.png"));
    assert_eq!(finished.stdout, "f_000.png\nf_001.png\nf_002.png\n");
    assert!(!finished.stderr.contains('\r'), "progress is only for terminals");

    project.succeed(&format!("{line} fade.apng --from 1"));
    let file = Cursor::new(fs::read(project.path("fade.apng")).unwrap());
    let frames = PngDecoder::new(file).unwrap().apng().unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert_eq!(Duration::from(frames[0].delay()), Duration::from_millis(40));
    let pictures = frames.into_iter().map(|frame| DynamicImage::from(frame.into_buffer()));
    let pictures: Vec<_> = pictures.map(DynamicImage::into_rgb8).collect();
    assert_eq!(pictures, ["f_001.png", "f_002.png"].map(|name| project.picture(name)));
    assert_ne!(pictures[0], pictures[1]);
}

#[test]
fn a_range_that_cannot_be_written_is_refused() {
    let project = Project::copy_of("cases");
    project.fail("render grey --frames 3 --from 1 -o out/still.png", 1, "frame_####.png");
    project.fail("render grey --frames 3 --from 3 -o out/#.png", 1, "past the last frame");
    project.fail("render grey --frames 3 -o out/film.gif", 1, ".apng");
    assert!(!project.path("out").exists());
}
