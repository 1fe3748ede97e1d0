//! Chains of implications.

use super::grid::Grid;
use super::step::{Notes, Step};
use crate::sync::cancel::{Cancel, Cancelled};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Simple,
    Nishio,
    Forcing,
    Dynamic,
    DynamicPlus,
}

#[derive(Default)]
pub struct Chains {}

impl Chains {
    pub fn find(
        &mut self,
        _: Family,
        _: &Grid,
        _: &mut Notes,
        _: &Cancel,
    ) -> Result<Option<Step>, Cancelled> {
        Ok(None)
    }
}
