use std::{fs::File, os::unix::fs::FileExt, process::Command};

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use super::{Finished, Live, Project, wait_for};

/// X11 may resize a window between a query of its size and the making of its swapchain. No program
/// can prevent that, and wgpu ignores the layer's report too. These are its old and new numbers.
const RESIZE_RACE: &str = "0x7cd0911d:0x4c8929c1";

/// A private X server with no window manager, so that a window opens at the top left.
pub struct Desktop {
    _server: Live,
    display: String,
    /// Where the server keeps its screen, as a file.
    folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // The server picks a free display number, and prints it when it is ready.
        let flags = "-displayfd 1 -nolisten tcp -noreset -screen 0 900x500x24 -fbdir";
        let server = Live::spawn(Command::new("Xvfb").args(flags.split(' ')).arg(folder.path()));
        Self { display: format!(":{}", server.next_line()), _server: server, folder }
    }

    pub fn command(&self, project: &Project, line: &str) -> Command {
        let mut command = project.command(line);
        command.env("DISPLAY", &self.display).env("VK_LAYER_MESSAGE_ID_FILTER", RESIZE_RACE);
        command
    }

    pub fn display(&self) -> &str {
        &self.display
    }

    /// Opens the viewer, waits for its first frame and gives it the keyboard.
    pub fn view(&self, project: &Project, arguments: &str) -> Live {
        let live = Live::start(&mut self.command(project, &format!("view {arguments} --json")));
        self.on_window("windowfocus --sync");
        live
    }

    #[track_caller]
    pub fn xdotool(&self, line: &str) -> String {
        let mut command = Command::new("xdotool");
        let finished = Finished::of(command.args(line.split(' ')).env("DISPLAY", &self.display));
        assert_eq!(finished.status, Some(0), "xdotool {line}: {}", finished.stderr);
        finished.stdout
    }

    #[track_caller]
    pub fn on_window(&self, line: &str) -> String {
        self.xdotool(&format!("search --sync --name Framewright {line}"))
    }

    #[track_caller]
    pub fn wait_for_title(&self, wanted: impl Fn(&str) -> bool) {
        wait_for("the title", || wanted(&self.on_window("getwindowname")).then_some(()));
    }

    /// The top left of the screen.
    pub fn screenshot(&self, size: [u32; 2]) -> RgbImage {
        self.region([0, 0], size)
    }

    pub fn pixel(&self, at: [u32; 2]) -> [u8; 3] {
        self.region(at, [1, 1])[(0, 0)].0
    }

    /// Read from the server's XWD file.
    pub fn region(&self, [left, top]: [u32; 2], [width, height]: [u32; 2]) -> RgbImage {
        let file = File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        let read = |start: u32, length: u32| {
            let mut bytes = vec![0; length as usize];
            file.read_exact_at(&mut bytes, start.into()).unwrap();
            bytes
        };
        let field = |index: u32| u32::from_be_bytes(read(4 * index, 4).try_into().unwrap());
        let (header_bytes, row_bytes, palette_bytes) = (field(0), field(12), 12 * field(19));
        let rows = read(header_bytes + palette_bytes + top * row_bytes, height * row_bytes);
        RgbImage::from_fn(width, height, |x, y| {
            let bgr = &rows[(y * row_bytes + 4 * (left + x)) as usize..];
            Rgb([bgr[2], bgr[1], bgr[0]])
        })
    }
}
