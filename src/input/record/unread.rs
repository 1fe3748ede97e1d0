//! Sees to it that nothing which a run needs is dropped in silence, wherever in a record it stands.
//!
//! ```text
//! 7,P,S,P                      a board in a field too many
//! {"puzzle": P, "next": P}     one under a key that the first rows lack
//! {"puzzles": [P, P]}          one beside the puzzle, in a list that had a single item before
//! ```

use super::fields::Fields;
use super::json_entries::json_field;
use super::late_answers::could_hold_answers;
use super::schema::{Schema, Selection, unnamed};
use crate::input::board::{is_visible, parse_board};
use crate::input::extract::holds_board;
use crate::message::text::listing;
use crate::rows::{Loss, Rows};

/// Names the first of a row's values that have no column, if it is a loss. Each comes with its name.
pub fn check_unread(
    schema: &Schema,
    selection: &Selection,
    values: &[(String, String)],
    line: u64,
    rows: &mut Rows,
) {
    if values.is_empty() || schema.skips_nothing {
        return;
    }
    let loss = |(name, text): &(String, String)| {
        let kind = match () {
            () if schema.sampled.is_some() && could_hold_answers(name, text, &schema.notation) => {
                Loss::Answers
            }
            () if holds_board(text, &schema.notation) => Loss::Board,
            () if selection.is_everything => Loss::Value,
            () => return None,
        };
        Some(kind(listing([name])))
    };
    // In a table, the field too many may stand anywhere after the puzzle, and shift those that follow.
    let mut kept = selection.columns.iter().chain(&schema.rules.columns).flatten();
    let may_shift = schema.usual.fields.is_some() && kept.any(|&it| it > schema.puzzle.first);
    if let Some(loss) = values.iter().find_map(loss).or(may_shift.then_some(Loss::Shift)) {
        rows.lose(line, &loss);
    }
    rows.lines_with_extra_fields.extend((!selection.columns.is_empty()).then_some(line));
}

/// Looks at a record's fields beyond its columns, and within those that hold JSON.
pub fn check_fields(
    schema: &Schema,
    selection: &Selection,
    fields: Fields,
    line: u64,
    rows: &mut Rows,
) {
    let Schema { names, notation, puzzle, sampled, .. } = schema;
    let extra = (names.len()..fields.len()).map(|at| (unnamed(at), fields.text(at).into_owned()));
    let extra = Vec::from_iter(extra.filter(|it| is_visible(&it.1)));
    check_unread(schema, selection, &extra, line, rows);
    if let Some(name) = sampled.as_ref().and_then(|it| it.late_answers(names, fields, notation)) {
        rows.lose(line, &Loss::Answers(listing([name])));
    }
    let Some(nested) = schema.nested(puzzle.first) else { return };
    let is_hidden_puzzle = |(path, json): &(String, &str)| {
        let has_a_column =
            schema.board_places().skip(1).any(|it| it.width == 1 && schema.name(it.first) == path);
        !has_a_column && parse_board(&json_field(json).text, notation).is_ok_and(|it| !it.is_full())
    };
    let json = fields.text(nested.parent);
    let others = nested.values_passed_over(&json, &names[nested.parent]);
    if let Some((path, _)) = others.into_iter().find(is_hidden_puzzle) {
        rows.lose(line, &Loss::Board(listing([path])));
    }
}
