//! From a [`Profile`] to the column of the puzzles, or to a question for the user.

use std::cmp::Reverse;

use super::answers::find_answers;
use super::profile::{PlaceProfile, Profile};
use crate::board::CELLS;
use crate::input::board_text::likeness::{MOST_CLUES, resembles_puzzle};
use crate::input::column_names::{is_puzzle, suggests_answer, suggests_puzzle};
use crate::input::error::InputErrorKind;
use crate::input::late_answers::SampledColumns;
use crate::input::options::{Answers, Layout, Options};
use crate::input::schema::{self, BoardPlace, FIRST_NESTED, Schema, UsualRow};
use crate::message::Setting;

/// The lead, in rows, by which 81 columns beat those next to them beyond doubt.
const CLEAR_LEAD: usize = 4;

pub struct ColumnChoice {
    pub schema: Schema,
    /// More rows could hardly change it.
    pub is_beyond_doubt: bool,
}

type Candidate<'a> = (BoardPlace, &'a PlaceProfile);

/// Chooses among the `width` columns of a sample, and those nested in them.
pub fn choose_columns(
    profile: &Profile,
    width: usize,
    options: &Options,
) -> Result<ColumnChoice, InputErrorKind> {
    let mut chooser = Chooser { profile, width, options, is_beyond_doubt: true };
    let puzzle = match &options.puzzle_column {
        Some(wanted) => chooser.named(wanted, Setting::PuzzleColumn)?,
        None => chooser.puzzle()?,
    };
    if resembles_puzzle(profile.name(puzzle.first)) {
        return Err(InputErrorKind::PuzzlesAsKeys);
    }
    let empty = PlaceProfile::default();
    let puzzles = profile.places.get(&puzzle).unwrap_or(&empty);
    if puzzles.boards() == 0 && 2 * puzzles.hopeless.len() > profile.rows {
        let (line, damage) = puzzles.hopeless[0].clone();
        return Err(InputErrorKind::AllDamaged { line, damage });
    }
    if puzzles.boards() == 0 && puzzles.boards_in_text > 0 {
        return Err(InputErrorKind::BoardsInText);
    }

    let others = chooser.candidates(Some(puzzle));
    let (answer, had_answer_choice) = match &options.answers {
        Answers::Ignored => (None, false),
        Answers::InColumn(wanted) => (Some(chooser.named(wanted, Setting::AnswerColumn)?), false),
        Answers::Detected => {
            let rivals = others.as_ref().map_err(|both| chooser.several_answers(both))?;
            let found = find_answers(profile, width, puzzle, rivals);
            // A model's first answers may be missing or unreadable, so one row settles little.
            chooser.is_beyond_doubt &= width == 2 && rivals.len() == 1 && profile.nested.is_empty()
                || width == puzzle.width && !profile.names.is_empty();
            if found.places.len() > 1 {
                return Err(chooser.several_answers(&found.places));
            }
            (found.places.first().copied(), found.passed_over_text)
        }
    };
    if answer.is_some_and(|answer| answer.overlaps(puzzle)) {
        return Err(InputErrorKind::AnswerIsPuzzle);
    }

    let mut others = others.unwrap_or_default();
    // One board in a column may have strayed there.
    let fewest = profile.rows.div_ceil(4).max(if profile.rows > 2 { 2 } else { 1 });
    others.retain(|(_, found)| found.boards() >= fewest);
    let next = profile.places.get(&BoardPlace::field(puzzle.columns().end));
    let ends = [Some(puzzle), answer].into_iter().flatten().map(|place| place.columns().end);
    let width = ends.filter(|&end| end <= FIRST_NESTED).fold(width, usize::max);
    let schema = Schema {
        nested: profile.nested.clone(),
        answer,
        had_answer_choice,
        sampled: (options.answers == Answers::Detected)
            .then(|| SampledColumns::new(&profile.nested)),
        other_boards: others.iter().map(|&(place, _)| place).collect(),
        usual: UsualRow {
            fields: None,
            named_fields: profile.names.len(),
            blank: puzzles.usual_blank(),
            has_gaps: puzzles.with_gaps > 1 || 2 * puzzles.with_gaps > profile.rows,
            digits_follow: next.is_some_and(|next| 2 * next.single_cells > profile.rows),
            puzzle_clues_below: puzzle_clues_below(puzzles, &others),
        },
        ..Schema::new(profile.names, width, puzzle)
    };
    Ok(ColumnChoice { schema, is_beyond_doubt: chooser.is_beyond_doubt })
}

