//! A buffer as a table.

use egui::{ComboBox, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use framewright_engine::{Grid, SCENE_TABLES, VersionName};

use crate::{
    ui::{theme, widgets},
    workbench::Workbench,
};

const ROW_HEIGHT: f32 = 17.0;
/// Scrolling is in 32-bit floats, which could not tell the rows of a longer page apart.
const ROWS_A_PAGE: usize = 100_000;
/// In letters. A longer cell is cut short, and shows whole under the pointer.
const WIDEST_COLUMN: usize = 44;

pub fn show(ui: &mut Ui, workbench: &mut Workbench) {
    let buffers = workbench.active().renderer().map(|it| it.buffer_versions()).unwrap_or_default();
    let debugger = &mut workbench.debugger;
    let all = buffers.into_iter().chain(SCENE_TABLES.map(VersionName::last)).collect::<Vec<_>>();
    let chosen = debugger.buffer.take().filter(|it| all.contains(it));
    let chosen = debugger.buffer.insert(chosen.unwrap_or_else(|| all[0].clone()));
    let grids = debugger.contents.as_ref().map(|it| it.grids()).unwrap_or_default();
    let id = ui.make_persistent_id(("part", chosen.to_string()));
    let (mut part, mut page): (usize, usize) =
        ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        ComboBox::from_id_salt("buffer").selected_text(chosen.to_string()).show_ui(ui, |ui| {
            all.iter().for_each(|it| _ = ui.selectable_value(chosen, it.clone(), it.to_string()));
        });
        for (index, grid) in grids.iter().enumerate().filter(|_| grids.len() > 1) {
            ui.selectable_value(
                &mut part,
                index,
                if grid.name.is_empty() { "members" } else { &grid.name },
            );
        }
        let rows = grids.get(part).map_or(0, Grid::rows);
        widgets::note(ui, crate::ui::text::count(rows, "row", "rows"));
        let last_page = rows.saturating_sub(1) / ROWS_A_PAGE;
        page = page.min(last_page);
        if last_page > 0 {
            ui.add(egui::DragValue::new(&mut page).range(0..=last_page).prefix("page "));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (part, page)));
    if let Some(grid) = grids.get(part).filter(|grid| grid.rows() > 0) {
        table(ui, grid, page * ROWS_A_PAGE);
    }
}

/// Only the rows in sight are decoded. The names of the columns stay above them.
fn table(ui: &mut Ui, grid: &Grid<'_>, first: usize) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let count = (grid.rows() - first).min(ROWS_A_PAGE);
    let letter = ui.painter().layout_no_wrap("0".into(), theme::FIGURES, theme::TEXT).size().x;
    ScrollArea::both().id_salt("table").auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        count + 1,
        |ui, rows| {
            let indices = first + rows.start.min(count - 1)..first + rows.end.min(count);
            let cells: Vec<_> = indices.clone().map(|row| grid.row(row)).collect();
            let names = ["".to_owned()]
                .into_iter()
                .chain(cells[0].iter().map(|(name, _)| name.clone()))
                .collect();
            let lines = indices.zip(cells.iter()).map(|(index, row)| {
                [index.to_string()]
                    .into_iter()
                    .chain(row.iter().map(|(_, text)| text.clone()))
                    .collect()
            });
            let lines: Vec<Vec<String>> = [names].into_iter().chain(lines).collect();
            let letters = |column: usize| {
                lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
            };
            let widths: Vec<f32> = (0..lines[0].len())
                .map(|it| (letters(it).min(WIDEST_COLUMN) + 2) as f32 * letter)
                .collect();
            for (number, line) in lines.iter().enumerate() {
                let (mut row, _) =
                    ui.allocate_exact_size(vec2(widths.iter().sum(), ROW_HEIGHT), Sense::hover());
                if number == 0 {
                    row = row.translate(vec2(0.0, (ui.clip_rect().top() - row.top()).max(0.0)));
                }
                draw_line(ui, row, (number, line), &widths);
                if number == 0 {
                    ui.shrink_clip_rect(Rect::everything_below(row.bottom()));
                }
            }
        },
    );
}

fn draw_line(ui: &Ui, row: Rect, (number, line): (usize, &[String]), widths: &[f32]) {
    ui.painter().rect_filled(row, 0, if number % 2 == 0 { theme::WELL } else { theme::PANEL });
    let mut left = row.left();
    for (column, (text, width)) in line.iter().zip(widths).enumerate() {
        let cell = Rect::from_x_y_ranges(left + 4.0..=left + width - 4.0, row.y_range());
        let color = match text {
            _ if number == 0 || column == 0 => theme::DIM,
            _ if text.contains("NaN") => theme::NAN,
            _ => theme::TEXT,
        };
        widgets::text_within(ui.painter(), cell, text, theme::FIGURES, color);
        if text.len() > WIDEST_COLUMN {
            let response =
                ui.interact(cell, ui.make_persistent_id((number, column)), Sense::hover());
            response.on_hover_text(RichText::new(text).font(theme::FIGURES));
        }
        left += width;
    }
}
