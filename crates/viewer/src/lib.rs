//! Internal to Framewright: the window.
