//! Which input columns reach the output, under which names.

use std::collections::{HashMap, HashSet};

use crate::input::{BoardPlace, InputErrorKind, Schema, Selection};
use crate::message::Setting;
use crate::ops::Description;
use crate::output::{ColumnId, Heading, Role};
use crate::rows::{Operands, ValueKind};
use crate::run::failure::Failure;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keep {
    Named(Vec<String>),
    All,
}

impl Keep {
    pub fn has_names(&self) -> bool {
        matches!(self, Self::Named(names) if !names.is_empty())
    }

    /// The one name `all` stands for every column.
    pub fn from_names(names: &[String]) -> Self {
        let mut seen = HashSet::new();
        match names {
            [only] if only == "all" => Self::All,
            _ => Self::Named(names.iter().filter(|&name| seen.insert(name)).cloned().collect()),
        }
    }
}

impl Default for Keep {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

/// The output's columns: `own`, then those kept from the first input, if any has columns.
pub fn headings(
    own: Vec<Heading>,
    keep: &Keep,
    first: Option<&Schema>,
) -> Result<Vec<Heading>, InputErrorKind> {
    let by_name =
        |slot, name: &str| Heading::new(ColumnId::Kept(slot), name.into(), ValueKind::Text);
    let kept = match (keep, first) {
        (Keep::All, Some(schema)) => {
            (0..schema.names.len()).map(|at| kept(at, schema, at)).collect()
        }
        (Keep::All, None) => Vec::from_iter(own.is_empty().then(|| by_name(0, "puzzle"))),
        (Keep::Named(names), None) => {
            (0..).zip(names).map(|(slot, it)| by_name(slot, it)).collect()
        }
        (Keep::Named(names), Some(schema)) => {
            let find = |(slot, name): (usize, &String)| {
                Ok(kept(slot, schema, schema.find(name, Setting::Keep)?))
            };
            (0..).zip(names).map(find).collect::<Result<_, InputErrorKind>>()?
        }
    };
    let mut taken: HashSet<String> = own.iter().map(|heading| heading.name.clone()).collect();
    let mut headings = own;
    for mut heading in kept {
        while !taken.insert(heading.name.clone()) {
            heading.name.insert_str(0, "input_");
        }
        headings.push(heading);
    }
    Ok(headings)
}

fn kept(slot: usize, schema: &Schema, column: usize) -> Heading {
    Heading {
        raw_name: schema.raw_names.get(schema.name(column)).cloned(),
        #[cfg(feature = "parquet")]
        field: schema.types.as_ref().and_then(|types| types.get(column).cloned()),
        ..Heading::new(ColumnId::Kept(slot), schema.name(column).into(), ValueKind::Text)
    }
}

/// How one input's columns fill the output's.
pub struct Alignment {
    pub selection: Selection,
    /// Columns that were asked for by name, and that this input lacks.
    pub missing: Vec<String>,
    /// Columns that were all meant to be kept, but have no place in the output.
    pub left_out: Vec<String>,
}

/// The columns of one input that fill the slots, which the `first` input has fixed.
pub fn align(keep: &Keep, first: &Schema, schema: &Schema) -> Result<Alignment, InputErrorKind> {
    let (mut columns, mut missing, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    match keep {
        Keep::Named(names) => {
            for name in names {
                let in_first = first.find(name, Setting::Keep)?;
                let column = schema
                    .find(name, Setting::Keep)
                    .ok()
                    .or_else(|| same_board(in_first, first, schema));
                missing.extend(column.is_none().then(|| name.clone()));
                columns.push(column);
            }
        }
        Keep::All if first.puzzle.width != schema.puzzle.width => {
            return Err(InputErrorKind::OtherColumns);
        }
        Keep::All => {
            let by_name: HashMap<&String, usize> = schema.names.iter().zip(0..).collect();
            columns.extend(first.names.iter().enumerate().map(|(at, name)| {
                let named = by_name.get(name).copied();
                let board = same_board(at, first, schema);
                if first.puzzle.columns().contains(&at) { board } else { named.or(board) }
            }));
            let selected: HashSet<usize> = columns.iter().flatten().copied().collect();
            let names = schema.names.iter().enumerate().filter(|(at, _)| !selected.contains(at));
            left_out.extend(names.map(|(_, name)| name.clone()));
        }
    }
    let selection =
        Selection { columns, is_everything: *keep == Keep::All, ..Selection::default() };
    Ok(Alignment { selection, missing, left_out })
}

/// Adds the input's columns by which the operation groups or compares its rows.
pub fn add_operands(
    selection: &mut Selection,
    description: &Description,
    first: &Schema,
    schema: &Schema,
) -> Result<(), InputErrorKind> {
    let mut add = |name: &str, setting| {
        selection.columns.push(Some(schema.find(name, setting)?));
        Ok::<_, InputErrorKind>(selection.columns.len() - 1)
    };
    let group_by =
        description.group_by.as_ref().filter(|by| schema.has(&by.0) || !by.is_computable());
    let group = group_by.map(|by| add(&by.0, Setting::By)).transpose()?;
    // The first input decides for all whose column is meant, so that no run compares two kinds.
    let slot = |name: &String| {
        let is_ours = !first.has(name) && description.column(name).is_some();
        (!is_ours).then(|| add(name, Setting::Where)).transpose()
    };
    let compared = description.compared.iter().map(slot).collect::<Result<_, _>>()?;
    selection.needs_unicode |= group.is_some();
    selection.operands = Operands { group, compared };
    Ok(())
}

/// Replaces the kept column of the puzzles by the puzzles as they were parsed, so that they get the
/// blank that was asked for. Without such a column it fails, if that `is_needed`.
pub fn respell_puzzle(
    headings: &mut [Heading],
    first: &Schema,
    is_needed: bool,
) -> Result<(), Failure> {
    let is_puzzle = |it: &&mut Heading| it.column == ColumnId::Kept(first.puzzle.first);
    match headings.iter_mut().find(is_puzzle).filter(|_| first.puzzle.width == 1) {
        Some(it) => {
            *it = Heading::new(ColumnId::Role(Role::InputPuzzle), it.name.clone(), ValueKind::Board)
        }
        None if is_needed => return Err(Failure::KeptBlanks),
        None => {}
    }
    Ok(())
}

/// The puzzles line up whatever their columns are called, and so do the answers.
fn same_board(column: usize, first: &Schema, schema: &Schema) -> Option<usize> {
    let has_own_place =
        |place: &BoardPlace| first.names.iter().any(|it| it == schema.name(place.first));
    let answers = first.likely_answer().zip(schema.likely_answer().filter(|it| !has_own_place(it)));
    let mut places = [(first.puzzle, schema.puzzle)].into_iter().chain(answers);
    let (from, to) =
        places.find(|(from, to)| from.columns().contains(&column) && from.width == to.width)?;
    Some(to.first + column - from.first)
}
