//! All that the plan says of one pass.

use egui::{Align, Frame, Layout, Margin, RichText, ScrollArea, Ui};
use framewright_engine::{
    Plan,
    plan::{Access, Command, Load, Origin, Pass, Region, State},
};

use super::Scene;
use crate::ui::{
    text, theme,
    widgets::{self, Icon, note},
};

pub fn show(ui: &mut Ui, scene: &mut Scene, index: usize) {
    let (plan, pass) = (scene.plan, &scene.plan.passes[index]);
    ScrollArea::vertical().id_salt("details").auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(12, 8)).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
            ui.horizontal(|ui| {
                ui.label(RichText::new(&pass.name).size(15.0).color(scene.kind_color(index)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if widgets::icon_button(ui, Icon::Close, "Close").clicked() {
                        scene.selected = None;
                    }
                });
            });
            ui.horizontal_wrapped(|ui| {
                let shader = pass.programs.first().map(|program| &program.entry_place);
                let clicked =
                    [&pass.span].into_iter().chain(shader).filter_map(|it| widgets::place(ui, it));
                scene.edited = clicked.collect::<Vec<_>>().pop();
            });
            facts(scene, index).into_iter().for_each(|fact| _ = note(ui, fact));
            for (title, writes) in [("Writes", true), ("Reads", false)] {
                let accesses =
                    pass.accesses.iter().filter(|access| access.state.writes() == writes);
                list(ui, title, accesses, |ui, access| self::access(ui, scene, index, access));
            }
            list(ui, "Barriers", pass.barriers.iter(), |ui, barrier| {
                ui.label(RichText::new(name_of(plan, pass, &barrier.region)).font(theme::SMALL));
                let from = barrier.from.map_or("as last left".to_owned(), text::state);
                note(
                    ui,
                    format!(
                        "{from}, to {}{}",
                        text::state(barrier.to),
                        part(plan, &barrier.region)
                    ),
                );
            });
            list(ui, "Before it runs", pass.prepare.iter(), |ui, transfer| {
                ui.label(RichText::new(name_of(plan, pass, &transfer.to)).font(theme::SMALL));
                let verb = if matches!(transfer.origin, Origin::Copy(_)) {
                    "is copied"
                } else {
                    "is cleared"
                };
                note(ui, format!("{verb}{}", part(plan, &transfer.to)));
            });
        });
    });
}

fn facts(scene: &Scene, index: usize) -> Vec<String> {
    let (pass, statistics) = (&scene.plan.passes[index], scene.statistics[index]);
    let figures = [
        Some(text::kind(pass).to_owned()),
        scene.time(index..index + 1).map(|time| format!("{} ms", text::milliseconds(time))),
        statistics
            .map(|it| it.draws.round() as usize)
            .filter(|draws| *draws > 1)
            .map(|draws| format!("{draws} draws")),
        (pass.elements > 1).then(|| format!("{} views", pass.elements)),
        pass.rest.map(|_| "may rest".to_owned()),
    ];
    let mut facts = vec![Vec::from_iter(figures.into_iter().flatten()).join("  ·  ")];
    if let Command::Screen { stays_raster: Some(why) } = &pass.command {
        facts.push(format!("Stays a fragment shader: {why}"));
    }
    facts
}

fn list<T>(
    ui: &mut Ui,
    title: &str,
    items: impl Iterator<Item = T>,
    mut show: impl FnMut(&mut Ui, T),
) {
    for (index, item) in items.enumerate() {
        if index == 0 {
            ui.add_space(8.0);
            ui.label(widgets::title(title));
        }
        ui.horizontal_wrapped(|ui| show(ui, item));
    }
}

fn access(ui: &mut Ui, scene: &mut Scene, index: usize, access: &Access) {
    let name =
        RichText::new(&access.resource).font(theme::SMALL).color(scene.hue(&access.resource));
    let source = || {
        let edges = scene.plan.edges();
        edges
            .iter()
            .rfind(|edge| edge.to == index && edge.resource == access.resource)
            .map(|edge| edge.from)
    };
    if !scene.is_target(&access.resource, index) {
        ui.label(name);
    } else if ui.link(name).on_hover_text("Show this version").clicked() {
        let writer = if access.state.writes() { index } else { source().unwrap_or(index) };
        scene.opened = Some((access.resource.clone(), writer));
    }
    let mut words = text::state(access.state) + &part(scene.plan, &access.region);
    if matches!(access.state, State::ColorTarget | State::DepthWrite) {
        words += match access.loads.first() {
            Some(Load::Clear(_)) => ", clears",
            Some(Load::DontCare) => ", replaces",
            Some(Load::Keep) | None => ", loads",
        };
        words += if access.store { "" } else { ", discards" };
    }
    note(ui, words);
}

/// The resource that `pass` keeps in a region.
fn name_of(plan: &Plan, pass: &Pass, region: &Region) -> String {
    let access = pass.accesses.iter().find(|access| access.region.allocation == region.allocation);
    access.map_or_else(
        || plan.allocations[region.allocation].holds.join(", "),
        |it| it.resource.clone(),
    )
}

/// Which mips and layers, if not all.
fn part(plan: &Plan, region: &Region) -> String {
    let Some(shape) = plan.allocations[region.allocation].texture() else { return String::new() };
    let parts = [("mip", &region.mips, shape.mips), ("layer", &region.layers, shape.layers)];
    let words = parts.map(|(what, range, all)| match range.len() as u32 {
        length if length == all => String::new(),
        1 => format!(", {what} {}", range.start),
        _ => format!(", {what}s {} to {}", range.start, range.end - 1),
    });
    words.concat()
}
