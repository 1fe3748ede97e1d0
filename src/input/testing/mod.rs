//! What the tests, the benchmarks and the fuzzer share.

pub mod damaged_files;
pub mod planted_boards;
pub mod transcript;
