//! Which input columns reach the output, under which names.

use std::collections::HashSet;

use super::Settings;
use crate::input::{Cause, Schema, Selection};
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
) -> Result<Vec<Heading>, Cause> {
    let kept: Vec<(String, Option<usize>)> = match (&settings.keep, first) {
        (Keep::All, Some(schema)) => schema.names.iter().cloned().zip((0..).map(Some)).collect(),
        (Keep::All, None) => Vec::from_iter(own.is_empty().then(|| ("puzzle".into(), None))),
        (Keep::Named(names), None) => names.iter().map(|name| (name.clone(), None)).collect(),
        (Keep::Named(names), Some(schema)) => {
            let find = |name: &String| {
                schema.find(name, "--keep").map(|at| (schema.names[at].clone(), Some(at)))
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

/// The columns of one input that fill the slots, which the `first` input has fixed.
pub fn select(settings: &Settings, first: &Schema, schema: &Schema) -> Result<Selection, Cause> {
    let group_by = settings.group_by.iter().map(|name| schema.find(name, "--by").map(Some));
    let mut columns: Vec<Option<usize>> = group_by.collect::<Result<_, _>>()?;
    if let Keep::Named(names) = &settings.keep {
        for name in names {
            columns.push(Some(schema.find(name, "--keep")?));
        }
        return Ok(Selection { columns, is_everything: false });
    }
    if first.puzzle.width != schema.puzzle.width {
        return Err(Cause::OtherColumns);
    }
    // The puzzles line up whatever their columns are called.
    columns.extend(first.names.iter().enumerate().map(|(at, name)| {
        match first.puzzle.columns().contains(&at) {
            true => Some(schema.puzzle.first + at - first.puzzle.first),
            false if schema.names.get(at) == Some(name) => Some(at),
            false => schema.names.iter().position(|other| other == name),
        }
    }));
    Ok(Selection { columns, is_everything: true })
}

/// The names of the columns that were all meant to be kept, but have no place in the output.
pub fn left_out<'a>(selection: &Selection, schema: &'a Schema) -> Vec<&'a String> {
    let selected: HashSet<usize> = selection.columns.iter().flatten().copied().collect();
    let names = schema.names.iter().enumerate().filter(|_| selection.is_everything);
    names.filter(|(at, _)| !selected.contains(at)).map(|(_, name)| name).collect()
}
