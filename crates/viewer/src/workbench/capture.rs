//! Screenshots and recordings, which are encoded and written in the background.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, SyncSender},
};

use framewright_compare::Picture;
use framewright_engine::{Diagnostic, display_path, write_whole};

use super::job::{Job, Wake};
use crate::cannot;

const FOLDER: &str = "captures";
/// A recording waits for the disk once this many frames are unwritten.
const BACKLOG: usize = 8;

pub struct Recording {
    frames: SyncSender<Picture>,
    pub count: usize,
    /// The display's size, which stays as it is to the end.
    pub size: [u32; 2],
}

#[derive(Default)]
pub struct Captures {
    /// It is dropped before the jobs, since its own ends only then.
    pub recording: Option<Recording>,
    /// Each gives a line that says what it wrote.
    pub jobs: Vec<Job<String>>,
    last_number: u32,
}

impl Captures {
    /// A name that neither a screenshot nor a recording has, written yet or not.
    fn next_path(&mut self, folder: &Path, name: &str) -> PathBuf {
        loop {
            self.last_number += 1;
            let path = folder.join(format!("{name}-{:03}", self.last_number));
            let is_free = |path: &Path| path.symlink_metadata().is_err();
            if is_free(&path) && is_free(&path.with_added_extension("png")) {
                return path;
            }
        }
    }

    pub fn screenshot(&mut self, wake: &Wake, name: &str, picture: Picture) {
        let path = self.next_path(Path::new(FOLDER), name).with_added_extension("png");
        self.jobs.push(Job::start(wake, move || {
            write(&path, &picture)?;
            Ok(format!("Wrote {}", display_path(&path)))
        }));
    }

    pub fn start_recording(&mut self, wake: &Wake, name: &str, size: [u32; 2]) {
        let folder = self.next_path(Path::new(FOLDER), name);
        let (frames, received) = mpsc::sync_channel(BACKLOG);
        self.recording = Some(Recording { frames, count: 0, size });
        self.jobs.push(Job::start(wake, move || {
            let mut count = 0;
            for frame in received {
                write(&folder.join(format!("{count:05}.png")), &frame)?;
                count += 1;
            }
            Ok(format!("Wrote {count} frames to {}", display_path(&folder)))
        }));
    }

    /// The recording ends if its frames cannot be written, and its job says why.
    pub fn record(&mut self, frame: Picture) {
        self.recording.take_if(|recording| {
            recording.count += 1;
            recording.frames.send(frame).is_err()
        });
    }
}

fn write(path: &Path, picture: &Picture) -> Result<(), Diagnostic> {
    write_whole(path, &picture.to_png().map_err(cannot("encode the picture"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capture_never_takes_the_name_of_another() {
        let (folder, mut captures) = (tempfile::tempdir().unwrap(), Captures::default());
        std::fs::write(folder.path().join("a.b-001.png"), "").unwrap();
        std::fs::create_dir(folder.path().join("a.b-002")).unwrap();
        let paths = [(); 2].map(|()| captures.next_path(folder.path(), "a.b"));
        assert_eq!(paths, ["a.b-003", "a.b-004"].map(|name| folder.path().join(name)));
    }
}
