//! The plan as cards and wires.

use egui::{
    Align, Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, ScrollArea, Sense, Shape,
    Stroke, StrokeKind, Ui, Vec2, containers::scroll_area::ScrollSource, epaint::CubicBezierShape,
    pos2, vec2,
};

use super::{Scene, faded};
use crate::{
    diagram::{Card, Flow, Wire},
    ui::{text, theme, widgets::text_within},
};

const WIDTH: f32 = 150.0;
const HEADER: f32 = 24.0;
const ROW: f32 = 17.0;
const GAP: Vec2 = vec2(44.0, 10.0);
const MARGIN: f32 = 14.0;
/// Between the tracks on which wires pass over the cards.
const TRACK: f32 = 5.0;

pub fn show(ui: &mut Ui, scene: &mut Scene, flow: &Flow) {
    let area =
        ScrollArea::both().id_salt("flow").auto_shrink(false).scroll_source(ScrollSource::ALL);
    area.show(ui, |ui| {
        let origin = ui.cursor().min + Vec2::splat(MARGIN);
        let top = origin + vec2(0.0, flow.tracks as f32 * TRACK);
        let columns = flow.cards.iter().map(|card| card.column + 1).max().unwrap_or(0);
        let mut bottoms = vec![0.0; columns + 1];
        let mut place = |column: usize, height: f32| {
            let corner = top + vec2(column as f32 * (WIDTH + GAP.x), bottoms[column]);
            bottoms[column] += height + GAP.y;
            Rect::from_min_size(corner, vec2(WIDTH, height))
        };
        let height = |card: &Card| {
            HEADER + (inner_rows(scene, card) + card.outputs.len()) as f32 * ROW + 6.0
        };
        let rects: Vec<Rect> =
            flow.cards.iter().map(|card| place(card.column, height(card))).collect();
        let culled: Vec<Rect> = scene.plan.culled.iter().map(|_| place(columns, HEADER)).collect();
        let all =
            rects.iter().chain(&culled).fold(Rect::from_pos(origin), |all, rect| all.union(*rect));
        ui.allocate_rect(all.expand(MARGIN), Sense::hover());

        wires(ui.painter(), scene, flow, &rects, origin.y);
        for (index, (card, &rect)) in flow.cards.iter().zip(&rects).enumerate() {
            if scene.sought.is_some_and(|pass| card.passes.contains(&pass)) {
                ui.scroll_to_rect(rect.with_max_y(rect.top() + HEADER), Some(Align::Center));
            }
            if ui.is_rect_visible(rect) {
                self::card(ui, scene, index, card, rect);
            }
        }
        for (name, &rect) in scene.plan.culled.iter().zip(&culled) {
            let is_found = name.to_lowercase().contains(&scene.query);
            if is_found && std::mem::take(&mut scene.seeks_culled) {
                ui.scroll_to_rect(rect, Some(Align::Center));
            }
            culled_card(ui, name, rect, faded(theme::DIM, is_found));
        }
    });
}

/// A sub-graph or a `repeat` lists its passes, below its outputs so that the wires stay in view.
fn inner_rows(scene: &Scene, card: &Card) -> usize {
    if scene.plan.passes[card.passes.start].name == card.name { 0 } else { card.passes.len() }
}

fn row(rect: Rect, number: usize) -> Rect {
    Rect::from_min_size(rect.min + vec2(0.0, HEADER + 3.0 + number as f32 * ROW), vec2(WIDTH, ROW))
}

fn wires(painter: &Painter, scene: &Scene, flow: &Flow, rects: &[Rect], top: f32) {
    for (index, wire) in flow.wires.iter().enumerate() {
        let (from, to) = (&flow.cards[wire.from], &flow.cards[wire.to]);
        let output = &from.outputs[wire.output];
        let start = row(rects[wire.from], wire.output).right_center();
        // The wires into one card spread out along its edge.
        let arriving = |wires: &[Wire]| wires.iter().filter(|it| it.to == wire.to).count() as f32;
        let spacing = ((rects[wire.to].height() - HEADER) / arriving(&flow.wires)).min(7.0);
        let end = rects[wire.to].left_top()
            + vec2(0.0, HEADER / 2.0 + arriving(&flow.wires[..index]) * spacing);

        let is_selected =
            scene.selected.map(|pass| from.passes.contains(&pass) || to.passes.contains(&pass));
        let is_found = output.resource.to_lowercase().contains(&scene.query);
        let color = faded(scene.hue(&output.resource), is_selected.unwrap_or(is_found));
        let stroke = Stroke::new(if is_selected == Some(true) { 2.0 } else { 1.3 }, color);
        let curve = |from: Pos2, to: Pos2| {
            let pull = vec2(GAP.x * 0.55, 0.0);
            let points = [from, from + pull, to - pull, to];
            painter.add(CubicBezierShape::from_points_stroke(
                points,
                false,
                Color32::TRANSPARENT,
                stroke,
            ));
        };
        match output.track.filter(|_| to.column > from.column + 1) {
            Some(track) => {
                let y = top + (flow.tracks - 1 - track) as f32 * TRACK - 3.0;
                let (on, off) = (pos2(start.x + GAP.x, y), pos2(end.x - GAP.x, y));
                curve(start, on);
                painter.add(Shape::line(vec![on, off], stroke));
                curve(off, end);
            }
            None => curve(start, end),
        }
    }
}

