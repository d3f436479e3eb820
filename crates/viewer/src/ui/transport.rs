//! The bar at the bottom: the clock, and how the renderer is doing.

use egui::{Align, ComboBox, DragValue, Layout, RichText, Slider, SliderClamping, Ui};

use super::{
    text, theme,
    widgets::{Icon, icon_button},
};
use crate::{keys::Command, workbench::Workbench};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 10.0];
const SIZES: [[u32; 2]; 6] =
    [[320, 180], [640, 360], [1280, 720], [1920, 1080], [2560, 1440], [3840, 2160]];
/// The seconds that the scrubber spans at first. It doubles when the clock runs off its end.
const FIRST_SPAN: f64 = 30.0;
/// The status gives way to the scrubber and its figures.
const ROOM_FOR_TIME: f32 = 240.0;

pub fn show(ui: &mut Ui, workbench: &mut Workbench) {
    ui.horizontal_centered(|ui| {
        let (icon, tip) = match workbench.clock.is_playing {
            true => (Icon::Pause, "Pause (Space)"),
            false => (Icon::Play, "Play (Space)"),
        };
        for (command, icon, tip) in [
            (Command::Restart, Icon::Restart, "Return to the start (Home)"),
            (Command::Step(-1), Icon::StepBack, "One frame back (,)"),
            (Command::Pause, icon, tip),
            (Command::Step(1), Icon::StepForward, "One frame on (.)"),
        ] {
            if icon_button(ui, icon, tip).clicked() {
                workbench.perform(command);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            size(ui, workbench);
            let room = egui::vec2(170.0, ui.available_height());
            if ui.available_width() > room.x + ROOM_FOR_TIME {
                ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
                    ui.set_min_size(room);
                    status(ui, workbench);
                });
            }
            time(ui, workbench);
        });
    });
}

fn time(ui: &mut Ui, workbench: &mut Workbench) {
    let clock = &mut workbench.clock;
    let pace = if clock.is_held { "Hold".to_owned() } else { format!("{}×", clock.speed) };
    ComboBox::from_id_salt("speed").width(56.0).selected_text(pace).show_ui(ui, |ui| {
        for speed in SPEEDS {
            clock.is_held &=
                !ui.selectable_value(&mut clock.speed, speed, format!("{speed}×")).clicked();
        }
        let hold = ui.toggle_value(&mut clock.is_held, "Hold");
        hold.on_hover_text("Frames go on while time stands still (Shift+Space)");
    });
    let mut seconds = clock.seconds();
    let figure = DragValue::new(&mut seconds).speed(0.01).fixed_decimals(2).suffix(" s");
    let figure =
        ui.add_sized([72.0, 22.0], figure.range(-1e9..=1e9).clamp_existing_to_range(false));
    let start = workbench.start_time.min(0.0);
    let doublings = ((seconds - start) / FIRST_SPAN).max(1.0).log2().ceil();
    // The span must not shrink under the pointer.
    let span_id = ui.make_persistent_id("span");
    let held = ui.data(|data| data.get_temp(span_id)).flatten();
    let span = held.unwrap_or(FIRST_SPAN * doublings.exp2());
    ui.spacing_mut().slider_width = (ui.available_width() - 12.0).max(20.0);
    let slider = Slider::new(&mut seconds, start..=start + span).show_value(false).smart_aim(false);
    let slider = ui.add(slider.clamping(SliderClamping::Edits));
    let is_held = slider.is_pointer_button_down_on();
    ui.data_mut(|data| data.insert_temp(span_id, is_held.then_some(span)));
    if is_held || slider.changed() || figure.changed() {
        clock.seek(seconds);
    }
}

fn size(ui: &mut Ui, workbench: &mut Workbench) {
    let name = |[width, height]: [u32; 2]| format!("{width}×{height}");
    let is_free = workbench.comparison.pinned.is_none() && workbench.captures.recording.is_none();
    ui.add_enabled_ui(is_free, |ui| {
        let combo =
            ComboBox::from_id_salt("size").width(104.0).selected_text(name(workbench.size()));
        let combo = combo.show_ui(ui, |ui| {
            ui.selectable_value(&mut workbench.fixed_size, None, "Fit the window");
            for size in SIZES {
                ui.selectable_value(&mut workbench.fixed_size, Some(size), name(size));
            }
        });
        let combo = combo.response.on_hover_text("The display's size");
        combo.on_disabled_hover_text("The size is held while a frame is pinned or recorded");
    });
}

fn status(ui: &mut Ui, workbench: &Workbench) {
    let warnings = workbench.active().renderer().map(|renderer| renderer.warnings());
    if workbench.variants.iter().any(|variant| variant.is_building()) {
        ui.colored_label(theme::ACCENT, "Compiling…");
    } else if workbench.errors().next().is_some() {
        ui.colored_label(theme::ERROR, "Last good version");
    } else if let Some(warnings) = warnings.filter(|warnings| !warnings.is_empty()) {
        let label = ui.colored_label(
            theme::WARNING,
            text::count(warnings.iter().count(), "warning", "warnings"),
        );
        label.on_hover_ui(|ui| {
            ui.set_max_width(760.0);
            ui.monospace(warnings.to_string());
        });
    } else {
        ui.add(
            egui::Label::new(RichText::new(workbench.gpu.name()).font(theme::SMALL).weak())
                .truncate(),
        );
    }
}
