//! A progress line on standard error, for a person at a terminal.

use std::{
    fmt::Write,
    sync::{Arc, Mutex, PoisonError},
};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

/// So that a line fits in 80 columns.
const LABEL_WIDTH: usize = 36;

/// It erases itself when dropped, so that results and errors start on a clean line.
pub fn bar(label: &str, total: usize) -> ProgressBar {
    if total <= 1 {
        return ProgressBar::hidden();
    }
    let bar = ProgressBar::new(total as u64).with_style(style()).with_message(shorten(label));
    // The first step may be long in coming.
    bar.tick();
    bar
}

/// A line while each batch of textures loads.
pub fn of_textures() -> framewright::internal::Progress {
    let shown = Mutex::new(None::<ProgressBar>);
    framewright::internal::Progress(Arc::new(move |done, total| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        shown.get_or_insert_with(|| bar("textures", total)).inc(1);
        if done == total {
            *shown = None;
        }
    }))
}

fn style() -> ProgressStyle {
    let left = |state: &ProgressState, out: &mut dyn Write| {
        if state.pos() > 0 {
            _ = write!(out, ", {:.0} s left", state.eta().as_secs_f64());
        }
    };
    ProgressStyle::with_template("{msg} [{bar:20}] {percent}%{left}")
        .expect("the template is valid")
        .with_key("left", left)
        .progress_chars("= ")
}

/// Keeps the end, which is where file names and variants differ.
fn shorten(label: &str) -> String {
    let letters: Vec<char> = label.chars().filter(|letter| !letter.is_control()).collect();
    if letters.len() <= LABEL_WIDTH {
        return letters.iter().collect();
    }
    ['…'].iter().chain(&letters[letters.len() + 1 - LABEL_WIDTH..]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_keeps_the_end_of_a_long_label() {
        let bar = bar(&format!("{}\na.png", "folder/".repeat(9)), 40);
        assert_eq!(bar.message(), "…r/folder/folder/folder/folder/a.png");
    }
}
