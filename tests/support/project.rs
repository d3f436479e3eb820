use std::{
    fmt, fs,
    io::{Read, Seek},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use image::{RgbImage, Rgba32FImage};
use serde_json::Value;
use tempfile::TempDir;

use super::{live::Running, wait_for};

/// A temporary working folder.
pub struct Project(TempDir);

pub struct Finished {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A copy of a folder of `tests/`.
    pub fn copy_of(folder: &str) -> Self {
        let project = Self::empty();
        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
        copy_folder(&tests.join(folder), project.0.path());
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Saves as most editors do: by writing another file and renaming it.
    pub fn save(&self, name: &str, text: &str) {
        let draft = self.path(&format!("{name}~"));
        fs::create_dir_all(draft.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, self.path(name)).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert_eq!(text.matches(old).count(), 1, "`{old}` should be in {name} once");
        self.save(name, &text.replace(old, new));
    }

    /// The binary with these space-separated arguments, under the Vulkan validation layer.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_framewright"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        // wgpu's debug mode embeds WGSL in SPIR-V, which older layers reject. With it off, the
        // layer prints to standard output itself.
        command.env("WGPU_VALIDATION", "1").env("WGPU_DEBUG", "0").env_remove("RUST_LOG");
        // Mesa looks for Wayland there, and complains if it is unset.
        command.env("XDG_RUNTIME_DIR", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, line: &str) -> Finished {
        Finished::of(&mut self.command(line))
    }

    /// Runs a command that has to succeed cleanly, and returns what it printed.
    #[track_caller]
    pub fn succeed(&self, line: &str) -> String {
        let finished = self.run(line);
        assert!(finished.is_clean(0), "`{line}` gave {finished}");
        finished.stdout
    }

    /// Runs a command that has to exit with `status` and an error that holds `text`.
    #[track_caller]
    pub fn fail(&self, line: &str, status: i32, text: &str) -> Finished {
        let finished = self.run(line);
        let refused = finished.is_clean(status) && finished.stderr.contains(text);
        assert!(refused, "`{line}` gave {finished}");
        finished
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(line)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    pub fn values(&self, name: &str) -> Rgba32FImage {
        image::open(self.path(name)).unwrap().into_rgba32f()
    }

    /// What the display shows.
    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbImage {
        self.succeed(&format!("render {arguments} -o rendered.png"));
        self.picture("rendered.png")
    }

    #[track_caller]
    pub fn render_linear(&self, arguments: &str) -> Rgba32FImage {
        self.succeed(&format!("render {arguments} -o rendered.exr"));
        self.values("rendered.exr")
    }
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        // Files, unlike pipes, never fill up while nobody reads them.
        let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command.stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
        let mut running = Running(command.spawn().unwrap());
        let status = wait_for(&format!("{command:?}"), || running.0.try_wait().unwrap()).code();
        let [stdout, stderr] = [stdout, stderr].map(|mut file| {
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
            text
        });
        Self { status, stdout, stderr }
    }

    /// Whether it exited with `status`, and neither wgpu nor the validation layer logged an error.
    pub fn is_clean(&self, status: i32) -> bool {
        self.status == Some(status)
            && !self.stderr.contains("[ERROR")
            && !self.stdout.contains("Validation Error")
    }
}

impl fmt::Display for Finished {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "status {:?}:\n{}{}", self.status, self.stdout, self.stderr)
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}
