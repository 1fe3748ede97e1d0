use std::sync::Arc;

use super::*;
use crate::message::as_method;
use crate::ops::count::{Count, Solutions};
use crate::rows::Rows;
use crate::{Puzzle, Solver};

struct EmptyBoard;

impl Part<Count> for EmptyBoard {
    fn load(&mut self, rows: &mut Rows) {
        rows.reset("");
        rows.push_board(1, Puzzle::EMPTY.view());
    }

    fn push(&mut self, _: ResultRow<Solutions>) {}
}

#[test]
fn ranges_cover_every_row_once() {
    let count = Count::new(Solver::new(), 1, false);
    for (rows, threads) in [(0, 2), (1, 2), (1000, 1), (1000, 8)] {
        assert!(ranges(&count, BoardKind::CLASSIC, rows, threads).flatten().eq(0..rows));
    }
}

#[test]
fn a_few_large_boards_get_threads_and_a_few_ordinary_ones_do_not() {
    let solve = crate::ops::solve::Solve(Solver::new());
    let threads = |size| {
        threads_for(&solve, BoardKind::of(crate::Shape::of_size(size).unwrap()), 20, Some(4))
            .unwrap()
    };
    assert_eq!([9, 25].map(threads), [1, 4]);
}

#[test]
fn an_interrupt_ends_endless_work_on_the_calling_thread_and_on_a_pool() {
    for threads in [1, 3] {
        let interrupt: Option<Interrupt> = Some(Arc::new(|| true));
        let settings = Settings { threads, columns: Vec::new(), wording: as_method, interrupt };
        let endless = Count::new(Solver::new(), u64::MAX, false);
        let (parts, report) =
            run(&endless, std::iter::repeat_with(|| EmptyBoard), &settings).unwrap();
        assert!(parts.is_empty() && report.interrupted);
    }
}
