//! A control for each option and param, made from its declaration.

use egui::{
    Align, Button, ComboBox, DragValue, Layout, RichText, Slider, SliderClamping, TextEdit, Ui,
    ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8},
};
use framewright_engine::{Control, ControlKind, OptionValue};

use super::{
    text, theme,
    widgets::{self, Icon},
};
use crate::{
    keys::Command,
    workbench::{
        Workbench,
        values::{Row, Value},
    },
};

/// The room kept for the button that resets a value.
const UNDO_WIDTH: f32 = 28.0;
const FIGURE_WIDTH: f32 = 52.0;

pub fn show(ui: &mut Ui, workbench: &mut Workbench) {
    let variant = workbench.active();
    let (mut section, mut edit) = ("", None);
    for row in variant.values.rows() {
        let (name, is_changed) =
            (&row.control.name, variant.values.changed(&row.control.name).is_some());
        // An option that follows another has no value of its own.
        let Some(mut value) = variant.value(row).filter(|_| row.is_running || is_changed) else {
            continue;
        };
        let top = if matches!(value, Value::Option(_)) { "Options" } else { "Params" };
        let (owner, label) = name.rsplit_once('.').unwrap_or((top, name));
        if std::mem::replace(&mut section, owner) != owner {
            widgets::heading(ui, owner, |_| {});
        }
        let label =
            RichText::new(label).color(if is_changed { theme::ACCENT } else { theme::TEXT });
        ui.push_id((workbench.active_index, name), |ui| {
            widgets::row(ui, label, &tip(row), |ui| {
                let width = ui.available_width() - UNDO_WIDTH;
                if ui.vertical(|ui| editor(ui, &row.control, &mut value, width)).inner {
                    edit = Some((name.clone(), Some(value)));
                }
                if is_changed
                    && widgets::icon_button(ui, Icon::Undo, "Return to the file's value").clicked()
                {
                    edit = Some((name.clone(), None));
                }
            });
        });
    }
    match edit {
        Some((name, Some(value))) => {
            workbench.active_mut().values.set(&name, value);
            workbench.was_adjusted = true;
        }
        Some((name, None)) => workbench.active_mut().values.reset(&name),
        None => {}
    }
}

pub fn footer(ui: &mut Ui, workbench: &mut Workbench) {
    let unsaved = workbench.active().values.unsaved().count();
    ui.horizontal_centered(|ui| {
        widgets::note(
            ui,
            if unsaved > 0 {
                text::count(unsaved, "unsaved value", "unsaved values")
            } else {
                "All values are as in the files".into()
            },
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let save = ui.add_enabled(unsaved > 0, Button::new("Save").selected(unsaved > 0));
            let tip = "Write the values to the pipeline's file; a built-in or a copy gets a new one (Ctrl+S)";
            if save.on_hover_text(tip).clicked() {
                workbench.perform(Command::Save);
            }
            if ui.add_enabled(unsaved > 0, Button::new("Revert")).clicked() {
                workbench.active_mut().values.reset_all();
            }
        });
    });
}

