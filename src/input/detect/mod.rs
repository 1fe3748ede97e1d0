//! Tries the readers on the start of an input, and gives a plan for all of it.
//!
//! Nothing that reads imports this module.

mod columns;
mod content;
mod document;
mod evidence;
mod grid;
mod header;
mod json;
mod locate;
mod notation;
pub mod plan;
mod profile;
mod proposal;
mod refusal;
mod sample;
mod sizes;
mod table;
mod text;
mod typed;
