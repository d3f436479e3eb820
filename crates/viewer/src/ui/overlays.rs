//! What lies over the pictures: captions, the value under the pointer, messages and errors.

use std::time::Duration;

use egui::{
    Align, Align2, Color32, Frame, Id, Label, LayerId, Layout, Order, Painter, Rect, ScrollArea,
    TextFormat, Ui, text::LayoutJob, vec2,
};
use framewright_engine::Diagnostics;

use super::{
    text, theme,
    widgets::{self, Icon},
};
use crate::workbench::{Workbench, catalog::short_name, inspector::Reading};

const MESSAGE_LASTS: Duration = Duration::from_secs(4);
const MARGIN: f32 = 10.0;
const PADDING: egui::Vec2 = vec2(9.0, 5.0);
const BACKING: Color32 = Color32::from_rgba_premultiplied(14, 15, 19, 225);

pub fn show(ui: &Ui, workbench: &mut Workbench, stage: Rect, zoom: Option<f32>) {
    let painter = ui.painter_at(stage);
    let zoom = zoom.map(|scale| format!("{:.0}%  ·  press 0 to fit", scale * 100.0));
    label(&painter, stage, Align2::LEFT_BOTTOM, zoom.as_slice());
    if let Some(recording) = &workbench.captures.recording {
        let line = format!("Recording frame {}  ·  F3 stops", recording.count);
        label(&painter, stage, Align2::RIGHT_BOTTOM, &[line]);
    }
    workbench.message.take_if(|(_, since)| since.elapsed() >= MESSAGE_LASTS);
    if let Some((message, since)) = &workbench.message {
        label(&painter, stage, Align2::CENTER_TOP, std::slice::from_ref(message));
        ui.ctx().request_repaint_after(MESSAGE_LASTS.saturating_sub(since.elapsed()));
    }
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        painter.rect_filled(stage, 0, theme::SELECTED.gamma_multiply(0.6));
        label(
            &painter,
            stage,
            Align2::CENTER_CENTER,
            &["Drop a pipeline, a scene or a glTF model".into()],
        );
    }
    if let Some(reading) =
        workbench.inspector.reading.as_ref().filter(|_| workbench.inspector.pointer.is_some())
    {
        readout(ui, stage, reading);
    }
    errors(ui, workbench, stage);
}

/// Lines of text in a corner of `room`. The first stands out.
pub fn label(painter: &Painter, room: Rect, corner: Align2, lines: &[String]) {
    let Some((first, rest)) = lines.split_first() else { return };
    let mut job = LayoutJob::simple_singleline(first.clone(), theme::BODY, Color32::WHITE);
    job.break_on_newline = true;
    for line in rest {
        job.append(&format!("\n{line}"), 0.0, TextFormat::simple(theme::SMALL, theme::TEXT));
    }
    backed(painter, job, |size| corner.align_size_within_rect(size, room.shrink(MARGIN)));
}

fn backed(painter: &Painter, job: LayoutJob, place: impl FnOnce(egui::Vec2) -> Rect) {
    let galley = painter.layout_job(job);
    let rect = place(galley.size() + 2.0 * PADDING);
    painter.rect_filled(rect, 5, BACKING);
    painter.galley(rect.min + PADDING, galley, theme::TEXT);
}

fn readout(ui: &Ui, stage: Rect, Reading { texel: [x, y], numbers }: &Reading) {
    let Some(pointer) = ui.ctx().pointer_hover_pos() else { return };
    let mut job = LayoutJob::default();
    let mut append =
        |text: String, color| job.append(&text, 0.0, TextFormat::simple(theme::CODE, color));
    append(format!("{x}, {y}"), theme::DIM);
    for ((&number, name), color) in numbers.iter().zip(["R", "G", "B", "A"]).zip(theme::CHANNELS) {
        append(if numbers.len() > 1 { format!("\n{name} ") } else { "\n".into() }, color);
        let odd = if number.is_nan() { theme::NAN } else { theme::INFINITY };
        append(text::exactly(number), if number.is_finite() { Color32::WHITE } else { odd });
    }
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("readout")));
    backed(&painter, job, |size| {
        // It goes to the pointer's other side where it would leave the stage.
        let offset = |axis: usize| {
            if pointer[axis] + 18.0 + size[axis] > stage.max[axis] {
                -18.0 - size[axis]
            } else {
                18.0
            }
        };
        Rect::from_min_size(pointer + vec2(offset(0), offset(1)), size)
    });
}

fn errors(ui: &Ui, workbench: &mut Workbench, stage: Rect) {
    let standing = workbench.errors().next().map(|(variant, errors)| {
        let running = variant.renderer().map_or(variant.pipeline(), |it| &it.request().pipeline);
        (format!("This is the last good version of {}", short_name(running)), errors)
    });
    let problem = workbench.problem.as_ref().map(|errors| ("That did not work".to_owned(), errors));
    let Some((title, errors)) = problem.or(standing) else { return };
    let frame =
        Frame::new().fill(BACKING).stroke((1.0, theme::ERROR)).corner_radius(6).inner_margin(12);
    let area = egui::Area::new(Id::unique("errors")).pivot(Align2::LEFT_BOTTOM).fade_in(false);
    let area =
        area.fixed_pos(stage.left_bottom() + vec2(MARGIN, -MARGIN)).default_size(stage.size());
    let (mut is_dismissed, mut opened) = (false, None);
    area.show(ui.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.set_width(stage.width() - 2.0 * MARGIN - 26.0);
            ui.horizontal(|ui| {
                ui.colored_label(theme::ERROR, title);
                opened = workbench.error_place().and_then(|place| widgets::place(ui, &place));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    is_dismissed = workbench.problem.is_some()
                        && widgets::icon_button(ui, Icon::Close, "Close (Esc)").clicked();
                });
            });
            let height = stage.height() * 0.4;
            let scroll = ScrollArea::both().max_height(height).min_scrolled_height(height);
            scroll
                .auto_shrink([false, true])
                .show(ui, |ui| ui.add(Label::new(colored(errors)).extend()));
        });
    });
    workbench.problem.take_if(|_| is_dismissed);
    opened.iter().for_each(|place| workbench.open_in_editor(place));
}

/// Diagnostics as a terminal would show them.
fn colored(diagnostics: &Diagnostics) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut append =
        |text: &str, color| job.append(text, 0.0, TextFormat::simple(theme::CODE, color));
    for line in diagnostics.to_string().split_inclusive('\n') {
        let is_gutter = |gutter: &str| gutter.chars().all(|it| it == ' ' || it.is_ascii_digit());
        match line.split_once('|').filter(|(gutter, _)| is_gutter(gutter)) {
            Some((gutter, code)) => {
                append(&line[..=gutter.len()], theme::DIM);
                append(code, if gutter.trim().is_empty() { theme::ERROR } else { theme::TEXT });
            }
            None if line.starts_with("warning") => append(line, theme::WARNING),
            None if line.starts_with("error") => append(line, Color32::WHITE),
            None => append(line, theme::ACCENT),
        }
    }
    job
}
