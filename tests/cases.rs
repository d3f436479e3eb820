//! Runs the `cases.toml` of a folder. A case's `run` is a command line, started in that folder. It
//! has to print `value` (within `tolerance`), or JSON with the fields of `json`, or exit with 1 and
//! an error that holds each text of `refuses`.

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
        let is_close = |(channel, wanted): (usize, &f64)| {
            let got = printed["value"][channel].as_f64();
            got.is_some_and(|got| (got - wanted).abs() <= self.tolerance.unwrap_or(0.01))
        };
        match (&self.value, &self.json, &self.refuses) {
            (Some(value), None, None) => {
                finished.is_clean(0) && value.iter().enumerate().all(is_close)
            }
            (None, Some(fields), None) => {
                finished.is_clean(0) && fields.iter().all(|(key, wanted)| printed[key] == *wanted)
            }
            (None, None, Some(texts)) => {
                finished.is_clean(1) && texts.iter().all(|text| finished.stderr.contains(text))
            }
            _ => panic!("`{}` needs one of `value`, `json` and `refuses`", self.why),
        }
    }
}

fn run_cases(folder: &str, flags: &str) {
    let project = Project::copy_of(folder);
    let cases: Cases = toml::from_str(&project.read("cases.toml")).unwrap();
    let failures = cases.case.iter().filter_map(|case| {
        let finished = project.run(&format!("{} {flags}", case.run));
        let failure = format!("{}\n`{}` gave {finished}", case.why, case.run);
        (!case.is_met_by(&finished)).then_some(failure)
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{} cases failed:\n\n{}", failures.len(), failures.join("\n"));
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
