//! A progress line on standard error, for a person at a terminal.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

const REDRAW: Duration = Duration::from_millis(100);
/// With these, a line fits in 80 columns. One that wrapped could not be overwritten.
const LABEL_WIDTH: usize = 36;
const BAR_WIDTH: usize = 20;

/// Erases itself when dropped, so that results and errors start on a clean line.
pub struct Progress {
    label: String,
    done: usize,
    total: usize,
    started: Instant,
    /// `None` if nothing is shown.
    drawn: Option<Instant>,
    width: usize,
}

impl Progress {
    pub fn new(label: &str, total: usize) -> Self {
        let started = Instant::now();
        let mut progress =
            Self { label: shorten(label), done: 0, total, started, drawn: None, width: 0 };
        if total > 1 && io::stderr().is_terminal() {
            progress.draw();
        }
        progress
    }

    pub fn step(&mut self) {
        self.done += 1;
        if self.drawn.is_some_and(|drawn| drawn.elapsed() >= REDRAW) {
            self.draw();
        }
    }

    fn draw(&mut self) {
        let line = line(&self.label, self.done, self.total, self.started.elapsed());
        self.width = self.width.max(line.chars().count());
        self.drawn = Some(Instant::now());
        self.overwrite(&line);
    }

    fn overwrite(&self, line: &str) {
        // If standard error fails, there is nowhere left to say so.
        let _ = io::stderr().write_all(format!("{line:0$}\r", self.width).as_bytes());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.drawn.is_some() {
            self.overwrite("");
        }
    }
}

/// A line while each batch of textures loads.
pub fn of_textures() -> framewright::internal::Progress {
    let shown = Mutex::new(None::<Progress>);
    framewright::internal::Progress(Arc::new(move |done, total| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        shown.get_or_insert_with(|| Progress::new("textures", total)).step();
        if done == total {
            *shown = None;
        }
    }))
}

/// Keeps the end, which is where file names and variants differ.
fn shorten(label: &str) -> String {
    let letters: Vec<char> = label.chars().filter(|letter| !letter.is_control()).collect();
    if letters.len() <= LABEL_WIDTH {
        return letters.iter().collect();
    }
    ['…'].iter().chain(&letters[letters.len() + 1 - LABEL_WIDTH..]).collect()
}

fn line(label: &str, done: usize, total: usize, elapsed: Duration) -> String {
    let fraction = done as f64 / total as f64;
    let bar = "=".repeat((fraction * BAR_WIDTH as f64) as usize);
    let left = match done {
        0 => String::new(),
        _ => format!(", {:.0} s left", elapsed.as_secs_f64() * (1.0 / fraction - 1.0)),
    };
    format!("{label} [{bar:BAR_WIDTH$}] {:.0}%{left}", fraction * 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_says_how_much_is_done_and_how_long_is_left() {
        let after = |done| line("a.png", done, 40, Duration::from_secs(3));
        assert_eq!(after(0), "a.png [                    ] 0%");
        assert_eq!(after(10), "a.png [=====               ] 25%, 9 s left");
    }
}
