//! egui, between winit and wgpu.

use std::{collections::HashMap, time::Duration};

use egui::{ClippedPrimitive, Memory, RawInput, TextureId, TexturesDelta, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use framewright_engine::{Gpu, wgpu};
use winit::{event::WindowEvent, window::Window};

use crate::{
    input::{Keyboard, batches},
    screen::Screen,
    ui::{self, Panels},
    workbench::camera::Tool,
    workbench::{Workbench, picture::draw_over},
};

pub struct Gui {
    state: egui_winit::State,
    keyboard: Keyboard,
    renderer: Renderer,
    /// The workbench's textures that egui knows, and whether this frame shows each.
    pictures: HashMap<wgpu::Texture, (TextureId, bool)>,
}

pub struct Drawing {
    primitives: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    pixels_per_point: f32,
}

impl Gui {
    pub fn new(screen @ Screen { gpu, window, .. }: &Screen, memory: Memory) -> Self {
        let context = egui::Context::default();
        context.memory_mut(|fresh| *fresh = memory);
        ui::apply_theme(&context);
        let largest = Some(gpu.device().limits().max_texture_dimension_2d as usize);
        let scale = Some(window.scale_factor() as f32);
        // Dithering would change the pictures' pixels.
        let options = RendererOptions { dithering: false, ..Default::default() };
        Self {
            state: egui_winit::State::new(context, ViewportId::ROOT, window, scale, None, largest),
            keyboard: Keyboard::default(),
            renderer: Renderer::new(gpu.device(), screen.format(), options),
            pictures: HashMap::new(),
        }
    }

    /// The panels' sizes, where they are scrolled to, and the like.
    #[cfg(not(target_family = "wasm"))]
    pub fn memory(&self) -> Memory {
        self.state.egui_ctx().memory(Memory::clone)
    }

    /// Whether the event calls for a frame.
    pub fn receive(&mut self, window: &Window, event: &WindowEvent) -> bool {
        self.state.on_window_event(window, event).repaint
    }

    /// Acts on the input, and gives what to paint and how soon egui wants to run again.
    pub fn run(
        &mut self,
        Screen { gpu, window, .. }: &Screen,
        workbench: &mut Workbench,
        panels: &mut Panels,
    ) -> (Drawing, Duration) {
        let context = self.state.egui_ctx().clone();
        let (pixels, scaling) = (window.inner_size(), window.scale_factor() as f32);
        let scale = ui::scale_for(egui::vec2(pixels.width as f32, pixels.height as f32), scaling);
        // `set_zoom_factor` would lay the next frame out at the last one's size.
        context.options_mut(|options| options.zoom_factor = scale / scaling);
        let mut input = self.state.take_egui_input(window);
        let dropped: Vec<_> =
            input.dropped_files.drain(..).map(|file| file.path().into()).collect();
        workbench.open_dropped(&dropped);

        let mut output = egui::FullOutput::default();
        for mut events in batches(std::mem::take(&mut input.events)) {
            let is_busy = context.text_edit_focused() || context.any_popup_open();
            self.keyboard.is_lent = workbench.tool() == Tool::Interact
                && workbench.input.pointer.is_some()
                && workbench.reads_input(&["keys"]);
            for command in self.keyboard.commands(&mut events, is_busy) {
                panels.perform(command, workbench);
            }
            workbench.input = if is_busy { Default::default() } else { self.keyboard.input() };
            let mut picture = |texture: &wgpu::Texture| {
                let known = self.pictures.entry(texture.clone());
                let known =
                    known.or_insert_with(|| (register(&mut self.renderer, gpu, texture), true));
                known.1 = true;
                known.0
            };
            output.append(context.run_ui(RawInput { events, ..input.clone() }, |ui| {
                panels.show(ui, workbench, &mut picture);
            }));
        }
        workbench.walking = self.keyboard.walking();
        self.state.handle_platform_output(window, output.platform_output);
        let viewport = output.viewport_output.get(&ViewportId::ROOT);
        let drawing = Drawing {
            primitives: context.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        (drawing, viewport.map_or(Duration::MAX, |viewport| viewport.repaint_delay))
    }

    pub fn paint(&mut self, gpu: &Gpu, mut drawing: Drawing, surface: &wgpu::Texture) {
        let (device, queue, renderer) = (gpu.device(), gpu.queue(), &mut self.renderer);
        let (changed, freed) =
            (std::mem::take(&mut drawing.textures.set), std::mem::take(&mut drawing.textures.free));
        // egui panics if it cannot map its buffers.
        if gpu.is_lost() {
            return;
        }
        for (id, deltas) in changed {
            deltas.iter().for_each(|delta| renderer.update_texture(device, queue, id, delta));
        }
        let screen = ScreenDescriptor {
            size_in_pixels: [surface.width(), surface.height()],
            pixels_per_point: drawing.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.update_buffers(device, queue, &mut encoder, &drawing.primitives, &screen);
        let pass = draw_over(&mut encoder, surface);
        renderer.render(&mut pass.forget_lifetime(), &drawing.primitives, &screen);
        queue.submit([encoder.finish()]);

        let unused = self.pictures.extract_if(|_, (_, is_shown)| !std::mem::take(is_shown));
        unused.map(|(_, (id, _))| id).chain(freed).for_each(|id| renderer.free_texture(&id));
    }
}

/// Enlarged texels stay square.
fn register(renderer: &mut Renderer, gpu: &Gpu, texture: &wgpu::Texture) -> TextureId {
    let sampler =
        wgpu::SamplerDescriptor { min_filter: wgpu::FilterMode::Linear, ..Default::default() };
    let view = texture.create_view(&Default::default());
    renderer.register_native_texture_with_sampler_options(gpu.device(), &view, sampler)
}
