//! Handing work to the background, and swapping in what comes back.

use std::sync::Arc;

use framewright_analysis::LoadedScene;
use framewright_scene::SceneId;
use framewright_source::{Diagnostic, Diagnostics};
use web_time::Instant;

use super::Renderer;
use crate::{
    Request,
    scenery::Scenery,
    watch::{News, Rebuilder, Running, Watch},
};

/// The outcome of a change to the files, or of a request to the background.
#[derive(Debug)]
pub struct Reload {
    /// If not, the last good pipeline and scene keep rendering.
    pub ok: bool,
    pub diagnostics: Diagnostics,
    /// When the change was seen.
    pub noticed: Instant,
    /// Whether a file changed, and not only the request.
    pub edited: bool,
}

/// The last request handed to the background.
pub(super) struct Asked {
    request: Request,
    count: u64,
    is_answered: bool,
}

impl Renderer {
    /// Builds again in the background whenever a file changes, then calls `wake`.
    pub fn watch(&mut self, wake: impl Fn() + Send + Sync + 'static) -> Result<(), Diagnostic> {
        let (builder, gpu, files) = (self.builder.clone(), self.gpu.clone(), self.files.clone());
        let running = self.running();
        let rebuilder = Rebuilder::new(builder, gpu, files, running.request.clone());
        self.watch = Some(Watch::start(rebuilder, running, wake)?);
        Ok(())
    }

    /// Has a [watching](Self::watch) renderer look for changes that no disk has told it of.
    pub fn look_for_edits(&mut self) {
        self.watch.iter_mut().for_each(Watch::touch);
    }

    /// Has a [watching](Self::watch) renderer build `request` in the background, if that is a
    /// change. Frames go on as they were until [`poll_reload`](Self::poll_reload) swaps it in. A
    /// request that fails is tried again after each edit.
    pub fn ask(&mut self, request: Request) {
        let (last, count) =
            self.asked.as_ref().map_or((&self.request, 0), |asked| (&asked.request, asked.count));
        if self.watch.is_some() && !request.matches(last) {
            self.asked = Some(Asked { request, count: count + 1, is_answered: false });
            self.tell_watch();
        }
    }

    pub(super) fn tell_watch(&mut self) {
        if let Some(mut watch) = self.watch.take() {
            watch.update(self.running(), &self.files);
            self.watch = Some(watch);
        }
    }

    /// Whether the last request that was asked for has yet to be answered.
    pub fn is_building(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| !asked.is_answered)
            || self.watch.as_ref().is_some_and(Watch::is_busy)
    }

    pub(super) fn running(&self) -> Running {
        let scene = LoadedScene {
            description: self.loaded.description.clone(),
            profile: Arc::new(self.stage.profile().clone()),
        };
        let (request, asked) =
            self.asked.as_ref().map_or((&self.request, 0), |it| (&it.request, it.count));
        Running { request: request.clone(), scene, asked, added: self.added.clone() }
    }

    /// Swaps in what the background has built, if anything. Of several builds, the newest good one
    /// is taken, and the newest is reported, with the newest news of each loaded scene.
    pub fn poll_reload(&mut self) -> Option<Reload> {
        // By the loaded scene that each is about, or `None` for the pipeline.
        let (mut good, mut outcomes, mut edited) = (None, Vec::new(), false);
        while let Some(news) = self.watch.as_mut()?.next() {
            let rebuilt = match news {
                News::Rebuilt(rebuilt) => *rebuilt,
                News::Reread { id, result, noticed } => {
                    let (ok, diagnostics) = (result.is_ok(), self.reload_added(id, result));
                    edited = true;
                    outcomes.retain(|(about, _)| *about != Some(id));
                    outcomes.push((Some(id), Reload { ok, diagnostics, noticed, edited }));
                    continue;
                }
            };
            let (ok, diagnostics) = match rebuilt.result {
                Ok(build) => (true, good.insert(build).warnings.clone()),
                Err(errors) => (false, errors),
            };
            good = rebuilt.fallback.or(good);
            edited |= rebuilt.edited;
            outcomes.retain(|(about, _)| about.is_some());
            outcomes.push((None, Reload { ok, diagnostics, noticed: rebuilt.noticed, edited }));
            if let Some(asked) = &mut self.asked {
                asked.is_answered = asked.count == rebuilt.asked;
            }
        }
        let reload = outcomes.into_iter().map(|(_, it)| it).reduce(|mut earlier, later| {
            earlier.diagnostics.extend(later.diagnostics);
            Reload { ok: earlier.ok && later.ok, diagnostics: earlier.diagnostics, ..later }
        })?;
        let installed = good.map_or(Ok(()), |build| {
            // One who asks takes each build as it comes; a later one is on its way if need be.
            let request = if self.asked.is_some() { &build.request } else { &self.request }.clone();
            self.install(build, &request)
        });
        match installed {
            Err(diagnostics) if reload.ok => Some(Reload { ok: false, diagnostics, ..reload }),
            _ => Some(reload),
        }
    }

    /// Returns its warnings, or its errors.
    fn reload_added(
        &mut self,
        id: SceneId,
        scene: Result<LoadedScene, Diagnostics>,
    ) -> Diagnostics {
        scene.map_or_else(
            |errors| errors,
            |LoadedScene { description, .. }| {
                let Scenery { world, player } = &mut *self.scenery();
                player.reload(world, id, description.clone());
                description.warnings().clone()
            },
        )
    }
}
