//! Running frames, and getting their pictures.

use std::fmt;

use framewright_engine::Rectangle;
use web_time::Instant;

use crate::{ExternalPass, Gpu, Messages, Result, messages::OrMessages};

/// A running pipeline with its scene. [`Setup`](crate::Setup) makes one.
pub struct Renderer {
    pub(crate) engine: framewright_engine::Renderer,
    pub(crate) gpu: Gpu,
}

impl fmt::Debug for Renderer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Renderer")
            .field("pipeline", &self.engine.request().pipeline)
            .finish_non_exhaustive()
    }
}

/// The outcome of a change to the files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reload {
    /// If not, the last good pipeline and scene keep rendering.
    pub ok: bool,
    /// The errors and warnings.
    pub messages: Messages,
    /// When the change was seen.
    pub noticed: Instant,
}

/// The first mip and layer of a target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pixels {
    /// Width and height.
    pub size: [u32; 2],
    /// Linear RGBA, in rows from the top.
    pub values: Vec<[f32; 4]>,
}

/// A buffer or a picture on its way from the GPU. [`Renderer::request_buffer`] and
/// [`Renderer::request_picture`] make one.
#[must_use]
pub struct Readback(framewright_engine::Readback);

impl fmt::Debug for Readback {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Readback").finish_non_exhaustive()
    }
}

impl Readback {
    /// Its bytes; `None` until the GPU has finished that frame. It never waits. A buffer's are laid
    /// out as in WGSL, and padded to a multiple of 16.
    pub fn poll(&self) -> Result<Option<Vec<u8>>> {
        self.0.poll().or_messages()
    }
}

/// Frames.
impl Renderer {
    /// Submits the frame at `time` seconds. It waits only while two earlier ones are unfinished.
    pub fn frame(&mut self, time: f64) -> Result<()> {
        self.frame_with(time, |_| ())
    }

    /// Like [`frame`](Self::frame), calling `draw` inside each pass that says `external = true`.
    pub fn frame_with(
        &mut self,
        time: f64,
        mut draw: impl FnMut(&mut ExternalPass<'_>),
    ) -> Result<()> {
        self.engine.throttle();
        self.engine.frame_with(time, &mut |pass| draw(&mut ExternalPass(pass))).or_messages()
    }

    /// Draws the last frame's output into your texture, which needs the usage `RENDER_ATTACHMENT`.
    ///
    /// It is scaled as the pipeline's `[present]` says, and sRGB-encoded exactly once whether or not
    /// the format is an sRGB one. `Rgba16Float` and `Rgba32Float` receive linear values.
    /// Over a clear background, colour is premultiplied by alpha before it is encoded.
    pub fn present(&mut self, texture: &wgpu::Texture) -> Result<()> {
        self.engine.present(texture).or_messages()
    }

    /// The same into `size` pixels from `corner`, leaving the rest of the texture as it is.
    pub fn present_in(
        &mut self,
        texture: &wgpu::Texture,
        corner: [u32; 2],
        size: [u32; 2],
    ) -> Result<()> {
        self.engine.present_in(texture, Rectangle { corner, size }).or_messages()
    }

    /// Starts to read a [kept](crate::Setup::keep) buffer as the last frame left it.
    pub fn request_buffer(&mut self, name: &str) -> Result<Readback> {
        name.parse().and_then(|name| self.engine.request_buffer(&name)).map(Readback).or_messages()
    }

    /// Starts to read what [`read_picture`](Self::read_picture) gives. Unlike that, it works in a
    /// browser, which cannot wait.
    pub fn request_picture(&mut self) -> Result<Readback> {
        self.engine.request_display().map(Readback).or_messages()
    }

    /// Waits for the last frame, and gives its picture at [`size`](Self::size) as sRGB bytes, RGBA.
    /// Alpha is straight, as in a PNG file, and 255 unless the scene's background is clear.
    pub fn read_picture(&mut self) -> Result<Vec<u8>> {
        self.engine.read_display().or_messages()
    }

    /// Waits for the last frame, and gives the output (`None`) or a [kept](crate::Setup::keep) target.
    pub fn read_target(&mut self, name: Option<&str>) -> Result<Pixels> {
        self.engine
            .read_target(name)
            .map(|pixels| Pixels { size: pixels.size, values: pixels.values })
            .or_messages()
    }
}

/// The pipeline.
impl Renderer {
    /// The display's width and height.
    pub fn size(&self) -> [u32; 2] {
        self.engine.size()
    }

    /// Recompiles for a display of another size; neither side may be 0.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.engine.resize(size).or_messages()
    }

    /// Sets a param, such as `exposure` or `bloom.strength`. It is cheap enough for every frame.
    pub fn set_param(&mut self, name: &str, value: &[f32]) -> Result<()> {
        self.engine.set_param(name, value).or_messages()
    }

    /// Sets an option, and recompiles before it returns.
    pub fn set_option(&mut self, name: &str, value: impl ToString) -> Result<()> {
        let changed = self.engine.reconfigure(|request| {
            match request.settings.iter_mut().rfind(|(set, _)| set == name) {
                Some((_, old)) => *old = value.to_string(),
                None => request.settings.push((name.to_owned(), value.to_string())),
            }
        });
        changed.or_messages()
    }

    /// Replaces the texture of an [input](crate::Setup::input). A different texture recompiles,
    /// so draw into the same one each frame.
    pub fn set_input(&mut self, name: &str, texture: &wgpu::Texture) -> Result<()> {
        let image = self.gpu.0.adopt(texture).or_messages()?;
        self.engine
            .reconfigure(|request| _ = request.inputs.insert(name.to_owned(), image))
            .or_messages()
    }

    /// The warnings about the files that are running.
    pub fn warnings(&self) -> Messages {
        Messages(self.engine.all_warnings())
    }

    /// Starts rebuilding in the background whenever a file that was read changes. `wake` is called
    /// from another thread when there is something for [`poll_reload`](Self::poll_reload).
    /// A browser has no files that could change.
    #[cfg(feature = "watch")]
    pub fn watch(&mut self, wake: impl Fn() + Send + Sync + 'static) -> Result<()> {
        self.engine.watch(wake).or_messages()
    }

    /// Swaps in what the background has built, if anything; call it before a frame. History, params,
    /// the camera, all that you added, and handles to named things survive.
    pub fn poll_reload(&mut self) -> Option<Reload> {
        let reload = self.engine.poll_reload()?;
        Some(Reload {
            ok: reload.ok,
            messages: Messages(reload.diagnostics),
            noticed: reload.noticed,
        })
    }
}
