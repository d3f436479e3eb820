//! Internal to Framewright: runs a compiled plan on the GPU.
