//! The debugger's panels. What a panel names shows in the file and line that its links open.

use std::{fs, os::unix::fs::PermissionsExt};

use image::Rgb;

use crate::support::{Desktop, Live, Project, wait_for};

/// On the bell. The debugger then opens on the left, and its tabs are at these places.
const PIXEL: &str = "400 250";
const PRINTS_TAB: &str = "91 72";
const BUFFERS_TAB: &str = "147 72";

struct Window {
    project: Project,
    live: Live,
    desktop: Desktop,
}

impl Window {
    fn open(project: Project, arguments: &str) -> Self {
        project.save("editor", "#!/bin/sh\necho \"${2##*/}:${1#+}\" >> opened\n");
        fs::set_permissions(project.path("editor"), fs::Permissions::from_mode(0o755)).unwrap();
        project.save("opened", "");
        let desktop = Desktop::new();
        let line = format!("view {arguments} --size 900x500 --json");
        let live =
            Live::start(desktop.command(&project, &line).env("VISUAL", project.path("editor")));
        desktop.on_window("windowfocus --sync");
        desktop.xdotool("key space");
        desktop.wait_for_title(|title| title.contains("paused"));
        Self { project, live, desktop }
    }

    fn click(&self, at: &str) {
        self.desktop.xdotool(&format!("mousemove {at} click 1"));
    }

    /// The `file:line` that these inputs open.
    fn opens(&self, inputs: &str) -> String {
        self.project.save("opened", "");
        self.desktop.xdotool(inputs);
        wait_for("the editor", || self.project.read("opened").strip_suffix('\n').map(String::from))
    }

    /// Waits for so many links down the left of the debugger, and clicks each.
    fn follow_links(&self, count: usize) -> Vec<String> {
        let tops = wait_for("the links", || {
            let column = self.desktop.region([22, 88], [24, 320]);
            let is_blue = |it: &Rgb<u8>| it[2].saturating_sub(it[0]) > 70;
            let rows: Vec<bool> = column.rows().map(|mut row| row.any(is_blue)).collect();
            let tops = (1..rows.len()).filter(|&y| rows[y] && !rows[y - 1]).map(|y| 88 + y);
            Some(tops.collect::<Vec<_>>()).filter(|tops| tops.len() == count)
        });
        let inputs = |top| format!("mousemove 30 {} click 1", top + 4);
        tops.into_iter().map(|top| self.opens(&inputs(top))).collect()
    }

    fn wait_for_color(&self, what: &str, is_wanted: bool, is_it: impl Fn([u8; 3]) -> bool) {
        let has = || self.desktop.region([0, 40], [580, 420]).pixels().any(|it| is_it(it.0));
        wait_for(what, || (has() == is_wanted).then_some(()));
    }
}

#[test]
fn a_click_tells_the_story_and_the_prints_of_a_pixel() {
    let window = Window::open(Project::copy_of("debug"), "watched");
    window.click(PIXEL);
    let story = ["stage.toml:8", "watched.toml:29", "watched.toml:34", "watched.toml:34"];
    assert_eq!(window.follow_links(4), story);
    window.click(PRINTS_TAB);
    window.project.edit("fill.wgsl", "print(uv, dpdx(uv.x), 7)", "print(uv)");
    window.live.expect_reload(true);
    assert_eq!(window.follow_links(2), ["fill.wgsl:8", "draw.wgsl:15"]);
}

#[test]
fn one_key_shows_the_first_target_with_an_infinity() {
    let window = Window::open(Project::copy_of("debug"), "watched --set divisor=0");
    window.desktop.xdotool("key n");
    window.wait_for_color("the stripes", true, |it| it == [0, 255, 255]);
    assert_eq!(window.follow_links(4)[..2], ["watched.toml:29"; 2]);
}

#[test]
fn a_buffers_table_follows_an_edit() {
    let project = Project::copy_of("debug");
    project.edit("count.wgsl", "offset: vec2<i32>", "offset: vec2<f32>");
    project.edit("count.wgsl", "vec2(-1, i32(id.x))", "vec2(bitcast<f32>(0x7fc00000u + id.x))");
    let window = Window::open(project, "watched");
    let is_nan = |[red, green, blue]: [u8; 3]| red.min(blue).saturating_sub(green) > 90;
    window.click(PIXEL);
    window.wait_for_color("the report of the NaN", true, |[red, green, blue]| {
        red > 200 && (90..150).contains(&green) && green.abs_diff(blue) < 20
    });
    window.wait_for_color("no cell", false, is_nan);
    window.click(BUFFERS_TAB);
    window.wait_for_color("a NaN's cell", true, is_nan);
    window.project.edit("count.wgsl", "0x7fc00000u", "0x3f800000u");
    window.wait_for_color("the mended cell", false, is_nan);
}

#[test]
fn an_error_opens_its_line_and_a_moved_camera_is_saved() {
    let window = Window::open(Project::copy_of("debug"), "watched");
    let before = window.project.read("stage.toml");
    window.desktop.xdotool("mousemove 200 250 mousedown 1 mousemove 300 250 mouseup 1");
    let after = wait_for("the saved scene", || {
        window.desktop.xdotool("key ctrl+shift+s");
        Some(window.project.read("stage.toml")).filter(|it| *it != before)
    });
    assert!(after.lines().skip(1).eq(before.lines().skip(1)), "{after}");
    let camera = &toml::from_str::<toml::Table>(&after).unwrap()["camera"];
    assert!(camera["position"][0].as_float().unwrap() < -0.4, "{after}");
    window.live.expect_reload(true);

    window.project.edit("draw.wgsl", "2.0 *", "absent *");
    window.desktop.wait_for_title(|title| title.starts_with("error: draw.wgsl"));
    assert_eq!(window.opens("key ctrl+e"), "draw.wgsl:16");
}
