//! What a call found. Nothing becomes a Python object before the package asks for it.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyList, PyString};

use super::columns::Array;
use crate::board::Shape;
use crate::report::Report;
use crate::rows::ValueKind;

#[pyclass(frozen, module = "ninefold._native")]
pub struct Results {
    pub arrays: Vec<Array>,
    /// That of the boards in the arrays.
    pub shape: Shape,
    pub report: Report,
}

impl Results {
    pub fn without_rows(report: Report) -> Self {
        Self { arrays: Vec::new(), shape: Shape::CLASSIC, report }
    }

    fn array(&self, column: &str) -> PyResult<&Array> {
        let found = self.arrays.iter().find(|array| array.name == column);
        found.ok_or_else(|| PyKeyError::new_err(column.to_owned()))
    }
}

/// A column's kind, bytes, rows that are not null, and words.
type Parts<'py> = (&'static str, Py<PyArray1<u8>>, Bound<'py, PyArray1<bool>>, Vec<&'static str>);

#[pymethods]
impl Results {
    /// The rows of a board.
    #[getter]
    fn size(&self) -> usize {
        self.shape.size()
    }

    /// As JSON.
    fn report(&self) -> String {
        self.report.to_json()
    }

    /// A column as Python's own values. Boards must have been asked for as text.
    fn items<'py>(&self, py: Python<'py>, column: &str) -> PyResult<Bound<'py, PyList>> {
        let array = self.array(column)?;
        let bytes = array.bytes.bind(py).try_readonly()?;
        let (bytes, width) = (bytes.as_slice()?, array.width);
        let (mut texts, mut words) = (array.texts.iter(), vec![None; array.words.len()]);
        let item = |(row, &is_present): (usize, &bool)| {
            let bytes = &bytes[row * width..][..width];
            is_present.then(|| match array.kind {
                ValueKind::Board => PyString::new(py, &String::from_utf8_lossy(bytes)).into_any(),
                ValueKind::Word => {
                    let place = usize::from(bytes[0]);
                    let make = || PyString::new(py, array.words[place]).into_any();
                    words[place].get_or_insert_with(make).clone()
                }
                ValueKind::Number => {
                    let Ok(number) = u64::from_ne_bytes(bytes.as_chunks().0[0]).into_pyobject(py);
                    number.into_any()
                }
                ValueKind::Tenths => {
                    PyFloat::new(py, f64::from_ne_bytes(bytes.as_chunks().0[0])).into_any()
                }
                ValueKind::Flag => PyBool::new(py, bytes[0] != 0).to_owned().into_any(),
                ValueKind::Text => {
                    PyString::new(py, texts.next().expect("it is present")).into_any()
                }
            })
        };
        PyList::new(py, array.present.iter().enumerate().map(item))
    }

    fn parts<'py>(&self, py: Python<'py>, column: &str) -> PyResult<Parts<'py>> {
        let array = self.array(column)?;
        let kind = match array.kind {
            ValueKind::Board => "board",
            ValueKind::Word => "word",
            ValueKind::Text => "text",
            ValueKind::Number => "number",
            ValueKind::Tenths => "decimal",
            ValueKind::Flag => "flag",
        };
        let present = PyArray1::from_slice(py, &array.present);
        Ok((kind, array.bytes.clone_ref(py), present, array.words.clone()))
    }
}