fn card(ui: &Ui, scene: &mut Scene, index: usize, card: &Card, rect: Rect) {
    let (mut painter, rows) = (ui.painter().clone(), inner_rows(scene, card));
    if !scene.is_found[card.passes.clone()].contains(&true) {
        painter.multiply_opacity(0.3);
    }
    let is_selected = scene.selected.is_some_and(|pass| card.passes.contains(&pass));
    let outline = if is_selected { theme::ACCENT } else { theme::HOVERED };
    painter.rect(rect, 5, theme::PANEL, (1.0, outline), StrokeKind::Outside);
    let header = rect.with_max_y(rect.top() + HEADER);
    let corners = egui::CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
    painter.rect_filled(
        header,
        corners,
        theme::PANEL.lerp_to_gamma(scene.kind_color(card.passes.start), 0.3),
    );
    timed(&painter, scene, header, &card.name, scene.time(card.passes.clone()), Color32::WHITE);
    let clickable = |rect: Rect, part: usize| -> Response {
        let response = ui.interact(rect, ui.make_persistent_id((index, part)), Sense::click());
        if response.hovered() {
            painter.rect_filled(rect, 3, Color32::from_white_alpha(14));
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    };
    if clickable(header, 0).clicked() {
        scene.toggle(card.passes.start);
    }
    for (number, pass) in card.passes.clone().enumerate().take(rows) {
        let (rect, name) = (row(rect, card.outputs.len() + number), &scene.plan.passes[pass].name);
        if scene.selected == Some(pass) {
            painter.rect_filled(rect, 0, theme::SELECTED);
        }
        let name = name.strip_prefix(&format!("{}.", card.name)).unwrap_or(name);
        timed(
            &painter,
            scene,
            rect,
            name,
            scene.time(pass..pass + 1),
            faded(theme::TEXT, scene.is_found[pass]),
        );
        if clickable(rect, 1 + number).clicked() {
            scene.toggle(pass);
        }
    }
    for (number, output) in card.outputs.iter().enumerate() {
        let (rect, color) = (row(rect, number), scene.hue(&output.resource));
        let galley = painter.layout_no_wrap(output.resource.clone(), theme::SMALL, color);
        let left = (rect.right() - 10.0 - galley.size().x).max(rect.left() + 8.0);
        text_within(
            &painter,
            rect.with_min_x(left).with_max_x(rect.right() - 8.0),
            &output.resource,
            theme::SMALL,
            color,
        );
        painter.circle_filled(rect.right_center(), 3.5, color);
        if scene.is_target(&output.resource, output.pass)
            && clickable(rect, 1 + rows + number).on_hover_text("Show this version").clicked()
        {
            scene.opened = Some((output.resource.clone(), output.pass));
        }
    }
}

/// A name and its GPU time, over a bar that compares it with the slowest pass.
fn timed(
    painter: &Painter,
    scene: &Scene,
    rect: Rect,
    name: &str,
    time: Option<f64>,
    color: Color32,
) {
    let mut room = rect.shrink2(vec2(8.0, 0.0));
    if let Some(time) = time {
        let length = (time / scene.longest_time()).min(1.0) as f32 * rect.width();
        let bar = Rect::from_min_size(rect.left_bottom() - vec2(0.0, 2.0), vec2(length, 2.0));
        painter.rect_filled(bar, 0, theme::WARNING);
        let figure = format!("{} ms", text::milliseconds(time));
        let figure = painter.text(
            room.right_center(),
            Align2::RIGHT_CENTER,
            figure,
            egui::FontId::proportional(11.0),
            color.gamma_multiply(0.75),
        );
        room.max.x = figure.left() - 4.0;
    }
    text_within(painter, room, name, theme::SMALL, color);
}

fn culled_card(ui: &Ui, name: &str, rect: Rect, color: Color32) {
    let outline = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    ui.painter().extend(Shape::dashed_line(&outline, (1.0, color), 4.0, 3.0));
    text_within(ui.painter(), rect.shrink2(vec2(8.0, 0.0)), name, theme::SMALL, color);
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::hover());
    response.on_hover_text(format!("{name} is culled: nothing needs what it writes"));
}
