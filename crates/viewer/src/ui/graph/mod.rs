//! The panel that draws the running plan.

mod details;
mod flow;
mod memory;

use std::ops::Range;

use egui::{Align, Color32, Frame, Layout, Margin, Panel, TextEdit, Ui};
use framewright_engine::{PassStatistics, Plan, Span, plan::Command};
use web_time::Instant;

use super::{text, theme, widgets};
use crate::{
    diagram::{self, Flow, Lane},
    workbench::Workbench,
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Flow,
    Memory,
}

const TABS: [(Tab, &str, &str); 2] = [
    (Tab::Flow, "Flow", "What each pass hands to the next"),
    (Tab::Memory, "Memory", "Lifetimes, shared textures and barriers"),
];

#[derive(Default)]
pub struct Graph {
    pub is_open: bool,
    tab: Tab,
    query: String,
    wants_focus: bool,
    /// A pass, by its name, which outlasts a reload.
    selected: Option<String>,
    /// The diagrams of the plan that was built at that moment.
    laid_out: Option<(Instant, Flow, Vec<Lane>)>,
}

/// What the diagrams draw, and what was clicked in them.
struct Scene<'a> {
    plan: &'a Plan,
    /// One for each pass.
    statistics: Vec<Option<&'a PassStatistics>>,
    is_found: Vec<bool>,
    query: String,
    selected: Option<usize>,
    /// A pass to scroll to.
    sought: Option<usize>,
    /// Whether to scroll to a culled pass, since the search has found no other.
    seeks_culled: bool,
    /// A target to inspect after a pass.
    opened: Option<(String, usize)>,
    /// A place to open in the editor.
    edited: Option<Span>,
}

impl Scene<'_> {
    fn time(&self, passes: Range<usize>) -> Option<f64> {
        self.statistics[passes].iter().map(|statistics| (*statistics)?.gpu_ms).sum()
    }

    fn longest_time(&self) -> f64 {
        self.statistics.iter().filter_map(|it| (*it)?.gpu_ms).fold(f64::MIN_POSITIVE, f64::max)
    }

    /// Whether a resource that `pass` uses is no buffer, and so can be shown.
    fn is_target(&self, resource: &str, pass: usize) -> bool {
        let mut accesses = self.plan.passes[pass].accesses.iter();
        accesses.any(|it| {
            it.resource == resource
                && self.plan.allocations[it.region.allocation].texture().is_some()
        })
    }

    fn toggle(&mut self, pass: usize) {
        self.selected = (self.selected != Some(pass)).then_some(pass);
    }

    /// A resource has one colour in every diagram.
    fn hue(&self, resource: &str) -> Color32 {
        let mut held = self.plan.allocations.iter().flat_map(|allocation| &allocation.holds);
        theme::HUES[held.position(|name| name == resource).unwrap_or(0) % theme::HUES.len()]
    }

    fn kind_color(&self, pass: usize) -> Color32 {
        match self.plan.passes[pass].command {
            Command::Screen { .. } | Command::ScreenCompute => theme::HUES[2],
            Command::Dispatch(_) | Command::DispatchIndirect { .. } => theme::HUES[3],
            Command::External { .. } => theme::DIM,
            _ => theme::HUES[1],
        }
    }
}

impl Graph {
    pub fn begin_search(&mut self) {
        (self.is_open, self.wants_focus) = (true, true);
    }

