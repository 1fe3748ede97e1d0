//! Conditions such as `rating>=50`, orders such as `guesses:desc`, and the values that they compare.

use std::cmp::Ordering;

use crate::ops::error::{BadCondition, OperationError};
use crate::ops::fact_columns::{with_facts, words_of};
use crate::ops::facts::FactSet;
use crate::ops::result_row::ResultRow;
use crate::ops::task::Task;
use crate::rating::Level;
use crate::rows::{Row, Rows};

/// A longer run of digits is a board or a hash, and no number.
const LONGEST_NUMBER: usize = 38;

#[derive(Clone, Debug)]
pub struct Condition {
    pub column: String,
    /// The ways in which a value that passes may compare with `value`.
    passing: &'static [Option<Ordering>],
    value: SortKey,
}

#[derive(Clone, Debug)]
pub struct SortOrder {
    pub column: String,
    is_descending: bool,
}

/// A value as it is compared.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum SortKey {
    /// The second tells whole numbers apart that are too long for the first.
    Number(f64, i128),
    Text(String),
    Missing,
}

impl SortKey {
    fn new(text: &str, column: &str) -> Self {
        let text = text.trim();
        let level = Level::ALL.iter().position(|it| column == "level" && it.name() == text);
        let whole = text.parse().ok().or(level.map(|at| at as i128));
        let float = text.parse().ok().filter(|it: &f64| !it.is_nan());
        match (whole, float) {
            _ if text.len() > LONGEST_NUMBER => Self::Text(text.into()),
            (Some(whole), _) => Self::Number(whole as f64, whole),
            (_, Some(float)) => Self::Number(float, float as i128),
            _ if matches!(text, "" | "NA" | "NaN" | "nan" | "null") => Self::Missing,
            _ if matches!(text, "True" | "TRUE" | "False" | "FALSE") => {
                Self::Text(text.to_lowercase())
            }
            _ => Self::Text(text.into()),
        }
    }

    /// A number is neither below nor above a text, or a missing value.
    fn compare(&self, other: &Self) -> Option<Ordering> {
        self.partial_cmp(other)
            .filter(|_| std::mem::discriminant(self) == std::mem::discriminant(other))
    }
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, OperationError> {
        use Ordering::{Equal, Greater, Less};

        const OPERATORS: [(&str, &[Option<Ordering>]); 7] = [
            ("!=", &[Some(Less), Some(Greater), None]),
            ("<=", &[Some(Less), Some(Equal)]),
            (">=", &[Some(Greater), Some(Equal)]),
            ("==", &[Some(Equal)]),
            ("<", &[Some(Less)]),
            (">", &[Some(Greater)]),
            ("=", &[Some(Equal)]),
        ];
        let (column, rest) = text.split_at(text.find(['!', '<', '>', '=']).unwrap_or(0));
        let split = OPERATORS.iter().find_map(|&(sign, it)| Some((it, rest.strip_prefix(sign)?)));
        let Some((passing, value)) = split.filter(|_| !column.trim().is_empty()) else {
            return Err(BadCondition::NoOperator(text.into()).into());
        };
        let (column, value) = (column.trim(), value.trim());
        let quoted =
            ['\'', '"'].into_iter().find_map(|it| value.strip_prefix(it)?.strip_suffix(it));
        // `rating!=0 and clues<25` must not pass for a text from which every rating differs.
        let is_number = |text: &str| text.parse::<f64>().is_ok();
        let is_range = value.split_once("..").is_some_and(|(from, _)| is_number(from));
        if quoted.is_none() && (value.contains(['<', '>', '=']) || is_range) {
            return Err(BadCondition::Compound(text.into()).into());
        }
        Ok(Self {
            column: column.into(),
            passing,
            value: SortKey::new(quoted.unwrap_or(value), column),
        })
    }

    pub fn admits(&self, key: &SortKey) -> bool {
        self.passing.contains(&key.compare(&self.value))
    }

