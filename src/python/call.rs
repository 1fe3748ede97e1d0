//! Where an operation's rows come from and go to.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::files::Files;
use super::memory::Memory;
use super::messages::as_argument;
use super::results::Results;
use super::wanted::Wanted;
use crate::input::Notation;
use crate::message::Wording;
use crate::ops::Work;

#[expect(clippy::large_enum_variant, reason = "a call on one puzzle should allocate little")]
pub enum Call<'py> {
    Memory(Memory<'py>),
    Files(Box<Files>),
}

impl<'py> Call<'py> {
    /// Takes the package's description of a call. It checks the paths, and opens any destination.
    pub fn open(call: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::new(call, "", as_argument)
    }

    /// Takes a second input, which is read before this one is.
    pub fn open_other(
        &self,
        call: &Bound<'py, PyAny>,
        name: &'static str,
        wording: Wording,
    ) -> PyResult<Self> {
        let other = Self::new(call, name, wording)?;
        if let (Self::Files(files), Self::Files(others)) = (self, &other) {
            files.refuse_to_overwrite(others)?;
        }
        Ok(other)
    }

    fn new(call: &Bound<'py, PyAny>, name: &'static str, wording: Wording) -> PyResult<Self> {
        Ok(match call.is_instance_of::<PyTuple>() {
            true => Self::Memory(Memory::new(call, name)?),
            false => Self::Files(Box::new(Files::open(call, wording)?)),
        })
    }

    /// That of the boards that it makes.
    pub fn notation(&self) -> &Notation {
        match self {
            Self::Memory(memory) => memory.notation(),
            Self::Files(files) => files.notation(),
        }
    }

    pub fn run(self, py: Python, work: Arc<dyn Work>, wanted: &Wanted) -> PyResult<Results> {
        match self {
            Self::Memory(memory) => memory.run(py, work, wanted),
            Self::Files(files) => files.run(py, work).map(Results::without_rows),
        }
    }
}
