//! Internal to Framewright: shader composition, reflection and lowering.
