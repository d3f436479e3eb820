//! Artists' files.
