use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::{PATIENCE, wait_for};

/// A process that does not outlive its test.
pub(super) struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A process that keeps running, and prints a line of JSON when something happens.
pub struct Live {
    process: Running,
    lines: Receiver<String>,
    stderr: NamedTempFile,
}

impl Live {
    pub fn spawn(command: &mut Command) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        command.stdout(Stdio::piped()).stderr(stderr.reopen().unwrap());
        let mut child = command.spawn().unwrap_or_else(|why| panic!("{command:?}: {why}"));
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process: Running(child), lines, stderr }
    }

    /// Starts `render --watch --json` or `view --json`, and waits for the first frame.
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let live = Self::spawn(command);
        live.expect_reload(true);
        live
    }

    #[track_caller]
    pub fn next_line(&self) -> Value {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => serde_json::from_str(&line).expect(&line),
            Err(why) => panic!("no line came ({why}):\n{}", self.stderr()),
        }
    }

    #[track_caller]
    pub fn expect_reload(&self, ok: bool) {
        let (line, stderr) = (self.next_line(), self.stderr());
        assert!(line["ok"] == ok && !stderr.contains("[ERROR"), "{line}\n{stderr}");
        assert!(line["reload_ms"].as_f64().unwrap() > 0.0);
    }

    /// That nothing happens is the one thing that only waiting can show.
    #[track_caller]
    pub fn expect_silence(&self) {
        let heard = self.lines.recv_timeout(Duration::from_millis(500));
        assert_eq!(heard, Err(mpsc::RecvTimeoutError::Timeout));
    }

    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.stderr.path()).unwrap()
    }

    /// Waits for it to exit with success, and with nothing more said.
    #[track_caller]
    pub fn expect_exit(mut self) {
        let status = wait_for("the process to exit", || self.process.0.try_wait().unwrap());
        let (lines, stderr) = (Vec::from_iter(&self.lines), self.stderr());
        assert!(
            status.success() && lines.is_empty() && !stderr.contains("[ERROR"),
            "{status}: {lines:?}\n{stderr}"
        );
    }
}
