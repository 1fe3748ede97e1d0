//! Finds every column that could hold answers, so that a model's are never passed over.

use super::profile::{PlaceProfile, Profile};
use crate::input::column_names::{
    is_answer, is_message_text, repeats_puzzle, suggests_answer, suggests_puzzle,
};
use crate::input::schema::{BoardPlace, FIRST_NESTED};

pub struct AnswerColumns {
    pub places: Vec<BoardPlace>,
    /// Another column holds text, though nothing shows that it holds answers.
    pub passed_over_text: bool,
}

/// `with_boards` are the places besides the `puzzle` that have boards, sound or not.
pub fn find_answers(
    profile: &Profile,
    width: usize,
    puzzle: BoardPlace,
    with_boards: &[(BoardPlace, &PlaceProfile)],
) -> AnswerColumns {
    let mut places: Vec<BoardPlace> = Vec::new();
    for &(place, found) in with_boards {
        let name = profile.name(place.first);
        let is_prompt = found.boards_in_text == found.puzzles_in_text && suggests_puzzle(name)
            || name.eq_ignore_ascii_case("instruction");
        let has_boards = found.boards() > 0 || 2 * found.damaged > profile.rows;
        if !repeats_puzzle(name) && (has_boards || found.boards_in_text > 0 && !is_prompt) {
            places.push(place);
        }
    }

    let (empty, mut passed_over_text) = (PlaceProfile::default(), false);
    for column in (0..width).chain(FIRST_NESTED..FIRST_NESTED + profile.nested.len()) {
        let place = BoardPlace::field(column);
        let found = profile.places.get(&place).unwrap_or(&empty);
        let is_taken = place.overlaps(puzzle) || places.iter().any(|it| it.overlaps(place));
        if is_taken || found.is_stray || found.is_numeric() || found.containers > found.filled {
            continue;
        }
        // `label` may hold answers, but not if it holds `easy` and `hard`.
        let name = profile.name(column);
        if is_answer(name)
            || found.is_in_reply && is_message_text(name)
            || suggests_answer(name) && (found.labels < found.filled || found.filled == 0)
        {
            places.push(place);
        } else {
            passed_over_text = true;
        }
    }
    places.sort();
    AnswerColumns { places, passed_over_text }
}
