//! Which board in a prompt is the puzzle, and which in a model's reply is the answer.
//!
//! The rule is the same at every size. A reply with `<answer>…</answer>`, or with a board in
//! `\boxed{…}`, is judged by the last of those alone. Otherwise its last board counts, sound or not,
//! unless the start of another follows it. What a model thinks within `<think>` is never its answer.
//!
//! ```text
//! <think>4839…</think> <answer>8439…</answer> Row 1: 8 4 3 …      only 8439… is judged
//! So it is \boxed{8439…}, and r1c1 is \boxed{8}                   so it is here
//! ```

use super::find::{FoundBoard, find_with_leftovers};
use crate::board::BoardView;
use crate::input::board::{CellBuffer, Notation, ParsedBoard};
use crate::rows::Damage;

/// A row of the smallest board.
const FEWEST_CELLS: usize = 4;

/// The last board with blanks. If that only fills in an earlier one, as in `Solve P. After one step
/// we have P′`, the earlier one is the puzzle. `None` if there is none.
pub fn puzzle_in(prompt: &str, notation: &Notation) -> Option<Result<ParsedBoard, Damage>> {
    let (mut found, leftovers) = find_with_leftovers(prompt, notation);
    let last = found.iter().rposition(|it| it.has_blanks(notation))?;
    Some(found.remove(last).board.and_then(|puzzle| {
        let is_example = leftovers
            .iter()
            .any(|(before, it)| *before > last && it.follows_example(puzzle.view()));
        if is_example {
            return Err(Damage::LaterAttempt);
        }
        let mut earlier = found.into_iter().take(last).filter_map(|it| it.board.ok());
        let start = earlier.find(|it| is_filled_in(it.view(), puzzle.view()));
        Ok(start.unwrap_or(puzzle))
    }))
}

/// An empty grid that shows the format is no puzzle, though every board fills it in.
fn is_filled_in(start: BoardView, later: BoardView) -> bool {
    start.clue_count() >= start.shape.size() && start.first_changed(later.cells).is_none()
}

/// The reply without its `<think>…</think>`. The first tag may be in the prompt, and the reply may
/// be cut off before the second.
pub fn without_thinking(reply: &str) -> String {
    let said = reply.split_inclusive("</think>").map(|part| match part.split_once("<think>") {
        Some((before, _)) => before,
        None if part.ends_with("</think>") => "",
        None => part,
    });
    Vec::from_iter(said).join("\n")
}

/// The last board of a reply that marks no answer. `None` if there is none.
///
/// A reply may repeat its `puzzle` after the answer, so a board with no more clues than that counts
/// only if there is no other.
pub fn answer_in(
    reply: &str,
    puzzle: Option<BoardView>,
    notation: &Notation,
) -> Option<Result<CellBuffer, Damage>> {
    let given = puzzle.map_or(notation.most_clues(), BoardView::clue_count);
    let is_attempt = |it: &FoundBoard| !it.has_blanks(notation) || it.clues(notation) > given;
    let (found, leftovers) = find_with_leftovers(reply, notation);
    let (place, last) = found.into_iter().enumerate().reduce(|before, next| {
        let replaces =
            is_attempt(&next.1) >= is_attempt(&before.1) && !only_checks(&next.1, &before.1);
        if replaces { next } else { before }
    })?;
    Some(last.board.and_then(|answer| {
        let is_taken_back =
            leftovers.iter().any(|(before, it)| *before > place && it.takes_back(answer.view()));
        if is_taken_back { Err(Damage::LaterAttempt) } else { Ok(answer.cells.digits) }
    }))
}

/// Whether the rows of `listed` are the columns or the boxes of `earlier`, as a reply lists them to check it.
fn only_checks(listed: &FoundBoard, earlier: &FoundBoard) -> bool {
    let (Ok(listed), Ok(earlier)) = (&listed.board, &earlier.board) else { return false };
    let (listed, earlier) = (listed.view(), earlier.view());
    let size = earlier.shape.size();
    let lists_from = |first_house: usize| {
        let cell = |at: usize| earlier.shape.cell_at(first_house + at / size, at % size);
        (0..size * size).all(|at| listed.cells[at] == earlier.cells[cell(at)])
    };
    lists_from(size) || lists_from(2 * size)
}

/// The content of the last `<answer>` tags, or of a later `\boxed{…}` that `has_board`.
pub fn marked_answer(reply: &str, has_board: impl Fn(&str) -> bool) -> Option<&str> {
    let lowercase = reply.to_ascii_lowercase();
    let after_tag = |end: usize| Some(lowercase[..end].rfind("<answer>")? + "<answer>".len());
    let in_tags = lowercase.rfind("</answer>").and_then(|end| Some(after_tag(end)?..end));
    let rest = in_tags.as_ref().map_or(0, |it| it.end);
    // A reply may be cut off within its last answer. One that only mentions the tag has no cells there.
    let unclosed =
        after_tag(reply.len()).filter(|&start| start > rest).map(|start| &reply[start..]);
    if unclosed.is_some_and(|content| content.matches(char::is_numeric).count() >= FEWEST_CELLS) {
        return unclosed;
    }
    let boxes = reply[rest..].split("\\boxed{").skip(1).filter_map(up_to_closing_brace);
    boxes.filter(|content| has_board(content)).last().or(in_tags.map(|content| &reply[content]))
}

fn up_to_closing_brace(text: &str) -> Option<&str> {
    let mut depth = 1;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    end.map(|end| &text[..end])
}
