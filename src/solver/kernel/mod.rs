//! The fast solver: one algorithm, laid out across vector lanes in two ways.
//!
//! **Terms.** A *chute* is a band (three rows) or a stack (three columns). Its three *lines* cross
//! its three boxes in nine *triads* of three cells. A digit stands once in each line and once in
//! each box, so it takes one of six *paths* through a chute.
//!
//! **State** ([`state`]). For each of the 36 paths, the set of digits that may still take it. That
//! is all: a cell's candidates are the digits that may enter both of its triads. At 72 bytes, a
//! state is cheap to copy, so backtracking is a stack of copies.
//!
//! **Propagation** ([`rule`]). A box works out its cells from its six triads, and closes the paths
//! that no cell supports. Repeated over the boxes, that finds naked singles, hidden singles, locked
//! candidates and full triads.
//!
//! **Search** ([`search`]). When nothing changes, [`guess`] the first path of one digit through one
//! chute, and later its others. A puzzle that may be hard takes the digit with the best [`score`],
//! and any other the digit with the fewest paths in the chute with the fewest.
//!
//! **Counting** ([`count`]). A long count goes on in parts that threads can share. Where the chutes
//! no longer affect each other, it takes the [`product`] of their fillings instead of guessing.
//!
//! **Layouts.** [`lanes`] gives each lane its own puzzle, so propagation needs no shuffles and a
//! batch runs fastest. [`single`] gives each lane one box of a puzzle, so one puzzle ends soonest.
//!
//! A guess is made only where propagation has come to rest, and further sweeps leave such a state
//! alone. So a puzzle takes the same course whatever its neighbours do, at every vector width.

mod boxes;
mod context;
mod convert;
mod count;
mod guess;
mod job;
mod lanes;
mod one_puzzle;
mod parked;
mod product;
mod propagate;
mod rule;
mod score;
mod search;
mod single;
mod smallest;
mod state;
mod sweep;
mod transpose;

pub(super) use context::Context;
pub(super) use lanes::solve_batch;
pub(super) use one_puzzle::solve_one;

/// `[f(0), f(1), f(2)]`. Unlike `array::from_fn`, it is certain to be inlined.
macro_rules! three {
    (|$index:ident| $element:expr) => {
        [three!(@at $index = 0, $element), three!(@at $index = 1, $element), three!(@at $index = 2, $element)]
    };
    (@at $index:ident = $value:literal, $element:expr) => {{
        let $index: usize = $value;
        $element
    }};
}
use three;
