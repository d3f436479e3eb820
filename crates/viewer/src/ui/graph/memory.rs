//! The plan as a row for each texture or buffer, and a column for each pass.

use std::f32::consts::FRAC_PI_4;

use egui::{
    Align, Align2, Color32, CursorIcon, Rect, ScrollArea, Sense, Ui,
    containers::scroll_area::ScrollSource, epaint::TextShape, pos2, vec2,
};
use framewright_engine::plan::Life;

use super::{Scene, faded};
use crate::{
    diagram::Lane,
    ui::{text, theme, widgets::text_within},
};

const LABELS: f32 = 290.0;
const HEADER: f32 = 84.0;
const ROW: f32 = 22.0;
/// The last names lean out past their columns.
const OVERHANG: f32 = 56.0;

/// Where the columns are.
#[derive(Clone, Copy)]
struct Columns {
    left: f32,
    width: f32,
}

impl Columns {
    fn over(self, passes: std::ops::Range<usize>, rect: Rect) -> Rect {
        let [start, end] =
            [passes.start, passes.end].map(|pass| self.left + pass as f32 * self.width);
        Rect::from_x_y_ranges(start..=end, rect.y_range())
    }
}

pub fn show(ui: &mut Ui, scene: &mut Scene, lanes: &[Lane]) {
    let count = scene.plan.passes.len();
    let width = ((ui.available_width() - LABELS - OVERHANG) / count.max(1) as f32)
        .clamp(24.0, 96.0)
        .floor();
    let area =
        ScrollArea::both().id_salt("memory").auto_shrink(false).scroll_source(ScrollSource::ALL);
    area.show_viewport(ui, |ui, seen| {
        let size = vec2(
            LABELS + count as f32 * width + OVERHANG,
            HEADER + lanes.len() as f32 * ROW + 10.0,
        );
        let (all, _) = ui.allocate_exact_size(size, Sense::hover());
        // The names of rows and columns stay in view.
        let (seen, columns) =
            (seen.translate(all.min.to_vec2()), Columns { left: all.left() + LABELS, width });
        if let Some(pass) = scene.selected {
            ui.painter().rect_filled(
                columns.over(pass..pass + 1, all),
                0,
                theme::SELECTED.gamma_multiply(0.5),
            );
        }
        for pass in 0..=count {
            ui.painter().vline(
                columns.over(pass..pass, all).left(),
                all.y_range(),
                (1.0, theme::PANEL),
            );
        }
        for (index, lane) in lanes.iter().enumerate() {
            let row = Rect::from_min_size(
                all.min + vec2(0.0, HEADER + 3.0 + index as f32 * ROW),
                vec2(size.x, ROW),
            );
            if ui.is_rect_visible(row) {
                self::lane(ui, scene, index, lane, row, columns);
                label(
                    ui,
                    scene,
                    index,
                    Rect::from_min_size(pos2(seen.left(), row.top()), vec2(LABELS, ROW)),
                );
            }
        }
        header(ui, scene, seen.with_max_y(seen.top() + HEADER), columns);
    });
}

