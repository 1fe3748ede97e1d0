//! What people call their columns. Content decides first; these only settle what it leaves open.

const PUZZLE: [&str; 8] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "problems"];
const PERHAPS_PUZZLE: [&str; 9] =
    ["sudoku", "board", "grid", "input", "inputs", "mission", "initial", "unsolved", "prompt"];
const ANSWER: [&str; 6] =
    ["solution", "solutions", "answer", "answers", "prediction", "predictions"];
const PERHAPS_ANSWER: [&str; 12] = [
    "solved",
    "pred",
    "predicted",
    "truth",
    "target",
    "label",
    "labels",
    "output",
    "response",
    "completion",
    "result",
    "attempt",
];

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
}

fn mentions(name: &str, names: &[&str]) -> bool {
    name.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, names))
}

pub fn is_puzzle(name: &str) -> bool {
    is_one_of(name, &PUZZLE)
}

pub fn is_answer(name: &str) -> bool {
    is_one_of(name, &ANSWER)
}

pub fn suggests_answer(name: &str) -> bool {
    mentions(name, &ANSWER) || mentions(name, &PERHAPS_ANSWER)
}

/// Whether a column of boards holds another form of the puzzle, and so no answer.
pub fn repeats_puzzle(name: &str) -> bool {
    !suggests_answer(name) && (mentions(name, &PUZZLE) || is_one_of(name, &["canonical"]))
}

/// Whether a line with this field is surely a header.
pub fn is_known(name: &str) -> bool {
    is_puzzle(name) || is_one_of(name, &PERHAPS_PUZZLE) || is_answer(name)
}
