//! Running the binary in a project of its own, and looking at what it made.

#[cfg(target_os = "linux")]
mod desktop;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "the window's tests use the rest"))]
mod live;
mod project;

use std::{
    thread,
    time::{Duration, Instant},
};

#[cfg(target_os = "linux")]
pub use desktop::Desktop;
pub use live::Live;
pub use project::{Finished, Project};

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Polls until `attempt` gives something.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A screen shader that fills its target with a WGSL `vec3` expression.
pub fn flat_shader(color: &str) -> String {
    format!(
        "@fragment\nfn main() -> @location(0) vec4<f32> {{\n    return vec4({color}, 1.0);\n}}\n"
    )
}

/// The largest difference in any channel.
pub fn max_difference(first: &image::RgbImage, second: &image::RgbImage) -> u8 {
    assert_eq!(first.dimensions(), second.dimensions());
    first.iter().zip(second.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// Guards comparisons against passing because both sides are blank.
#[track_caller]
pub fn assert_has_detail(picture: &image::RgbImage) {
    let colors: std::collections::HashSet<_> = picture.pixels().collect();
    assert!(colors.len() > 100, "the picture has only {} colours", colors.len());
}