fn lane(ui: &Ui, scene: &mut Scene, index: usize, lane: &Lane, row: Rect, columns: Columns) {
    let painter = ui.painter();
    let is_found = |resource: &str, passes: std::ops::Range<usize>| {
        let names = scene.plan.passes[passes].iter().map(|pass| pass.name.as_str());
        names.chain([resource]).any(|name| name.to_lowercase().contains(&scene.query))
    };
    for stay in &lane.stays {
        let (is_found, hue) =
            (is_found(&stay.resource, stay.passes.clone()), scene.hue(&stay.resource));
        let bar = columns.over(stay.passes.clone(), row).shrink2(vec2(1.0, 1.5));
        painter.rect_filled(bar, 4, faded(theme::WELL.lerp_to_gamma(hue, 0.3), is_found));
        let name = bar.shrink2(vec2(5.0, 0.0)).with_max_y(bar.bottom() - 6.0);
        text_within(
            painter,
            name,
            &stay.resource,
            egui::FontId::proportional(11.0),
            faded(Color32::WHITE, is_found),
        );
        let mut written = None;
        for used in lane.uses.iter().filter(|used| stay.passes.contains(&used.pass)) {
            let (cell, hue) = (columns.over(used.pass..used.pass + 1, bar), faded(hue, is_found));
            let mark = cell.center_bottom() - vec2(0.0, 3.5);
            painter.circle(mark, 2.5, if used.writes { hue } else { theme::WELL }, (1.0, hue));
            if used.has_barrier {
                painter.vline(
                    cell.left() + 1.0,
                    cell.bottom() - 7.0..=cell.bottom(),
                    (2.0, faded(theme::WARNING, is_found)),
                );
            }
            written = used.writes.then_some(used.pass).or(written);
            let verb = if used.writes { "writes" } else { "reads" };
            let response =
                ui.interact(cell, ui.make_persistent_id((index, used.pass)), Sense::click());
            let response = response.on_hover_text(format!(
                "{} {verb} {}",
                scene.plan.passes[used.pass].name, stay.resource
            ));
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                scene.selected = Some(used.pass);
                scene.opened = written.map(|pass| (stay.resource.clone(), pass));
            }
        }
    }
}

fn label(ui: &Ui, scene: &Scene, index: usize, rect: Rect) {
    let (painter, allocation) = (ui.painter(), &scene.plan.allocations[index]);
    painter.rect_filled(rect, 0, theme::WELL);
    let room = rect.shrink2(vec2(10.0, 0.0));
    let bytes = painter.text(
        room.right_center(),
        Align2::RIGHT_CENTER,
        text::bytes(allocation.storage.bytes()),
        theme::SMALL,
        theme::TEXT,
    );
    let life = match allocation.life {
        Life::Frame => "",
        Life::Resting => ", resting",
        Life::Constant => ", constant",
        Life::History { .. } => ", history",
    };
    let words = text::storage(&allocation.storage) + life;
    text_within(painter, room.with_max_x(bytes.left() - 6.0), &words, theme::SMALL, theme::DIM);
    let response = ui.interact(rect, ui.make_persistent_id(index), Sense::hover());
    response.on_hover_text(format!("{words}\nHolds {}", allocation.holds.join(", then ")));
}

fn header(ui: &Ui, scene: &mut Scene, rect: Rect, columns: Columns) {
    ui.painter().rect_filled(rect, 0, theme::WELL);
    let painter = ui.painter_at(rect.with_min_x(rect.left() + LABELS));
    for (index, pass) in scene.plan.passes.iter().enumerate() {
        let cell = columns.over(index..index + 1, rect);
        let color = if scene.selected == Some(index) { theme::ACCENT } else { theme::TEXT };
        let name = painter.layout_no_wrap(
            pass.name.clone(),
            egui::FontId::proportional(11.0),
            faded(color, scene.is_found[index]),
        );
        painter.add(
            TextShape::new(cell.center_bottom() + vec2(-6.0, -17.0), name, color)
                .with_angle(-FRAC_PI_4 * 0.8),
        );
        let strip = cell.with_min_y(cell.bottom() - 3.0).shrink2(vec2(1.0, 0.0));
        painter.rect_filled(strip, 1, faded(scene.kind_color(index), scene.is_found[index]));
        if scene.sought == Some(index) {
            ui.scroll_to_rect(cell, Some(Align::Center));
        }
        let time = scene
            .time(index..index + 1)
            .map(|time| format!("  ·  {} ms", text::milliseconds(time)));
        let response = ui.interact(cell, ui.make_persistent_id(&pass.name), Sense::click());
        if response.on_hover_text(pass.name.clone() + &time.unwrap_or_default()).clicked() {
            scene.toggle(index);
        }
    }
}
