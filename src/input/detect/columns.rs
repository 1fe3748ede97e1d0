//! From a [`Profile`] to the columns of the puzzles and the answers, or to a question for the user.

use std::cmp::Reverse;

use super::content::Kind::{self, *};
use super::evidence::{Evidence, Labelled};
use super::profile::{Profile, Values};
use crate::input::board::{Blank, ParsedBoard, resembles_puzzle};
use crate::input::error::InputErrorKind;
use crate::input::options::{Answers, Layout};
use crate::input::record::{
    BoardPlace, FIRST_NESTED, SampledColumns, Schema, UsualRow, column_names as names, is_puzzle,
    schema, suggests_answer, suggests_puzzle,
};
use crate::message::Setting;
use crate::rows::Damage;

/// A board of 81 columns that stands beside a column of digits could start in two places. After
/// this many rows without a clash, the place that was chosen is not in doubt.
const ROWS_TO_PLACE_CELLS: usize = 4;

/// Why a column could hold the puzzles, from the best reason to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It is called `puzzle` or the like, and has boards with blanks.
    NamedPuzzles,
    /// Its boards have as few clues as puzzles do.
    SparseBoards,
    /// It is called `puzzle`, `board` or `prompt`, and has boards of some kind.
    LikelyName,
    /// All its boards are damaged, or stand within text.
    UnreadableBoards,
    /// It has such a name, and text without a board.
    NameAlone,
    /// Its boards are nearly full, but some have blanks.
    Blanks,
}

pub fn choose_columns(profile: &Profile) -> Result<Schema, InputErrorKind> {
    let options = profile.options;
    if options.is_answer_file {
        return choose_answers_alone(profile);
    }
    for (_, wanted, setting) in options.rules.named() {
        named(profile, wanted, setting)?;
    }
    let puzzle = match &options.puzzle_column {
        Some(wanted) => named(profile, wanted, Setting::PuzzleColumn)?,
        None => find_puzzles(profile)?,
    };
    refuse_unreadable(profile, puzzle)?;
    let (answer, had_answer_choice) = match &options.answers {
        Answers::Ignored => (None, false),
        Answers::InColumn(wanted) => (Some(named(profile, wanted, Setting::AnswerColumn)?), false),
        Answers::Detected => find_answers(profile, puzzle)?,
    };
    if answer.is_some_and(|answer| answer.overlaps(puzzle)) {
        return Err(InputErrorKind::AnswerIsPuzzle);
    }
    Ok(Schema { had_answer_choice, ..schema_of(profile, puzzle, answer) })
}

/// The sound boards of each place, puzzles or not.
pub fn evidence_in(profile: &Profile) -> Evidence {
    let (Ok(all) | Err(all)) = places(profile, None);
    let boards = |place| profile[place].boards.iter().map(|(_, board)| board.clone()).collect();
    let with_rules = |(line, board): &(u64, ParsedBoard)| {
        Some((board.clone(), profile.rules_by_line.get(line)?.clone()))
    };
    Evidence {
        rows: profile.rows,
        variants: all.iter().flat_map(|&it| &profile[it].boards).filter_map(with_rules).collect(),
        labelled: Labelled::of(profile.rules_by_line.values()),
        columns: all.into_iter().map(boards).collect(),
        ..Evidence::default()
    }
}

