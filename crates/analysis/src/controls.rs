//! The options and params that a request's pipeline offers.

use framewright_graph::{Control, Document};
use framewright_source::{Diagnostics, Files, Folder};

use crate::Request;

pub fn controls(files: &Files, request: &Request) -> Result<Vec<Control>, Diagnostics> {
    let path = files.resolve(&request.pipeline, None, Folder::Pipelines)?;
    let settings = [&request.settings[..], &request.tweaks].concat();
    Ok(Document::load(files, &path)?.controls(files, &settings))
}

/// The request with those of its tweaks that the files allow added to its settings.
pub fn with_tweaks_settled(files: &Files, request: &Request) -> Request {
    let mut settled = request.clone();
    if !request.tweaks.is_empty() {
        // If the files are broken, the build says how.
        let controls = controls(files, request).unwrap_or_default();
        settled.settings.extend(settled.tweaks.drain(..).filter(|(name, text)| {
            controls.iter().any(|it| it.name == *name && it.option_value(text).is_some())
        }));
    }
    settled
}
