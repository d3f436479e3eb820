//! The panels around the stage. They draw the workbench and call its actions, and hold only what
//! concerns their own looks.

mod controls;
mod debugger;
mod graph;
mod help;
mod inspector;
mod overlays;
mod stage;
mod text;
mod theme;
mod toolbar;
mod transport;
mod variants;
mod widgets;

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, TextureId, Ui, Vec2, vec2};
use framewright_engine::wgpu::Texture;
pub use theme::apply as apply_theme;

use self::{graph::Graph, toolbar::Picker};
use crate::{keys::Command, workbench::Workbench};

/// A smaller window starts as a bare picture.
const ROOM_FOR_PANELS: Vec2 = vec2(880.0, 480.0);

/// Text is rasterised anew for each scale, so a window that is being resized takes only a few.
const SCALE_STEP: f32 = 0.125;

/// Pixels to a point: the desktop's `scaling`, or less where only that leaves room for the panels.
pub fn scale_for(window_pixels: Vec2, scaling: f32) -> f32 {
    let fit = ((window_pixels / ROOM_FOR_PANELS).min_elem() / SCALE_STEP).floor() * SCALE_STEP;
    if fit < 1.0 { scaling } else { scaling.min(fit) }
}

/// Gives egui's name for one of the workbench's textures.
type Pictures<'a> = &'a mut dyn FnMut(&Texture) -> TextureId;

#[derive(Default)]
pub struct Panels {
    /// Whether they are shown, once the user has said.
    pub wanted: Option<bool>,
    have_room: bool,
    shows_help: bool,
    graph: Graph,
    picker: Picker,
}

impl Panels {
    fn are_shown(&self) -> bool {
        self.wanted.unwrap_or(self.have_room)
    }

    pub fn perform(&mut self, command: Command, workbench: &mut Workbench) {
        match command {
            Command::Back if self.shows_help => self.shows_help = false,
            Command::Help => self.shows_help ^= true,
            Command::Panels => self.wanted = Some(!self.are_shown()),
            Command::Graph => self.graph.is_open ^= true,
            Command::Search => self.graph.begin_search(),
            _ => workbench.perform(command),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workbench: &mut Workbench, pictures: Pictures) {
        let window = ui.available_size();
        self.have_room = (window.round() - ROOM_FOR_PANELS).min_elem() >= 0.0;
        let frame = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        if self.are_shown() {
            let top = Panel::top("toolbar").frame(frame(10, 8)).exact_size(40.0).resizable(false);
            let command = top.show(ui, |ui| toolbar::show(ui, workbench, self)).inner;
            command.into_iter().for_each(|command| self.perform(command, workbench));
            let bottom = Panel::bottom("transport").frame(frame(10, 6)).exact_size(36.0);
            bottom.resizable(false).show(ui, |ui| transport::show(ui, workbench));
        }
        if self.graph.is_open && window.y > 200.0 {
            let panel = Panel::bottom("graph").frame(frame(0, 0)).resizable(true);
            let panel =
                panel.default_size((window.y * 0.42).round()).size_range(120.0..=window.y - 80.0);
            panel.show(ui, |ui| self.graph.show(ui, workbench));
        }
        if self.are_shown() {
            let side = Panel::right("side").frame(frame(0, 0)).default_size(320.0);
            side.size_range(300.0..=560.0).show(ui, |ui| self.side(ui, workbench));
        }
        CentralPanel::no_frame().show(ui, |ui| stage::show(ui, workbench, pictures));
        if self.shows_help {
            self.shows_help = help::show(ui);
        }
    }

    fn side(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let footer =
            Panel::bottom("save").frame(Frame::new().inner_margin(Margin::symmetric(12, 7)));
        footer.exact_size(38.0).resizable(false).show(ui, |ui| controls::footer(ui, workbench));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin { left: 12, right: 12, top: 0, bottom: 12 }).show(
                ui,
                |ui| {
                    variants::show(ui, workbench, &mut self.picker);
                    inspector::show(ui, workbench);
                    controls::show(ui, workbench);
                },
            );
        });
    }
}
