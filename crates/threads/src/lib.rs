//! Internal to Framewright: work on other threads. Without the feature `threads`, and in a browser,
//! the same calls do the work in place. Only the `framewright` package offers an API.

#[cfg_attr(all(feature = "threads", not(target_family = "wasm")), path = "parallel.rs")]
#[cfg_attr(not(all(feature = "threads", not(target_family = "wasm"))), path = "serial.rs")]
mod chosen;

pub use chosen::*;
