//! What the user can do to the workbench.

use std::path::{Path, PathBuf};

use framewright_engine::{
    Diagnostic, Folder, Renderer, Route, Span, display_path, is_on_disk, kind,
};
use glam::Vec2;

use super::{
    Workbench,
    camera::Motion,
    comparison::{Layout, Pinned, Side},
    editor,
    job::Job,
    picture, save,
    save_camera::save_camera,
    variant::Variant,
};
use crate::{IN_BROWSER, keys::Command};

const UNSAVED: &str = "There are unsaved values: Ctrl+S saves them, and Esc again quits";

impl Workbench {
    /// Commands that concern only the panels do nothing here.
    pub fn perform(&mut self, command: Command) {
        let targets = self.variants[self.active_index].targets();
        match command {
            _ if !command.is_offered() => {}
            Command::Pause => self.clock.is_playing ^= true,
            Command::Hold => {
                (self.clock.is_held, self.clock.is_playing) = (!self.clock.is_held, true)
            }
            Command::Step(frames) => {
                self.clock.is_playing = false;
                self.clock.step(frames);
            }
            Command::Restart => self.clock.restart(self.start_time),
            Command::NextTool => self.tool = Some(after(self.tool(), self.tools())),
            Command::ResetCamera => self.camera = None,
            Command::Magnify(steps) => self.magnifier.magnify(steps as f32, Vec2::ZERO, Vec2::ONE),
            Command::Fit => self.magnifier = Default::default(),
            Command::CycleTarget(by) => self.inspector.cycle_target(targets, by),
            Command::CyclePass(by) => self.inspector.cycle_pass(targets, by),
            Command::NextLayout if self.can_compare() => {
                self.comparison.layout = after(self.comparison.layout, Layout::ALL);
            }
            Command::NextLayout => self.say("To compare, add a variant or pin this frame with P"),
            Command::ChooseVariant(index) => self.active_index = index.min(self.variants.len() - 1),
            Command::Pin => self.toggle_pin(),
            Command::Save => self.save(),
            Command::SaveCamera => self.save_camera(),
            Command::Debugger if self.debugger.is_open => self.debugger.is_open = false,
            Command::Debugger => self.debug(self.debugger.topic),
            Command::FindNan => self.seek_nan(),
            Command::Edit => self.error_place().iter().for_each(|place| self.open_in_editor(place)),
            Command::Screenshot => self.screenshot(),
            Command::Record => self.toggle_recording(),
            Command::Afresh => self.start_afresh(),
            Command::Back => self.back(),
            Command::Graph | Command::Search | Command::Panels | Command::Help => {}
        }
    }

    fn back(&mut self) {
        let is_unsaved = self.variants.iter().any(|it| it.values.unsaved().next().is_some());
        let was_told = self.message.as_ref().is_some_and(|(message, _)| message == UNSAVED);
        if self.problem.take().is_some()
            || self.inspector.choice.take().is_some()
            || std::mem::take(&mut self.debugger.is_open)
        {
            return;
        }
        if is_unsaved && self.was_adjusted && !was_told && !IN_BROWSER {
            self.say(UNSAVED);
        } else {
            self.wants_to_quit = true;
        }
    }

    /// `picture_height` is in the same pixels as the motion.
    pub fn move_camera(&mut self, motion: Motion, picture_height: f32) {
        self.tool = Some(self.tool());
        self.camera = self.eye().map(|camera| motion.apply(camera, picture_height));
    }

    pub fn open_pipeline(&mut self, name: &str) {
        self.active_mut().switch_to(name);
        self.inspector.choose(None);
    }

    /// With no name, a copy of the active variant with its values.
    pub fn add_variant(&mut self, pipeline: Option<&str>) {
        let active = self.active();
        let named = pipeline.map(|name| Variant::new(active.request_for(name)));
        self.variants.push(named.unwrap_or_else(|| active.duplicate()));
        self.active_index = self.variants.len() - 1;
        self.active_mut().is_copy = self.active_repeats_another();
        if self.comparison.layout == Layout::Single {
            self.comparison.layout = Layout::Wipe;
        }
    }

    /// Whether a variant before the active one shows the same file.
    fn active_repeats_another(&self) -> bool {
        let files = (self.files)();
        let file = |variant: &Variant| {
            let path = files.find(variant.pipeline(), None, Folder::Pipelines, &[])?;
            Some(Route::to(&path).end)
        };
        let own = file(self.active());
        self.variants[..self.active_index].iter().any(|other| file(other) == own)
    }

    pub fn remove_variant(&mut self, index: usize) {
        if self.variants.len() > 1 {
            let variant = self.variants.remove(index);
            self.retire(variant);
            self.active_index -= usize::from(self.active_index >= index.max(1));
            self.inspector.pointer = None;
        }
    }

    /// Dropping a variant waits for its build, which the window must not.
    pub(super) fn retire(&mut self, variant: Variant) {
        self.leaving.push(Job::start(&self.wake, move || {
            drop(variant);
            Ok(())
        }));
    }

