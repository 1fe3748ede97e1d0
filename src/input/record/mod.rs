//! What all formats with columns share: a record's fields, their names, and the row that they make.

mod cell_order;
mod classify;
pub mod column_names;
mod fields;
mod json_entries;
mod late_answers;
mod nested;
mod row_reader;
mod rule_columns;
pub mod schema;
mod unread;

pub use cell_order::CellOrders;
pub use classify::{
    Classifier, FirstField, HeaderLikeness, RecordKind, Section, TypicalRow, is_comment,
};
pub use column_names::{is_puzzle, suggests_answer, suggests_puzzle};
pub use fields::{FieldBuffer, FieldKind, FieldSpan, Fields, Record};
pub use json_entries::{Entries, json_field};
pub use late_answers::SampledColumns;
pub use nested::NestedColumn;
pub use row_reader::RowReader;
pub use rule_columns::{RuleColumns, RuleOptions, part_by_name};
pub use schema::{BoardPlace, FIRST_NESTED, Schema, Selection, UsualRow};
pub use unread::check_unread;
