//! Why a column of a Parquet file cannot be read.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use arrow_schema::ArrowError;
use parquet::errors::ParquetError;

use crate::input::error::InputErrorKind;
use crate::input::limits::MAX_RECORD_BYTES;

#[derive(Clone, Debug, thiserror::Error)]
pub enum ColumnFault {
    #[error("the Parquet data is damaged or cut short: {0}")]
    Damaged(String),
    #[error("row {0} is longer than the limit of {limit} MiB", limit = MAX_RECORD_BYTES >> 20)]
    LongRow(u64),
    #[error(
        "a page unpacks to {} MiB, which is too much; a row may have {} MiB, and many long rows \
         need smaller pages",
        .0 >> 20,
        MAX_RECORD_BYTES >> 20
    )]
    LargePage(usize),
    #[error("its type cannot be read ({0}); leave the column out")]
    Type(String),
    /// The message of one of the others, which has come back through the `parquet` crate.
    #[error("{0}")]
    Returned(String),
}

/// The crate turns the errors of our page reader into text, in which this shows where they start.
const OWN_MESSAGE: char = '\u{1}';

impl ColumnFault {
    pub fn damaged(why: &str) -> Self {
        Self::Damaged(why.to_owned())
    }

    pub fn in_column(self, name: &str) -> InputErrorKind {
        InputErrorKind::ParquetColumn { name: name.to_owned(), problem: self.to_string() }
    }
}

impl From<ColumnFault> for ParquetError {
    fn from(fault: ColumnFault) -> Self {
        Self::General(format!("{OWN_MESSAGE}{fault}"))
    }
}

impl From<ParquetError> for ColumnFault {
    fn from(error: ParquetError) -> Self {
        match error.to_string().split_once(OWN_MESSAGE) {
            Some((_, own)) => Self::Returned(own.into()),
            None => Self::damaged(error.to_string().trim_start_matches("Parquet error: ")),
        }
    }
}

impl From<ArrowError> for ColumnFault {
    fn from(error: ArrowError) -> Self {
        match error {
            ArrowError::ParquetError(why) => ParquetError::General(why).into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// Runs a call into the `parquet` crate, which answers some damage with a panic.
pub fn without_panic<T, E: From<ParquetError>>(
    call: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();

    // The usual hook would print the panic, and a fuzzer's would abort.
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_EXPECTED.get() {
                usual(info);
            }
        }));
    });
    let was_expected = IS_EXPECTED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_EXPECTED.set(was_expected);
    result.unwrap_or_else(|_| Err(ParquetError::General("it cannot be decoded".into()).into()))
}
