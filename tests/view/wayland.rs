//! The viewer under Weston, with no X server.

use std::{fs, process::Command};

use crate::support::{Finished, Live, Project, flat_shader, wait_for};

const SOCKET: &str = "weston";

#[test]
fn the_viewer_draws_and_reloads_under_wayland() {
    let project = Project::copy_of("live");
    // Screenshots need `--debug`.
    let flags = "--backend=headless-backend.so --use-pixman --debug --no-config";
    let mut weston = Command::new("weston");
    weston.args(flags.split(' ')).args([
        "--width=200",
        "--height=150",
        &format!("--socket={SOCKET}"),
    ]);
    let _weston = Live::spawn(weston.env("XDG_RUNTIME_DIR", project.path("")));
    wait_for("the compositor", || project.path(SOCKET).exists().then_some(()));

    let live = Live::start(
        project.command("view paint --size 100x60 --json").env("WAYLAND_DISPLAY", SOCKET),
    );
    let shows = |color: [u8; 3]| {
        let folder = tempfile::tempdir().unwrap();
        let mut shooter = Command::new("weston-screenshooter");
        shooter.env("WAYLAND_DISPLAY", project.path(SOCKET)).current_dir(&folder);
        Finished::of(shooter.env("XDG_RUNTIME_DIR", folder.path()).env_remove("XDG_PICTURES_DIR"));
        let shot = fs::read_dir(&folder).unwrap().next()?.unwrap().path();
        let screen = image::open(shot).unwrap().into_rgb8();
        (screen.pixels().filter(|it| it.0 == color).count() > 1000).then_some(())
    };
    wait_for("red", || shows([255, 0, 0]));
    project.save("paint.wgsl", &flat_shader("0.0, 1.0, 0.0"));
    live.expect_reload(true);
    wait_for("green", || shows([0, 255, 0]));
}
