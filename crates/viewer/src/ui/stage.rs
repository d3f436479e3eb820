//! The pictures, and what the mouse does on them.

use egui::{
    Align2, Color32, CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense,
    Stroke, StrokeKind, Ui, emath::GuiRounding, pos2, vec2,
};
use framewright_engine::{Key, wgpu::Texture};
use glam::Vec2;

use super::{Pictures, debugger, overlays, text, theme, variants::title};
use crate::workbench::{
    Workbench,
    camera::{Motion, Tool},
    comparison::{Layout, Side, grid},
    magnifier::Placement,
    picture::size_of,
};

/// Touchpads scroll in points, and wheels in notches.
const POINTS_A_NOTCH: f32 = 40.0;
/// Between pictures side by side, in pixels.
const GAP: f32 = 2.0;
/// On a smaller stage, captions would hide the picture.
const ROOM_FOR_OVERLAYS: egui::Vec2 = vec2(280.0, 160.0);

/// A picture's place on the stage.
struct Pane {
    /// `None` for a map.
    side: Option<Side>,
    texture: Option<Texture>,
    room: Rect,
    /// The part of the room that it gets.
    visible: Rect,
}

impl Pane {
    fn placement(&self, workbench: &Workbench, scale: f32) -> Option<Placement> {
        Some(
            workbench
                .magnifier
                .place(pixels(self.room.size(), scale).round(), size_of(self.texture.as_ref()?)),
        )
    }
}

fn pixels(points: egui::Vec2, scale: f32) -> Vec2 {
    Vec2::new(points.x, points.y) * scale
}

fn points(pixels: Vec2, scale: f32) -> egui::Vec2 {
    vec2(pixels.x, pixels.y) / scale
}

pub fn show(ui: &mut Ui, workbench: &mut Workbench, pictures: Pictures) {
    let scale = ui.pixels_per_point();
    let stage = ui.available_rect_before_wrap().round_to_pixels(scale);
    let response = ui.allocate_rect(stage, Sense::drag());
    ui.painter().rect_filled(stage, 0, theme::STAGE);
    let panes = panes(workbench, stage, scale);
    workbench.room = pixels(panes[0].room.size(), scale).round().max(Vec2::ONE).as_uvec2().into();

    let under = |at: Pos2| panes.iter().find(|pane| pane.visible.contains(at));
    let pointed = response.hover_pos().or(response.interact_pointer_pos()).and_then(under);
    steer(ui, &response, workbench, pointed.unwrap_or(&panes[0]));
    point(ui, &response, workbench, pointed);
    choose_pixel(ui, &response, workbench, pointed);
    (workbench.inspector.pointer, workbench.debugger.marker) = (None, None);
    for pane in &panes {
        let Some((texture, placed)) = pane.texture.as_ref().zip(pane.placement(workbench, scale))
        else {
            continue;
        };
        let rect = Rect::from_min_size(
            pane.room.min + points(placed.corner, scale),
            points(placed.size(), scale),
        );
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter_at(pane.visible).image(pictures(texture), rect, whole, Color32::WHITE);
        let is_active = pane.side == Some(Side::Variant(workbench.active_index));
        if let Some(pixel) = workbench.debugger.chosen.pixel.filter(|_| is_active) {
            let share = [0, 1].map(|at| (pixel[at] as f32 + 0.5) / workbench.size()[at] as f32);
            let marker = rect.lerp_inside(egui::Vec2::from(share));
            workbench.debugger.marker = pane.visible.contains(marker).then_some(marker.into());
        }
        let pointer =
            response.hover_pos().filter(|at| pane.visible.contains(*at) && !response.dragged());
        if let (Some(Side::Variant(index)), Some(at)) = (pane.side, pointer) {
            let texel = placed.texel_at(pixels(at - pane.room.min, scale) + 0.5);
            workbench.inspector.pointer =
                texel.filter(|_| workbench.inspector.choice.is_some()).map(|it| (index, it));
            if let Some((_, [x, y])) = workbench.inspector.pointer.filter(|_| placed.scale >= 6.0) {
                let side = placed.scale / scale;
                let texel = Rect::from_min_size(
                    rect.min + vec2(x as f32, y as f32) * side,
                    vec2(side, side),
                );
                ui.painter_at(pane.visible).rect_stroke(
                    texel,
                    0,
                    (1.0, Color32::WHITE),
                    StrokeKind::Outside,
                );
            }
        }
    }
    if workbench.arrangement().0 == Layout::Wipe {
        wipe(ui, stage, &mut workbench.comparison.wipe);
    }
    if stage.width() >= ROOM_FOR_OVERLAYS.x && stage.height() >= ROOM_FOR_OVERLAYS.y {
        panes.iter().for_each(|pane| caption(ui, workbench, pane));
        let zoom =
            panes[0].placement(workbench, scale).filter(|_| !workbench.magnifier.is_fitted());
        overlays::show(ui, workbench, stage, zoom.map(|placed| placed.scale));
    }
    debugger::show(ui, workbench, stage);
}

