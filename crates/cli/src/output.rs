//! Results go to standard output, and all else to standard error.

use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal, Write},
    time::Instant,
};

use framewright::internal::{Diagnostic, Diagnostics};
use serde_json::{Value, json};

/// Prints a result. Nobody listening, as after `| head`, is no error.
pub fn print(result: impl Display) -> Result<(), Diagnostics> {
    print_if_heard(result).map(drop)
}

pub fn print_json(result: &Value) -> Result<(), Diagnostics> {
    print(format_args!("{result:#}"))
}

/// Prints a result, and says whether standard output is still open.
pub fn print_if_heard(result: impl Display) -> Result<bool, Diagnostics> {
    // Formatting straight into standard output would make a system call for each line.
    match io::stdout().write_all(format!("{result}\n").as_bytes()) {
        Ok(()) => Ok(true),
        Err(why) if why.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(why) => Err(Diagnostic::error(format!("cannot print the result: {why}")).into()),
    }
}

pub fn report(diagnostics: &Diagnostics) {
    if !diagnostics.is_empty() {
        let plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        note(diagnostics.render(io::stderr().is_terminal() && !plain));
    }
}

pub fn note(text: impl Display) {
    // If standard error fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{text}");
}

/// The JSON line for the first frame or a change, whose cause was noticed at `since`.
pub fn reload_line(ok: bool, since: Instant) -> Value {
    json!({ "ok": ok, "reload_ms": milliseconds_since(since) })
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1e3
}

/// Words for the failure of a step that knows nothing of diagnostics.
pub fn cannot<E: Display>(what: impl Display) -> impl FnOnce(E) -> Diagnostic {
    move |why| Diagnostic::error(format!("cannot {what}: {why}"))
}
