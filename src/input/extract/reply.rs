//! The part of a model's reply that it has marked as its answer.
//!
//! ```text
//! <think>4839…</think> <answer>8439…</answer> Row 1: 8 4 3 …      only 8439… is judged
//! So it is \boxed{8439…}, and r1c1 is \boxed{8}                   so it is here
//! ```

/// A row of the smallest board.
const FEWEST_CELLS: usize = 4;

/// The content of the last `<answer>` tags, or of a later `\boxed{…}` that `has_board`.
pub fn marked_answer(reply: &str, has_board: impl Fn(&str) -> bool) -> Option<&str> {
    let in_tags = reply.rsplit_once("</answer>").and_then(|(before, after)| {
        before.rsplit_once("<answer>").map(|(_, content)| (content, after))
    });
    let rest = in_tags.map_or(reply, |(_, after)| after);
    // A reply may be cut off within its last answer. One that only mentions the tag has no cells there.
    let unclosed = rest.rsplit_once("<answer>").map(|(_, content)| content);
    if unclosed.is_some_and(|content| content.matches(char::is_numeric).count() >= FEWEST_CELLS) {
        return unclosed;
    }
    let boxes = rest.split("\\boxed{").skip(1).filter_map(up_to_closing_brace);
    boxes.filter(|content| has_board(content)).last().or(in_tags.map(|(content, _)| content))
}

fn up_to_closing_brace(text: &str) -> Option<&str> {
    let mut depth = 1;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    end.map(|end| &text[..end])
}
