//! What every search of one call shares.

use crate::cancel::Cancel;
use crate::jobs::Jobs;
use crate::solver::outcome::Goal;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub goal: Goal,
    pub cancel: &'a Cancel,
    /// Other threads that can help with a long count.
    pub helpers: Option<&'a Jobs>,
}
