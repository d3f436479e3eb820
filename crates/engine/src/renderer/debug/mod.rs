//! Finding out why the last frame is as it is.

mod messages;
mod subject;
mod writes;

use framewright_graph::VersionName;
use framewright_source::{Diagnostic, Diagnostics};

pub use self::{
    messages::Message,
    subject::Subject,
    writes::{BadValue, Step},
};
use super::Renderer;
use crate::{Contents, Request};

pub const SCENE_TABLES: [&str; 4] = ["objects", "materials", "lights", "environment"];

/// Whose prints are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chosen {
    /// Of the display.
    pub pixel: Option<[u32; 2]>,
    /// Of each dispatch; or a vertex and an instance; or a texel of a view that is no camera.
    pub invocation: Option<[u32; 3]>,
}

#[derive(Default)]
pub struct Findings {
    /// What the chosen pixel shows.
    pub subject: Option<Subject>,
    /// Its value after each pass that writes it.
    pub story: Vec<Step>,
    /// In the order of their passes.
    pub messages: Vec<Message>,
    /// Those that found no room.
    pub lost_messages: usize,
    pub first_non_finite: Option<BadValue>,
}

impl Renderer {
    /// Compiles prints in, and keeps all that any pass writes, for [`findings`](Self::findings).
    pub fn watch_everything(&mut self) -> Result<(), Diagnostics> {
        let written: Vec<_> =
            writes::all(self.plan()).into_iter().map(|write| write.version).collect();
        self.reconfigure(|request| {
            request.is_watched = true;
            request.keep.extend(written);
        })
    }

    /// Of the last frame, which was watched. It waits for the GPU.
    pub fn findings(&mut self) -> Result<Findings, Diagnostics> {
        let (messages, lost_messages) = self.messages()?;
        let (story, first_non_finite) = (self.story()?, self.first_non_finite()?);
        Ok(Findings { subject: self.subject(), story, messages, lost_messages, first_non_finite })
    }

    /// Draws the last frame again to watch it, and then goes on as before.
    pub fn investigate(&mut self) -> Result<Findings, Diagnostics> {
        self.looking_again(Self::watch_everything, Self::findings)
    }

    /// A buffer that the request keeps, or else one of the scene's tables.
    pub fn contents(&self, version: &VersionName) -> Result<Contents, Diagnostic> {
        let data = self.stage.data();
        let tables = [&data.objects, &data.materials, &data.lights, &data.environment];
        let table = SCENE_TABLES.iter().position(|name| *name == version.to_string());
        match table.filter(|_| !self.has_resource(&version.resource)) {
            Some(table) => Ok(Contents::of_table(tables[table])),
            None => self
                .read_buffer(version)
                .map(|(bytes, data_type)| Contents::of_buffer(bytes, data_type)),
        }
    }

    /// Has the request keep a version, unless it is one of the scene's tables.
    pub fn keep_contents(&mut self, version: &VersionName) -> Result<(), Diagnostics> {
        if SCENE_TABLES.contains(&&version.to_string()[..]) && !self.has_resource(&version.resource)
        {
            return Ok(());
        }
        self.reconfigure(|request| request.keep.push(version.clone()))
    }

    /// The same as [`contents`](Self::contents), of any buffer, by drawing the last frame again.
    pub fn fetch_contents(&mut self, version: &VersionName) -> Result<Contents, Diagnostics> {
        self.looking_again(|it| it.keep_contents(version), |it| Ok(it.contents(version)?))
    }

    /// Each buffer after each pass that writes it.
    pub fn buffer_versions(&self) -> Vec<VersionName> {
        writes::all(self.plan())
            .into_iter()
            .filter(|write| write.shape.is_none())
            .map(|write| write.version)
            .collect()
    }

    fn has_resource(&self, name: &str) -> bool {
        self.plan()
            .passes
            .iter()
            .flat_map(|pass| &pass.accesses)
            .any(|access| access.resource == name)
    }

    fn looking_again<T>(
        &mut self,
        prepare: impl FnOnce(&mut Self) -> Result<(), Diagnostics>,
        look: impl FnOnce(&mut Self) -> Result<T, Diagnostics>,
    ) -> Result<T, Diagnostics> {
        let tick =
            self.last_tick.ok_or_else(|| Diagnostic::error("no frame has been drawn yet"))?;
        let Request { keep, is_watched, .. } = self.request.clone();
        let draw_again = |renderer: &mut Self| {
            renderer.next_index = Some(tick.index);
            renderer.frame(tick.time)
        };
        let found = prepare(self).and_then(|()| draw_again(self)).and_then(|()| look(self));
        self.reconfigure(|request| (request.keep, request.is_watched) = (keep, is_watched))?;
        draw_again(self).and(found)
    }

    /// The texel that lies under the chosen pixel in a picture of this size, if it covers the view.
    fn texel_in(&self, size: [u32; 2]) -> Option<[u32; 2]> {
        const ASPECT_TOLERANCE: f32 = 1.1;
        let pixel = self.chosen.pixel?.map(|it| it as f32 + 0.5);
        let (placement, view) = (self.executor.placement(), self.plan().views[0].size);
        let unlikeness = |[width, height]: [u32; 2]| {
            (size[0] as f32 * height as f32 / (size[1] as f32 * width as f32)).ln().abs()
        };
        let share = match self.screen() {
            Ok(screen)
                if unlikeness(view) < unlikeness(placement.output)
                    || (size == view && size != placement.output) =>
            {
                screen.share_at(pixel)
            }
            _ => [0, 1].map(|at| {
                (pixel[at] - placement.corner[at]) / placement.scale / placement.output[at] as f32
            }),
        };
        let covers = unlikeness(view).min(unlikeness(placement.output)) < ASPECT_TOLERANCE.ln();
        (covers && share.iter().all(|it| (0.0..1.0).contains(it)))
            .then(|| [0, 1].map(|at| (share[at] * size[at] as f32) as u32))
    }
}
