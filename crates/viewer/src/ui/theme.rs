//! Colours, type and spacing.

use egui::{Color32, Context, FontId, Shadow, Stroke, TextStyle, Theme, style::HandleShape, vec2};

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub const STAGE: Color32 = rgb(0x0c0d10);
pub const WELL: Color32 = rgb(0x131519);
pub const PANEL: Color32 = rgb(0x1a1c22);
pub const RAISED: Color32 = rgb(0x282b34);
pub const HOVERED: Color32 = rgb(0x363a46);
pub const LINE: Color32 = rgb(0x2c2f39);
pub const TEXT: Color32 = rgb(0xdfe2e9);
pub const DIM: Color32 = rgb(0x9399a8);
pub const ACCENT: Color32 = rgb(0x6cb0ff);
pub const SELECTED: Color32 = rgb(0x2b5288);
pub const WARNING: Color32 = rgb(0xf2c05c);
pub const ERROR: Color32 = rgb(0xff7a70);
/// As in the executor's `inspect.wgsl`.
pub const NAN: Color32 = rgb(0xff00ff);
pub const INFINITY: Color32 = rgb(0x00ffff);
pub const CHANNELS: [Color32; 4] = [rgb(0xff8a80), rgb(0x8be08b), rgb(0x82b8ff), DIM];
pub const HUES: [Color32; 8] = [
    rgb(0x6cb0ff),
    rgb(0xf0a35e),
    rgb(0x6fd3a5),
    rgb(0xc79bf2),
    rgb(0xe8d56d),
    rgb(0xf28ba8),
    rgb(0x62cfdd),
    rgb(0xa9cf6a),
];

pub const BODY: FontId = FontId::proportional(13.5);
pub const SMALL: FontId = FontId::proportional(12.0);
pub const CODE: FontId = FontId::monospace(12.0);
pub const FIGURES: FontId = FontId::monospace(11.0);

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Small, SMALL),
            (TextStyle::Monospace, CODE),
        ]);
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
        (spacing.interact_size.y, spacing.slider_rail_height) = (22.0, 4.0);
        (spacing.combo_height, spacing.icon_width) = (480.0, 16.0);

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, HOVERED), Some(DIM));
        visuals.popup_shadow =
            Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(120) };
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (SELECTED, Color32::WHITE);
        (visuals.slider_trailing_fill, visuals.handle_shape) =
            (true, HandleShape::Rect { aspect_ratio: 0.5 });
        (visuals.hyperlink_color, visuals.indent_has_left_vline) = (ACCENT, false);
        // A blinking cursor would keep the window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        for (state, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, SELECTED),
            (&mut widgets.open, HOVERED),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, TEXT);
            (state.corner_radius, state.expansion) = (4.into(), 0.0);
        }
        widgets.inactive.bg_fill = HOVERED;
        for state in [&mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
            state.bg_stroke.color = state.bg_fill;
        }
    });
}
