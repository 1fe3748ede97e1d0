//! Decides which lines make the next board.
//!
//! Enough sound rows without a clash are a board at once. Otherwise every reading of the next lines
//! gets a cost for what is odd about it, and the cheapest wins. So a short, missing or doubtful line
//! spoils its own board and no other.

use std::cmp::Ordering;

use super::line::{LineKind, RowLikeness};
use crate::board::{BoardView, Shape};
use crate::input::board::CellBuffer;

/// A bit for each line of the window.
type LineSet = u128;
const MOST_EXTRA_ROWS: usize = 3;

/// Only the lines before this start a board.
fn horizon(size: usize) -> usize {
    if size <= 9 { 40 } else { 71 }
}

/// The lines that are looked at: the last board may have a frame under each row.
pub fn window(size: usize) -> usize {
    horizon(size) + 2 * (size + MOST_EXTRA_ROWS)
}

mod cost {
    pub const DOUBTFUL_LINE_LEFT_OUT: u32 = 1;
    pub const DOUBTFUL_FRAMES: u32 = 1;
    /// For each of a board's first two, since a board with more is plainly meant to be so empty.
    pub const DOUBTFUL_ROW: u32 = 1;
    pub const NUMBER_LEFT_OUT: u32 = 1;
    pub const ROW_FOLLOWS_AT_ONCE: u32 = 1;
    pub const IRREGULAR_BREAKS: u32 = 2;
    /// Where every row has a frame, two in a row are the end of one board and the start of the next.
    pub const LONGER_BREAK: u32 = 2;
    pub const TITLE_AS_ROW: u32 = 3;
    pub const CLASH_BEFORE_LEFTOVER: u32 = 3;
    pub const CLASH: u32 = 4;
    pub const DAMAGED_ROW: u32 = 5;
    pub const WRONG_HEIGHT: u32 = 7;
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
pub struct LineEffect {
    pub lines: usize,
    pub rows: LineSet,
}

const SKIP: LineEffect = LineEffect { lines: 1, rows: 0 };

/// What to make of doubtful lines within a board.
#[derive(Clone, Copy)]
enum Doubts {
    AreRows,
    FrameBands,
    AreFrames,
}

/// The next step, or `None` if that takes more lines. If `complete`, there are no more.
pub fn next_step(lines: &[Line], complete: bool, shape: Shape) -> Option<LineEffect> {
    let (size, window) = (shape.size(), window(shape.size()));
    match lines.first()?.kind {
        LineKind::Whole(_) => Some(LineEffect { lines: 1, rows: 1 }),
        LineKind::Break | LineKind::Other { likeness: RowLikeness::Title, .. } => Some(SKIP),
        _ if lines.len() < size && !complete => None,
        _ if size > 9 && is_number_over_board(lines, shape) => Some(SKIP),
        _ => plain_board(lines, shape).or_else(|| {
            (complete || lines.len() >= window)
                .then(|| cheapest(lines, lines.len() < window, shape))
        }),
    }
}

/// Weighing a window of large boards takes long, and a number is hardly what is left of their rows.
fn is_number_over_board(lines: &[Line], shape: Shape) -> bool {
    let is_number =
        |line: &&Line| matches!(line.kind, LineKind::Other { likeness: RowLikeness::Number, .. });
    let numbers = lines.iter().take_while(is_number).count();
    numbers > 0 && plain_board(&lines[numbers..], shape).is_some()
}

fn plain_board(lines: &[Line], shape: Shape) -> Option<LineEffect> {
    let mut board = PartialBoard::new(shape);
    for (index, line) in lines.iter().enumerate() {
        match &line.kind {
            LineKind::Row(row) => board.add_row(index, Some(&row.digits)),
            LineKind::Break => board.add_break(),
            _ => return None,
        }
        if board.count == shape.size() {
            return (board.cost() == 0)
                .then_some(LineEffect { lines: index + 1, rows: board.rows });
        }
    }
    None
}

fn cheapest(lines: &[Line], complete: bool, shape: Shape) -> LineEffect {
    let lines = &lines[..lines.len().min(window(shape.size()))];
    let mut cost_from = [0; LineSet::BITS as usize];
    let mut best = (0, SKIP);
    for start in (0..if complete { lines.len() } else { horizon(shape.size()) }).rev() {
        best = (u32::MAX, SKIP);
        let mut offer = |cost: u32, step: LineEffect| {
            let total = cost + cost_from[start + step.lines];
            best = if total < best.0 { (total, step) } else { best };
        };
        for doubts in [Doubts::AreRows, Doubts::FrameBands, Doubts::AreFrames] {
            offer_boards(&lines[start..], doubts, &mut offer, shape);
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
fn offer_boards(
    lines: &[Line],
    doubts: Doubts,
    offer: &mut impl FnMut(u32, LineEffect),
    shape: Shape,
) {
    let (mut board, mut extra) = (PartialBoard::new(shape), 0);
    let (mut doubtful_rows, mut has_doubtful_frames) = (0, false);
    for (index, line) in lines.iter().enumerate() {
        let is_frame = match doubts {
            Doubts::AreRows => false,
            Doubts::FrameBands => {
                board.count % shape.box_rows() == 0 && board.breaks & 1 << board.count == 0
            }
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
            let is_wrapped = is_leftover(&lines[index + 1..]) && board.has_clash();
            let wrapped = if is_wrapped { cost::CLASH_BEFORE_LEFTOVER } else { 0 };
            let is_whole = board.count == shape.size();
            let torn =
                if is_whole && has_longer_break(&lines[..index]) { cost::LONGER_BREAK } else { 0 };
            offer(
                board.cost() + extra + abrupt + wrapped + torn,
                LineEffect { lines: index + 1, rows: board.rows },
            );
        }
        if board.count == shape.size() + MOST_EXTRA_ROWS {
            return;
        }
    }
}

/// Whether one of several breaks has more lines than all others.
fn has_longer_break(lines: &[Line]) -> bool {
    let spans = || lines.iter().filter(|line| line.kind == LineKind::Break).map(|line| line.span);
    let longest = spans().max();
    spans().count() > 2 && spans().filter(|&span| Some(span) == longest).count() == 1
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
    shape: Shape,
    cells: CellBuffer,
    count: usize,
    rows: LineSet,
    /// Bit `n` is set if a break follows `n` rows.
    breaks: u32,
    is_damaged: bool,
}

impl PartialBoard {
    fn new(shape: Shape) -> Self {
        let cells = CellBuffer::filled(0, shape.cells());
        Self { shape, cells, count: 0, rows: 0, breaks: 0, is_damaged: false }
    }

    fn has_clash(&self) -> bool {
        BoardView::new(self.shape, &self.cells).clash().is_some()
    }

    fn add_row(&mut self, index: usize, digits: Option<&[u8]>) {
        match (digits, self.cells.chunks_exact_mut(self.shape.size()).nth(self.count)) {
            (Some(digits), Some(row)) => row.copy_from_slice(digits),
            _ => self.is_damaged = true,
        }
        self.rows |= 1 << index;
        self.count += 1;
    }

    fn add_break(&mut self) {
        self.breaks |= 1 << self.count;
    }

    fn cost(&self) -> u32 {
        let size = self.shape.size();
        let after_every = |step| (step..size).step_by(step).fold(0, |bits, rows| bits | 1 << rows);
        let is_regular = self.breaks == 0
            || [self.shape.box_rows(), 1].into_iter().any(|step| self.breaks == after_every(step));
        let content = match self.count.cmp(&size) {
            Ordering::Equal if self.is_damaged && is_regular => cost::DAMAGED_ROW,
            Ordering::Equal if self.is_damaged => cost::DAMAGED_ROW + cost::TITLE_AS_ROW,
            Ordering::Equal if self.has_clash() => cost::CLASH,
            Ordering::Equal => 0,
            // Across a break, too many rows are no better than two bad boards.
            Ordering::Greater if !is_regular => 2 * cost::WRONG_HEIGHT,
            _ => cost::WRONG_HEIGHT,
        };
        content + if is_regular { 0 } else { cost::IRREGULAR_BREAKS }
    }
}
