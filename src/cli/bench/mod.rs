//! `bench`: measures contenders in turns, on disguised puzzles, and checks every answer.

mod answers;
mod baseline;
mod command;
mod contender;
mod error;
mod in_memory;
mod observer;
mod page;
mod plan;
mod process;
mod render;
mod results;
mod rounds;
mod sizing;
mod trial;
mod whole_process;
mod workload;

pub use command::Args;
pub use error::BenchError;
