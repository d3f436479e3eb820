//! Inheritance, unrolling, sub-graphs and the messages for mistakes.

use framewright_graph::Plan;
use framewright_model::{Dimension, Stage};

use crate::support::{Project, shader, texture};

const BASE: &str = "
output = 'color'
options.mode = { default = 'fast', choices = ['fast', 'fine'] }
params.gain = { default = 1, range = [0, 4] }
targets.color = { format = 'RGBA16F' }
[passes.start]
shader = 'fill'
write = 'color'
[passes.end]
shader = 'filter'
read = { source = 'color' }
write = 'color'
";

const BLUR: &str = "
inputs = ['source']
outputs = ['result']
options.turns = 1
params.radius = 2
[passes.step]
repeat = { i = '0..turns', reverse = true }
shader = 'filter'
read = ['source']
write = 'result'
blend = 'add'
";

fn project(text: &str) -> Project {
    let files = [("top.toml", text), ("base.toml", BASE), ("blur.toml", BLUR)];
    Project {
        files: files.map(|(name, text)| (name.to_owned(), text.to_owned())).into(),
        shaders: vec![
            ("fill.wgsl".into(), shader(Stage::Fragment, Vec::new())),
            (
                "filter.wgsl".into(),
                shader(Stage::Fragment, vec![("source".into(), texture(Dimension::D2))]),
            ),
        ],
        ..Project::default()
    }
}

fn variant(text: &str) -> Project {
    project(&format!("extends = 'base'\n{text}"))
}

fn names(plan: &Plan) -> Vec<&str> {
    plan.passes.iter().map(|pass| pass.name.as_str()).collect()
}

#[test]
fn a_variant_places_passes_and_keeps_the_rest_of_a_declaration() {
    let pass = |name: &str, place: &str| {
        format!("[passes.{name}]\n{place}\nshader = 'fill'\nwrite = 'color'\nblend = 'add'\n")
    };
    let passes = pass("d", "before = 'end'")
        + &pass("a", "after = 'start'")
        + &pass("b", "after = 'start'\nwhen = \"mode == 'fine'\"")
        + &pass("c", "before = 'd'");
    let plan =
        variant(&format!("options.mode = 'FINE'\nparams.gain = 3\n{passes}")).compile().unwrap();
    assert_eq!(names(&plan), ["start", "a", "b", "c", "d", "end"]);
    assert_eq!(
        (&plan.params["gain"].value[..], plan.params["gain"].range),
        (&[3.0][..], Some([0.0, 4.0]))
    );
}

#[test]
fn a_sub_graph_is_prefixed_and_its_input_keeps_the_version_on_entry() {
    let mut project =
        variant("[passes.blur]\nuse = 'blur'\nread = 'color'\nwrite = 'color'\nset.turns = 2");
    project.settings = vec![("blur.turns".into(), "3".into()), ("blur.radius".into(), "5".into())];
    let plan = project.compile().unwrap();
    assert_eq!(names(&plan), ["start", "end", "blur.step[2]", "blur.step[1]", "blur.step[0]"]);
    assert_eq!(plan.params["blur.radius"].value, [5.0]);
    let entering = &plan.passes[1].accesses[0].region;
    assert!(
        plan.passes[2..].iter().all(
            |pass| pass.accesses[1].region == *entering && pass.accesses[0].region != *entering
        )
    );
}

#[test]
fn sizes_follow_each_other_in_any_order_and_round_down() {
    let targets = "let.side = 'half.width / 2'\ntargets.color.size = ['side', 3]\ntargets.half = { format = 'r8', scale = 0.51 }";
    let plan = variant(targets).compile().unwrap();
    assert_eq!((plan.passes[0].attachments.size, plan.memory.bytes), ([16, 3], 2 * 16 * 3 * 8));
}

#[test]
fn a_long_chain_needs_two_textures() {
    let plan = variant("passes.end.repeat.i = '0..1000'").compile().unwrap();
    assert_eq!((plan.passes.len(), plan.allocations.len()), (1001, 2));
}