fn tip(row: &Row) -> String {
    let scenes =
        if row.is_scenes { "The scene sets this, and wins over the pipeline's file." } else { "" };
    let lines = [&row.control.help, scenes].into_iter().filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// Says whether `value` was changed.
fn editor(ui: &mut Ui, control: &Control, value: &mut Value, width: f32) -> bool {
    let before = value.clone();
    ui.set_width(width);
    match (&mut *value, &control.kind) {
        (Value::Option(value), ControlKind::Option { choices, .. }) if !choices.is_empty() => {
            let combo = ComboBox::from_id_salt("choice").width(width).truncate();
            combo.selected_text(value.to_string()).show_ui(ui, |ui| {
                choices
                    .iter()
                    .for_each(|it| _ = ui.selectable_value(value, it.clone(), it.to_string()));
            });
        }
        (Value::Option(OptionValue::Bool(value)), _) => _ = ui.checkbox(value, ""),
        (Value::Option(OptionValue::Text(value)), _) => words(ui, value),
        (Value::Option(OptionValue::Number(value)), _) => number(ui, control, value),
        (Value::Param(numbers), kind) => match (&mut numbers[..], kind) {
            ([value], ControlKind::Param { choices, .. }) if !choices.is_empty() => {
                let shown =
                    choices.get(*value as usize).cloned().unwrap_or_else(|| value.to_string());
                ComboBox::from_id_salt("choice")
                    .width(width)
                    .truncate()
                    .selected_text(shown)
                    .show_ui(ui, |ui| {
                        choices
                            .iter()
                            .enumerate()
                            .for_each(|(at, it)| _ = ui.selectable_value(value, at as f32, it));
                    });
            }
            ([value], ControlKind::Param { is_switch: true, .. }) => {
                let mut is_on = *value != 0.0;
                if ui.checkbox(&mut is_on, "").changed() {
                    *value = f32::from(is_on);
                }
            }
            ([_, _, _] | [_, _, _, _], _) if is_color(control) => color(ui, control, numbers),
            (numbers, _) => numbers.iter_mut().for_each(|value| float(ui, control, value)),
        },
    }
    *value != before
}

fn is_color(control: &Control) -> bool {
    matches!(control.kind, ControlKind::Param { is_hex_color: true, .. })
        || ["color", "colour", "tint"].iter().any(|word| control.name.ends_with(word))
}

/// A swatch, and below it the numbers that a swatch cannot hold.
fn color(ui: &mut Ui, control: &Control, numbers: &mut [f32]) {
    let brightness = numbers[..3].iter().copied().fold(1.0, f32::max);
    let mut bytes =
        [0, 1, 2].map(|channel| gamma_u8_from_linear_f32(numbers[channel] / brightness));
    ui.spacing_mut().interact_size.x = ui.available_width();
    if ui.color_edit_button_srgb(&mut bytes).changed() {
        numbers[..3]
            .copy_from_slice(&bytes.map(|byte| linear_f32_from_gamma_u8(byte) * brightness));
    }
    ui.spacing_mut().interact_size.x = 0.0;
    if !matches!(control.kind, ControlKind::Param { is_hex_color: true, .. }) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 2.0;
            let width = (ui.available_width() + 2.0) / numbers.len() as f32 - 2.0;
            for value in numbers {
                let field = DragValue::new(value).speed(0.005).max_decimals(2).clip_text(true);
                ui.add_sized(
                    [width, 22.0],
                    field.range(0.0..=f32::MAX).clamp_existing_to_range(false),
                );
            }
        });
    }
}

fn float(ui: &mut Ui, control: &Control, value: &mut f32) {
    let mut wide = f64::from(*value);
    number(ui, control, &mut wide);
    if (wide as f32).is_finite() {
        *value = wide as f32;
    }
}

/// A slider if there is a range. A param may be typed past it, and an option may not.
fn number(ui: &mut Ui, control: &Control, value: &mut f64) {
    let is_whole =
        matches!(control.kind, ControlKind::Option { is_whole: true, .. }) && value.fract() == 0.0;
    let range = control.range.filter(|[low, high]| low < high);
    let mut edited = *value;
    ui.horizontal(|ui| {
        let mut width = ui.available_width();
        let mut is_changed = range.is_some_and(|[low, high]| {
            (ui.spacing_mut().slider_width, width) = (width - FIGURE_WIDTH - 6.0, FIGURE_WIDTH);
            let slider = Slider::new(&mut edited, low..=high).show_value(false);
            let slider = slider.step_by(f64::from(is_whole)).clamping(SliderClamping::Edits);
            ui.add(slider).changed()
        });
        let reach = range.map_or(value.abs().max(0.1), |[low, high]| high - low);
        let speed = if is_whole { 0.05 } else { reach / 200.0 };
        ui.spacing_mut().button_padding.x = 2.0;
        let mut figure =
            DragValue::new(&mut edited).speed(speed).update_while_editing(false).clip_text(true);
        figure = figure.custom_formatter(|number, _| text::roughly(number));
        if let (Some([low, high]), ControlKind::Option { .. }) = (range, &control.kind) {
            figure = figure.range(low..=high);
        }
        is_changed |= ui
            .add_sized([width, 22.0], if is_whole { figure.max_decimals(0) } else { figure })
            .changed();
        if is_changed && edited.is_finite() {
            *value = edited;
        }
    });
}

/// Each change recompiles, so what is typed counts once the field is left.
fn words(ui: &mut Ui, value: &mut String) {
    let id = ui.make_persistent_id("draft");
    let mut draft: String =
        ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.clone());
    let field = ui.add(TextEdit::singleline(&mut draft).desired_width(f32::INFINITY));
    if field.lost_focus() {
        *value = draft;
    } else if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
    }
}