/// The schema of a file of answers, which may repeat the puzzles beside them.
fn choose_answers_alone(profile: &Profile) -> Result<Schema, InputErrorKind> {
    let schema =
        |place| Schema { skips_nothing: true, sampled: None, ..schema_of(profile, place, None) };
    if let Answers::InColumn(wanted) = &profile.options.answers {
        return named(profile, wanted, Setting::AnswerColumn).map(schema);
    }
    let several = |places| InputErrorKind::SeveralAnswerColumns(labels(profile, places));
    let mut all = places(profile, None).map_err(several)?;
    if all.len() > 1 {
        all.retain(|&place| may_hold_answers(profile, place));
        all = without_parts_of_replies(profile, &all);
    }
    // Beside a `prompt`, the other column has the answers. But replies may quote their puzzles, so
    // boards with blanks rule a column out only if it has no name, or that of a puzzle or a prompt.
    let holds_puzzles = |place: BoardPlace| {
        let (name, values) = (profile.name(place.first), &profile[place]);
        let is_prompt =
            names::is_message_text(name) && place.first >= FIRST_NESTED && !values.is_in_reply;
        (name.is_empty() || suggests_puzzle(name) || is_prompt)
            && claim(profile, place, 0).is_some_and(|it| it <= Claim::LikelyName)
    };
    if all.len() > 1 {
        all.retain(|&place| !holds_puzzles(place));
    }
    match all[..] {
        [] => Err(InputErrorKind::NoAnswerColumn(all_labels(profile))),
        [only] => Ok(schema(only)),
        _ => Err(several(all)),
    }
}

fn schema_of(profile: &Profile, puzzle: BoardPlace, answer: Option<BoardPlace>) -> Schema {
    let Profile { options, rows, .. } = *profile;
    // A column counts as one of boards if a quarter of its rows have one. A single board may have
    // come from a row whose fields are shifted.
    let fewest = rows.div_ceil(4).max(if rows > 2 { 2 } else { 1 });
    let mut other_boards = places(profile, Some(puzzle)).unwrap_or_default();
    other_boards.retain(|&place| profile[place].boards.len() >= fewest);
    let ends = answer.iter().chain([&puzzle]).map(|place| place.columns().end);
    let width = ends.filter(|&end| end <= FIRST_NESTED).fold(profile.width, usize::max);
    let seeks_answers = options.answers == Answers::Detected;
    let is_empty = |&column: &usize| {
        let is_in_a_board = answer.iter().chain([&puzzle]).any(|it| it.columns().contains(&column));
        let values = &profile[BoardPlace::field(column)];
        values.kinds.is_empty() && values.boards.is_empty() && !is_in_a_board
    };
    let empty = || (0..profile.width).filter(is_empty).collect();
    Schema {
        notation: *options.notation(),
        nested: profile.nested.clone(),
        answer,
        rules: if options.is_answer_file { Default::default() } else { profile.rules.clone() },
        sampled: seeks_answers.then(|| SampledColumns::new(&profile.nested, empty())),
        usual: usual_row(profile, puzzle, &other_boards),
        other_boards,
        ..Schema::new(profile.names, width, puzzle)
    }
}

/// Whether more rows could hardly change the `schema`, so that a pipe need not be waited for.
pub fn is_beyond_doubt(profile: &Profile, schema: &Schema) -> bool {
    let (Profile { options, width, .. }, puzzle) = (profile, schema.puzzle);
    let is_plain = claim(profile, puzzle, 0).is_some_and(|it| it <= Claim::SparseBoards);
    let rivals = profile.places.keys().filter(|it| it.width > 1 && it.overlaps(puzzle));
    let needed = if rivals.count() > 1 { ROWS_TO_PLACE_CELLS } else { 1 };
    // A model's first answers may be missing or unreadable. So the answers' column is sure only if
    // no other is left, as in `P,S`.
    let has_answers = options.answers != Answers::Detected
        || *width == 2 && schema.other_boards.len() == 1 && schema.nested.is_empty()
        || *width == puzzle.width && !profile.names.is_empty();
    (is_plain || *width == 1 || options.puzzle_column.is_some())
        && (puzzle.width == 1 || without_clash(&profile[puzzle]) >= needed)
        && has_answers
}

