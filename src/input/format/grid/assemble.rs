//! Decides which lines make the next board.
//!
//! Nine sound rows without a clash are a board at once. Otherwise every reading of the next lines
//! gets a cost for what is odd about it, and the cheapest wins. So a short, missing or doubtful line
//! spoils its own board and no other.

use super::line::{LineKind, RowLikeness};
use crate::board::{CELLS, Puzzle};

/// The lines that are looked at, of which only those before the horizon start a board.
pub const WINDOW: usize = 64;
const HORIZON: usize = 40;
const MOST_ROWS: usize = 12;

mod cost {
    pub const DOUBTFUL_LINE_LEFT_OUT: u32 = 1;
    pub const DOUBTFUL_FRAMES: u32 = 1;
    /// For each of a board's first two, since a board with more is plainly meant to be so empty.
    pub const DOUBTFUL_ROW: u32 = 1;
    pub const NUMBER_LEFT_OUT: u32 = 1;
    pub const ROW_FOLLOWS_AT_ONCE: u32 = 1;
    pub const IRREGULAR_BREAKS: u32 = 2;
    pub const TITLE_AS_ROW: u32 = 3;
    pub const CLASH_BEFORE_LEFTOVER: u32 = 3;
    pub const CLASH: u32 = 4;
    pub const DAMAGED_ROW: u32 = 5;
    pub const NOT_NINE_ROWS: u32 = 7;
}

#[derive(Clone, PartialEq)]
pub struct Line {
    pub kind: LineKind,
    pub number: u64,
    /// How many lines it stands for: breaks in a row count as one.
    pub span: u64,
    pub follows_row: bool,
}

/// Some lines from the front. Bit `i` of `rows` is set if line `i` is a row of their board.
#[derive(Clone, Copy)]
pub struct Step {
    pub lines: usize,
    pub rows: u64,
}

const SKIP: Step = Step { lines: 1, rows: 0 };

/// What to make of doubtful lines within a board.
#[derive(Clone, Copy)]
enum Doubts {
    AreRows,
    FrameBands,
    AreFrames,
}

/// The next step, or `None` if that takes more lines. If `complete`, there are no more.
pub fn next_step(lines: &[Line], complete: bool) -> Option<Step> {
    match lines.first()?.kind {
        LineKind::Whole(_) => Some(Step { lines: 1, rows: 1 }),
        LineKind::Break | LineKind::Other { likeness: RowLikeness::Title, .. } => Some(SKIP),
        _ if lines.len() < 9 && !complete => None,
        _ => plain_board(lines).or_else(|| {
            (complete || lines.len() >= WINDOW).then(|| cheapest(lines, lines.len() < WINDOW))
        }),
    }
}

fn plain_board(lines: &[Line]) -> Option<Step> {
    let mut board = PartialBoard::default();
    for (index, line) in lines.iter().enumerate() {
        match &line.kind {
            LineKind::Row(row) => board.add_row(index, Some(&row.digits)),
            LineKind::Break => board.add_break(),
            _ => return None,
        }
        if board.count == 9 {
            return (board.cost() == 0).then_some(Step { lines: index + 1, rows: board.rows });
        }
    }
    None
}

fn cheapest(lines: &[Line], complete: bool) -> Step {
    let lines = &lines[..lines.len().min(WINDOW)];
    let mut cost_from = [0; WINDOW + 1];
    let mut best = (0, SKIP);
    for start in (0..if complete { lines.len() } else { HORIZON }).rev() {
        best = (u32::MAX, SKIP);
        let mut offer = |cost: u32, step: Step| {
            let total = cost + cost_from[start + step.lines];
            best = if total < best.0 { (total, step) } else { best };
        };
        for doubts in [Doubts::AreRows, Doubts::FrameBands, Doubts::AreFrames] {
            offer_boards(&lines[start..], doubts, &mut offer);
        }
        if let Some(cost) = cost_of_leaving_out(&lines[start].kind) {
            offer(cost, SKIP);
        }
        cost_from[start] = best.0;
    }
    best.1
}

fn cost_of_leaving_out(kind: &LineKind) -> Option<u32> {
    match kind {
        LineKind::Row(_) | LineKind::Other { likeness: RowLikeness::DamagedRow, .. } => None,
        LineKind::Doubtful(_) => Some(cost::DOUBTFUL_LINE_LEFT_OUT),
        LineKind::Other { likeness: RowLikeness::Number, .. } => Some(cost::NUMBER_LEFT_OUT),
        LineKind::Other { .. } | LineKind::Break | LineKind::Whole(_) => Some(0),
    }
}

