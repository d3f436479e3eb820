//! Checking the open files on a thread of its own, the one that is being typed in first.

use std::{
    collections::{BTreeMap, HashMap, hash_map::Entry},
    path::{Path, PathBuf},
    sync::mpsc::Receiver,
};

use framewright_analysis::{Analyzer, Request, check, on_build_threads};
use framewright_source::{
    BUILT_IN_ROOT, Diagnostic, Diagnostics, Files, Severity, display_path, has_extension,
};
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams};

use crate::{
    jobs::{jobs, with_passes_on},
    places::{Uris, range_of},
    project::{Outlines, Project},
    workspace::Workspace,
};

/// The workspace after a change, and the file that changed, if one did.
pub type Change = (Workspace, Option<PathBuf>);
/// A request's pipeline, scene and settings.
type Job = (String, Option<String>, Vec<(String, String)>);

fn job(request: &Request) -> Job {
    (request.pipeline.clone(), request.scene.clone(), request.settings.clone())
}

pub fn run_check(analyzer: &Analyzer, files: &Files, request: &Request) -> Diagnostics {
    on_build_threads(|| check(analyzer, files, request)).unwrap_or_else(Diagnostics::from)
}

pub struct Checker<'a> {
    analyzer: &'a Analyzer,
    uris: &'a Uris,
    publish: &'a dyn Fn(PublishDiagnosticsParams),
    /// Each with the open file that it was found for.
    results: BTreeMap<Job, (PathBuf, Vec<Diagnostic>)>,
    published: HashMap<PathBuf, Vec<lsp_types::Diagnostic>>,
    /// What [`with_passes_on`] gave, which holds until something other than a shader changes.
    variants: HashMap<(Job, PathBuf), Vec<Request>>,
}

impl<'a> Checker<'a> {
    pub fn new(
        analyzer: &'a Analyzer,
        uris: &'a Uris,
        publish: &'a dyn Fn(PublishDiagnosticsParams),
    ) -> Self {
        let (results, published, variants) = Default::default();
        Self { analyzer, uris, publish, results, published, variants }
    }

    /// Until the sender goes.
    pub fn follow(mut self, changes: &Receiver<Change>, outlines: &Outlines) {
        let (mut next, mut last) = (changes.recv().ok(), None::<(Vec<PathBuf>, Files)>);
        while let Some(mut change) = next {
            let is_shader =
                |change: &Change| change.1.as_ref().is_some_and(|it| has_extension(it, "wgsl"));
            let mut only_shaders = is_shader(&change);
            for newer in changes.try_iter() {
                only_shaders &= is_shader(&newer);
                change = newer;
            }
            if !only_shaders {
                self.variants.clear();
            }
            let (workspace, changed) = &change;
            // A snapshot knows which large files are unchanged, but cannot forget an unsaved text.
            let known =
                last.filter(|(open, _)| open.iter().all(|it| workspace.open.contains_key(it)));
            let files = known.map_or_else(
                || workspace.files(),
                |(_, it)| workspace.over(it.refreshed().unwrap_or(it)),
            );
            last = Some((workspace.open.keys().cloned().collect(), files.clone()));
            let project = Project::new(workspace, files, outlines);
            next = self
                .check_all(&project, changed.as_deref(), changes)
                .err()
                .or_else(|| changes.recv().ok());
        }
    }

    /// Gives way to a newer change.
    fn check_all(
        &mut self,
        project: &Project<'_>,
        changed: Option<&Path>,
        changes: &Receiver<Change>,
    ) -> Result<(), Change> {
        let mut open: Vec<&PathBuf> = project.workspace.open.keys().collect();
        open.sort_by_key(|path| Some(path.as_path()) != changed);
        let go_on = || changes.try_recv().map_or(Ok(()), Err);
        let (mut done, mut unanswered) = (Vec::new(), changed);
        for path in open {
            let plain = jobs(project, path);
            let mut run = |checker: &mut Self, request: &Request| {
                if !done.contains(&job(request)) {
                    let found = run_check(checker.analyzer, &project.files, request);
                    checker.take_in(job(request), path, &found, &done);
                    done.push(job(request));
                    checker.publish(project.workspace, unanswered.take());
                }
                go_on()
            };
            plain.iter().try_for_each(|request| run(self, request))?;
            for request in plain.iter().filter(|_| has_extension(path, "wgsl")) {
                let variants = match self.variants.entry((job(request), path.clone())) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(with_passes_on(project, self.analyzer, request, path, go_on)?)
                    }
                };
                variants.clone().iter().try_for_each(|request| run(self, request))?;
            }
        }
        self.results.retain(|job, _| done.contains(job));
        self.publish(project.workspace, None);
        self.analyzer.sweep();
        Ok(())
    }

    /// What this job no longer finds goes at once, without waiting for each other job that found it.
    fn take_in(&mut self, job: Job, open: &Path, found: &Diagnostics, done: &[Job]) {
        let result = (open.to_owned(), found.iter().cloned().collect());
        let (_, earlier) = self.results.remove(&job).unwrap_or_default();
        for (_, (_, stale)) in self.results.iter_mut().filter(|(other, _)| !done.contains(other)) {
            stale.retain(|it| earlier.iter().all(|own| own.message != it.message));
        }
        self.results.insert(job, result);
    }

    /// For each file whose diagnostics have changed, and for `asked` in any case.
    fn publish(&mut self, workspace: &Workspace, asked: Option<&Path>) {
        let files = self.published.keys().cloned().chain(asked.map(Path::to_owned));
        let mut now: HashMap<_, Vec<_>> = files.map(|path| (path, Vec::new())).collect();
        for (open, found) in self.results.values() {
            for (path, diagnostic) in found.iter().map(|it| placed(it, open, self.uris)) {
                let list = now.entry(path).or_default();
                if !list.contains(&diagnostic) {
                    list.push(diagnostic);
                }
            }
        }
        for (path, diagnostics) in now.clone() {
            if self.published.get(&path) != Some(&diagnostics) || asked == Some(&path) {
                let version = workspace.open.get(&path).map(|open| open.version);
                let params = self.uris.uri(&path).map(|uri| PublishDiagnosticsParams {
                    uri,
                    diagnostics,
                    version,
                });
                params.into_iter().for_each(self.publish);
            }
        }
        self.published = now;
    }
}

/// At its first place in a file of the user's, or else at the top of the file that is open.
fn placed(diagnostic: &Diagnostic, open: &Path, uris: &Uris) -> (PathBuf, lsp_types::Diagnostic) {
    let Diagnostic { severity, message, labels, hints } = diagnostic;
    let main = labels.iter().find(|label| !label.span.path().starts_with(BUILT_IN_ROOT));
    let related = labels.iter().filter(|label| Some(*label) != main).filter_map(|label| {
        let (span, said) = (&label.span, Some(label.text.clone()).filter(|it| !it.is_empty()));
        let location = uris.location(span.path(), &span.file().text, span.range())?;
        Some(DiagnosticRelatedInformation {
            location,
            message: said.unwrap_or(display_path(span.path())),
        })
    });
    let lines = [message]
        .into_iter()
        .chain(main.map(|it| &it.text))
        .chain(hints)
        .filter(|it| !it.is_empty());
    let placed = lsp_types::Diagnostic {
        range: main.map(|it| range_of(&it.span.file().text, it.span.range())).unwrap_or_default(),
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        source: Some("framewright".into()),
        message: lines.cloned().collect::<Vec<_>>().join("\n"),
        related_information: Some(related.collect()),
        ..Default::default()
    };
    (main.map_or(open, |label| label.span.path()).to_owned(), placed)
}
