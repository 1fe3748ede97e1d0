//! What a stalled branch of a nested chain may search for.

/// Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nesting {
    Simple,
    Forcing,
    Dynamic,
    /// Dynamic chains that have simple chains within them.
    Nested,
}
