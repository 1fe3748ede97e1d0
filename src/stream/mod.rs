//! Runs any operation from files to files.

pub mod failure;
pub mod runner;
pub mod selection;