#[test]
fn a_name_stays_text_in_a_drawn_graph() {
    let plan =
        variant("[passes.'a\"]; x [\\']\nshader = 'fill'\nwrite = 'color'").compile().unwrap();
    assert!(plan.to_dot().contains(r#"[label="a\"]; x [\\\nscreen"];"#), "{}", plan.to_dot());
}

#[test]
fn mistakes_are_located_and_explained() {
    for (text, wanted) in [
        ("passes.edn.when = false", "no pass `edn` to override"),
        ("params.mode = 1", "belongs under [options]"),
        ("params.gian = 1\npasses.end.shader = 'none'", "leaves `gain` as it was"),
        ("version = 2", "top.toml:2:11"),
        ("options.mode = 'fnie'", "did you mean `fine`"),
        ("passes.end.when = \"mode == 'slow'\"", "never 'slow'"),
        ("passes.end.when = 'mode == fine'", "single quotes"),
        ("passes.end.when = 'gain > 1'", "make it an option"),
        ("passes.end.shdaer = 'x'", "did you mean `shader`"),
        ("passes.end.cull = 'back'", "means nothing on a screen pass"),
        ("passes.end.after = 'strat'", "did you mean `start`"),
        ("passes.end.read.source = 'color@nowhere'", "no pass `nowhere`"),
        ("passes.end.write = { target = 'color', mip = 1 }", "has no mip 1"),
        ("passes.end.repeat.i = '0..4000000000'", "unrolls to more than"),
        ("passes.start.when = false", "nothing has written it yet"),
        ("targets.color.mips = '3 / 2'", "comes to 1.5"),
        ("targets.color.mips = 9", "room for 7 mips"),
        ("targets.color.size = 'color'", "in terms of itself"),
        ("targets.color.format = 'rgba16flaot'", "did you mean `rgba16float`"),
        ("targets.color.format = 'r32uint'", "does not suit"),
        ("targets.color.layers = 2", "a pass draws to one"),
        ("buffers.color = {}", "a name of their own"),
        ("views.sun = { kind = 'cascades', fade = 1 }", "kind = \"cube\""),
        ("passes.again.use = 'top'", "uses itself"),
        ("passes.blur = { use = 'blur', write = 'color' }", "`source` is not wired"),
        (
            "passes.blur = { use = 'blur', read = 'color', write = 'color', set.truns = 2 }",
            "did you mean `turns`",
        ),
    ] {
        let errors = variant(text).compile().unwrap_err().to_string();
        assert!(errors.contains(wanted) && errors.contains(".toml:"), "{text}\n{errors}");
    }
}

#[test]
fn mistakes_in_several_places_come_together() {
    let text = "targets.spare.format = 'rgb'\npasses.start.write = 'colour'\npasses.end.read.sauce = 'color'";
    assert_eq!(variant(text).compile().unwrap_err().iter().count(), 3);
}

#[test]
fn a_view_takes_the_size_of_what_it_draws_to() {
    let plan = variant("views.sun = { kind = 'cascades', count = 1 }\ntargets.small = { format = 'r8', size = [8, 8] }\n\
        passes.start = { view = 'sun', write = 'small' }\npasses.end.read.source = 'small'").compile().unwrap();
    assert_eq!([plan.views[0].size, plan.views[1].size], [[64, 32], [8, 8]]);
}

#[test]
fn a_pass_that_a_base_has_gained_gives_way_to_a_variants_own_of_that_name() {
    let with = |own: &str| {
        let mut project = project(&format!("extends = 'grown'\n[passes.tint]\n{own}"));
        let gained = "replaceable = true\nwhen = false\nafter = 'start'\nuse = 'blur'";
        let grown =
            format!("extends = 'base'\n[passes.tint]\n{gained}\nread = 'color'\nwrite = 'color'");
        project.files.push(("grown.toml".into(), grown));
        project.compile().unwrap()
    };
    let own = with("before = 'end'\nshader = 'fill'\nwrite = 'color'\nblend = 'add'");
    assert_eq!(names(&own), ["start", "tint", "end"]);
    assert_eq!(names(&with("when = true")), ["start", "tint.step[0]", "end"]);
}
