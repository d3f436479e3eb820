//! Internal to Framewright: the clock, file watching and reloading.
