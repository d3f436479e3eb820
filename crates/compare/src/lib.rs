//! Internal to Framewright: image metrics and reports.
