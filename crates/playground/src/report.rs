//! What the viewer and the page tell each other. `site/src/state.ts` has the same types.

use std::{collections::BTreeSet, path::PathBuf};

use framewright_engine::{Diagnostic, Request, Severity, Span};
use framewright_viewer::canvas::Status;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;

/// Each has a renderer of its own, and the keys 1 to 9 choose among them.
const MOST_VARIANTS: usize = 9;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Showing {
    variants: Vec<Variant>,
    scene: Option<String>,
    pub paused_at: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct Variant {
    pipeline: String,
    #[serde(default)]
    settings: Vec<(String, String)>,
}

impl Showing {
    /// There is at least one.
    pub fn requests(&self) -> Result<Vec<Request>, JsError> {
        if !(1..=MOST_VARIANTS).contains(&self.variants.len()) {
            return Err(JsError::new(&format!("there must be 1 to {MOST_VARIANTS} variants")));
        }
        let request = |Variant { pipeline, settings }: &Variant| Request {
            scene: self.scene.clone(),
            settings: settings.clone(),
            ..Request::new(pipeline)
        };
        Ok(self.variants.iter().map(request).collect())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// `None` until all variants have opened.
    showing: Option<Showing>,
    is_building: bool,
    files: Vec<PathBuf>,
    problems: Vec<Problem>,
    wanted_place: Option<Place>,
    missed: BTreeSet<PathBuf>,
    saved: BTreeSet<PathBuf>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    is_error: bool,
    /// With its hints, a line each.
    message: String,
    places: Vec<Place>,
}

/// Its ends count UTF-16 units, as JavaScript does.
#[derive(Serialize)]
struct Place {
    path: PathBuf,
    line: usize,
    from: usize,
    to: usize,
}

impl Report {
    pub fn new(status: &Status, missed: BTreeSet<PathBuf>, saved: BTreeSet<PathBuf>) -> Self {
        let variant = |(pipeline, settings)| Variant { pipeline, settings };
        let variants: Vec<_> = status.variants.iter().cloned().map(variant).collect();
        let (scene, paused_at) = (status.scene.clone(), status.paused_at);
        Self {
            showing: (!variants.is_empty()).then_some(Showing { variants, scene, paused_at }),
            is_building: status.is_building,
            files: status.files.to_vec(),
            problems: status.diagnostics.iter().map(Problem::new).collect(),
            wanted_place: status.wanted_place.as_ref().map(Place::new),
            missed,
            saved,
        }
    }
}

impl Problem {
    fn new(Diagnostic { severity, message, labels, hints }: &Diagnostic) -> Self {
        let notes = labels.iter().map(|label| &label.text).filter(|text| !text.is_empty());
        let lines: Vec<_> = [message].into_iter().chain(notes).chain(hints).cloned().collect();
        Self {
            is_error: *severity == Severity::Error,
            message: lines.join("\n"),
            places: labels.iter().map(|label| Place::new(&label.span)).collect(),
        }
    }
}

impl Place {
    fn new(span: &Span) -> Self {
        let units = |end: usize| span.file().text[..end].encode_utf16().count();
        let (from, to) = (units(span.range().start), units(span.range().end));
        Self { path: span.path().into(), line: span.line_column().0, from, to }
    }
}
