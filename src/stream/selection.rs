//! Which input columns reach the output, under which names.

use std::collections::{HashMap, HashSet};

use crate::input::{BoardPlace, InputErrorKind, Schema, Selection};
use crate::message::Setting;
use crate::ops::Settings;
use crate::output::{Column, Heading};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keep {
    Named(Vec<String>),
    All,
}

impl Keep {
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
    own: Vec<Column>,
    settings: &Settings,
    first: Option<&Schema>,
) -> Result<Vec<Heading>, InputErrorKind> {
    let kept: Vec<(String, Option<usize>)> = match (&settings.keep, first) {
        (Keep::All, Some(schema)) => schema.names.iter().cloned().zip((0..).map(Some)).collect(),
        (Keep::All, None) => Vec::from_iter(own.is_empty().then(|| ("puzzle".into(), None))),
        (Keep::Named(names), None) => names.iter().map(|name| (name.clone(), None)).collect(),
        (Keep::Named(names), Some(schema)) => {
            let find = |name: &String| {
                schema.find(name, Setting::Keep).map(|at| (schema.name(at).to_owned(), Some(at)))
            };
            names.iter().map(find).collect::<Result<_, _>>()?
        }
    };
    let mut headings: Vec<Heading> = own.into_iter().map(Heading::from).collect();
    let mut taken: HashSet<String> = headings.iter().map(|heading| heading.name.clone()).collect();
    for ((mut name, _column), slot) in kept.into_iter().zip(first_slot(settings)..) {
        while !taken.insert(name.clone()) {
            name.insert_str(0, "input_");
        }
        headings.push(Heading {
            column: Column::Kept(slot),
            name,
            #[cfg(feature = "parquet")]
            field: first
                .zip(_column)
                .and_then(|(schema, at)| schema.types.as_ref()?.get(at).cloned()),
        });
    }
    Ok(headings)
}

fn first_slot(settings: &Settings) -> usize {
    usize::from(settings.group_by.is_some())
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
pub fn align(
    settings: &Settings,
    first: &Schema,
    schema: &Schema,
) -> Result<Alignment, InputErrorKind> {
    let group_by = settings.group_by.iter().map(|name| schema.find(name, Setting::By).map(Some));
    let mut columns: Vec<Option<usize>> = group_by.collect::<Result<_, _>>()?;
    let (mut missing, mut left_out) = (Vec::new(), Vec::new());
    match &settings.keep {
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
        Selection { columns, group_slot: None, is_everything: settings.keep == Keep::All };
    Ok(Alignment { selection, missing, left_out })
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
