//! The columns that hold the rules of a variant. They are known by their names alone.

use super::column_names::last_key;
use crate::board::{RulePart, Rules, Variant};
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

    /// The columns that the user has named.
    pub fn named(&self) -> impl Iterator<Item = (RulePart, &String, Setting)> {
        let all = [
            (RulePart::Regions, &self.regions_column, Setting::RegionsColumn),
            (RulePart::Cages, &self.cages_column, Setting::CagesColumn),
            (RulePart::Sums, &self.sums_column, Setting::SumsColumn),
        ];
        let named = all.into_iter().filter_map(|(part, name, it)| Some((part, name.as_ref()?, it)));
        named.filter(|_| !self.is_classic())
    }

    /// What the column with this `name` and this number from 1 holds.
    pub fn part_in(&self, name: &str, number: usize) -> Option<RulePart> {
        let is_meant =
            |wanted: &str| wanted.eq_ignore_ascii_case(name) || wanted.parse() == Ok(number);
        let chosen = self.named().find(|(_, wanted, _)| is_meant(wanted)).map(|(part, ..)| part);
        let is_free =
            |&part: &RulePart| !self.is_classic() && self.named().all(|(taken, ..)| taken != part);
        chosen.or(part_by_name(name).filter(is_free))
    }

    /// Whether a `value` under this name would change the puzzle.
    pub fn is_rule(&self, name: &str, value: &str) -> bool {
        match self.part_in(name, 0) {
            _ if is_missing(value) => false,
            Some(RulePart::Variant) => {
                !Variant::listed_in(value).is_ok_and(|names| names.is_empty())
            }
            Some(RulePart::Regions | RulePart::Cages) => value != "[]",
            Some(RulePart::Sums) | None => false,
        }
    }
}

/// What a column of this name holds, unless the user says otherwise.
pub fn part_by_name(name: &str) -> Option<RulePart> {
    let is = |known: &str| last_key(name).trim().eq_ignore_ascii_case(known);
    let usual = Rules::COLUMNS.into_iter().position(is).map(|at| RulePart::ALL[at]);
    usual.or(is("areas").then_some(RulePart::Regions))
}

impl RuleColumns {
    /// `parts` gives columns with what they hold. The first for each part counts.
    pub fn new(parts: impl IntoIterator<Item = (usize, RulePart)>, options: &RuleOptions) -> Self {
        let mut columns = [None; 4];
        for (column, part) in parts {
            columns[part as usize].get_or_insert(column);
        }
        // Without cages, a column called `sums` holds something else.
        let [.., cages, sums] = &mut columns;
        *sums = cages.and(*sums);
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
