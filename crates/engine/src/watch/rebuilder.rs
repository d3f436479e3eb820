//! Finding what has changed since the last build, and building that.

use std::{path::PathBuf, sync::Arc};

use framewright_analysis::{LoadedScene, on_build_threads};
use framewright_executor::Gpu;
use framewright_source::{Diagnostic, Files};
use web_time::Instant;

use super::{AddedScene, News, Rebuilt, Running};
use crate::{
    Request,
    build::{Build, Builder},
};

/// Is told every path that matters, before the files there are looked at.
type Follow<'a> = &'a mut dyn FnMut(&[PathBuf]) -> Result<(), Diagnostic>;

pub struct Rebuilder {
    builder: Arc<Builder>,
    gpu: Gpu,
    pub(super) files: Files,
    added: Vec<AddedScene>,
    /// What last built.
    good: (Files, Request),
    /// The [`Running::asked`] that was last built for.
    answered: u64,
}

impl Rebuilder {
    pub fn new(builder: Arc<Builder>, gpu: Gpu, files: Files, request: Request) -> Self {
        let good = (files.clone(), request);
        Self { builder, gpu, files, added: Vec::new(), good, answered: 0 }
    }

    /// Reports the added scenes that have changed, and gives a new build if one is called for.
    pub(super) fn catch_up(
        &mut self,
        running: Running,
        noticed: Instant,
        follow: Follow,
        report: &mut dyn FnMut(News),
    ) -> Option<Rebuilt> {
        let followed = follow(&self.paths(&running.added));
        if self.reread(&running, noticed, report) {
            _ = follow(&self.paths(&running.added));
        }
        let Running { request, scene, asked, added } = running;
        drop(added);
        let is_asked = std::mem::replace(&mut self.answered, asked) != asked;
        let build = |files: &Files| self.builder.build(&self.gpu, files, &request, Some(&scene));
        let (mut result, edited) = match on_build_threads(|| self.files.refreshed()).ok().flatten()
        {
            Some(files) => {
                self.files = files;
                (self.files.keeping_only_what_is_read(build), true)
            }
            None if is_asked => (build(&self.files), false),
            None => return None,
        };
        if let Ok(build) = &mut result {
            build.files = self.files.clone();
            build.warnings.ok(followed.map_err(|error| Diagnostic::warning(error.message)));
        }
        let fallback = (result.is_err() && is_asked).then(|| self.fallback(&request, &scene));
        Some(Rebuilt { result, fallback: fallback.flatten(), noticed, edited, asked })
    }

    /// Keeps what built, to fall back on.
    pub(super) fn accept(&mut self, rebuilt: Rebuilt) -> News {
        if let Some(build) = rebuilt.result.as_ref().ok().or(rebuilt.fallback.as_ref()) {
            self.good = (build.files.clone(), build.request.clone());
        }
        News::Rebuilt(Box::new(rebuilt))
    }

    fn paths(&mut self, added: &[AddedScene]) -> Vec<PathBuf> {
        let newest = |scene: &AddedScene| {
            self.added.iter().find(|it| it.id == scene.id).unwrap_or(scene).clone()
        };
        self.added = added.iter().map(newest).collect();
        let snapshots = self.added.iter().map(|scene| &scene.files).chain([&self.files]);
        snapshots.flat_map(Files::disk_paths).collect()
    }

    /// Reports each added scene whose files have changed, and says whether there was one.
    fn reread(
        &mut self,
        running: &Running,
        noticed: Instant,
        report: &mut dyn FnMut(News),
    ) -> bool {
        let mut is_any_changed = false;
        for AddedScene { id, path, files } in &mut self.added {
            let Some(fresh) = files.refreshed() else { continue };
            (*files, is_any_changed) = (fresh, true);
            let load = || self.builder.analyzer.added_scene(files, path);
            let result =
                on_build_threads(load).unwrap_or_else(|why| Err(why.into())).and_then(|scene| {
                    self.builder
                        .prepare(&self.gpu, &self.good.0, running, &scene.profile)
                        .map(|()| scene)
                });
            report(News::Reread { id: *id, result, noticed });
        }
        is_any_changed
    }

    /// The files may be broken, or the request may be; the window can change its size either way.
    fn fallback(&self, wanted: &Request, scene: &LoadedScene) -> Option<Build> {
        let (files, good) = &self.good;
        let resized =
            Request { size: wanted.size, inspect: wanted.inspect.clone(), ..good.clone() };
        let mut changes = [wanted, &resized].into_iter().filter(|request| !request.matches(good));
        changes.find_map(|request| self.builder.build(&self.gpu, files, request, Some(scene)).ok())
    }
}
