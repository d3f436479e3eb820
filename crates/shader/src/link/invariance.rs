//! Takes `@invariant` off a module's positions, for its fragment or compute stage on DirectX 12.
//!
//! The attribute means nothing to those stages, which have it only by sharing a struct with a vertex
//! shader. But naga writes it as `precise`, and FXC then marks most of their instructions so. That
//! forbids fusing them, and Wine 8 answers a precise query for a texture's size with floats.

use naga::{Binding, BuiltIn, Module, TypeInner};

pub fn without_invariance(module: &Module) -> Module {
    let mut relaxed = module.clone();
    for (handle, original) in module.types.iter() {
        let mut changed = original.clone();
        if let TypeInner::Struct { members, .. } = &mut changed.inner {
            members.iter_mut().for_each(|member| relax(&mut member.binding));
        }
        if relaxed.types.get(&changed).is_none() {
            relaxed.types.replace(handle, changed);
        }
    }
    for entry in &mut relaxed.entry_points {
        entry.function.arguments.iter_mut().for_each(|argument| relax(&mut argument.binding));
    }
    relaxed
}

fn relax(binding: &mut Option<Binding>) {
    if let Some(Binding::BuiltIn(BuiltIn::Position { invariant })) = binding {
        *invariant = false;
    }
}
