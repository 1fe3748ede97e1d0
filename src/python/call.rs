//! Where an operation's rows come from and go to.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::files::Files;
use super::memory::Memory;
use super::messages::{as_argument, as_argument_for_against};
use super::results::Results;
use crate::input::Notation;
use crate::message::Wording;
use crate::ops::{Column, Operation, Producer};
use crate::rows::Rows;

#[expect(clippy::large_enum_variant, reason = "a call on one puzzle should allocate little")]
pub enum Call<'py> {
    Memory(Memory<'py>),
    Files(Box<Files>),
}

/// What a call in memory gives back. A file's columns are chosen by its caller.
pub struct Wanted<O: Operation> {
    pub columns: Vec<Column<O::Own>>,
    /// How many rows of results each input row has.
    pub copies: usize,
}

impl<O: Operation> Wanted<O> {
    /// These of the columns that the operation declares.
    pub fn columns(names: &[&str]) -> Self {
        let declared = |name: &&str| {
            let column = O::COLUMNS.iter().find(|column| column.name == *name);
            let column = column.expect("the operation declares this column");
            Column::new(column.name, column.kind, column.value)
        };
        Self { columns: names.iter().map(declared).collect(), copies: 1 }
    }

    /// Adds a column that only Python has.
    pub fn and(mut self, column: Column<O::Own>) -> Self {
        self.columns.push(column);
        self
    }
}

impl<'py> Call<'py> {
    /// Takes the package's description of a call. It checks the paths, and opens any destination.
    pub fn open(call: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::new(call, "", as_argument)
    }

    /// Takes a second input, which is read before this one is.
    pub fn open_against(&self, call: &Bound<'py, PyAny>) -> PyResult<Self> {
        let against = Self::new(call, "against", as_argument_for_against)?;
        if let (Self::Files(files), Self::Files(others)) = (self, &against) {
            files.refuse_to_overwrite(others)?;
        }
        Ok(against)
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

    pub fn run<O: Operation<Input = Rows>>(
        self,
        py: Python,
        operation: impl Into<Arc<O>>,
        wanted: Wanted<O>,
    ) -> PyResult<Results> {
        match self {
            Self::Memory(memory) => memory.run(py, &*operation.into(), &wanted),
            Self::Files(files) => files.run(py, operation.into()).map(Results::without_rows),
        }
    }

    /// Like [`Self::run`], for an operation with any number of results for a row.
    pub fn list<O: Operation<Input = Rows, Own: Clone + Send>>(
        self,
        py: Python,
        operation: O,
        wanted: Wanted<O>,
    ) -> PyResult<Results> {
        match self {
            Self::Memory(memory) => memory.list(py, &operation, &wanted),
            Self::Files(files) => files.run(py, operation.into()).map(Results::without_rows),
        }
    }

    pub fn produce<O: Producer<Own: Clone + Send>>(
        self,
        py: Python,
        operation: O,
        wanted: Wanted<O>,
    ) -> PyResult<Results> {
        match self {
            Self::Memory(memory) => memory.produce(py, &operation, &wanted),
            Self::Files(files) => files.produce(py, operation.into()).map(Results::without_rows),
        }
    }
}
