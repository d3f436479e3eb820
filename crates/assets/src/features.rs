//! Each format is a Cargo feature. A file whose format is off is refused by that feature's name.

/// Compiles a decoder's call only if its feature is on, and is an `Err` otherwise: a `String`, or
/// a `Diagnostic` if it is given the file's path.
macro_rules! with_feature {
    ($feature:literal, $decode:expr) => {
        cfg_select! {
            feature = $feature => $decode,
            _ => Err($crate::features::needs($feature)),
        }
    };
    ($feature:literal, $path:expr, $load:expr) => {
        cfg_select! {
            feature = $feature => $load,
            _ => Err($crate::errors::cannot_load($path, &$crate::features::needs($feature))),
        }
    };
}
pub(crate) use with_feature;

pub(crate) fn needs(feature: &str) -> String {
    format!("it needs Framewright's Cargo feature `{feature}`, which is off in this build")
}