/// Halfway between the clues of the puzzles and of the other boards, if those are far apart.
fn puzzle_clues_below(puzzles: &PlaceProfile, others: &[Candidate]) -> usize {
    let fewest = others.iter().filter_map(|(_, found)| found.median_clues()).min();
    match (puzzles.median_clues(), fewest) {
        (_, None) => CELLS + 1,
        (_, Some(CELLS)) => CELLS,
        (Some(own), Some(other)) if own + 10 < other => own.midpoint(other),
        _ => 0,
    }
}

struct Chooser<'a> {
    profile: &'a Profile<'a>,
    width: usize,
    options: &'a Options,
    is_beyond_doubt: bool,
}

impl<'a> Chooser<'a> {
    /// The first rule that applies decides. A column of answers never stands in for the puzzles.
    fn puzzle(&mut self) -> Result<BoardPlace, InputErrorKind> {
        let candidates = self.candidates(None).map_err(|both| self.several_puzzles(&both))?;
        let profile = self.profile;
        let name = |place: BoardPlace| profile.name(place.first);
        let those = |test: &dyn Fn(BoardPlace, &PlaceProfile) -> bool| -> Vec<BoardPlace> {
            let passed = candidates.iter().filter(|(place, found)| test(*place, found));
            passed.map(|&(place, _)| place).collect()
        };
        let is_sparse = |found: &PlaceProfile| found.median_clues() <= Some(MOST_CLUES);
        let is_open = |found: &PlaceProfile| {
            found.with_blanks > 0
                && found.with_blanks >= found.full
                && 4 * found.boards() >= found.damaged
        };
        // A few rows with boards in another column are shifted ones.
        let most = candidates.iter().map(|(_, it)| it.with_blanks + it.damaged).max().unwrap_or(0);
        let is_common = |found: &PlaceProfile| 2 * (found.with_blanks + found.damaged) > most;
        let is_unreadable =
            |found: &PlaceProfile| found.damaged + found.puzzles_in_text > found.full;
        let named_column = self.named_for_puzzles();

        let rules: [&dyn Fn(BoardPlace, &PlaceProfile) -> bool; 5] = [
            &|place, found| is_puzzle(name(place)) && found.with_blanks > 0,
            &|place, found| {
                is_open(found)
                    && is_sparse(found)
                    && is_common(found)
                    && !suggests_answer(name(place))
            },
            &|place, found| {
                is_puzzle(name(place)) || suggests_puzzle(name(place)) && found.full == 0
            },
            &|place, found| {
                is_unreadable(found) && !suggests_answer(name(place)) && found.boards() == 0
            },
            &|place, found| {
                named_column.is_none() && found.with_blanks > 0 && !suggests_answer(name(place))
            },
        ];
        for (index, rule) in rules.into_iter().enumerate() {
            let places = those(rule);
            self.is_beyond_doubt &= places.is_empty() || index < 2 || self.width == 1;
            match places[..] {
                [] => {}
                [only] => return Ok(only),
                // Of several damaged columns, the first is as good as any to report.
                [first, ..] if index == 3 => return Ok(first),
                _ => return Err(self.several_puzzles(&places)),
            }
        }
        self.is_beyond_doubt &= self.width == 1;
        named_column.or_else(|| self.only_boards(&candidates)).ok_or_else(|| {
            InputErrorKind::NoPuzzleColumn(self.labels((0..self.width).map(BoardPlace::field)))
        })
    }

    /// A column whose name says that it holds the puzzles, and whose values do not say otherwise.
    fn named_for_puzzles(&self) -> Option<BoardPlace> {
        let is_text = |place: &BoardPlace| {
            let found = self.profile.places.get(place);
            found.is_none_or(|found| !found.is_numeric() && found.containers == 0)
        };
        let named = |test: fn(&str) -> bool| {
            let columns = (0..self.width).map(BoardPlace::field).filter(is_text);
            columns.into_iter().find(|place| test(self.profile.name(place.first)))
        };
        named(is_puzzle).or_else(|| named(suggests_puzzle))
    }

