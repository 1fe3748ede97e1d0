use std::fmt::Debug;

use crate::board::{Board, BoardView, Puzzle, Shape, Solution};

/// The two types that the operations take and give: [`Puzzle`] for 9x9, and [`Board`] for every
/// size. No other type can implement it.
///
/// ```
/// use ninefold::{AnyBoard, Generate, Shape};
///
/// fn solution<B: AnyBoard>(generate: Generate<B>) -> B::Solution {
///     generate.one().unwrap().solution
/// }
///
/// assert_eq!(solution(Generate::new()).digits().len(), 81);
/// assert_eq!(solution(Generate::new().shape(Shape::of_size(4).unwrap())).digits().len(), 16);
/// ```
pub trait AnyBoard: SealedBoard + Clone + Debug + Eq + Send + Sync {
    /// The type of its solutions: [`Solution`], or again [`Board`].
    type Solution: SealedBoard + Clone + Debug + Eq + Send + Sync;
}

pub trait SealedBoard {
    fn as_view(&self) -> BoardView<'_>;

    /// Results have the shape of the boards that they stem from, so this type can hold `board`.
    fn from_view(board: BoardView) -> Self;
}

impl AnyBoard for Puzzle {
    type Solution = Solution;
}

impl AnyBoard for Board {
    type Solution = Self;
}

impl SealedBoard for Puzzle {
    #[inline]
    fn as_view(&self) -> BoardView<'_> {
        self.view()
    }

    #[inline]
    fn from_view(board: BoardView) -> Self {
        Self(*board.classic_cells().expect("a result for a `Puzzle` is 9x9"))
    }
}

impl SealedBoard for Solution {
    fn as_view(&self) -> BoardView<'_> {
        BoardView::new(Shape::CLASSIC, &self.0)
    }

    #[inline]
    fn from_view(board: BoardView) -> Self {
        Self(Puzzle::from_view(board).0)
    }
}

impl SealedBoard for Board {
    fn as_view(&self) -> BoardView<'_> {
        self.view()
    }

    fn from_view(board: BoardView) -> Self {
        board.to_board()
    }
}

/// A solution is also a board, such as an answer to check.
impl From<Solution> for Puzzle {
    fn from(solution: Solution) -> Self {
        Self(solution.0)
    }
}
