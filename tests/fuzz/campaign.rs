//! Running cases, for a count or for a time, and gathering what goes wrong.

use std::{
    collections::BTreeMap,
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use framewright_source::Diagnostics;

use crate::random::setting;

pub struct Campaign {
    name: &'static str,
    least_cases: usize,
    end: Option<Instant>,
    /// Holds the case that is running, for a hang or an abort, which nothing can report.
    last_case: PathBuf,
    cases: usize,
    accepted: usize,
    slowest: (Duration, String),
    /// The shortest case for each way of failing.
    faults: BTreeMap<String, String>,
}

impl Campaign {
    pub fn new(name: &'static str, least_cases: usize) -> Self {
        let seconds = setting("FRAMEWRIGHT_FUZZ_SECONDS");
        Self {
            name,
            least_cases,
            end: seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds)),
            last_case: Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}.txt")),
            cases: 0,
            accepted: 0,
            slowest: Default::default(),
            faults: BTreeMap::new(),
        }
    }

    pub fn goes_on(&self) -> bool {
        self.cases < self.least_cases || self.end.is_some_and(|end| Instant::now() < end)
    }

    /// Whether `work` accepted the case. It may refuse it with an error that has a place.
    pub fn run(&mut self, case: &str, work: impl FnOnce() -> Result<(), Diagnostics>) -> bool {
        fs::write(&self.last_case, case).unwrap();
        let start = Instant::now();
        let outcome = catch_unwind(AssertUnwindSafe(|| work().inspect_err(assert_helpful).is_ok()));
        if start.elapsed() > self.slowest.0 {
            self.slowest = (start.elapsed(), case.to_owned());
        }
        let accepted = outcome.unwrap_or_else(|panic| {
            let literal = panic.downcast_ref::<&str>().copied();
            let why = literal.or(panic.downcast_ref::<String>().map(String::as_str));
            let kind = why.unwrap_or_default().chars().filter(|it| !it.is_numeric()).take(70);
            let shortest = self.faults.entry(kind.collect()).or_insert_with(|| case.to_owned());
            if case.len() < shortest.len() {
                case.clone_into(shortest);
            }
            false
        });
        self.cases += 1;
        self.accepted += usize::from(accepted);
        accepted
    }

    pub fn finish(self) {
        let Self { name, cases, accepted, slowest: (time, slowest), faults, last_case, .. } = self;
        let kept = last_case.with_extension("slowest.txt");
        fs::write(&kept, slowest).unwrap();
        println!(
            "{name}: {cases} cases, {accepted} accepted; the slowest, {kept:?}, took {time:.1?}"
        );
        let report = faults.iter().map(|(kind, case)| format!("\n== {kind}\n{case}\n"));
        assert!(faults.is_empty(), "{}", report.collect::<String>());
        // Cases that are all good, or all bad, would prove little.
        assert!((cases / 20..cases * 19 / 20).contains(&accepted), "{accepted} of {cases}");
    }
}

fn assert_helpful(errors: &Diagnostics) {
    let text = errors.render(false);
    assert!(errors.has_errors() && text.contains("error"), "refused in silence");
    assert!(!text.contains("the shader compiler gave up"), "{text}");
    for error in errors.iter().filter(|it| it.severity == framewright_source::Severity::Error) {
        assert!(!error.labels.is_empty(), "no place: {}", error.message);
    }
}
