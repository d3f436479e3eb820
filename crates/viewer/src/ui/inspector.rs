//! Choosing a target, and how it is shown.

use egui::{Align, Button, ComboBox, DragValue, Layout, RichText, Slider, Ui};
use framewright_engine::{Survey, Target};

use super::{text, theme, widgets};
use crate::workbench::{
    Workbench,
    inspector::{Choice, Inspector, layer_count},
};

const CHANNELS: [(Option<u32>, &str, &str); 5] = [
    (None, "RGB", ""),
    (Some(0), "R", ""),
    (Some(1), "G", ""),
    (Some(2), "B", ""),
    (Some(3), "A", ""),
];

pub fn show(ui: &mut Ui, workbench: &mut Workbench) {
    let (targets, inspector) =
        (workbench.variants[workbench.active_index].targets(), &mut workbench.inspector);
    let name = inspector.choice.as_ref().map(|choice| choice.target.clone());
    widgets::heading(ui, "Target", |_| {});
    let combo = ComboBox::from_id_salt("target").width(ui.available_width()).truncate();
    let combo =
        combo.selected_text(name.as_deref().unwrap_or("The finished picture")).show_ui(ui, |ui| {
            if ui.selectable_label(name.is_none(), "The finished picture").clicked() {
                inspector.choose(None);
            }
            for target in targets {
                let format =
                    RichText::new(target.shape.format.to_string()).font(theme::SMALL).weak();
                let entry = Button::selectable(name.as_ref() == Some(&target.name), &target.name);
                if ui.add(entry.right_text(format)).clicked() {
                    inspector.choose(Some(target));
                }
            }
        });
    combo.response.on_hover_text("Look inside any target (T)");
    let Some((target, choice)) = inspector.target(targets).zip(inspector.choice.as_mut()) else {
        return;
    };
    widgets::note(
        ui,
        format!("{}  ·  {}", text::shape(&target.shape), text::bytes(target.shape.bytes())),
    );
    version(ui, choice, target);
    lens(ui, inspector, target);
}

fn version(ui: &mut Ui, choice: &mut Choice, target: &Target) {
    widgets::row(ui, "After", "The version that this pass leaves ([ and ])", |ui| {
        let now = choice.write(target);
        let combo = ComboBox::from_id_salt("after").width(ui.available_width()).truncate();
        combo.selected_text(&target.writes[now].pass).show_ui(ui, |ui| {
            for (index, write) in target.writes.iter().enumerate() {
                if ui.selectable_label(index == now, &write.pass).clicked() {
                    choice.go_to(target, index);
                }
            }
        });
    });
    let layer = if target.shape.depth.is_some() { "Slice" } else { "Layer" };
    let layers = layer_count(target, choice.mip);
    for (label, value, count) in
        [("Mip", &mut choice.mip, target.shape.mips), (layer, &mut choice.layer, layers)]
    {
        if count > 1 {
            widgets::row(ui, label, "", |ui| {
                ui.spacing_mut().slider_width = ui.available_width() - 48.0;
                ui.add(Slider::new(value, 0..=count - 1));
            });
        }
    }
    choice.settle(target);
}

fn lens(ui: &mut Ui, inspector: &mut Inspector, target: &Target) {
    let format = target.shape.format;
    let channels = if format.is_depth() { 1 } else { format.info().channels as usize };
    if channels > 1 {
        widgets::row(ui, "Channel", "", |ui| {
            let clicked = widgets::segmented(ui, inspector.channel, &CHANNELS[..=channels]);
            inspector.channel = clicked.unwrap_or(inspector.channel);
        });
    }
    widgets::row(ui, "Range", "The values that show as black and as white", |ui| {
        let [low, high] = inspector.range;
        let (speed, width) =
            (f64::from(high - low).abs().max(1e-6) / 200.0, (ui.available_width() - 48.0) / 2.0);
        for end in &mut inspector.range {
            let field = DragValue::new(end).speed(speed).range(f32::MIN..=f32::MAX).clip_text(true);
            let field = field.custom_formatter(|number, _| text::roughly(number));
            inspector.fits_range &= !ui.add_sized([width, 22.0], field).changed();
        }
        let fit = ui.add(Button::new("Fit").selected(inspector.fits_range));
        if fit.on_hover_text("Follow the least and the greatest value").clicked() {
            (inspector.fits_range, inspector.range) = (!inspector.fits_range, [0.0, 1.0]);
        }
    });
    let Some(Survey { range, nans, infinities }) = inspector.survey else { return };
    ui.horizontal(|ui| {
        let ends = range.map(|range| range.map(|end| text::roughly(end.into())));
        widgets::note(
            ui,
            ends.map_or("No finite value".into(), |[low, high]| format!("Holds {low} to {high}")),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (count, what, color) in
                [(infinities, "infinite", theme::INFINITY), (nans, "NaN", theme::NAN)]
            {
                let color = if count > 0 { color } else { theme::DIM };
                ui.label(RichText::new(format!("{count} {what}")).font(theme::SMALL).color(color));
            }
        });
    });
}
