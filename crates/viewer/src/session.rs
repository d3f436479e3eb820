//! A renderer in a window: frames, reloads and the title bar.

use std::time::Instant;

use framewright_engine::{Clock, Diagnostics, Renderer, Severity, display_path, wgpu};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};

use crate::{Notice, Notify, Options, orbit::Motion, screen::Screen};

pub struct Session<'a> {
    renderer: Renderer,
    screen: Screen,
    notify: Notify<'a>,
    pipeline: String,
    clock: Clock,
    paused: bool,
    frames_left: Option<u32>,
    /// The size last asked of the renderer, so that one it refuses is not asked for every frame.
    asked_size: [u32; 2],
    /// When each change that is loaded but not yet on screen was noticed.
    unshown: Vec<Instant>,
    /// The standing error of each `Trouble`.
    errors: [Option<Diagnostics>; 3],
}

#[derive(Clone, Copy)]
enum Trouble {
    Files,
    Size,
    Frame,
}

impl<'a> Session<'a> {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: Options,
        waker: EventLoopProxy<()>,
        notify: Notify<'a>,
    ) -> Result<Self, Diagnostics> {
        let (pipeline, size) = (options.request.pipeline.clone(), options.request.size);
        let screen = Screen::open(event_loop, size, options.adapter.as_deref())?;
        let mut renderer = Renderer::new(&screen.gpu, options.files, options.request)?;
        renderer.watch(move || waker.send_event(()).unwrap_or_default())?;
        notify(Notice::Diagnostics(renderer.warnings()));
        let session = Self {
            renderer,
            screen,
            notify,
            pipeline,
            clock: Clock::new(options.start_time, 60.0),
            paused: false,
            frames_left: options.frames,
            asked_size: size,
            unshown: vec![options.started],
            errors: Default::default(),
        };
        session.update_title();
        session.screen.window.set_visible(true);
        session.request_frame();
        Ok(session)
    }

    pub fn is_finished(&self) -> bool {
        self.frames_left == Some(0)
    }

    pub fn request_frame(&self) {
        self.screen.window.request_redraw();
    }

    pub fn reload(&mut self) {
        while let Some(reload) = self.renderer.poll_reload() {
            (self.notify)(Notice::Diagnostics(&reload.diagnostics));
            self.errors[Trouble::Files as usize] = (!reload.ok).then_some(reload.diagnostics);
            self.update_title();
            if reload.ok {
                self.unshown.push(reload.noticed);
                // The new files may suit a size that the old ones did not.
                self.asked_size = self.renderer.size();
            } else {
                (self.notify)(Notice::Loaded { ok: false, since: reload.noticed });
            }
        }
        self.request_frame();
    }

    pub fn draw(&mut self) -> Result<(), Diagnostics> {
        let Some(surface) = self.screen.acquire()? else { return Ok(()) };
        self.fit(&surface.texture);
        self.renderer.throttle();
        self.clock.tick(Instant::now());
        let drawn = self.renderer.frame_on(&self.clock);
        let error = drawn.and_then(|()| self.renderer.present(&surface.texture)).err();
        let ok = error.is_none();
        if ok {
            self.screen.show(surface);
            self.frames_left = self.frames_left.map(|left| left - 1);
            self.request_frame();
        } else if let (Some(error), Some(_)) = (&error, self.frames_left) {
            return Err(error.clone());
        } else {
            // The window keeps its last frame, and the next comes with the next change.
            self.screen.discard(surface);
        }
        self.set_error(Trouble::Frame, error);
        self.unshown.drain(..).for_each(|since| (self.notify)(Notice::Loaded { ok, since }));
        Ok(())
    }

    fn fit(&mut self, texture: &wgpu::Texture) {
        let size = [texture.width(), texture.height()];
        if std::mem::replace(&mut self.asked_size, size) == size {
            return;
        }
        let error = self.renderer.resize(size).err();
        self.set_error(Trouble::Size, error);
    }

    pub fn move_camera(&mut self, motion: Motion) {
        let moved = motion.apply(self.renderer.camera(), self.renderer.size()[1] as f32);
        self.renderer.set_camera(Some(moved));
    }

    pub fn reset_camera(&mut self) {
        self.renderer.set_camera(None);
    }

    pub fn toggle_pause(&mut self) {
        self.clock.is_playing ^= true;
        self.paused = !self.paused;
        self.update_title();
    }

    /// Reports an error once, however many frames it lasts.
    fn set_error(&mut self, trouble: Trouble, error: Option<Diagnostics>) {
        if self.errors[trouble as usize] != error {
            error.iter().for_each(|error| (self.notify)(Notice::Diagnostics(error)));
            self.errors[trouble as usize] = error;
            self.update_title();
        }
    }

    fn update_title(&self) {
        let error = self.errors.iter().flatten().find_map(summary).unwrap_or_default();
        let paused = if self.paused { " (paused)" } else { "" };
        self.screen.window.set_title(&format!("{error}{}{paused} - Framewright", self.pipeline));
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.screen.gpu.wait();
    }
}

/// The first error, as the start of a title.
fn summary(diagnostics: &Diagnostics) -> Option<String> {
    let error = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)?;
    let place = error.labels.first().map(|label| {
        format!("{}:{}: ", display_path(label.span.path()), label.span.line_column().0)
    });
    // A title is one line, and a window system may take it as a C string.
    let text = format!("error: {}{} - ", place.unwrap_or_default(), error.message);
    Some(text.replace(char::is_control, " "))
}
