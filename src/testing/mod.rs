//! What the unit tests, the benchmarks and the fuzzer share.

#[cfg(feature = "unstable-internals")]
pub mod internals;

#[cfg(test)]
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}
