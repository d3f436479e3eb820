//! The list of variants, and the ways to compare them.

use egui::{Align2, Rect, Sense, Slider, Ui, UiBuilder, pos2, vec2};
use framewright_engine::Folder;

use super::{
    text, theme,
    toolbar::{Picker, picker_box},
    widgets::{self, Icon},
};
use crate::{
    keys::Command,
    workbench::{
        Workbench,
        comparison::{Layout, Side},
    },
};

const LAYOUTS: [(Layout, &str, &str); 5] = [
    (Layout::Single, "One", "The chosen variant alone (V)"),
    (Layout::SideBySide, "Side by side", "All of them (V)"),
    (Layout::Wipe, "Wipe", "The reference on the left, and the chosen variant on the right (V)"),
    (Layout::Difference, "Diff", "How far each channel is from the reference (V)"),
    (
        Layout::Flip,
        "FLIP",
        "How visible the difference is: black for none, pale yellow for most (V)",
    ),
];

pub fn show(ui: &mut Ui, workbench: &mut Workbench, picker: &mut Picker) {
    widgets::heading(ui, "Variants", |ui| {
        picker_box("add", "Compare with", 0.0).show_ui(ui, |ui| {
            if ui.button("A copy of this one").clicked() {
                workbench.add_variant(None);
                ui.close();
            }
            if let Some(name) = picker.menu(ui, workbench, Folder::Pipelines, "") {
                workbench.add_variant(Some(&name));
            }
        });
    });
    let pinned = workbench.comparison.pinned.as_ref().map(|_| Side::Pinned);
    let sides = pinned.into_iter().chain((0..workbench.variants.len()).map(Side::Variant));
    let closed: Vec<Side> = sides.filter(|&side| entry(ui, workbench, side)).collect();
    match closed.first() {
        Some(Side::Pinned) => workbench.perform(Command::Pin),
        Some(&Side::Variant(index)) => workbench.remove_variant(index),
        None => {}
    }
    if !workbench.can_compare() {
        return;
    }
    let comparison = &mut workbench.comparison;
    comparison.layout = widgets::segmented(ui, comparison.layout, &LAYOUTS[..Layout::ALL.len()])
        .unwrap_or(comparison.layout);
    if comparison.layout == Layout::Difference {
        widgets::row(ui, "Gain", "Multiplies the difference", |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 60.0;
            ui.add(Slider::new(&mut comparison.gain, 1..=255).logarithmic(true).suffix("×"));
        });
    }
}

/// Says whether it was closed.
fn entry(ui: &mut Ui, workbench: &mut Workbench, side: Side) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
    if let (Side::Variant(index), true) = (side, response.clicked()) {
        workbench.active_index = index;
    }
    let is_active = side == Side::Variant(workbench.active_index) && workbench.can_compare();
    let fill = if is_active { theme::SELECTED } else { theme::RAISED };
    let painter = ui.painter();
    painter.rect_filled(rect, 4, fill);
    let button = Rect::from_center_size(rect.right_center() - vec2(13.0, 0.0), vec2(22.0, 22.0));
    let can_close = side == Side::Pinned || workbench.variants.len() > 1;
    let end = pos2(
        if workbench.can_compare() { button.left() - 2.0 } else { rect.right() - 8.0 },
        rect.center().y,
    );
    let cost = workbench.cost(side).map_or("compiling…".to_owned(), text::cost);
    let cost = painter.text(end, Align2::RIGHT_CENTER, cost, theme::SMALL, theme::TEXT);
    let room = Rect::from_x_y_ranges(rect.left() + 8.0..=cost.left() - 6.0, rect.y_range());
    widgets::text_within(painter, room, &title(workbench, side), theme::BODY, theme::TEXT);
    let mut corner = ui.new_child(UiBuilder::new().max_rect(button));
    can_close && widgets::icon_button(&mut corner, Icon::Close, "Remove").clicked()
}

/// A side's name, after the key that chooses it.
pub fn title(workbench: &Workbench, side: Side) -> String {
    let name = workbench.name(side);
    match side {
        Side::Pinned => format!("Pinned: {name}"),
        Side::Variant(_) if workbench.variants.len() == 1 => name,
        Side::Variant(index) => {
            format!("{}  {name}  {}", index + 1, workbench.differences(index)).trim_end().to_owned()
        }
    }
}
