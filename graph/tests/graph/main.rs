//! The compiler's tests. They need no GPU and no shader compiler.

mod language;
mod machine;
mod random;
mod reference;
mod support;

use proptest::prelude::*;

use crate::{machine::Machine, reference::Reference};

const FRAMES: u64 = 7;

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, ..ProptestConfig::default() })]

    /// A plan, run on a machine that forgets whatever the plan does not promise to keep and that
    /// insists on barriers, gives every pass what the language's rules say that it should see.
    #[test]
    fn plans_do_what_the_rules_say(pipeline in random::pipeline()) {
        let reference = Reference::new(&pipeline);
        let text = pipeline.toml();
        match pipeline.compile() {
            Ok(plan) => {
                prop_assert!(reference.is_valid(), "this should be refused:\n{text}");
                let mut live: Vec<&str> = plan.passes.iter().map(|pass| pass.name.as_str()).collect();
                live.sort_unstable();
                prop_assert_eq!(live, reference.live(), "{}", text);
                prop_assert!(plan.memory.bytes <= plan.memory.unshared_bytes);
                let mut machine = Machine::new(&pipeline, &plan);
                for frame in 0..FRAMES {
                    let ran = machine.frame(frame, &reference);
                    prop_assert!(ran.is_ok(), "frame {frame}: {ran:?}\n{text}\n{}", plan.to_table());
                }
            }
            Err(errors) => prop_assert!(!reference.is_valid(), "{errors}\n{text}"),
        }
    }
}

/// The property above proves little unless random pipelines reach the compiler's hard cases.
#[test]
fn random_pipelines_share_copy_rest_and_remember() {
    use framewright_graph::plan::{Life, Origin};
    use proptest::{strategy::ValueTree, test_runner::TestRunner};

    let mut runner = TestRunner::deterministic();
    let pipelines = (0..1000).map(|_| random::pipeline().new_tree(&mut runner).unwrap().current());
    let plans: Vec<_> = pipelines.filter_map(|pipeline| pipeline.compile().ok()).collect();
    let count = |holds: &dyn Fn(&framewright_graph::Plan) -> bool| {
        plans.iter().filter(|plan| holds(plan)).count()
    };
    let counts = [
        count(&|plan| plan.memory.bytes < plan.memory.unshared_bytes),
        count(&|plan| {
            plan.passes
                .iter()
                .flat_map(|pass| &pass.prepare)
                .any(|step| matches!(step.origin, Origin::Copy(_)))
        }),
        count(&|plan| plan.allocations.iter().any(|allocation| allocation.life == Life::Resting)),
        count(&|plan| {
            plan.allocations
                .iter()
                .any(|allocation| matches!(allocation.life, Life::History { .. }))
        }),
        count(&|plan| plan.allocations.iter().any(|allocation| allocation.life == Life::Constant)),
        count(&|plan| plan.passes.iter().any(|pass| pass.chosen().is_some())),
        count(&|plan| plan.passes.iter().any(|pass| pass.is_per_material)),
        count(&|plan| plan.passes.windows(2).any(|pair| pair[0].name > pair[1].name)),
    ];
    assert!(counts.iter().all(|count| *count >= 20), "{counts:?} of {}", plans.len());
}
