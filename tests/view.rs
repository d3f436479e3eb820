//! The viewer, in a real window on a virtual display.

mod debugger;
mod time;
mod wayland;
mod workbench;

use image::{Rgb, RgbImage};

use crate::support::{
    Desktop, Finished, Live, Project, assert_has_detail, flat_shader, max_difference, wait_for,
};

const PLAIN: &str = "--scene still.toml --set bloom=false --set tonemap=none";

/// A surface may round differently from the texture that `render` reads.
fn shows(desktop: &Desktop, wanted: &RgbImage) -> bool {
    max_difference(&desktop.screenshot(wanted.dimensions().into()), wanted) <= 1
}

#[track_caller]
fn wait_until_shown(desktop: &Desktop, wanted: &RgbImage) {
    wait_for("the picture", || shows(desktop, wanted).then_some(()));
}

#[track_caller]
fn wait_for_centre(desktop: &Desktop, color: [u8; 3]) {
    wait_for("the colour", || (desktop.screenshot([64, 48])[(32, 24)] == Rgb(color)).then_some(()));
}

#[test]
fn edits_appear_a_broken_one_is_survived_and_one_line_swaps_the_path() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    let live = desktop.view(&project, "swap.toml --size 64x48");
    wait_for_centre(&desktop, [255, 0, 0]);

    project.edit("paint.wgsl", "1.0, 0.0, 0.0", "0.0, gren, 0.0");
    live.expect_reload(false);
    assert!(live.stderr().contains("paint.wgsl:3"));
    desktop.wait_for_title(|title| title.starts_with("error: paint.wgsl:3"));
    // A new size has to be drawn from the last good files, not from the broken ones on disk.
    desktop.on_window("windowsize --sync 100 80");
    wait_for("a larger frame", || {
        (desktop.screenshot([100, 80])[(50, 52)].0 == [255, 0, 0]).then_some(())
    });

    project.edit("paint.wgsl", "gren", "1.0");
    live.expect_reload(true);
    desktop.wait_for_title(|title| title.starts_with("swap.toml"));
    desktop.on_window("windowsize --sync 64 48");
    wait_for_centre(&desktop, [0, 255, 0]);

    project.edit("swap.toml", r#"path = "deferred""#, r#"path = "forward_plus""#);
    live.expect_reload(true);
    wait_until_shown(&desktop, &project.render(&format!("forward_plus {PLAIN} --size 64x48")));

    desktop.xdotool("key Escape");
    live.expect_exit();
}

#[test]
fn the_mouse_moves_a_camera_that_survives_reloads_and_r_puts_it_back() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    let arguments = format!("forward_plus {PLAIN} --size 64x48");
    let home = project.render(&arguments);
    assert_has_detail(&home);
    let live = desktop.view(&project, &arguments);
    let drag =
        |button| format!("mousemove 10 10 mousedown {button} mousemove 50 30 mouseup {button}");
    for gesture in [drag(1), drag(3), "mousemove 10 10 click 4".to_owned()] {
        desktop.xdotool("key r");
        wait_until_shown(&desktop, &home);
        desktop.xdotool(&gesture);
        wait_for(&gesture, || (!shows(&desktop, &home)).then_some(()));
    }

    project.edit("still.toml", "#203050", "#00ff00");
    live.expect_reload(true);
    let has_new_sky = || desktop.screenshot([64, 48])[(0, 0)] == Rgb([0, 255, 0]);
    wait_for("the new sky", || has_new_sky().then_some(()));
    let home = project.render(&arguments);
    assert!(!shows(&desktop, &home));
    desktop.xdotool("key r");
    wait_until_shown(&desktop, &home);
}

#[test]
fn space_stops_the_clock_and_a_reload_does_not_restart_it() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    let live = desktop.view(&project, "paint.toml --size 64x48 --time 5");
    desktop.xdotool("key space");
    desktop.wait_for_title(|title| title.contains("paused"));
    // Red marks which edit is on screen; green and blue show the time.
    let show_clock = |red: u8| {
        let color = format!("vec3({red}.0, frame.time / 500.0, fract(frame.time * 10.0))");
        let shader = flat_shader(&color);
        project.save("paint.wgsl", &format!("#import framewright::frame::frame\n{shader}"));
        live.expect_reload(true);
        let pixel = || desktop.screenshot([1, 1])[(0, 0)].0;
        wait_for("the clock", || Some(pixel()).filter(|[r, g, _]| *r == red * 255 && *g > 0))
    };
    let (first, second) = (show_clock(0), show_clock(1));
    assert!(first[1] >= 25, "the clock should start at 5 s, but shows {first:?}");
    assert_eq!(first[1..], second[1..]);
    desktop.xdotool("key space");
    wait_for("time to pass", || (desktop.screenshot([1, 1])[(0, 0)].0 != second).then_some(()));
}

#[test]
fn frames_follow_a_window_that_is_resized_hidden_and_restored() {
    let (project, desktop) = (Project::copy_of("cases"), Desktop::new());
    let live = desktop.view(&project, "backwards.toml --size 64x48");
    let resizes = (0..500).map(|step| format!("windowsize {} {}", 1 + step % 151, 1 + step % 113));
    desktop.on_window(&resizes.collect::<Vec<_>>().join(" "));
    desktop.on_window("windowsize 1 1 windowunmap --sync windowsize 90 70 windowmap --sync");
    wait_until_shown(&desktop, &project.render("backwards.toml --size 90x70"));
    desktop.on_window("windowfocus --sync");
    desktop.xdotool("key Escape");
    live.expect_exit();
}

#[test]
fn the_viewer_ends_by_itself_when_told_or_unable() {
    let (project, desktop) = (Project::copy_of("cases"), Desktop::new());
    let run = |line| Finished::of(&mut desktop.command(&project, line));
    assert!(run("view grey.toml --size 8x8 --frames 3").is_clean(0));
    let broken = run("view bad/typo.toml");
    assert!(broken.is_clean(1) && broken.stderr.contains("typo.toml:14"), "{}", broken.stderr);
    project.fail("view", 1, "no display");
}

#[test]
fn errors_reach_the_terminal_while_the_window_is_hidden() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    let live = desktop.view(&project, "paint.toml --size 64x48");
    desktop.on_window("windowunmap --sync");
    project.edit("paint.wgsl", "return", "retrun");
    live.expect_reload(false);
    assert!(live.stderr().contains("paint.wgsl:3"));
}

#[test]
fn the_panels_are_there_at_any_scaling() {
    let project = Project::copy_of("live");
    for (scaling, size) in [("1.5", ""), ("2", ""), ("2", "--size 900x500")] {
        let desktop = Desktop::new();
        let mut command = desktop.command(&project, &format!("view paint.toml {size} --json"));
        let _live = Live::start(command.env("WINIT_X11_SCALE_FACTOR", scaling));
        wait_for("the picture", || (desktop.pixel([200, 200]) == [255, 0, 0]).then_some(()));
        let [toolbar, side] = [[2, 2], [890, 400]].map(|at| desktop.pixel(at));
        assert!(toolbar == side && side != [255, 0, 0], "{scaling} {size}: {toolbar:?} {side:?}");
    }
}