    pub fn show(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        ui.take_available_space();
        let variant = &workbench.variants[workbench.active_index];
        let Some(plan) = variant.renderer().map(|renderer| renderer.plan()) else { return };
        let header =
            Panel::top("graph header").frame(Frame::new().inner_margin(Margin::symmetric(10, 6)));
        let is_searching =
            header.exact_size(36.0).resizable(false).show(ui, |ui| self.header(ui, plan)).inner;

        let query = self.query.trim().to_lowercase();
        let is_found: Vec<bool> =
            plan.passes.iter().map(|pass| diagram::matches(pass, &query)).collect();
        let timed = variant.statistics.iter().flat_map(|statistics| &statistics.passes);
        let by_name =
            || plan.passes.iter().position(|pass| pass.name.to_lowercase().contains(&query));
        let mut scene = Scene {
            plan,
            statistics: plan
                .passes
                .iter()
                .map(|pass| timed.clone().find(|it| it.name == pass.name))
                .collect(),
            selected: plan
                .passes
                .iter()
                .position(|pass| Some(&pass.name) == self.selected.as_ref()),
            sought: is_searching
                .then(|| by_name().or(is_found.iter().position(|found| *found)))
                .flatten(),
            seeks_culled: is_searching && !is_found.contains(&true),
            is_found,
            query,
            opened: None,
            edited: None,
        };
        if let Some(pass) = scene.selected {
            let panel = Panel::right("pass")
                .frame(Frame::new())
                .default_size(320.0)
                .size_range(220.0..=560.0);
            panel.show(ui, |ui| details::show(ui, &mut scene, pass));
        }
        self.laid_out.take_if(|(built, ..)| *built != variant.built);
        let (_, flow, lanes) = self
            .laid_out
            .get_or_insert_with(|| (variant.built, Flow::of(plan), diagram::lanes(plan)));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::WELL);
        match self.tab {
            Tab::Flow => flow::show(ui, &mut scene, flow),
            Tab::Memory => memory::show(ui, &mut scene, lanes),
        }
        self.selected = scene.selected.map(|pass| plan.passes[pass].name.clone());
        if let Some((name, pass)) = scene.opened
            && let Some(target) = variant.targets().iter().find(|target| target.name == name)
        {
            workbench.inspector.choose_after(target, &plan.passes[pass].name);
        }
        scene.edited.iter().for_each(|place| workbench.open_in_editor(place));
    }

    /// Says whether the query has changed.
    fn header(&mut self, ui: &mut Ui, plan: &Plan) -> bool {
        let header = ui.horizontal_centered(|ui| {
            self.tab = widgets::segmented(ui, self.tab, &TABS).unwrap_or(self.tab);
            let field =
                TextEdit::singleline(&mut self.query).hint_text("Find a pass, target or shader");
            let field = ui.add(field.desired_width(200.0).margin(Margin::symmetric(6, 3)));
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            ui.add_space(6.0);
            let legend = match self.tab {
                Tab::Flow => [
                    ("■ draw", theme::HUES[1]),
                    ("■ screen", theme::HUES[2]),
                    ("■ compute", theme::HUES[3]),
                ],
                Tab::Memory => [
                    ("● write", theme::TEXT),
                    ("○ read", theme::TEXT),
                    ("▌barrier", theme::WARNING),
                ],
            };
            for (text, color) in
                legend.into_iter().filter(|_| ui.max_rect().width() > 1000.0).collect::<Vec<_>>()
            {
                ui.add_space(6.0);
                ui.label(egui::RichText::new(text).font(theme::FIGURES).color(color));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let summary = egui::RichText::new(summary(plan)).font(theme::SMALL).weak();
                ui.add(egui::Label::new(summary).truncate())
            });
            field.changed()
        });
        header.inner
    }
}

fn summary(plan: &Plan) -> String {
    let barriers = plan.passes.iter().map(|pass| pass.barriers.len()).sum();
    let [shared, unshared] = [plan.memory.bytes, plan.memory.unshared_bytes].map(text::bytes);
    let saving = (shared != unshared).then(|| format!(", or {unshared} without sharing"));
    format!(
        "{}  ·  {} culled  ·  {}  ·  {shared}{}",
        text::count(plan.passes.len(), "pass", "passes"),
        plan.culled.len(),
        text::count(barriers, "barrier", "barriers"),
        saving.unwrap_or_default(),
    )
}

/// What a search has not found fades.
fn faded(color: Color32, is_found: bool) -> Color32 {
    if is_found { color } else { color.gamma_multiply(0.25) }
}