fn panes(workbench: &Workbench, stage: Rect, scale: f32) -> Vec<Pane> {
    let pane = |side, room, visible| Pane {
        side: Some(side),
        texture: workbench.picture(side).cloned(),
        room,
        visible,
    };
    let (layout, sides) = workbench.arrangement();
    match layout {
        Layout::Difference | Layout::Flip => {
            vec![Pane {
                side: None,
                texture: workbench.main_picture().cloned(),
                room: stage,
                visible: stage,
            }]
        }
        Layout::Wipe => {
            let (left, right) = stage.split_left_right_at_fraction(workbench.comparison.wipe);
            vec![pane(sides[0], stage, left), pane(sides[1], stage, right)]
        }
        Layout::Single | Layout::SideBySide => {
            let [columns, rows] = grid(sides.len());
            let pitch = ((pixels(stage.size(), scale).round() + GAP)
                / Vec2::new(columns as f32, rows as f32))
            .floor();
            let cell = |(index, side): (usize, Side)| {
                let corner = pitch * Vec2::new((index % columns) as f32, (index / columns) as f32);
                let size = (pitch - GAP).max(Vec2::ONE);
                let room =
                    Rect::from_min_size(stage.min + points(corner, scale), points(size, scale));
                pane(side, room, room)
            };
            sides.into_iter().enumerate().map(cell).collect()
        }
    }
}

/// Tells the pipelines where the pointer is on their display, and which buttons are down there.
fn point(ui: &Ui, response: &Response, workbench: &mut Workbench, pane: Option<&Pane>) {
    let scale = ui.pixels_per_point();
    let at = response.hover_pos().or(response.interact_pointer_pos());
    workbench.input.pointer = pane.zip(at).and_then(|(pane, at)| {
        let placed = pane.placement(workbench, scale)?;
        let share = (pixels(at - pane.room.min, scale) + 0.5 - placed.corner) / placed.size();
        Some((share * glam::UVec2::from(workbench.size()).as_vec2()).into())
    });
    let buttons = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
    for (button, key) in buttons.into_iter().zip(Key::BUTTONS) {
        let is_down = ui.input(|input| input.pointer.button_down(button));
        workbench.input.set_pressed(key, is_down && response.is_pointer_button_down_on());
    }
}

/// A click is a press that ends where it began.
fn choose_pixel(ui: &Ui, response: &Response, workbench: &mut Workbench, pane: Option<&Pane>) {
    let is_click = response.drag_stopped() && ui.input(|input| input.pointer.primary_clicked());
    let size = workbench.size();
    let is_inside = |at: &[f32; 2]| (0..2).all(|axis| (0.0..size[axis] as f32).contains(&at[axis]));
    let pixel = workbench
        .input
        .pointer
        .filter(|at| is_click && is_inside(at) && workbench.tool() != Tool::Interact)
        .filter(|_| crate::keys::Command::Debugger.is_offered());
    if let (Some(pixel), Some(Side::Variant(index))) = (pixel, pane.and_then(|pane| pane.side)) {
        workbench.debug_pixel(index, pixel.map(|at| at as u32));
    }
}