fn find_puzzles(profile: &Profile) -> Result<BoardPlace, InputErrorKind> {
    let several = |places| InputErrorKind::SeveralPuzzleColumns(labels(profile, places));
    let mut all = places(profile, None).map_err(several)?;
    let most = all.iter().map(|&it| profile[it].count(&[Puzzle, DamagedBoard])).max().unwrap_or(0);
    let Some(best) = all.iter().filter_map(|&place| claim(profile, place, most)).min() else {
        let none = || InputErrorKind::NoPuzzleColumn(all_labels(profile));
        return last_resort(profile, &all).ok_or_else(none);
    };
    all.retain(|&place| claim(profile, place, most) == Some(best));
    // Of several unreadable columns, the first is as good as any to report.
    let is_unreadable = matches!(best, Claim::UnreadableBoards | Claim::NameAlone);
    all.truncate(if is_unreadable { 1 } else { all.len() });
    // `solve --keep all` writes the puzzles twice, as `puzzle` and under the input's name for them.
    let first = all[0];
    if profile.name(first.first) == "puzzle" && best == Claim::NamedPuzzles {
        let cells = |place| profile[place].boards.iter().map(|(line, it)| (line, &it.cells.digits));
        all.retain(|&place| place == first || !cells(place).eq(cells(first)));
    }
    // In `P,P` under the header `puzzle`, the second column has no name to say that it holds
    // anything but puzzles. So the user is asked.
    let is_unnamed_rival = |&it: &BoardPlace| {
        let has_puzzles = claim(profile, it, most) == Some(Claim::SparseBoards)
            || 2 * profile[it].count(&[PuzzleInText]) > profile.rows;
        has_puzzles && profile.name(it.first).is_empty() && !all.contains(&it)
    };
    let rivals = Vec::from_iter(
        places(profile, Some(all[0])).unwrap_or_default().into_iter().filter(is_unnamed_rival),
    );
    all.extend(rivals);
    if all.len() == 1 { Ok(all[0]) } else { Err(several(all)) }
}

/// `most` is the largest number of puzzles in any column. One with no more than half as many has
/// got them from rows whose fields are shifted, so its boards give it no claim.
fn claim(profile: &Profile, place: BoardPlace, most: usize) -> Option<Claim> {
    let (name, values) = (profile.name(place.first), &profile[place]);
    let (has_blanks, has_full) = (values.has(&[Puzzle]), values.has(&[FullBoard]));
    let is_unreadable = values.has(&[DamagedBoard, PuzzleInText]);
    let is_sparse =
        values.median_clues().is_some_and(|clues| clues <= profile.options.notation().most_clues())
            && 4 * values.boards.len() >= values.damage.len()
            && 2 * values.count(&[Puzzle, DamagedBoard]) > most;
    let has_name = suggests_puzzle(name);
    Some(match () {
        () if is_puzzle(name) && has_blanks => Claim::NamedPuzzles,
        () if is_puzzle(name) && (has_full || is_unreadable) => Claim::LikelyName,
        () if suggests_answer(name) => return None,
        () if is_sparse => Claim::SparseBoards,
        () if has_name && (has_blanks || is_unreadable) && !has_full => Claim::LikelyName,
        () if is_unreadable && values.boards.is_empty() => Claim::UnreadableBoards,
        () if has_name && !values.is_mostly(Kind::NOT_TEXT) => Claim::NameAlone,
        () if has_blanks => Claim::Blanks,
        () => return None,
    })
}

/// The puzzles' column where none has a claim, as in a file of solutions.
///
/// `id,solution` is read as full puzzles. But in `bbcadb…,S` and in `,S` the first column may be
/// puzzles that cannot be read, and solutions must not stand in for those, so there is none.
fn last_resort(profile: &Profile, all: &[BoardPlace]) -> Option<BoardPlace> {
    let first_with = |kinds| all.iter().copied().find(|&place| profile[place].has(kinds));
    let fallback = match first_with(&[FullBoard, DamagedBoard, PuzzleInText, FullBoardInText]) {
        Some(place) => {
            let is_rival = |&it: &BoardPlace| {
                profile[it].is_mostly(&[Code]) || profile[it].kinds.is_empty() && it < place
            };
            let mut others = all.iter().filter(|&&it| it != place && it.first < profile.width);
            Some(place).filter(|_| !others.any(is_rival))
        }
        None if profile.options.layout == Some(Layout::Cells) => {
            Some(BoardPlace::cells(0, profile.options.notation()))
        }
        None => (profile.width <= 1 || profile.rows == 0).then(|| BoardPlace::field(0)),
    };
    first_with(&[Puzzle]).or(fallback)
}

