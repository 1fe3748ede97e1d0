//! What people call their columns. Content decides first; these only settle what it leaves open.

const PUZZLE: [&str; 8] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "problems"];
const PERHAPS_PUZZLE: [&str; 9] =
    ["sudoku", "board", "grid", "input", "inputs", "mission", "initial", "unsolved", "prompt"];
const ANSWER: [&str; 6] =
    ["solution", "solutions", "answer", "answers", "prediction", "predictions"];
/// What a model's text is called.
const REPLY: [&str; 17] = [
    "pred",
    "preds",
    "predicted",
    "output",
    "outputs",
    "response",
    "responses",
    "completion",
    "completions",
    "reply",
    "replies",
    "generation",
    "generations",
    "generated",
    "assistant",
    "guess",
    "attempt",
];
/// Names that columns of answers have, and columns of words such as `easy` or `ok` too.
const PERHAPS_ANSWER: [&str; 7] =
    ["solved", "truth", "target", "label", "labels", "result", "ideal"];

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
}

/// The words of `model_answer`, `modelAnswer` or `choices.0.answer`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).filter(|part| !part.is_empty()).flat_map(|part| {
        let is_hump = |&at: &usize| {
            part[..at].ends_with(char::is_lowercase) && part[at..].starts_with(char::is_uppercase)
        };
        let last_hump = part.char_indices().map(|(at, _)| at).rfind(is_hump).unwrap_or(0);
        [&part[..last_hump], &part[last_hump..]].into_iter().filter(|word| !word.is_empty())
    })
}

fn mentions(name: &str, names: &[&str]) -> bool {
    words(name).any(|word| is_one_of(word, names))
}

/// The last key of a path such as `metadata.puzzle`.
pub fn last_key(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

pub fn is_puzzle(name: &str) -> bool {
    is_one_of(last_key(name), &PUZZLE)
}

/// Whether the puzzles may be under this name, as under `board` or `prompt`.
pub fn suggests_puzzle(name: &str) -> bool {
    (is_puzzle(name) || is_one_of(last_key(name), &PERHAPS_PUZZLE)) && !suggests_answer(name)
}

/// Whether the name says that the column itself is the answers, as `model_answer` does and
/// `answer_type` does not.
pub fn is_answer(name: &str) -> bool {
    words(name).last().is_some_and(|word| is_one_of(word, &ANSWER) || is_one_of(word, &REPLY))
        || is_message_text(name) && mentions(name, &["choices", "candidates"])
}

/// Whether it is where a chat's turn or an API's reply has its text.
pub fn is_message_text(name: &str) -> bool {
    is_one_of(last_key(name), &["content", "text", "value"])
}

pub fn is_models_role(key: &str, value: &str) -> bool {
    is_one_of(key, &["role", "from"]) && is_one_of(value, &["assistant", "gpt", "model"])
}

pub fn suggests_answer(name: &str) -> bool {
    mentions(name, &ANSWER) || mentions(name, &REPLY) || mentions(name, &PERHAPS_ANSWER)
}

/// Whether a column of boards holds another form of the puzzle, and so no answer.
pub fn repeats_puzzle(name: &str) -> bool {
    !suggests_answer(name) && (mentions(name, &PUZZLE) || is_one_of(name, &["canonical"]))
}

/// Whether it is like `X1`, `c07` or `r1c2`. Such a name may be all symbols of a board.
pub fn is_numbered(name: &str) -> bool {
    matches!(name.trim().as_bytes(), [first, .., b'0'..=b'9'] if first.is_ascii_alphabetic())
}

/// Whether a field with this text is surely a column's name.
pub fn is_known(name: &str) -> bool {
    [&PUZZLE[..], &PERHAPS_PUZZLE, &ANSWER].iter().any(|names| is_one_of(name, names))
}
