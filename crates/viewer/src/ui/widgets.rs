//! Pieces that several panels use.

use egui::{
    Align, Button, Color32, FontId, Frame, Label, Layout, Painter, Pos2, Rect, Response, RichText,
    Sense, Shape, Stroke, Ui, Vec2,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use framewright_engine::Span;

use super::theme;

const ROW_HEIGHT: f32 = 22.0;
/// The share of a row that its label takes.
const LABEL_SHARE: f32 = 0.4;

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    StepBack,
    StepForward,
    Restart,
    Undo,
    Close,
}

/// The fonts have no such glyphs, so icons are drawn.
pub fn icon_button(ui: &mut Ui, icon: Icon, tip: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::click());
    let (painter, color) =
        (ui.painter(), if response.hovered() { Color32::WHITE } else { theme::TEXT });
    if response.hovered() {
        painter.rect_filled(rect, 4, theme::HOVERED);
    }
    let at = |x: f32, y: f32| rect.center() + vec2(x, y);
    let triangle = |base: f32, tip: f32, half: f32| {
        let points = vec![at(base, -half), at(tip, 0.0), at(base, half)];
        painter.add(Shape::convex_polygon(points, color, Stroke::NONE));
    };
    let bar = |x: f32, width: f32| {
        painter.rect_filled(Rect::from_center_size(at(x, 0.0), vec2(width, 11.0)), 1, color);
    };
    let line = |points: Vec<Pos2>| _ = painter.line(points, Stroke::new(1.4, color));
    match icon {
        Icon::Play => triangle(-4.0, 7.0, 6.5),
        Icon::Pause => [-3.0, 3.0].into_iter().for_each(|x| bar(x, 3.5)),
        Icon::StepBack => line(vec![at(2.5, -5.0), at(-2.5, 0.0), at(2.5, 5.0)]),
        Icon::StepForward => line(vec![at(-2.5, -5.0), at(2.5, 0.0), at(-2.5, 5.0)]),
        Icon::Restart => {
            bar(-4.0, 2.0);
            triangle(5.0, -3.0, 5.5);
        }
        Icon::Undo => {
            let arc = (0..=12).map(|step| Vec2::angled(0.4 * step as f32 - 2.3) * 4.5);
            line(arc.map(|offset| rect.center() + offset).collect());
            line(vec![at(-4.0, -6.0), at(-4.0, -2.2), at(0.0, -2.2)]);
        }
        Icon::Close => [-4.0, 4.0].into_iter().for_each(|y| line(vec![at(-4.0, y), at(4.0, -y)])),
    }
    response.on_hover_text(tip)
}

/// One choice of several, each with a label and perhaps a tip. Gives the one that was clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    now: T,
    choices: &[(T, &str, &str)],
) -> Option<T> {
    let mut clicked = None;
    Frame::new().fill(theme::WELL).corner_radius(5).inner_margin(1).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT - 2.0;
        ui.spacing_mut().button_padding.y = 2.0;
        ui.horizontal(|ui| {
            for &(value, label, tip) in choices {
                let color = if value == now { Color32::WHITE } else { theme::DIM };
                let button =
                    ui.add(Button::selectable(value == now, RichText::new(label).color(color)));
                clicked = button.clicked().then_some(value).or(clicked);
                if !tip.is_empty() {
                    button.on_hover_text(tip);
                }
            }
        });
    });
    clicked
}

pub fn title(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(1.0).color(theme::DIM)
}

/// A section's heading, with room for `extras` at its right.
pub fn heading(ui: &mut Ui, text: &str, extras: impl FnOnce(&mut Ui)) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label(title(text));
        ui.with_layout(Layout::right_to_left(Align::Center), extras);
    });
}

/// A label, and `contents` in the rest of the row.
pub fn row(ui: &mut Ui, label: impl Into<RichText>, tip: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let size = vec2((ui.available_width() * LABEL_SHARE).round(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            let label = ui.add(Label::new(label.into()).truncate());
            if !tip.is_empty() {
                label.on_hover_text(tip);
            }
        });
        contents(ui);
    });
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::SMALL).color(theme::DIM))
}

/// Paints one line at the left of `room`, cut short if need be.
pub fn text_within(painter: &Painter, room: Rect, text: &str, font: FontId, color: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(room.width());
    let galley = painter.layout_job(job);
    painter.galley(room.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// A file and a line, which is given back if it is clicked.
pub fn place(ui: &mut Ui, place: &Span) -> Option<Span> {
    let name = place.path().file_name().unwrap_or_default().to_string_lossy();
    let link =
        ui.link(RichText::new(format!("{name}:{}", place.line_column().0)).font(theme::SMALL));
    link.on_hover_text(format!("Open {place} in your editor")).clicked().then(|| place.clone())
}
