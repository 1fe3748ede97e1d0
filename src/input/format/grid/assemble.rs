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

/// How many lines of the window may start a board. With the rest of the window, they fit a [`LineSet`].
fn horizon(size: usize) -> usize {
    if size <= 9 { 40 } else { 71 }
}

/// The lines that are looked at: the last board may have a frame under each row.
pub fn window(size: usize) -> usize {
    horizon(size) + 2 * (size + MOST_EXTRA_ROWS)
}

/// What each oddity adds to the cost of a reading.
mod cost {
    /// `---------` is skipped, though it could be a row of blanks.
    pub const DOUBTFUL_LINE_LEFT_OUT: u32 = 1;
    /// Such lines are a board's frames.
    pub const DOUBTFUL_FRAMES: u32 = 1;
    /// Such a line is a row. Only the first two cost anything, or an empty board would never win.
    pub const DOUBTFUL_ROW: u32 = 1;
    /// `17` is skipped as the number of a board, though it could be what is left of a row.
    pub const NUMBER_LEFT_OUT: u32 = 1;
    /// A board ends where another row follows without a break.
    pub const ROW_FOLLOWS_AT_ONCE: u32 = 1;
    /// A board has breaks, but neither after each band nor after each row.
    pub const IRREGULAR_BREAKS: u32 = 2;
    /// A board spans a break that is longer than its others. Where every row has a frame, two
    /// frames together are the end of one board and the start of the next.
    pub const LONGER_BREAK: u32 = 2;
    /// `Grid 01` is a damaged row.
    pub const TITLE_AS_ROW: u32 = 3;
    /// A board clashes and a lone digit follows it, as when 82 cells are wrapped after every nine.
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

/// Some lines from the front, which make one board or none. Bit `i` of `rows` is set if line `i` is a row.
#[derive(Clone, Copy)]
pub struct LineGroup {
    pub lines: usize,
    pub rows: LineSet,
}

const SKIP: LineGroup = LineGroup { lines: 1, rows: 0 };

/// What to make of lines like `---------` within a board.
#[derive(Clone, Copy)]
enum DoubtfulLines {
    AreRows,
    /// They are frames between bands, and rows elsewhere.
    FrameBands,
    AreFrames,
}

/// The lines to take next, or `None` if it takes more to tell. If `complete`, there are no more.
pub fn next_group(lines: &[Line], complete: bool, shape: Shape) -> Option<LineGroup> {
    let (size, window) = (shape.size(), window(shape.size()));
    match lines.first()?.kind {
        LineKind::Whole(_) => Some(LineGroup { lines: 1, rows: 1 }),
        LineKind::Break | LineKind::Other { likeness: RowLikeness::Title, .. } => Some(SKIP),
        _ if lines.len() < size && !complete => None,
        _ if size > 9 && is_number_over_board(lines, shape) => Some(SKIP),
        _ => plain_board(lines, shape).or_else(|| {
            (complete || lines.len() >= window)
                .then(|| cheapest(lines, lines.len() < window, shape))
        }),
    }
}

/// Whether the lines are like `17` above a sound board. Comparing readings takes long for large
/// boards, and so short a number is hardly what is left of one of their rows.
fn is_number_over_board(lines: &[Line], shape: Shape) -> bool {
    let is_number =
        |line: &&Line| matches!(line.kind, LineKind::Other { likeness: RowLikeness::Number, .. });
    let numbers = lines.iter().take_while(is_number).count();
    numbers > 0 && plain_board(&lines[numbers..], shape).is_some()
}

/// The first lines, if they are a board about which nothing is odd.
fn plain_board(lines: &[Line], shape: Shape) -> Option<LineGroup> {
    let mut board = PartialBoard::new(shape);
    for (index, line) in lines.iter().enumerate() {
        match &line.kind {
            LineKind::Row(row) => board.add_row(index, Some(&row.digits)),
            LineKind::Break => board.add_break(),
            _ => return None,
        }
        if board.count == shape.size() {
            return (board.cost() == 0).then_some(LineGroup { lines: index + 1, rows: board.rows });
        }
    }
    None
}

/// The first lines of the cheapest reading. It works from the last line up, so that the cost of
/// reading all that follows a board is known.
fn cheapest(lines: &[Line], complete: bool, shape: Shape) -> LineGroup {
    let lines = &lines[..lines.len().min(window(shape.size()))];
    let mut cost_from = [0; LineSet::BITS as usize];
    let mut best = (0, SKIP);
    for start in (0..if complete { lines.len() } else { horizon(shape.size()) }).rev() {
        best = (u32::MAX, SKIP);
        let mut offer = |cost: u32, group: LineGroup| {
            let total = cost + cost_from[start + group.lines];
            best = if total < best.0 { (total, group) } else { best };
        };
        for doubtful_lines in
            [DoubtfulLines::AreRows, DoubtfulLines::FrameBands, DoubtfulLines::AreFrames]
        {
            offer_boards(&lines[start..], doubtful_lines, &mut offer, shape);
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
    doubtful_lines: DoubtfulLines,
    offer: &mut impl FnMut(u32, LineGroup),
    shape: Shape,
) {
    let (mut board, mut extra) = (PartialBoard::new(shape), 0);
    let (mut doubtful_rows, mut has_doubtful_frames) = (0, false);
    for (index, line) in lines.iter().enumerate() {
        let is_frame = match doubtful_lines {
            DoubtfulLines::AreRows => false,
            DoubtfulLines::FrameBands => {
                board.count % shape.box_rows() == 0 && board.breaks & 1 << board.count == 0
            }
            DoubtfulLines::AreFrames => true,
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
            let is_torn = board.count == shape.size() && has_longer_break(&lines[..index]);
            let torn = if is_torn { cost::LONGER_BREAK } else { 0 };
            let cost = board.cost() + extra + abrupt + wrapped + torn;
            offer(cost, LineGroup { lines: index + 1, rows: board.rows });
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
            // Twelve rows with an odd break among them cost as much as the two bad boards that they may be.
            Ordering::Greater if !is_regular => 2 * cost::WRONG_HEIGHT,
            _ => cost::WRONG_HEIGHT,
        };
        content + if is_regular { 0 } else { cost::IRREGULAR_BREAKS }
    }
}
