//! From a [`Survey`] to the columns of the puzzles and the answers, or to a question for the user.

use std::cmp::Reverse;

use super::names;
use super::survey::{Survey, Tally};
use crate::input::schema::{self, Place, Schema};
use crate::input::{Answers, Cause, Family};

/// The lead, in rows, by which 81 columns beat those next to them before the sample has ended.
const CLEAR_LEAD: usize = 4;

enum Undecided {
    MoreRows,
    Refused(Cause),
}

impl From<Cause> for Undecided {
    fn from(cause: Cause) -> Self {
        Self::Refused(cause)
    }
}

impl Survey<'_> {
    /// The schema, if more rows could not change it. `header` may be empty.
    pub fn verdict(&self, header: &[String]) -> Option<Schema> {
        Choice { survey: self, header, is_final: false }.schema().ok()
    }

    /// The schema, going by the rows so far.
    pub fn conclude(&self, header: &[String]) -> Result<Schema, Cause> {
        Choice { survey: self, header, is_final: true }.schema().map_err(
            |undecided| match undecided {
                Undecided::Refused(cause) => cause,
                Undecided::MoreRows => unreachable!("a final choice does not wait"),
            },
        )
    }
}

struct Choice<'a> {
    survey: &'a Survey<'a>,
    header: &'a [String],
    is_final: bool,
}

type Candidate<'a> = (Place, &'a Tally);

impl<'a> Choice<'a> {
    fn schema(&self) -> Result<Schema, Undecided> {
        let options = self.survey.options;
        let puzzle = match &options.puzzle_column {
            Some(wanted) => self.named(wanted, "--puzzle-column")?,
            None => self.puzzle()?,
        };
        if let Some(tally) = self.survey.tallies.get(&puzzle)
            && let Some((line, damage)) = tally.hopeless.clone()
            && tally.boards() == 0
            && 2 * tally.hopeless_rows > self.survey.rows()
        {
            return Err(Cause::AllDamaged { line, damage }.into());
        }
        let answer = match &options.answers {
            Answers::Ignored => None,
            Answers::Detected => self.answer(puzzle)?,
            Answers::InColumn(wanted) => Some(self.named(wanted, "--answer-column")?),
        };
        if answer.is_some_and(|answer| answer.overlaps(puzzle)) {
            return Err(Cause::AnswerIsPuzzle.into());
        }
        let schema = Schema::new(self.header, self.width_around(puzzle), puzzle, answer);
        if options.other_columns.iter().any(|wanted| schema.find(wanted, "").is_err()) {
            self.read_on()?;
        }
        Ok(schema)
    }

    fn read_on(&self) -> Result<(), Undecided> {
        if self.is_final { Ok(()) } else { Err(Undecided::MoreRows) }
    }

    fn width(&self) -> usize {
        self.survey.widths.iter().copied().max().unwrap_or(1).max(self.header.len())
    }

    /// Rows of 81 cells must all be as wide, so there a long one is a fault, not more columns.
    fn width_around(&self, puzzle: Place) -> usize {
        let mut widths = self.survey.widths.clone();
        widths.sort_unstable();
        match widths.get(widths.len().saturating_sub(1) / 2) {
            Some(&median) if puzzle.width > 1 => median.max(self.header.len()),
            _ => self.width(),
        }
    }

    fn name(&self, place: Place) -> &str {
        self.header.get(place.first).map_or("", String::as_str)
    }

    /// What a user would type for each place.
    fn labels(&self, places: impl IntoIterator<Item = Place>) -> Vec<String> {
        let label = |place| match self.name(place) {
            name if name.is_empty() || name.parse::<usize>().is_ok() => {
                (place.first + 1).to_string()
            }
            name => name.to_owned(),
        };
        places.into_iter().map(label).collect()
    }