/// Offers each board, sound or not, that starts with the first line.
fn offer_boards(lines: &[Line], doubts: Doubts, offer: &mut impl FnMut(u32, Step)) {
    let (mut board, mut extra) = (PartialBoard::default(), 0);
    let (mut doubtful_rows, mut has_doubtful_frames) = (0, false);
    for (index, line) in lines.iter().enumerate() {
        let is_frame = match doubts {
            Doubts::AreRows => false,
            Doubts::FrameBands => board.count % 3 == 0 && board.breaks & 1 << board.count == 0,
            Doubts::AreFrames => true,
        };
        match &line.kind {
            LineKind::Whole(_) => return,
            LineKind::Break if index == 0 => return,
            LineKind::Break => board.add_break(),
            LineKind::Doubtful(_) if is_frame && index > 0 => {
                extra += if has_doubtful_frames { 0 } else { cost::DOUBTFUL_FRAMES };
                has_doubtful_frames = true;
                board.add_break();
            }
            LineKind::Doubtful(row) => {
                extra += if doubtful_rows < 2 { cost::DOUBTFUL_ROW } else { 0 };
                doubtful_rows += 1;
                board.add_row(index, Some(&row.digits));
            }
            LineKind::Row(row) => board.add_row(index, Some(&row.digits)),
            LineKind::Other { likeness, .. } => {
                extra += if *likeness == RowLikeness::Title { cost::TITLE_AS_ROW } else { 0 };
                board.add_row(index, None);
            }
        }
        if board.rows & 1 << index != 0 {
            let next = lines.get(index + 1).map(|next| cost_of_leaving_out(&next.kind));
            let abrupt = if next == Some(None) { cost::ROW_FOLLOWS_AT_ONCE } else { 0 };
            let is_wrapped = is_leftover(&lines[index + 1..]) && board.cells.clash().is_some();
            let wrapped = if is_wrapped { cost::CLASH_BEFORE_LEFTOVER } else { 0 };
            offer(
                board.cost() + extra + abrupt + wrapped,
                Step { lines: index + 1, rows: board.rows },
            );
        }
        if board.count == MOST_ROWS {
            return;
        }
    }
}

/// Whether the first line is a number that no board follows, as when 82 cells are wrapped at nine.
fn is_leftover(lines: &[Line]) -> bool {
    let mut kinds = lines.iter().map(|line| &line.kind);
    matches!(
        (kinds.next(), kinds.next()),
        (Some(LineKind::Other { likeness: RowLikeness::Number, .. }), None | Some(LineKind::Break))
    )
}

/// A board as far as it has been read.
struct PartialBoard {
    cells: Puzzle,
    count: usize,
    rows: u64,
    /// Bit `n` is set if a break follows `n` rows.
    breaks: u16,
    is_damaged: bool,
}

impl Default for PartialBoard {
    fn default() -> Self {
        Self { cells: Puzzle([0; CELLS]), count: 0, rows: 0, breaks: 0, is_damaged: false }
    }
}

impl PartialBoard {
    fn add_row(&mut self, index: usize, digits: Option<&[u8; 9]>) {
        match (digits, self.cells.0.as_chunks_mut().0.get_mut(self.count)) {
            (Some(digits), Some(row)) => *row = *digits,
            _ => self.is_damaged = true,
        }
        self.rows |= 1 << index;
        self.count += 1;
    }

    fn add_break(&mut self) {
        self.breaks |= 1 << self.count;
    }

    fn cost(&self) -> u32 {
        const BETWEEN_BANDS: u16 = 1 << 3 | 1 << 6;
        const BETWEEN_ROWS: u16 = 0b1_1111_1110;
        let is_regular = [0, BETWEEN_BANDS, BETWEEN_ROWS].contains(&self.breaks);
        let content = match self.count {
            9 if self.is_damaged && is_regular => cost::DAMAGED_ROW,
            9 if self.is_damaged => cost::DAMAGED_ROW + cost::TITLE_AS_ROW,
            9 if self.cells.clash().is_some() => cost::CLASH,
            9 => 0,
            // Across a break, too many rows are no better than two bad boards.
            10.. if !is_regular => 2 * cost::NOT_NINE_ROWS,
            _ => cost::NOT_NINE_ROWS,
        };
        content + if is_regular { 0 } else { cost::IRREGULAR_BREAKS }
    }
}