    /// The first pipeline replaces the active one, and any others become variants.
    pub fn open_dropped(&mut self, paths: &[PathBuf]) {
        let mut has_replaced = false;
        for path in paths {
            let name = display_path(path);
            match kind(&(self.files)(), path) {
                Some(Folder::Scenes) => self.scene = Some(name),
                Some(Folder::Pipelines) if has_replaced => self.add_variant(Some(&name)),
                Some(Folder::Pipelines) => {
                    self.open_pipeline(&name);
                    has_replaced = true;
                }
                _ => {
                    let error =
                        Diagnostic::error(format!("`{name}` is no pipeline, scene or glTF model"));
                    self.attempt::<()>(Err(
                        error.hint("`framewright check FILE` finds errors in one")
                    ));
                }
            }
        }
    }

    /// Stops the clock too, so that only edits make a difference.
    fn toggle_pin(&mut self) {
        if self.comparison.pinned.take().is_some() {
            return;
        }
        let side = Side::Variant(self.active_index);
        let size = self.active().renderer().map(Renderer::size);
        let (Some(size), Some(texture)) = (size, self.picture(side)) else { return };
        let Some(picture) = self.attempt(picture::download(&self.gpu, texture)) else { return };
        let (name, cost) = (self.name(side), self.cost(side).unwrap_or_default());
        let texture = picture::upload(&self.gpu, &picture);
        self.comparison.pinned = Some(Pinned { picture, texture, name, cost, size });
        self.clock.is_playing = false;
        if matches!(self.comparison.layout, Layout::Single | Layout::SideBySide) {
            self.comparison.layout = Layout::Wipe;
        }
    }

    fn save(&mut self) {
        let variant = self.active();
        let changes: Vec<_> = variant.values.unsaved().collect();
        if changes.is_empty() {
            return self.say("There is nothing to save");
        }
        let (files, is_copy) = ((self.files)(), variant.is_copy || self.active_repeats_another());
        let outcome = save::save(&files, Path::new("."), &variant.request(), is_copy, &changes);
        let Some(saved) = self.attempt(outcome) else { return };
        let name = |path: &PathBuf| display_path(path.strip_prefix(".").unwrap_or(path));
        let variant = self.active_mut();
        saved.names.iter().for_each(|name| variant.values.mark_saved(name));
        saved.variant.iter().for_each(|path| variant.rename(name(path)));
        if !saved.files.is_empty() {
            self.say(format!("Saved {}", Vec::from_iter(saved.files.iter().map(name)).join(", ")));
        }
        self.attempt(if saved.refused.is_empty() { Ok(()) } else { Err(saved.refused) });
    }

    fn save_camera(&mut self) {
        let (Some(camera), Some(renderer)) = (self.camera, self.active().renderer()) else {
            return self.say("The camera is where the scene has it");
        };
        let is_fixed = renderer.scenery().player.has_fixed_camera();
        let (files, Some(name)) = ((self.files)(), self.shared_scene()) else { return };
        let scene = files.resolve(&name, None, Folder::Scenes);
        let saved = scene
            .clone()
            .and_then(|it| save_camera(&files, Path::new("."), &it, &camera, is_fixed));
        let Some(saved) = self.attempt(saved) else { return };
        let name = display_path(saved.strip_prefix(".").unwrap_or(&saved));
        self.say(format!("Saved the camera in {name}"));
        if scene.is_ok_and(|scene| scene != saved) {
            self.scene = Some(name);
        }
    }

    /// The first place in a file of the user's that the error on show names.
    pub fn error_place(&self) -> Option<Span> {
        let shown = self.problem.as_ref().or_else(|| Some(self.errors().next()?.1))?;
        let mut places = shown.iter().flat_map(|error| &error.labels).map(|label| &label.span);
        places.find(|place| is_on_disk(place.path())).cloned()
    }

    pub fn open_in_editor(&mut self, place: &Span) {
        if IN_BROWSER {
            self.wanted_place = Some(place.clone());
        } else {
            self.attempt(editor::open(place.path(), place.line_column()));
        }
    }

    fn screenshot(&mut self) {
        let Some(texture) = self.main_picture() else { return };
        if let Some(picture) = self.attempt(picture::download(&self.gpu, texture)) {
            let name = self.name(Side::Variant(self.active_index));
            self.captures.screenshot(&self.wake, &name, picture);
        }
    }

    fn toggle_recording(&mut self) {
        if self.captures.recording.take().is_none() {
            let (name, size) = (self.name(Side::Variant(self.active_index)), self.size());
            self.captures.start_recording(&self.wake, &name, size);
            self.clock.is_playing = true;
        }
    }
}

fn after<T: Copy + PartialEq>(now: T, all: &[T]) -> T {
    all.iter().copied().skip_while(|it| *it != now).nth(1).unwrap_or(all[0])
}