    /// Full boards, or boards under an answer's name, are the puzzles only if no other column could
    /// have held those: none has long codes, and none before them is empty.
    fn only_boards(&self, candidates: &[Candidate]) -> Option<BoardPlace> {
        let open = candidates.iter().find(|(_, found)| found.with_blanks > 0);
        let Some(&(place, _)) = open.or(candidates.first()) else {
            let is_cells = self.options.layout == Some(Layout::Cells);
            let is_only = self.width <= 1 || self.profile.rows == 0;
            return if is_cells {
                Some(BoardPlace::cells(0))
            } else {
                is_only.then(|| BoardPlace::field(0))
            };
        };
        let may_be_puzzles =
            |column: usize| match self.profile.places.get(&BoardPlace::field(column)) {
                Some(found) if found.filled + found.containers > 0 => {
                    2 * found.codes > found.filled
                }
                _ => column < place.first,
            };
        let mut others = (0..self.width).filter(|column| !place.columns().contains(column));
        (open.is_some() || !others.any(may_be_puzzles)).then_some(place)
    }

    /// The places with boards, sound or not, of which none overlaps `taken` or another. The error
    /// is two places of 81 columns that fit equally well.
    fn candidates(
        &mut self,
        taken: Option<BoardPlace>,
    ) -> Result<Vec<Candidate<'a>>, [BoardPlace; 2]> {
        let all = self.profile.places.iter().map(|(&place, found)| (place, found));
        let free = all.filter(|(place, found)| {
            found.boards() + found.damaged + found.boards_in_text > 0
                && !found.is_stray
                && taken.is_none_or(|taken| !taken.overlaps(*place))
        });
        let (mut chosen, mut spans): (Vec<_>, Vec<_>) =
            free.partition(|(place, _)| place.width == 1);

        // Cells are numbered in a header, unlike an index or a rating beside them.
        let is_numbered = |name: &String| name.contains(|c: char| c.is_ascii_digit());
        let fits = |(place, _): &Candidate| {
            self.profile.names.get(place.columns()).is_some_and(|it| it.iter().all(is_numbered))
        };
        if spans.iter().any(fits) {
            spans.retain(fits);
        }
        // Shifted by a column, a board nearly always clashes.
        let score = |found: &PlaceProfile| found.boards() + found.without_clash;
        spans.sort_by_key(|(_, found)| Reverse(score(found)));
        while let Some(&(best, found)) = spans.first() {
            if let Some(&(rival, other)) = spans[1..].iter().find(|(place, _)| place.overlaps(best))
            {
                let lead = score(found) - score(other);
                if lead == 0 || self.profile.rows == 1 {
                    return Err([best.min(rival), best.max(rival)]);
                }
                self.is_beyond_doubt &= lead >= CLEAR_LEAD;
            }
            self.is_beyond_doubt &= found.without_clash > 0;
            chosen.retain(|(place, _)| !place.overlaps(best));
            chosen.push((best, found));
            spans.retain(|(place, _)| !place.overlaps(best));
        }
        chosen.sort_by_key(|&(place, _)| place);
        Ok(chosen)
    }

    fn named(&self, wanted: &str, setting: Setting) -> Result<BoardPlace, InputErrorKind> {
        let Profile { names, nested, places, .. } = self.profile;
        let is_only_column = names.is_empty() && self.width == 1 && is_puzzle(wanted);
        let column =
            schema::find(names, self.width, nested, wanted).or(is_only_column.then_some(0));
        let column = column.ok_or_else(|| {
            schema::unknown(&self.labels((0..self.width).map(BoardPlace::field)), wanted, setting)
        })?;
        let has_cells = places.contains_key(&BoardPlace::cells(column))
            || self.options.layout == Some(Layout::Cells) && column < FIRST_NESTED;
        Ok(if has_cells { BoardPlace::cells(column) } else { BoardPlace::field(column) })
    }

    fn several_puzzles(&self, places: &[BoardPlace]) -> InputErrorKind {
        InputErrorKind::SeveralPuzzleColumns(self.labels(places.iter().copied()))
    }

    fn several_answers(&self, places: &[BoardPlace]) -> InputErrorKind {
        InputErrorKind::SeveralAnswerColumns(self.labels(places.iter().copied()))
    }

    /// What a user would type for each place.
    fn labels(&self, places: impl Iterator<Item = BoardPlace>) -> Vec<String> {
        let label = |place: BoardPlace| match self.profile.name(place.first) {
            name if name.is_empty() || name.parse::<usize>().is_ok() => {
                (place.first + 1).to_string()
            }
            name => name.to_owned(),
        };
        places.map(label).collect()
    }
}
