//! Remarks and errors, in Python's terms.

use std::io;

use clap::ValueEnum;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::ErrorKind;
use crate::input::{InputError, InputErrorKind};
use crate::message::text::{listing, printable};
use crate::message::{Remediable, Setting, Wording};
use crate::run::Failure;

pub fn as_argument(setting: Setting, value: Option<&str>) -> String {
    let name = match setting {
        Setting::Layout => "from_",
        Setting::Format => "to",
        Setting::Output => return "a file as the destination".into(),
        Setting::Puzzle => return "the function without `_file`".into(),
        Setting::Boxes => "box",
        other => other.name(),
    };
    match (setting, value) {
        (Setting::PadZeros | Setting::Pairs | Setting::Extract | Setting::Exact, _) => {
            format!("{name}=True")
        }
        (_, None) => format!("{name}="),
        (Setting::Boxes, Some(boxes)) => format!("{name}=({})", boxes.replace('x', ", ")),
        (Setting::TokenOffset | Setting::Size, Some(number)) => format!("{name}={number}"),
        (_, Some(text)) => format!("{name}={text:?}"),
    }
}

/// The files of `against` have a column argument of their own, and share only a few others.
pub fn as_argument_for_against(setting: Setting, value: Option<&str>) -> String {
    match setting {
        Setting::PuzzleColumn => "against_column=".into(),
        _ if setting.is_about_boards() || setting == Setting::Puzzle => as_argument(setting, value),
        _ => format!("a conversion by `dedupe_file(exact=True, {})`", as_argument(setting, value)),
    }
}

/// `generate` has no options for reading.
pub fn as_argument_for_near(setting: Setting, value: Option<&str>) -> String {
    format!("a conversion by `select_file({})`", as_argument(setting, value))
}

/// Passes a warning to the package's function of this name. It raises if a filter says so.
pub fn warn(py: Python, function: &str, message: &str) -> PyResult<()> {
    py.import("ninefold._warnings")?.call_method1(function, (printable(message),)).map(drop)
}

/// Parses the value of the argument `name`, which is one of the words that the command takes.
pub fn choice<T: ValueEnum>(name: &str, word: &str) -> PyResult<T> {
    T::from_str(word, false).map_err(|_| {
        let values = T::value_variants().iter().filter_map(ValueEnum::to_possible_value);
        let words = listing(values.map(|value| value.get_name().to_owned()));
        PyValueError::new_err(format!("{name} must be one of {words}"))
    })
}

/// Parses the value of the argument `name`, which is the name of one of `all`.
pub fn named<T: Copy>(
    name: &str,
    word: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> PyResult<T> {
    all.iter().copied().find(|&it| name_of(it) == word).ok_or_else(|| {
        let words = listing(all.iter().copied().map(name_of));
        PyValueError::new_err(format!("{name} must be one of {words}"))
    })
}

/// The error for a value that the argument `name` cannot take.
pub fn invalid(name: &str) -> impl Fn(String) -> PyErr {
    move |why| PyValueError::new_err(format!("{name}: {why}"))
}

pub fn exception(failure: &Failure, wording: Wording) -> PyErr {
    let message = failure.message().worded(wording);
    // With its number, Python picks a subclass such as `FileNotFoundError`.
    if let Some(number) = failure.system_error().and_then(io::Error::raw_os_error) {
        return PyOSError::new_err((number, message));
    }
    match (failure.kind(), failure) {
        (ErrorKind::Io(kind), _) => io::Error::new(kind, message).into(),
        // As in Python's own `gzip`, a damaged archive is an `OSError`.
        (_, Failure::Input(InputError { kind: InputErrorKind::Read(_), .. })) => {
            PyOSError::new_err(message)
        }
        (ErrorKind::Internal, _) => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        exception(&failure, as_argument)
    }
}
