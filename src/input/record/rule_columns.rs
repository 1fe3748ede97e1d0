//! The columns that hold the rules of a variant. They are known by their names alone.

use super::column_names::last_key;
use crate::board::{Rules, Variant};
use crate::input::board::is_missing;
use crate::message::Setting;

/// What a user has said about the rules.
#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    /// Every row has it, beside its own rules. With `classic`, no column holds rules.
    pub variant: Option<String>,
    pub regions_column: Option<String>,
    pub cages_column: Option<String>,
    pub sums_column: Option<String>,
}

/// Where the rows of one input have their rules.
#[derive(Clone, Debug, Default)]
pub struct RuleColumns {
    /// In the order of [`Rules::COLUMNS`].
    pub columns: [Option<usize>; 4],
    /// The variant of every row, if the user has named one.
    pub variant: String,
}

impl RuleOptions {
    fn is_classic(&self) -> bool {
        self.variant.as_ref().is_some_and(|it| Variant::listed_in(it).is_ok_and(|it| it.is_empty()))
    }

    /// The columns that the user has named, each with its place in [`Rules::COLUMNS`].
    pub fn named(&self) -> impl Iterator<Item = (usize, &String, Setting)> {
        let all = [
            (&self.regions_column, Setting::RegionsColumn),
            (&self.cages_column, Setting::CagesColumn),
            (&self.sums_column, Setting::SumsColumn),
        ];
        let named = (1..).zip(all).filter_map(|(at, (name, it))| Some((at, name.as_ref()?, it)));
        named.filter(|_| !self.is_classic())
    }

    /// The place in [`Rules::COLUMNS`] of the column with this `name` and this number from 1.
    pub fn role_of(&self, name: &str, number: usize) -> Option<usize> {
        let is_meant =
            |wanted: &str| wanted.eq_ignore_ascii_case(name) || wanted.parse() == Ok(number);
        let chosen = self.named().find(|(_, wanted, _)| is_meant(wanted)).map(|(role, ..)| role);
        let is_free =
            |&role: &usize| !self.is_classic() && self.named().all(|(taken, ..)| taken != role);
        chosen.or(usual_role(name).filter(is_free))
    }

    /// Whether a `value` under this name would change the puzzle.
    pub fn is_rule(&self, name: &str, value: &str) -> bool {
        match self.role_of(name, 0) {
            _ if is_missing(value) => false,
            Some(0) => !Variant::listed_in(value).is_ok_and(|names| names.is_empty()),
            role => matches!(role, Some(1 | 2)) && value != "[]",
        }
    }
}

/// The place in [`Rules::COLUMNS`] that a column has by its name.
pub fn usual_role(name: &str) -> Option<usize> {
    let is = |known: &str| last_key(name).trim().eq_ignore_ascii_case(known);
    Rules::COLUMNS.into_iter().position(is).or(is("areas").then_some(1))
}

impl RuleColumns {
    /// `roles` gives columns with their places in [`Rules::COLUMNS`]. The first for each counts.
    pub fn new(roles: impl IntoIterator<Item = (usize, usize)>, options: &RuleOptions) -> Self {
        let mut columns = [None; 4];
        for (column, role) in roles {
            columns[role].get_or_insert(column);
        }
        // Without cages, a column called `sums` holds something else.
        columns[3] = columns[2].and(columns[3]);
        let variant = options.variant.clone().filter(|_| !options.is_classic());
        Self { columns, variant: variant.unwrap_or_default() }
    }

    #[inline]
    pub fn has_columns(&self) -> bool {
        self.columns != [None; 4]
    }

    /// The names of the columns that an output needs, to be read back as the same puzzles.
    pub fn needed(&self) -> Vec<&'static str> {
        let [variant, regions, cages, _] = self.columns.map(|column| column.is_some());
        let is_needed = [variant || !self.variant.is_empty(), regions, cages, cages];
        Rules::COLUMNS.into_iter().zip(is_needed).filter(|it| it.1).map(|it| it.0).collect()
    }

    /// One row's rules, of which `text_of` gives each column's.
    pub fn read(&self, text_of: impl Fn(usize) -> Option<String>) -> Rules {
        let text = |column: Option<usize>| text_of(column?).filter(|text| !is_missing(text));
        let mut rules = Rules::from_texts(self.columns.map(|it| text(it).unwrap_or_default()));
        if !self.variant.is_empty() {
            rules.variant = format!("{} {}", rules.variant, self.variant).trim().into();
        }
        rules
    }
}
