//! The window and its surface.

use std::sync::Arc;

use framewright_engine::{Diagnostic, Gpu, wgpu};
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
use winit::window::Window;

use crate::cannot;

pub struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface has to be configured before its next frame.
    stale: bool,
    instance: wgpu::Instance,
    pub gpu: Gpu,
    pub window: Arc<Window>,
}

impl Screen {
    /// Opens a GPU that can draw to `window`.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(window: Arc<Window>, adapter: Option<&str>) -> Result<Self, Diagnostic> {
        let instance = Gpu::instance();
        let surface = create_surface(&instance, &window)?;
        let gpu = Gpu::open_on(&instance, adapter, Some(&surface))?;
        // A window has one surface at a time.
        drop(surface);
        Self::on(window, instance, gpu)
    }

    pub fn on(window: Arc<Window>, instance: wgpu::Instance, gpu: Gpu) -> Result<Self, Diagnostic> {
        let surface = create_surface(&instance, &window)?;
        let unable = || Diagnostic::error(format!("`{}` cannot draw to a window", gpu.name()));
        let adapter = gpu.adapter().ok_or_else(unable)?;
        let mut config = surface.get_default_config(adapter, 1, 1).ok_or_else(unable)?;
        // Pictures arrive sRGB-encoded, and egui blends in that space.
        let mut offered = surface.get_capabilities(adapter).formats.into_iter();
        config.format = offered
            .find(|format| matches!(format, Bgra8Unorm | Rgba8Unorm))
            .unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { surface, config, stale: true, instance, gpu, window })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The texture to draw the next frame into, or `None` if this frame is to be skipped.
    pub fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>, Diagnostic> {
        use wgpu::CurrentSurfaceTexture::*;
        let largest = self.gpu.device().limits().max_texture_dimension_2d;
        let Some([width, height]) = drawable_size(self.window.inner_size().into(), largest) else {
            return Ok(None);
        };
        if self.stale || [width, height] != [self.config.width, self.config.height] {
            (self.config.width, self.config.height, self.stale) = (width, height, false);
            self.surface.configure(self.gpu.device(), &self.config);
        }
        match self.surface.get_current_texture() {
            Success(texture) => return Ok(Some(texture)),
            Suboptimal(texture) => {
                self.stale = true;
                return Ok(Some(texture));
            }
            // An event says when the window can be seen again.
            Occluded => return Ok(None),
            Timeout => {}
            Outdated => self.stale = true,
            Lost => {
                (self.surface, self.stale) = (create_surface(&self.instance, &self.window)?, true)
            }
            Validation if self.gpu.is_lost() => {}
            Validation => return Err(Diagnostic::error("the window's surface refused a frame")),
        }
        self.window.request_redraw();
        Ok(None)
    }

    pub fn show(&self, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        let image = texture.texture.clone();
        self.gpu.queue().present(texture);
        // A lost device presents nothing, and wgpu panics if a surface goes while it has a frame out.
        if self.gpu.is_lost() {
            image.destroy();
        }
    }
}

fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>, Diagnostic> {
    instance.create_surface(window.clone()).map_err(cannot("draw to the window"))
}

/// A minimised window has no area, and no surface can be made for it.
fn drawable_size(window: [u32; 2], largest: u32) -> Option<[u32; 2]> {
    (!window.contains(&0)).then(|| window.map(|side| side.min(largest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_without_area_is_not_drawn() {
        assert_eq!(drawable_size([0, 0], 8192), None);
        assert_eq!(drawable_size([800, 0], 8192), None);
        assert_eq!(drawable_size([9000, 1], 8192), Some([8192, 1]));
    }
}