/// Stops the run where every row would be `malformed` for one reason, such as `4.30021E+78`.
fn refuse_unreadable(profile: &Profile, puzzle: BoardPlace) -> Result<(), InputErrorKind> {
    let values = &profile[puzzle];
    let mut hopeless = values.damage.clone();
    hopeless.retain(|(_, damage)| matches!(damage, Damage::Rounded(_) | Damage::OtherSize { .. }));
    if resembles_puzzle(profile.name(puzzle.first), profile.options.notation()) {
        Err(InputErrorKind::PuzzlesAsKeys)
    } else if values.boards.is_empty() && 2 * hopeless.len() > profile.rows {
        let (line, damage) = hopeless.swap_remove(0);
        Err(InputErrorKind::AllDamaged { line, size: profile.options.notation().size(), damage })
    } else if values.boards.is_empty() && values.has(&[PuzzleInText, FullBoardInText]) {
        Err(InputErrorKind::BoardsInText)
    } else {
        Ok(())
    }
}

/// The one place that could hold answers, and whether any other holds text.
fn find_answers(
    profile: &Profile,
    puzzle: BoardPlace,
) -> Result<(Option<BoardPlace>, bool), InputErrorKind> {
    let several = |places| InputErrorKind::SeveralAnswerColumns(labels(profile, places));
    let all = places(profile, Some(puzzle)).map_err(several)?.into_iter();
    let (answers, rest): (Vec<_>, Vec<_>) = all.partition(|&it| may_hold_answers(profile, it));
    let answers = without_parts_of_replies(profile, &answers);
    let has_text = rest.iter().any(|&place| !profile[place].is_mostly(Kind::NOT_TEXT));
    if answers.len() > 1 { Err(several(answers)) } else { Ok((answers.first().copied(), has_text)) }
}

/// If some replies are JSON, such as `{"grid": …}`, both `reply` and `reply.grid` have boards. With
/// extraction, `reply` gives those of both, so there is nothing to ask the user.
fn without_parts_of_replies(profile: &Profile, places: &[BoardPlace]) -> Vec<BoardPlace> {
    let is_part = |place: &BoardPlace| {
        let Some(index) = place.first.checked_sub(FIRST_NESTED) else { return false };
        let whole = BoardPlace::field(profile.nested[index].parent);
        profile.options.syntax.extract
            && places.contains(&whole)
            && !profile[whole].boards.is_empty()
    };
    places.iter().copied().filter(|place| !is_part(place)).collect()
}

/// A model's column must never be passed over in favour of the true solutions. So a column counts if
/// it has boards, or if it has a name like `completion` though no reply in the sample has a board.
fn may_hold_answers(profile: &Profile, place: BoardPlace) -> bool {
    let (name, values) = (profile.name(place.first), &profile[place]);
    let is_prompt = suggests_puzzle(name) && !values.has(&[FullBoardInText])
        || name.eq_ignore_ascii_case("instruction");
    let has_boards = !values.boards.is_empty()
        || 2 * values.damage.len() > profile.rows
        || values.has(&[PuzzleInText, FullBoardInText]) && !is_prompt;
    // `label` may hold answers, but not if it holds `easy` and `hard`.
    let has_labels =
        !values.kinds.is_empty() && values.count(&[Word, Digit, Number]) == values.kinds.len();
    let is_named = names::is_answer(name)
        || values.is_in_reply && names::is_message_text(name)
        || suggests_answer(name) && !has_labels;
    has_boards && !names::repeats_puzzle(name) || is_named && !values.is_mostly(Kind::NOT_TEXT)
}