fn steer(ui: &Ui, response: &Response, workbench: &mut Workbench, pane: &Pane) {
    let scale = ui.pixels_per_point();
    let Some(shown) = pane.placement(workbench, scale).map(|placed| placed.size()) else { return };
    let modifiers = ui.input(|input| input.modifiers);
    let tool = if modifiers.command { Tool::Magnify } else { workbench.tool() };
    let dragged = pixels(response.drag_delta(), scale) * f32::from(tool != Tool::Interact);
    if dragged != Vec2::ZERO {
        match tool {
            Tool::Magnify => workbench.magnifier.drag(dragged, shown),
            _ if response.dragged_by(PointerButton::Primary)
                && !(modifiers.shift && tool == Tool::Orbit) =>
            {
                workbench.move_camera(tool.drag(dragged / scale), shown.y / scale);
            }
            _ => workbench.move_camera(Motion::Pan(dragged), shown.y),
        }
    }
    let notches: f32 = ui.input(|input| input.events.iter().map(notches).sum());
    let Some(pointer) = response.hover_pos().filter(|_| notches != 0.0) else { return };
    match (tool, workbench.eye()) {
        (Tool::Magnify, _) => {
            workbench.magnifier.magnify(
                notches,
                pixels(pointer - pane.room.center(), scale),
                shown,
            );
        }
        (_, Some(camera)) => workbench.move_camera(tool.wheel(notches, &camera), shown.y),
        (_, None) => {}
    }
}

fn notches(event: &Event) -> f32 {
    match *event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / POINTS_A_NOTCH,
        Event::MouseWheel { delta, .. } => delta.y,
        Event::Zoom(factor) => factor.log2(),
        _ => 0.0,
    }
}

fn wipe(ui: &Ui, stage: Rect, share: &mut f32) {
    let center = pos2(stage.lerp_inside(vec2(*share, 0.0)).x, stage.center().y);
    let grip = Rect::from_center_size(center, vec2(24.0, stage.height())).intersect(stage);
    let response = ui.interact(grip, ui.make_persistent_id("wipe"), Sense::drag());
    if let Some(pointer) = response.interact_pointer_pos() {
        *share = ((pointer.x - stage.left()) / stage.width().max(1.0)).clamp(0.0, 1.0);
    }
    response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    let painter = ui.painter_at(stage);
    painter.vline(center.x, stage.y_range(), (4.0, Color32::from_black_alpha(70)));
    painter.vline(center.x, stage.y_range(), (2.0, Color32::WHITE));
    painter.circle(center, 12.0, Color32::WHITE, (1.0, Color32::from_black_alpha(70)));
    for way in [-1.0, 1.0] {
        let arrow = [(3.0, -4.0), (7.0, 0.0), (3.0, 4.0)].map(|(x, y)| center + vec2(x * way, y));
        painter.line(arrow.into(), Stroke::new(1.5, theme::PANEL));
    }
}

/// Says what a pane shows, where that is not plain, or why it shows nothing.
fn caption(ui: &Ui, workbench: &Workbench, pane: &Pane) {
    let (painter, (layout, sides)) = (ui.painter_at(pane.visible), workbench.arrangement());
    let version = workbench.inspector.choice.as_ref().map(|choice| choice.version());
    let (mut lines, mut absence) = (Vec::new(), "Compiling…".to_owned());
    match pane.side {
        Some(side) => {
            if workbench.can_compare() {
                lines.push(title(workbench, side));
                lines.extend(workbench.cost(side).map(text::cost));
            }
            if matches!(side, Side::Variant(index) if workbench.variants[index].lacks_target) {
                absence = "No pass writes this here".to_owned();
            }
        }
        None => {
            lines.push(format!(
                "{}   against   {}",
                title(workbench, sides[1]),
                title(workbench, sides[0])
            ));
            lines.push(
                match workbench.comparison.flip.result.as_ref().filter(|_| pane.texture.is_some()) {
                    _ if layout == Layout::Difference => {
                        format!("Difference × {}", workbench.comparison.gain)
                    }
                    Some(flip) => format!(
                        "Mean FLIP {:.4}  ·  largest difference {} of 255",
                        flip.mean, flip.largest
                    ),
                    None => "FLIP".to_owned(),
                },
            );
            if workbench.pair().is_some() {
                absence = "Measuring…".to_owned();
            } else if !workbench.variants.iter().any(|variant| variant.is_building()) {
                absence = "There are no two pictures of one size".to_owned();
            }
        }
    }
    lines.extend(version.filter(|_| pane.side != Some(Side::Pinned)).map(|it| it.to_string()));
    if pane.texture.is_none() {
        painter.text(
            pane.visible.center(),
            Align2::CENTER_CENTER,
            absence,
            theme::BODY,
            theme::DIM,
        );
    }
    let is_right = layout == Layout::Wipe && pane.side == Some(sides[1]);
    let corner = if is_right { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    overlays::label(&painter, pane.room, corner, &lines);
}
