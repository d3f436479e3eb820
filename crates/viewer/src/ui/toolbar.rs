//! The bar at the top: what is open, what the mouse does, and the commands.

use std::path::Path;

use egui::{Align, Button, ComboBox, Key, Layout, PopupCloseBehavior, RichText, TextEdit, Ui};
use framewright_engine::Folder;

use super::{Panels, theme, widgets};
use crate::{
    keys::Command,
    workbench::{
        Workbench,
        camera::Tool,
        catalog::{self, short_name},
    },
};

const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Orbit, "Orbit", "Drag to circle what the camera looks at (C)"),
    (Tool::Walk, "Walk", "Drag to look around, and walk with W A S D (C)"),
    (Tool::Pan, "Pan", "Drag to slide the camera (C)"),
    (
        Tool::Magnify,
        "Magnify",
        "The wheel enlarges the pixels, and dragging moves them (C, or hold Ctrl)",
    ),
    (Tool::Interact, "Interact", "The buttons and keys go to the pipeline alone (C)"),
];

/// With less, the buttons at the right are left to their keys.
const ROOM_FOR_COMMANDS: f32 = 320.0;

/// The menu of files that is open.
#[derive(Default)]
pub struct Picker {
    /// Which menu it is, the pass in which it was last drawn, and what it lists.
    listed: Option<(egui::Id, u64, Vec<String>)>,
    typed: String,
}

impl Picker {
    /// A menu of pipelines or scenes, in which a path can be typed too. Gives the choice.
    pub fn menu(
        &mut self,
        ui: &mut Ui,
        workbench: &Workbench,
        folder: Folder,
        now: &str,
    ) -> Option<String> {
        let pass = ui.ctx().cumulative_pass_nr();
        let field = TextEdit::singleline(&mut self.typed).hint_text("Filter, or type a path");
        let field = ui.add(field.desired_width(220.0).margin(4));
        let kept =
            self.listed.take().filter(|(menu, last, _)| *menu == ui.scope_id() && last + 1 >= pass);
        let names = kept.map(|(.., names)| names).unwrap_or_else(|| {
            self.typed.clear();
            catalog::names(&(workbench.files)(), Path::new("."), folder)
        });
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !field.has_focus() {
            field.request_focus();
        }
        let typed = self.typed.trim();
        let found = || names.iter().filter(|name| name.contains(typed));
        let best =
            found().find(|name| *name == typed).or(found().next()).map_or(typed, String::as_str);
        let mut chosen = (is_entered && !typed.is_empty()).then(|| best.to_owned());
        for name in found() {
            if ui.selectable_label(short_name(name) == now, name).clicked() {
                chosen = Some(name.clone());
            }
        }
        widgets::note(ui, "Or drop a file on the window");
        self.listed = Some((ui.scope_id(), pass, names));
        chosen.inspect(|_| ui.close())
    }
}

/// A box whose menu stays open while its field is typed in.
pub fn picker_box(name: &str, shown: &str, width: f32) -> ComboBox<'static> {
    let combo = ComboBox::from_id_salt(name).selected_text(shown.to_owned()).width(width);
    combo.close_behavior(PopupCloseBehavior::CloseOnClickOutside)
}

pub fn show(ui: &mut Ui, workbench: &mut Workbench, panels: &mut Panels) -> Option<Command> {
    let mut command = None;
    ui.horizontal_centered(|ui| {
        pickers(ui, workbench, &mut panels.picker);
        ui.add_space(8.0);
        workbench.tool =
            widgets::segmented(ui, workbench.tool(), &TOOLS[..workbench.tools().len()])
                .or(workbench.tool);
        let tip = "Return to the scene's camera (R)";
        if workbench.camera.is_some()
            && widgets::icon_button(ui, widgets::Icon::Undo, tip).clicked()
        {
            command = Some(Command::ResetCamera);
        }
        if ui.available_width() < ROOM_FOR_COMMANDS {
            return;
        }
        let is_pinned = workbench.comparison.pinned.is_some();
        let is_recording = workbench.captures.recording.is_some();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (does, label, is_on, tip) in [
                (Command::Help, "Help", panels.shows_help, "The keys (F1)"),
                (Command::Record, "Record", is_recording, "Write every frame to captures/ (F3)"),
                (Command::Screenshot, "Screenshot", false, "Write the picture to captures/ (F2)"),
                (
                    Command::Pin,
                    "Pin frame",
                    is_pinned,
                    "Keep this frame, to compare your edits with (P)",
                ),
                (Command::Graph, "Graph", panels.graph.is_open, "Passes, times and memory (G)"),
            ] {
                if does.is_offered()
                    && ui.add(Button::selectable(is_on, label)).on_hover_text(tip).clicked()
                {
                    command = Some(does);
                }
            }
        });
    });
    command
}

fn pickers(ui: &mut Ui, workbench: &mut Workbench, picker: &mut Picker) {
    let has_room = ui.available_width() > 1000.0;
    let label =
        |ui: &mut Ui, text| has_room.then(|| ui.label(RichText::new(text).color(theme::DIM)));
    label(ui, "Pipeline");
    let pipeline = short_name(workbench.active().pipeline()).to_owned();
    picker_box("pipeline", &pipeline, 124.0).show_ui(ui, |ui| {
        if let Some(name) = picker.menu(ui, workbench, Folder::Pipelines, &pipeline) {
            workbench.open_pipeline(&name);
        }
    });
    label(ui, "Scene");
    let scene = workbench.shared_scene();
    let scene = scene.as_deref().map_or("no scene", short_name);
    picker_box("scene", scene, 124.0).show_ui(ui, |ui| {
        if let Some(name) = picker.menu(ui, workbench, Folder::Scenes, scene) {
            workbench.scene = Some(name);
        }
        if workbench.scene.is_some() && ui.button("The pipeline's own").clicked() {
            workbench.scene = None;
            ui.close();
        }
    });
}
