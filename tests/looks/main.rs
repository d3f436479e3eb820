//! What each built-in look promises, measured in its targets on a real adapter.

mod lab;
