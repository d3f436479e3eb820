//! The README and the manual: their links lead somewhere, their examples run, and their references
//! are complete.

mod examples;
mod links;
mod pages;
mod references;
mod tables;
