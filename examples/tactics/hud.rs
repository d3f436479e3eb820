//! Health bars and a line of advice, in egui.

use egui::{Align2, Color32, FontId, Painter, RawInput, Rect, pos2, vec2};
use egui_wgpu::ScreenDescriptor;
use framewright::{Gpu, Renderer, Result, wgpu};

use crate::battle::Battle;

/// From a unit's feet to its bar.
const OVERHEAD: [f32; 3] = [0.0, 1.85, 0.0];
const INK: Color32 = Color32::from_rgb(42, 29, 58);
const FRIEND: Color32 = Color32::from_rgb(96, 216, 120);
const FOE: Color32 = Color32::from_rgb(240, 80, 72);

pub struct Hud {
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
}

impl Hud {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = egui_wgpu::Renderer::new(gpu.device(), format, Default::default());
        Self { context: egui::Context::default(), renderer }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        renderer: &Renderer,
        battle: &Battle,
        picture: &wgpu::Texture,
    ) -> Result<()> {
        let mut bars = Vec::new();
        for (index, unit) in battle.units.iter().enumerate().filter(|(_, unit)| unit.is_alive()) {
            let place = renderer.object_to_screen(unit.body, OVERHEAD)?;
            let share = unit.health as f32 / unit.full_health as f32;
            bars.extend(place.map(|place| (place, share, if index == 0 { FRIEND } else { FOE })));
        }
        let size = vec2(picture.width() as f32, picture.height() as f32);
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), size));
        let output = self.context.run_ui(RawInput { screen_rect, ..Default::default() }, |ui| {
            bars.iter().for_each(|&(place, share, color)| bar(ui.painter(), place, share, color));
            let text = format!("Level {}   {}", battle.level + 1, battle.advice());
            let font = FontId::proportional(22.0);
            ui.painter().text(pos2(16.0, 12.0), Align2::LEFT_TOP, text, font, Color32::WHITE);
        });
        self.paint(gpu, output, picture);
        Ok(())
    }

    fn paint(&mut self, gpu: &Gpu, mut output: egui::FullOutput, picture: &wgpu::Texture) {
        let (device, queue) = (gpu.device(), gpu.queue());
        for (id, changes) in std::mem::take(&mut output.textures_delta.set) {
            changes.iter().for_each(|it| self.renderer.update_texture(device, queue, id, it));
        }
        let triangles = self.context.tessellate(output.shapes, 1.0);
        let size_in_pixels = [picture.width(), picture.height()];
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: 1.0 };
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.update_buffers(device, queue, &mut encoder, &triangles, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &picture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &triangles, &screen);
        queue.submit([encoder.finish()]);
        std::mem::take(&mut output.textures_delta.free)
            .iter()
            .for_each(|id| self.renderer.free_texture(id));
    }
}

fn bar(painter: &Painter, [x, y]: [f32; 2], share: f32, color: Color32) {
    let whole = Rect::from_center_size(pos2(x.round(), y.round()), vec2(40.0, 6.0));
    painter.rect_filled(whole.expand(2.0), 0, INK);
    painter.rect_filled(whole.with_max_x(whole.min.x + whole.width() * share), 0, color);
}
