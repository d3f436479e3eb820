//! Keeps a fault in the shader compiler from ending the process.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use framewright_source::{Diagnostic, Diagnostics, Span};

/// naga recurses over its input. Only the part of this that is touched costs memory.
const STACK_BYTES: usize = 128 << 20;

/// Runs `work` on a large stack, and reports a panic in it as an error at `place`.
pub fn guarded<T: Send>(
    place: &Span,
    work: impl FnOnce() -> Result<T, Diagnostics> + Send,
) -> Result<T, Diagnostics> {
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().name("shader compiler".into()).stack_size(STACK_BYTES);
        let running = builder.spawn_scoped(scope, work).map_err(|why| why.to_string())?;
        running.join().map_err(|panic| {
            let literal = panic.downcast_ref::<&str>().map(|text| text.to_string());
            literal.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap_or_default()
        })
    });
    outcome.map_err(|why| {
        Diagnostic::error(format!("the shader compiler gave up on this file: {why}"))
            .at(place)
            .hint("this is a fault in the compiler; try another way to write the last change")
    })?
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use framewright_source::SourceFile;

    use super::*;

    #[test]
    fn a_panic_becomes_a_located_error() {
        let place = Span::new(&SourceFile::new("a.wgsl", "fn"), 0..0);
        let text = guarded::<()>(&place, || panic!("broken")).unwrap_err().to_string();
        assert!(text.contains("broken") && text.contains("a.wgsl:1:1"), "{text}");
    }
}