    fn columns(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.width()).map(Place::field)
    }

    fn named(&self, wanted: &str, flag: &'static str) -> Result<Place, Cause> {
        let is_only_column =
            self.header.is_empty() && self.width() == 1 && names::is_puzzle(wanted);
        let column =
            schema::find(self.header, self.width(), wanted).or(is_only_column.then_some(0));
        let column =
            column.ok_or_else(|| schema::unknown(&self.labels(self.columns()), wanted, flag))?;
        let has_cells = self.survey.tallies.contains_key(&Place::cells(column))
            || self.survey.options.family == Some(Family::Cells);
        Ok(if has_cells { Place::cells(column) } else { Place::field(column) })
    }

    /// The places that hold boards, of which none overlaps `taken` or another.
    fn candidates(&self, taken: Option<Place>) -> Result<Vec<Candidate<'a>>, Undecided> {
        let tallies = self.survey.tallies.iter().map(|(&place, tally)| (place, tally));
        let free = tallies.filter(|(place, _)| taken.is_none_or(|taken| !taken.overlaps(*place)));
        let (mut chosen, mut spans): (Vec<_>, Vec<_>) =
            free.partition(|(place, _)| place.width == 1);

        // Cells are numbered in a header, unlike an index or a rating beside them.
        let is_numbered = |name: &String| name.contains(|c: char| c.is_ascii_digit());
        let fits = |(place, _): &Candidate| {
            self.header.get(place.columns()).is_some_and(|names| names.iter().all(is_numbered))
        };
        if spans.iter().any(fits) {
            spans.retain(fits);
        }
        // Shifted by a column, a board nearly always clashes.
        let score = |tally: &Tally| tally.boards() + tally.without_clash;
        spans.sort_by_key(|(_, tally)| Reverse(score(tally)));
        while let Some(&(best, tally)) = spans.first() {
            let rival = spans[1..].iter().find(|(place, _)| place.overlaps(best));
            let lead = rival.map_or(CLEAR_LEAD, |(_, rival)| score(tally) - score(rival));
            if lead < CLEAR_LEAD || tally.without_clash == 0 {
                self.read_on()?;
            }
            if let Some(&(rival, _)) = rival.filter(|_| lead == 0 || self.survey.rows() == 1) {
                let mut both = [best, rival];
                both.sort();
                let ask = if taken.is_some() {
                    Cause::SeveralAnswerColumns
                } else {
                    Cause::SeveralPuzzleColumns
                };
                return Err(ask(self.labels(both)).into());
            }
            chosen.retain(|(place, _)| !place.overlaps(best));
            chosen.push((best, tally));
            spans.retain(|(place, _)| !place.overlaps(best));
        }
        chosen.sort_by_key(|&(place, _)| place);
        Ok(chosen)
    }

    fn puzzle(&self) -> Result<Place, Undecided> {
        let candidates = self.candidates(None)?;
        let those = |test: &dyn Fn(&Candidate) -> bool| -> Vec<Place> {
            candidates.iter().filter(|each| test(each)).map(|&(place, _)| place).collect()
        };
        let is_named = |place: Place| names::is_puzzle(self.name(place));
        let open = those(&|(_, tally)| tally.with_blanks > 0);
        let named_and_open = those(&|&(place, tally)| is_named(place) && tally.with_blanks > 0);
        let named = self.columns().find(|&place| is_named(place));
        let is_answer = |place: Place| names::suggests_answer(self.name(place));
        let known =
            self.columns().find(|&place| names::is_known(self.name(place)) && !is_answer(place));
        // One row settles it only if that could not be an answer beside a damaged or missing puzzle.
        let is_plain = |only: Place| {
            let is_beside_solution = self.header.is_empty() && candidates.len() > 1;
            (self.survey.tallies[&only].sparse > 0 || is_beside_solution)
                && named.or(known).is_none_or(|place| place == only)
                && !is_answer(only)
                && candidates.iter().all(|(_, tally)| tally.boards() > 0)
        };
        match (&named_and_open[..], &open[..], &candidates[..]) {
            (&[only], ..) => return Ok(only),
            (_, &[only], _) if is_plain(only) => return Ok(only),
            (.., &[(only, _)]) if self.width() <= only.width => return Ok(only),
            _ => self.read_on()?,
        }

        let mut likely = those(&|&(place, tally)| {
            let mostly_open = tally.with_blanks > 0 && tally.with_blanks >= tally.full;
            mostly_open && !is_answer(place) || is_named(place)
        });
        if likely.is_empty() && named.is_none() {
            likely = open.clone();
        }
        match likely[..] {
            [only] => return Ok(only),
            [_, _, ..] => return Err(Cause::SeveralPuzzleColumns(self.labels(likely)).into()),
            [] => {}
        }
        // No row so far has a sound puzzle with blanks.
        let damaged = those(&|&(place, tally)| tally.damaged > tally.boards() && !is_answer(place));
        let full = those(&|&(place, _)| !is_answer(place));
        let any = candidates.first().map(|&(place, _)| place);
        let first = match self.survey.options.family {
            Some(Family::Cells) => Some(Place::cells(0)),
            _ => Some(Place::field(0)).filter(|_| self.width() <= 1 || self.survey.rows() == 0),
        };
        let found = damaged.first().or(full.first()).copied().or(named).or(known).or(any).or(first);
        Ok(found.ok_or_else(|| Cause::NoPuzzleColumn(self.labels(self.columns())))?)
    }

    fn answer(&self, puzzle: Place) -> Result<Option<Place>, Undecided> {
        // A model's first answers may be missing or unreadable, so one row settles little.
        let is_settled = self.survey.evidence().1 == 2 * self.survey.rows() && self.width() == 2;
        if (self.header.is_empty() || self.width() > puzzle.width) && !is_settled {
            self.read_on()?;
        }
        let with_boards = self.candidates(Some(puzzle))?.into_iter().filter(|&(place, tally)| {
            let is_likely = tally.boards() > 0 || 2 * tally.damaged > self.survey.rows();
            is_likely && !names::repeats_puzzle(self.name(place))
        });
        let has_numbers =
            |place: Place| self.survey.numbers.get(place.first).is_some_and(|&n| n > 0);
        let by_name = self.columns().filter(|&place| {
            names::is_answer(self.name(place)) && !has_numbers(place) && !place.overlaps(puzzle)
        });
        let mut places: Vec<Place> = with_boards.map(|(place, _)| place).chain(by_name).collect();
        places.sort();
        places.dedup();
        match places[..] {
            [] | [_] => Ok(places.pop()),
            _ => Err(Cause::SeveralAnswerColumns(self.labels(places)).into()),
        }
    }
}
