//! Keeps a fault in the shader compiler from ending the process.

use std::sync::{Mutex, MutexGuard, PoisonError};

use framewright_source::{Diagnostic, Diagnostics, Span};
use framewright_threads::on_large_stack;

/// Runs `work` on a large stack, and reports a panic in it as an error at `place`.
pub fn guarded<T: Send>(
    place: &Span,
    work: impl FnOnce() -> Result<T, Diagnostics> + Send,
) -> Result<T, Diagnostics> {
    let started = on_large_stack("shader compiler", work).map_err(|why| why.to_string());
    let outcome = started.and_then(|ended| {
        ended.map_err(|panic| {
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
