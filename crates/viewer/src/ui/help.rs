//! The list of keys.

use egui::{Frame, Grid, Id, Modal, RichText, ScrollArea, Ui};

use super::{theme, widgets};
use crate::keys::{HELP, is_offered};

/// A narrower window gets one column, which scrolls.
const ROOM_FOR_COLUMNS: f32 = 860.0;

/// Says whether it stays open.
pub fn show(ui: &Ui) -> bool {
    let frame = Frame::popup(ui.style()).inner_margin(24).corner_radius(8);
    let modal = Modal::new(Id::unique("help")).frame(frame).show(ui.ctx(), |ui| {
        ui.label(RichText::new("Keys").size(20.0));
        ui.spacing_mut().interact_size.y = 16.0;
        let window = ui.ctx().content_rect().size();
        let columns = [&HELP[..2], &HELP[2..4], &HELP[4..]];
        let columns = if window.x < ROOM_FOR_COLUMNS { &[&HELP[..]] } else { &columns[..] };
        let height = (window.y - 140.0).max(40.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 32.0;
                for sections in columns {
                    ui.vertical(|ui| {
                        sections.iter().for_each(|(title, rows)| section(ui, title, rows))
                    });
                }
            });
        });
        ui.add_space(12.0);
        widgets::note(
            ui,
            "Save any pipeline, shader or scene in your editor, and it reloads here.",
        );
    });
    !modal.should_close()
}

fn section(ui: &mut Ui, title: &str, rows: &[(&str, &str)]) {
    ui.add_space(10.0);
    ui.label(widgets::title(title));
    Grid::new(title).spacing([12.0, 6.0]).show(ui, |ui| {
        for (input, does) in rows.iter().filter(|(input, _)| is_offered(input)) {
            ui.label(RichText::new(*input).font(theme::CODE).color(theme::ACCENT));
            ui.label(*does);
            ui.end_row();
        }
    });
}
