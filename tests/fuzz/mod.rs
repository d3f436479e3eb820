//! Seeded fuzzing of the parsers. Each case is accepted, or refused with an error that has a place.
//!
//! `FRAMEWRIGHT_FUZZ_SECONDS` makes each test go on for that long, and `FRAMEWRIGHT_SEED` gives
//! other cases.

mod archives;
mod campaign;
mod expressions;
mod grammar;
mod languages;
mod texts;
