//! Files with boards planted in odd places, and what must be true of them: each comes out in a row or
//! the run fails, and no other board comes out.

use super::damaged_files::boards;
use super::transcript::transcript;
use crate::board::{Alphabet, Shape};
use crate::input::options::Options;

/// Any numbers make a case.
#[derive(Clone, Copy, Debug)]
pub struct Planting {
    pub layout: usize,
    pub oddity: usize,
    pub shape: usize,
    /// Where the odd record stands, and how many plain ones follow it.
    pub before: usize,
    pub after: usize,
    pub seed: u64,
}

/// In these, `P` is a puzzle in one word, `C` one with commas between its cells, `L` one as a list,
/// and `G` one with a line for each row. `S` is the solution of the puzzle before it.
struct Layout {
    /// `@` stands for the records.
    file: &'static str,
    record: &'static str,
    between: &'static str,
    /// Odd records that only this layout has.
    odd: &'static [&'static str],
}

const fn lines(file: &'static str, record: &'static str, odd: &'static [&'static str]) -> Layout {
    Layout { file, record, between: "\n", odd }
}

const fn items(file: &'static str, record: &'static str, odd: &'static [&'static str]) -> Layout {
    Layout { file, record, between: ",\n", odd }
}

const ODD_OBJECTS: &[&str] = &[
    r#"{"puzzle": "P", "puzzle": "P"}"#,
    r#"{"puzzle": "P", "other": "P"}"#,
    r#"{"puzzle": "P", "other": {"list": [L]}}"#,
    r#"{"puzzle": ["P", "P"]}"#,
    r#"[{"puzzle": "P"}, {"puzzle": "P"}]"#,
];

const LAYOUTS: &[Layout] = &[
    lines("@", "P", &["P,P", "P P", "P;P", "P\tP", "P,,P", "P|P", "PP", "\"P\",\"P\""]),
    lines("puzzle\n@", "P", &["P,P", "P 7 P", "P,\"L\""]),
    lines("puzzle,solution\n@", "P,S", &["P,S,P", "P,,P", "P,S,\"C\""]),
    lines("id\tpuzzle\n@", "7\tP", &["7\tP\tP", "7\tP\t8\tP", "7\tP P"]),
    lines("@", "P 3.4", &["P 3.4 P", "P 3.4 or else P"]),
    lines("@", "C", &["C,C", "C,P"]),
    lines("@", "G\n", &["G P\n", "See P\nG\n", "G\nG\n", "P\nP\n"]),
    lines("@", r#"{"puzzle": "P"}"#, ODD_OBJECTS),
    lines("@", r#"{"id": 7, "puzzle": L}"#, ODD_OBJECTS),
    lines("@", r#"{"puzzles": ["P"]}"#, &[r#"{"puzzles": ["P", "P"]}"#]),
    lines("@", r#"{"meta": {"puzzle": "P"}}"#, &[r#"{"meta": {"puzzle": "P", "puzzle": "P"}}"#]),
    lines("@", r#"[{"puzzle": "P"}, {"puzzle": "P"}]"#, &[r#"[{"puzzle": "P"}]"#]),
    items("[@]", r#""P""#, &[r#"["P", "P"]"#, r#""P P""#]),
    items("[@]", r#"{"puzzle": "P"}"#, ODD_OBJECTS),
    items(r#"{"data": [@]}"#, r#"{"puzzle": L}"#, ODD_OBJECTS),
    items(r#"{"example": "P", "data": [@]}"#, r#"{"puzzle": "P"}"#, &[]),
    items(r#"{"data": [@], "data": [{"puzzle": "P"}]}"#, r#"{"puzzle": "P"}"#, &[]),
];

/// Odd records for any layout. `@` stands for a usual one.
const ODD_ANYWHERE: [&str; 7] = [
    "@",
    "@@",
    "@ @",
    "@,@",
    "P",
    "Here is one more that somebody sent in, without a word on it: P",
    "@ P",
];

impl Planting {
    /// Panics if a board vanishes in silence, or if one appears.
    pub fn check(self) {
        let Layout { file, record, between, odd } = &LAYOUTS[self.layout % LAYOUTS.len()];
        let all_odd = Vec::from_iter(odd.iter().chain(&ODD_ANYWHERE));
        let odd = all_odd[self.oddity % all_odd.len()].replace('@', record);
        // A record that stands alone is the file's layout, so it needs another one to be odd.
        let after = self.after.max(usize::from(self.before == 0));
        let records = [vec![*record; self.before], vec![&odd], vec![*record; after]].concat();
        let (rows, columns) = [(3, 3), (3, 3), (2, 2), (2, 3), (4, 4)][self.shape % 5];
        let shape = Shape::with_boxes(rows, columns).expect("these are shapes");
        let (text, planted) = fill(&file.replace('@', &records.join(between)), shape, self.seed);

        let found = transcript(text.as_bytes(), &Options::default(), usize::MAX, 1 << 18);
        let context = || format!("{self:?}: {odd}");
        for puzzle in found.rows.iter().flat_map(|row| &row.puzzle) {
            assert!(planted.contains(puzzle), "{puzzle} is invented in {}", context());
        }
        let has_failed = found.error.is_some()
            || found.losses > 0
            || found.rows.iter().any(|row| row.puzzle.is_err());
        // A board under a name of its own is not lost: it is the value of that column.
        let other_keys = found.names.iter().filter(|name| name.starts_with("other")).count();
        let in_columns = other_keys + usize::from(odd == "P,S P");
        let is_whole = found.rows.len() + in_columns == planted.len();
        assert!(has_failed || is_whole, "a board is lost in {}", context());
    }
}

/// Gives each letter of `template` a board of its own, and returns the text and its puzzles.
fn fill(template: &str, shape: Shape, seed: u64) -> (String, Vec<String>) {
    let mut fresh = (0..).flat_map(|more| boards(shape, seed.wrapping_add(more)));
    let (mut text, mut planted, mut solution) = (String::new(), Vec::new(), Vec::new());
    let numbers =
        |cells: &[u8], between| Vec::from_iter(cells.iter().map(u8::to_string)).join(between);
    for letter in template.chars() {
        if !"PCLG".contains(letter) {
            text += &if letter == 'S' { Alphabet::USUAL.spell(&solution) } else { letter.into() };
            continue;
        }
        let puzzle;
        [puzzle, solution] = fresh.next().expect("seeds do not run out");
        planted.push(Alphabet::USUAL.spell(&puzzle));
        text += &match letter {
            'P' => Alphabet::USUAL.spell(&puzzle),
            'C' => numbers(&puzzle, ","),
            'L' => format!("[{}]", numbers(&puzzle, ", ")),
            _ => {
                Vec::from_iter(puzzle.chunks(shape.size()).map(|row| numbers(row, " "))).join("\n")
            }
        };
    }
    (text + "\n", planted)
}
