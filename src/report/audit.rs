//! What `check` finds.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::rating::Level;

/// What can be wrong with a row. Of several, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// The row holds no readable puzzle.
    Malformed,
    /// Two clues clash.
    Invalid,
    /// The puzzle has no solution.
    Unsolvable,
    /// The budget of guesses ran out.
    GaveUp,
    /// The answer is empty.
    MissingAnswer,
    /// The answer is unreadable or incomplete, breaks a rule, or changes a clue.
    WrongAnswer,
    /// The puzzle has several solutions. Any answer is one of them.
    Multiple,
}

impl Problem {
    pub(crate) const ALL: [Self; 7] = [
        Self::Malformed,
        Self::Invalid,
        Self::Unsolvable,
        Self::GaveUp,
        Self::MissingAnswer,
        Self::WrongAnswer,
        Self::Multiple,
    ];

    /// The name that output files use, such as `wrong_answer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::GaveUp => "gave_up",
            Self::MissingAnswer => "missing_answer",
            Self::WrongAnswer => "wrong_answer",
            Self::Multiple => "multiple",
        }
    }
}

/// Why an answer is a [`Problem::WrongAnswer`]. Of several, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// It holds no board.
    Unreadable,
    /// It has blanks.
    Incomplete,
    /// It has another digit in the place of a clue.
    ChangedClue,
    /// It has a digit twice in a row, a column or a box, or in a group of its variant.
    Clash,
    /// A cage does not add up to its sum.
    WrongSum,
}

impl Mistake {
    pub(crate) const ALL: [Self; 5] =
        [Self::Unreadable, Self::Incomplete, Self::ChangedClue, Self::Clash, Self::WrongSum];

    /// The name that output files use, such as `changed_clue`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Incomplete => "incomplete",
            Self::ChangedClue => "changed_clue",
            Self::Clash => "clash",
            Self::WrongSum => "wrong_sum",
        }
    }
}

/// How one row fared.
#[derive(Clone, Copy)]
pub struct Judgement {
    pub problem: Option<Problem>,
    pub mistake: Option<Mistake>,
    pub score: Score,
}

/// How some rows fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub rows: u64,
    pub rows_with_problems: u64,
    /// The puzzles that have a solution, in files that have answers.
    pub boards: u64,
    pub boards_right: u64,
    /// Cells count only in puzzles with one solution, where each has one right digit.
    pub blank_cells: u64,
    pub blank_cells_right: u64,
    pub cells: u64,
    pub cells_right: u64,
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.rows += other.rows;
        self.rows_with_problems += other.rows_with_problems;
        self.boards += other.boards;
        self.boards_right += other.boards_right;
        self.blank_cells += other.blank_cells;
        self.blank_cells_right += other.blank_cells_right;
        self.cells += other.cells;
        self.cells_right += other.cells_right;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Audit {
    pub problems: [u64; Problem::ALL.len()],
    pub mistakes: [u64; Mistake::ALL.len()],
    pub has_answers: bool,
    pub total: Score,
    /// The column that `groups` goes by.
    pub by: Option<String>,
    pub groups: BTreeMap<String, Score>,
}

impl Audit {
    pub fn add(&mut self, judgement: &Judgement, group: Option<&str>) {
        let Judgement { problem, mistake, score } = *judgement;
        if let Some(problem) = problem {
            self.problems[problem as usize] += 1;
        }
        if let Some(mistake) = mistake {
            self.mistakes[mistake as usize] += 1;
        }
        self.total += score;
        let Some(group) = group else { return };
        match self.groups.get_mut(group) {
            Some(sum) => *sum += score,
            None => _ = self.groups.insert(group.to_owned(), score),
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (count, more) in self.problems.iter_mut().zip(other.problems) {
            *count += more;
        }
        for (count, more) in self.mistakes.iter_mut().zip(other.mistakes) {
            *count += more;
        }
        self.has_answers |= other.has_answers;
        self.total += other.total;
        for (group, score) in other.groups {
            *self.groups.entry(group).or_default() += score;
        }
    }

    /// Numbers by their value, levels from the easiest, other names, and then the empty one.
    pub fn sorted_groups(&self) -> Vec<(&str, Score)> {
        let mut groups: Vec<_> =
            self.groups.iter().map(|(name, &score)| (name.as_str(), score)).collect();
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        let rank = |name: &str| {
            let level = Level::ALL.iter().position(|level| level.name() == name);
            (name.is_empty(), level.unwrap_or(Level::ALL.len()))
        };
        groups.sort_by(|a, b| number(a.0).total_cmp(&number(b.0)).then(rank(a.0).cmp(&rank(b.0))));
        groups
    }
}