/// The places where a board could stand, which overlap neither `taken` nor one another.
///
/// In `3,0,0,4,…` with 82 fields, the board could start in the first or in the second. The error is
/// two such places that fit equally well.
fn places(
    profile: &Profile,
    taken: Option<BoardPlace>,
) -> Result<Vec<BoardPlace>, Vec<BoardPlace>> {
    let free = profile.usual_places().filter(|&it| taken.is_none_or(|taken| !taken.overlaps(it)));
    let (mut chosen, mut spans): (Vec<_>, Vec<_>) = free.partition(|place| place.width == 1);

    // Under `id,c0,c1,…`, the cells are the columns that have a number in their name.
    let has_number = |column| profile.name(column).contains(char::is_numeric);
    if spans.iter().any(|place| place.columns().all(has_number)) {
        spans.retain(|place| place.columns().all(has_number));
    }
    // Read from one column too early or too late, a board nearly always has a digit twice in a house.
    let score = |place| profile[place].boards.len() + without_clash(&profile[place]);
    spans.sort_by_cached_key(|&place| Reverse(score(place)));
    while let Some(&best) = spans.first() {
        if let Some(&rival) = spans[1..].iter().find(|place| place.overlaps(best))
            && (score(rival) == score(best) || profile.rows == 1)
        {
            return Err(vec![best.min(rival), best.max(rival)]);
        }
        chosen.retain(|place| !place.overlaps(best));
        spans.retain(|place| !place.overlaps(best));
        chosen.push(best);
    }
    chosen.sort();
    Ok(chosen)
}

fn without_clash(values: &Values) -> usize {
    values.count_boards(|board| board.view().clash().is_none())
}

fn usual_row(profile: &Profile, puzzle: BoardPlace, others: &[BoardPlace]) -> UsualRow {
    let (puzzles, end, notation) =
        (&profile[puzzle], puzzle.columns().end, profile.options.notation());
    let gaps = puzzles.count_boards(|board| board.cells.has_gaps);
    let fewest_clues = others.iter().filter_map(|&place| profile[place].median_clues()).min();
    let cells = notation.cells();
    UsualRow {
        fields: None,
        named_fields: profile.names.len(),
        blank: Blank::commonest(puzzles.boards.iter().filter_map(|(_, board)| board.cells.blank)),
        has_gaps: gaps > 1 || 2 * gaps > profile.rows,
        digits_follow: profile.places.contains_key(&BoardPlace::cells(end, notation))
            || profile[BoardPlace::field(end)].is_mostly(&[Digit]),
        // Any board is a puzzle if no column has others, and any with a blank if those are full. If
        // they have blanks too, the limit is halfway between the two, provided that they are far apart.
        puzzle_clues_below: match (puzzles.median_clues(), fewest_clues) {
            (_, None) => cells + 1,
            (_, Some(other)) if other == cells => cells,
            (Some(own), Some(other)) if own + cells / 8 < other => own.midpoint(other),
            _ => 0,
        },
    }
}

/// The place that starts with the column that the user calls `wanted`.
fn named(profile: &Profile, wanted: &str, setting: Setting) -> Result<BoardPlace, InputErrorKind> {
    let is_only_column = profile.names.is_empty() && profile.width == 1 && is_puzzle(wanted);
    let column = profile.find(wanted).or(is_only_column.then_some(0));
    let column = column.ok_or_else(|| schema::unknown(&all_labels(profile), wanted, setting))?;
    let cells = BoardPlace::cells(column, profile.options.notation());
    let has_cells = profile.places.contains_key(&cells)
        || profile.options.layout == Some(Layout::Cells) && column < FIRST_NESTED;
    Ok(if has_cells { cells } else { BoardPlace::field(column) })
}

/// What a user would type for each place.
fn labels(profile: &Profile, places: Vec<BoardPlace>) -> Vec<String> {
    let label = |place: &BoardPlace| match profile.name(place.first) {
        name if name.is_empty() || name.parse::<usize>().is_ok() => (place.first + 1).to_string(),
        name => name.to_owned(),
    };
    places.iter().map(label).collect()
}

fn all_labels(profile: &Profile) -> Vec<String> {
    labels(profile, (0..profile.width).map(BoardPlace::field).collect())
}
