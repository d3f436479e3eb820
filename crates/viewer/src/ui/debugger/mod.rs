//! The debugger's window. It floats, since a panel would change the display's size, and so the pixel.

mod buffers;
mod findings;

use egui::{Align, Align2, Color32, Frame, Layout, Rect, Ui, Window, vec2};

use super::{
    theme,
    widgets::{self, Icon},
};
use crate::workbench::{Workbench, debugger::Topic};

const TOPICS: [(Topic, &str, &str); 3] = [
    (Topic::Pixel, "Pixel", "Its value after each pass"),
    (Topic::Prints, "Prints", "What shaders print, and the assertions that fail"),
    (Topic::Buffers, "Buffers", "Any buffer after any pass, and the scene's tables"),
];

pub fn show(ui: &Ui, workbench: &mut Workbench, stage: Rect) {
    workbench.debugger.must_wait = ui.input(|input| input.pointer.any_down());
    if !workbench.debugger.is_open {
        return;
    }
    mark_pixel(ui, workbench);
    let frame = Frame::new()
        .fill(theme::PANEL)
        .stroke((1.0, theme::HOVERED))
        .corner_radius(6)
        .inner_margin(10);
    // It opens on the side away from the pixel.
    let is_left = workbench.debugger.marker.is_some_and(|[x, _]| x > stage.center().x);
    let corner = if is_left { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
    let window = Window::new("Debugger")
        .id(ui.make_persistent_id(("debugger", is_left)))
        .title_bar(false)
        .frame(frame);
    let window =
        window.pivot(corner).default_pos(corner.pos_in_rect(&stage.shrink(10.0))).fade_in(false);
    window.default_size(vec2(440.0, 360.0).min(stage.size() * vec2(0.5, 0.9))).show(
        ui.ctx(),
        |ui| {
            ui.horizontal(|ui| {
                if let Some(topic) = widgets::segmented(ui, workbench.debugger.topic, &TOPICS) {
                    workbench.debug(topic);
                }
                if workbench.clock.is_playing {
                    widgets::note(ui, "Pause to bring this up to date");
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    workbench.debugger.is_open =
                        !widgets::icon_button(ui, Icon::Close, "Close (Esc)").clicked();
                });
            });
            ui.add_space(4.0);
            match workbench.debugger.topic {
                Topic::Pixel => findings::pixel(ui, workbench),
                Topic::Prints => findings::prints(ui, workbench),
                Topic::Buffers => buffers::show(ui, workbench),
            }
        },
    );
}

fn mark_pixel(ui: &Ui, workbench: &Workbench) {
    if let Some(at) = workbench.debugger.marker {
        ui.painter().circle_stroke(at.into(), 6.0, (3.0, Color32::BLACK));
        ui.painter().circle_stroke(at.into(), 6.0, (1.5, Color32::WHITE));
    }
}
