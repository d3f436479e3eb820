//! Runs the `cases.toml` of a folder. A case's `run` is a command line, started in that folder. It
//! has to print every channel of `value` and no other (within `tolerance`), or JSON with the fields
//! of `json`, or exit with 1 and an error that holds each text of `refuses`.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::support::{Finished, Project};

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    why: String,
    run: String,
    value: Option<Vec<f64>>,
    tolerance: Option<f64>,
    json: Option<Map<String, Value>>,
    refuses: Option<Vec<String>>,
}

impl Case {
    fn is_met_by(&self, finished: &Finished) -> bool {
        let printed: Value = serde_json::from_str(&finished.stdout).unwrap_or_default();
        let channels = printed["value"].as_array().map_or(&[][..], Vec::as_slice);
        let tolerance = self.tolerance.unwrap_or(0.01);
        let is_close = |(got, wanted): (&Value, &f64)| {
            got.as_f64().is_some_and(|got| (got - wanted).abs() <= tolerance)
        };
        match (&self.value, &self.json, &self.refuses) {
            (Some(value), None, None) if !value.is_empty() && tolerance.is_finite() => {
                let is_whole = channels.len() == value.len();
                finished.is_clean(0) && is_whole && channels.iter().zip(value).all(is_close)
            }
            (None, Some(fields), None) if !fields.is_empty() => {
                finished.is_clean(0) && fields.iter().all(|(key, wanted)| printed[key] == *wanted)
            }
            (None, None, Some(texts)) if !texts.concat().is_empty() => {
                finished.is_clean(1) && texts.iter().all(|text| finished.stderr.contains(text))
            }
            // It expects nothing, or several things.
            _ => false,
        }
    }
}

fn run_cases(folder: &str, flags: &str) {
    let project = Project::copy_of(folder);
    let cases: Cases = toml::from_str(&project.read("cases.toml")).unwrap();
    assert!(!cases.case.is_empty());
    let failures = cases.case.iter().filter_map(|case| {
        let finished = project.run(&format!("{} {flags}", case.run));
        let failure = format!("{}\n`{}` gave {finished}", case.why, case.run);
        (!case.is_met_by(&finished)).then_some(failure)
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{} cases failed:\n\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn the_open_frame() {
    run_cases("open_frame", "");
}

#[test]
fn a_case_that_expects_too_little_is_not_met() {
    let is_met = |expectation: &str, status| {
        let case: Case = toml::from_str(&format!("why = ''\nrun = ''\n{expectation}")).unwrap();
        let (stdout, stderr) = (r#"{"value": [1, 2, 3, 4]}"#.to_owned(), "error".to_owned());
        case.is_met_by(&Finished { status: Some(status), stdout, stderr })
    };
    assert!(is_met("value = [1, 2, 3, 4]", 0) && is_met("refuses = ['error']", 1));
    for lax in
        ["value = []", "value = [1, 2]", "value = [0, 0, 0, 0]\ntolerance = inf", "json = {}"]
    {
        assert!(!is_met(lax, 0), "{lax}");
    }
    assert!(!is_met("refuses = []", 1) && !is_met("refuses = ['']", 1));
}

#[test]
fn the_design() {
    run_cases("cases", "");
}

#[test]
fn the_language_with_fragment_shaders() {
    run_cases("language", "--screen-passes fragment");
}

#[test]
fn the_language_with_compute_shaders() {
    run_cases("language", "--screen-passes compute");
}
