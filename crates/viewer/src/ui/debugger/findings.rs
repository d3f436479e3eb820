//! A pixel's story, and what shaders have printed.

use egui::{DragValue, Grid, Label, RichText, ScrollArea, Ui};
use framewright_engine::{Findings, Step};

use crate::{
    ui::{theme, widgets},
    workbench::{Workbench, debugger::Debugger},
};

pub fn pixel(ui: &mut Ui, workbench: &mut Workbench) {
    let Debugger { chosen, findings: Findings { subject, story, first_non_finite, .. }, .. } =
        &workbench.debugger;
    let (mut shown, mut opened) = (None, None);
    match first_non_finite {
        Some(bad) => {
            ui.add(Label::new(RichText::new(bad.to_string()).color(theme::ERROR)).wrap());
            opened = widgets::place(ui, &bad.place);
        }
        None => _ = widgets::note(ui, "No pass writes a NaN or an infinity"),
    }
    match chosen.pixel {
        Some([x, y]) => _ = ui.strong(format!("Pixel {x}, {y}")),
        None => _ = widgets::note(ui, "Click a pixel for its history"),
    }
    if let Some(subject) = subject {
        ui.add(Label::new(format!("Shows {subject}")).wrap());
        opened = subject.place.as_ref().and_then(|place| widgets::place(ui, place)).or(opened);
    }
    ScrollArea::both().id_salt("story").auto_shrink(false).show(ui, |ui| {
        Grid::new("story").striped(true).min_row_height(18.0).show(ui, |ui| {
            for step in story {
                let pass = ui.link(step.version.after.as_deref().unwrap_or_default());
                if pass.on_hover_text(format!("Open {}", step.place)).clicked() {
                    opened = Some(step.place.clone());
                }
                if ui.link(&step.version.resource).on_hover_text("Show this version").clicked() {
                    shown = Some(step.version.clone());
                }
                numbers(ui, step);
                ui.end_row();
            }
        });
    });
    shown.iter().for_each(|version| workbench.show_version(version));
    opened.iter().for_each(|place| workbench.open_in_editor(place));
}

fn numbers(ui: &mut Ui, step: &Step) {
    for ((&number, exact), channel) in step.value.iter().zip(step.numbers()).zip(theme::CHANNELS) {
        let odd = if number.is_nan() { theme::NAN } else { theme::INFINITY };
        let color = if number.is_finite() { channel } else { odd };
        let short = match number.abs() {
            _ if exact.len() <= 7 || number.fract() == 0.0 => exact.clone(),
            ..1e-3 => format!("{number:.1e}"),
            _ => format!("{number:.4}"),
        };
        ui.label(RichText::new(short).font(theme::FIGURES).color(color)).on_hover_text(exact);
    }
}

pub fn prints(ui: &mut Ui, workbench: &mut Workbench) {
    let Debugger { chosen, findings: Findings { messages, lost_messages, .. }, .. } =
        &mut workbench.debugger;
    ui.horizontal(|ui| {
        widgets::note(
            ui,
            chosen.pixel.map_or("Click a pixel".to_owned(), |[x, y]| format!("Pixel {x}, {y}")),
        );
        let mut has_invocation = chosen.invocation.is_some();
        let tip = "Of a dispatch; or a vertex and an instance; or a texel of a shadow map";
        ui.checkbox(&mut has_invocation, "Invocation").on_hover_text(tip);
        chosen.invocation = has_invocation.then(|| chosen.invocation.unwrap_or_default());
        chosen
            .invocation
            .iter_mut()
            .flatten()
            .for_each(|index| _ = ui.add(DragValue::new(index).update_while_editing(false)));
    });
    let mut opened = None;
    ScrollArea::vertical().id_salt("prints").auto_shrink(false).show(ui, |ui| {
        if messages.is_empty() {
            widgets::note(ui, "Nothing was printed, and no assertion failed. In a shader, write:");
            ui.label(
                RichText::new("#import framewright::debug::{print, assert}\nprint(color, depth);")
                    .font(theme::CODE),
            );
        }
        for of_pass in messages.chunk_by(|one, next| one.pass == next.pass) {
            ui.strong(&of_pass[0].pass);
            for message in of_pass {
                ui.horizontal(|ui| {
                    opened = widgets::place(ui, &message.place).or(opened.take());
                    let color = if message.failures > 0 { theme::ERROR } else { theme::TEXT };
                    let text = RichText::new(message.to_string()).font(theme::CODE).color(color);
                    ui.add(Label::new(text).wrap());
                });
            }
        }
        if *lost_messages > 0 {
            widgets::note(ui, format!("{lost_messages} more found no room"));
        }
    });
    opened.iter().for_each(|place| workbench.open_in_editor(place));
}
