//! Internal to Framewright: the scene language, asset import and views.