    /// Refuses a slip such as `clues<=2x` or `status=uniq`, which would keep no row or all. The `keys`
    /// are those of some rows, in the input's column if `is_on_input`.
    pub fn check_value(&self, is_on_input: bool, keys: &[SortKey]) -> Result<(), BadCondition> {
        let words = match &*self.column {
            _ if is_on_input => Vec::new(),
            "minimal" | "capped" => vec!["true", "false"],
            column => words_of(column),
        };
        let SortKey::Text(text) = &self.value else { return Ok(()) };
        // A column of names, such as `a1` and `7`, may still be tested for equality.
        let [below, above] =
            [Ordering::Less, Ordering::Greater].map(|it| self.passing.contains(&Some(it)));
        let needs_number = below != above;
        let expected = match words.is_empty() {
            false if !words.contains(&&**text) => format!("one of {}", words.join(", ")),
            true if needs_number && keys.iter().any(|it| matches!(it, SortKey::Number(..))) => {
                "a number".into()
            }
            _ => return Ok(()),
        };
        Err(BadCondition::Value { column: self.column.clone(), value: text.clone(), expected })
    }
}

impl SortOrder {
    /// `guesses`, `guesses:asc` or `guesses:desc`.
    pub fn parse(text: &str) -> Self {
        let descending = text.strip_suffix(":desc");
        let column = descending.or(text.strip_suffix(":asc")).unwrap_or(text);
        Self { column: column.into(), is_descending: descending.is_some() }
    }

    /// Numbers come before texts, and missing values last, whichever way it goes.
    pub fn compare(&self, one: &SortKey, other: &SortKey) -> Ordering {
        match one.compare(other) {
            Some(order) if self.is_descending => order.reverse(),
            _ => one.partial_cmp(other).expect("no key is NaN"),
        }
    }
}

/// The values of the `chosen` rows in the column that the operation compares at this `index`.
pub fn keys(
    (index, name): (usize, &str),
    rows: &Rows,
    chosen: &[Row],
    task: &mut Task,
) -> Result<Vec<SortKey>, OperationError> {
    if let Some(&Some(slot)) = rows.operands.compared.get(index) {
        return Ok(chosen
            .iter()
            .map(|row| SortKey::new(&row.field(slot).into_text(), name))
            .collect());
    }
    let column = with_facts(&[]).into_iter().find(|column| column.name == name);
    let column = column.ok_or_else(|| BadCondition::NoColumn(name.into()))?;
    task.find(FactSet::from_iter(column.needs), rows, chosen)?;
    let key = |&row: &Row| {
        let (facts, wording) = (&*task.facts, task.demand.wording);
        let result =
            ResultRow { input: Some(row), board: row.board_index(), facts, detail: &(), wording };
        SortKey::new(&(column.value)(&result).into_text(), name)
    };
    Ok(chosen.iter().map(key).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_compare_as_numbers_and_a_missing_value_only_differs() {
        for (condition, passing, failing) in [
            ("n >= 50", &["50", "50.0", " 1e2", "051"][..], &["9", "", "many"][..]),
            ("n!=2", &["3", "", "two"], &["2.0"]),
            ("n=9007199254740993", &["9007199254740993"], &["9007199254740992"]),
            ("n==true", &["True"], &["false", "1"]),
            ("n=", &["", "NA"], &["0"]),
            ("n!='a=1'", &["a"], &["a=1"]),
            ("n<b", &["a=1"], &["c", "1"]),
            ("level>medium", &["hard", "extreme"], &["easy", "medium", ""]),
        ] {
            let parsed = Condition::parse(condition).unwrap();
            let admits = |text: &&str| parsed.admits(&SortKey::new(text, &parsed.column));
            assert!(passing.iter().all(admits) && !failing.iter().any(admits), "{condition}");
        }
        assert!(
            ["n", "=1", "n=>1", "n!1", "n!=0 and m<2", "n=1..5"]
                .iter()
                .all(|it| Condition::parse(it).is_err())
        );
    }
}
