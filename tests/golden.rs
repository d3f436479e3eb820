//! Each built-in pipeline against a small picture of it in `tests/golden/`, judged by FLIP. After a
//! change that is meant to show, `scripts/draw-goldens` draws them again.

use crate::support::Project;

/// Lavapipe differs a little from one processor to the next.
const LARGEST_FLIP: f64 = 0.01;

#[test]
fn every_built_in_looks_like_its_golden_picture() {
    let project = Project::copy_of("golden");
    let built_ins = framewright::built_ins();
    let pipelines = built_ins.keys().filter(|path| path.parent() == Some("pipelines".as_ref()));
    let names: Vec<_> = pipelines.filter_map(|path| path.file_stem()?.to_str()).collect();
    assert!(names.contains(&"deferred"));
    for name in names {
        assert!(project.path(&format!("{name}.png")).exists(), "run scripts/draw-goldens");
        let line = format!("compare {name}.png {name} --time 1 -o out --max-flip {LARGEST_FLIP}");
        project.succeed(&line);
    }
}
