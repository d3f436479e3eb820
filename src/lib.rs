//! Framewright
