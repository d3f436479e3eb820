//! Which of several pipelines a setting is meant for.

use std::collections::{HashMap, HashSet};

use framewright::internal::{Control, Files, Request, controls};

/// The names of each pipeline's options and params.
pub struct Offers(HashMap<String, HashSet<String>>);

impl Offers {
    /// A pipeline that does not load offers nothing; building it says why.
    pub fn of(files: &Files, requests: &[Request]) -> Self {
        let names = |request: &Request| {
            let all = controls(files, request).unwrap_or_default();
            (request.pipeline.clone(), all.into_iter().map(|control| control.name).collect())
        };
        Self(requests.iter().map(names).collect())
    }

    /// Drops what only other pipelines have. What none has stays, to be reported as unknown.
    pub fn narrow(&self, pipeline: &str, settings: &mut Vec<(String, String)>) {
        settings.retain(|(name, _)| {
            let name = Control::name_for(name);
            self.0[pipeline].contains(&name) || !self.0.values().any(|all| all.contains(&name))
        });
    }
}
