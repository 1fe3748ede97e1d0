//! Many boards of one kind, in arrays that can be used again.

use std::sync::Arc;

use super::marks::PencilMarks;
use super::{BoardView, CELLS, Puzzle, RuleSet, Shape, grow};

/// What all boards of one input have alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardKind {
    pub shape: Shape,
    /// Only 9x9 boards can be pencil marks.
    pub has_marks: bool,
}

impl BoardKind {
    pub const CLASSIC: Self = Self::of(Shape::CLASSIC);
    pub const PENCIL_MARKS: Self = Self { has_marks: true, ..Self::CLASSIC };

    pub const fn of(shape: Shape) -> Self {
        Self { shape, has_marks: false }
    }

    /// Its name, and which way the boxes lie if they could lie in another.
    pub fn with_boxes(self) -> String {
        match self.shape.has_square_boxes() || !self.shape.has_boxes() {
            true => self.to_string(),
            false => format!("{self} with boxes of {}", self.shape.boxes()),
        }
    }
}

/// For instance `6x6 boards`.
impl std::fmt::Display for BoardKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.has_marks {
            formatter.pad("pencil marks")
        } else {
            write!(formatter, "{} boards", self.shape)
        }
    }
}

#[derive(Clone, Default)]
pub struct BoardList {
    kind: BoardKind,
    /// 9x9 boards are kept as the kernel takes them.
    puzzles: Vec<Puzzle>,
    /// One for each of `puzzles`, or none.
    marks: Vec<PencilMarks>,
    /// The boards of any other shape, one after another.
    cells: Vec<u8>,
    /// Each board's rules. It ends at the last variant, so it is empty for classic boards.
    rules: Vec<Option<Arc<RuleSet>>>,
    length: usize,
}

impl BoardList {
    pub fn new(kind: BoardKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Empties it for boards of this kind.
    pub fn reset(&mut self, kind: BoardKind) {
        self.kind = kind;
        self.puzzles.clear();
        self.marks.clear();
        self.cells.clear();
        self.rules.clear();
        self.length = 0;
    }

    pub fn kind(&self) -> BoardKind {
        self.kind
    }

    /// Whether any of its boards is a variant.
    #[inline]
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> BoardView<'_> {
        let board = match self.kind.shape {
            Shape::CLASSIC => {
                BoardView { marks: self.marks.get(index), ..self.puzzles[index].view() }
            }
            shape => BoardView::new(shape, &self.cells[index * shape.cells()..][..shape.cells()]),
        };
        BoardView { rules: self.rules.get(index).and_then(Option::as_ref), ..board }
    }

    pub fn iter(&self) -> impl Iterator<Item = BoardView<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The boards with each cell taken from its place in `order`.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let mut list = Self::new(self.kind);
        for board in self.iter() {
            let cells = Vec::from_iter(order.iter().map(|&from| board.cells[from]));
            let marks =
                board.marks.map(|it| PencilMarks(std::array::from_fn(|at| it.0[order[at]])));
            list.push(BoardView { marks: marks.as_ref(), ..board.with_cells(&cells) });
        }
        list
    }

    /// Copies of the boards with these indices.
    pub fn subset(&self, indices: &[usize]) -> Self {
        let mut subset = Self::new(self.kind);
        indices.iter().for_each(|&index| subset.push(self.get(index)));
        subset
    }

    /// The index of each board.
    pub fn indices(&self) -> Vec<usize> {
        (0..self.len()).collect()
    }

    /// The index of each board that is no variant.
    pub fn without_rules(&self) -> Vec<usize> {
        (0..self.len()).filter(|&index| self.get(index).rules.is_none()).collect()
    }

    /// For work that is only for 9x9 boards without marks or rules, which these must be.
    #[inline]
    pub fn puzzles(&self) -> &[Puzzle] {
        assert!(self.kind == BoardKind::CLASSIC, "{} are no puzzles of 9x9", self.kind);
        assert!(!self.has_rules(), "variants are no classic puzzles");
        &self.puzzles
    }

    /// Adds a board without marks if `read` succeeds in filling its cells.
    #[inline(always)]
    pub fn push_read(&mut self, read: impl FnOnce(&mut [u8]) -> bool) -> bool {
        let is_read;
        if self.kind.shape == Shape::CLASSIC {
            let mut cells = [0; CELLS];
            is_read = read(&mut cells);
            self.puzzles.extend(is_read.then_some(Puzzle(cells)));
        } else {
            let start = self.cells.len();
            is_read = read(grow(&mut self.cells, self.kind.shape.cells()));
            if !is_read {
                self.cells.truncate(start);
            }
        }
        self.length += usize::from(is_read);
        is_read
    }

    /// The board must be of the list's kind.
    #[inline(always)]
    pub fn push(&mut self, board: BoardView) {
        debug_assert_eq!(self.kind, board.kind());
        self.length += 1;
        match board.classic_cells() {
            Some(cells) => self.puzzles.push(Puzzle(*cells)),
            None => self.cells.extend_from_slice(board.cells),
        }
        if let Some(marks) = board.marks {
            self.marks.push(*marks);
        }
        if let Some(rules) = board.rules {
            self.give_rules(Arc::clone(rules));
        }
    }

    pub fn give_all_rules(&mut self, rules: &Arc<RuleSet>) {
        self.rules = vec![Some(Arc::clone(rules)); self.length];
    }

    /// Makes the latest board a variant.
    #[cold]
    pub fn give_rules(&mut self, rules: Arc<RuleSet>) {
        self.rules.resize(self.length - 1, None);
        self.rules.push(Some(rules));
    }
}
