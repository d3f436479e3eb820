//! Internal to Framewright: the pipeline language and its compiler.
