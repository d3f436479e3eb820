//! Asking why the frame is as it is. The clock stops, and the answers follow each edit.

use framewright_engine::{Chosen, Contents, Findings, VersionName};
use glam::Vec3;

use super::Workbench;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Topic {
    #[default]
    Pixel,
    Prints,
    Buffers,
}

#[derive(Default)]
pub struct Debugger {
    pub is_open: bool,
    pub topic: Topic,
    pub chosen: Chosen,
    /// Where the chosen pixel lies in the window.
    pub marker: Option<[f32; 2]>,
    pub findings: Findings,
    pub buffer: Option<VersionName>,
    pub contents: Option<Contents>,
    /// An answer takes a recompile, so none is sought in the middle of a drag.
    pub must_wait: bool,
    /// What the answers are to; `None` if the frame has changed since.
    answered: Option<(usize, Chosen, bool, Option<VersionName>)>,
    seeks_nan: bool,
}

impl Workbench {
    pub fn debug(&mut self, topic: Topic) {
        (self.debugger.is_open, self.debugger.topic, self.clock.is_playing) = (true, topic, false);
    }

    pub fn debug_pixel(&mut self, variant: usize, pixel: [u32; 2]) {
        (self.active_index, self.debugger.chosen.pixel) = (variant, Some(pixel));
        let stays = self.debugger.is_open && self.debugger.topic == Topic::Prints;
        self.debug(if stays { Topic::Prints } else { Topic::Pixel });
    }

    pub(super) fn seek_nan(&mut self) {
        (self.debugger.seeks_nan, self.debugger.answered) = (true, None);
        self.debug(Topic::Pixel);
    }

    /// Shows a target as a pass leaves it.
    pub fn show_version(&mut self, version: &VersionName) {
        let targets = self.variants[self.active_index].targets();
        match (targets.iter().find(|it| it.name == version.resource), &version.after) {
            (Some(target), Some(pass)) => {
                self.inspector.choose_after(target, pass);
                self.inspector.choice.iter_mut().for_each(|choice| choice.layer = version.layer);
            }
            _ => {
                (self.debugger.buffer, self.debugger.topic) =
                    (Some(version.clone()), Topic::Buffers)
            }
        }
    }

    /// Brings the answers up to date, and says whether it had to.
    pub(super) fn answer(&mut self, has_drawn: bool) -> bool {
        let debugger = &mut self.debugger;
        debugger.answered.take_if(|_| has_drawn);
        let of_buffers = debugger.topic == Topic::Buffers;
        let question =
            Some((self.active_index, debugger.chosen, of_buffers, debugger.buffer.clone()));
        let is_busy = self.clock.is_playing || debugger.must_wait || self.walking != Vec3::ZERO;
        let variant = &mut self.variants[self.active_index];
        let is_ready = variant.frame_error.is_none() && !variant.is_building();
        let is_due = debugger.is_open && is_ready && !is_busy && debugger.answered != question;
        let Some(renderer) = variant.renderer_mut().filter(|_| is_due) else { return false };
        (debugger.answered, renderer.chosen) = (question, debugger.chosen);
        if of_buffers {
            let contents = debugger.buffer.as_ref().map(|buffer| renderer.fetch_contents(buffer));
            self.debugger.contents = self.attempt(contents.transpose()).flatten();
            return true;
        }
        let findings = renderer.investigate();
        self.debugger.findings = self.attempt(findings).unwrap_or_default();
        let is_seeking = std::mem::take(&mut self.debugger.seeks_nan);
        if let Some(bad) = self.debugger.findings.first_non_finite.clone().filter(|_| is_seeking) {
            self.debugger.chosen.pixel = bad.pixel.or(self.debugger.chosen.pixel);
            self.show_version(&bad.version);
        }
        true
    }
}
