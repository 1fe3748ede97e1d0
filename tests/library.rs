//! The Rust library, through its public items alone.

use std::io::{self, Cursor, Read, Write};
use std::ops::ControlFlow;

use ninefold::{
    Augment, Batch, Board, Canonical, Check, Count, Dedupe, ErrorKind, Generate, Minimize, Problem,
    Puzzle, Rate, Select, Shape, Solver, Source, Stats, Status, Stream,
};

const EASY: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const EASY_SOLUTION: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn text(content: String) -> Source {
    Source::reader("text", Cursor::new(content))
}

/// Each of 40 puzzles in 50 disguises, which is enough for several threads.
fn many_puzzles() -> Vec<Puzzle> {
    let made = Generate::new().seed(1).batch(40, None).unwrap().rows;
    let augment = Augment::new(50).seed(2);
    made.iter().flat_map(|it| augment.one(&it.puzzle, None)).map(|it| it.puzzle).collect()
}

/// A reader of the same row for ever.
struct Endless(usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for byte in buffer.iter_mut() {
            *byte = EASY.as_bytes().get(self.0).copied().unwrap_or(b'\n');
            self.0 = (self.0 + 1) % 82;
        }
        Ok(buffer.len())
    }
}

struct LostConnection;

impl Read for LostConnection {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the connection is lost"))
    }
}

struct FullDisk;

impl Write for FullDisk {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::StorageFull.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_batch_gives_what_its_puzzles_give_alone() {
    let puzzles = many_puzzles();
    let batch = Batch::new(&puzzles).threads(3);
    let counted: Vec<_> = puzzles.iter().map(|it| Count::new().one(it)).collect();
    assert_eq!(batch.run(&Count::new()).unwrap().rows, counted);
    let forms: Vec<_> = puzzles.iter().map(Puzzle::canonical).collect();
    assert_eq!(batch.run(&Canonical::new()).unwrap().rows, forms);
}

#[test]
fn threads_change_no_result() {
    let puzzles = many_puzzles();
    let results = |threads| {
        let batch = Batch::new(&puzzles).threads(threads);
        (
            batch.run(&Augment::new(2).seed(3)).unwrap().rows,
            batch.run(&Dedupe::new()).unwrap().rows,
            Generate::new().seed(4).batch(300, Some(threads)).unwrap().rows,
        )
    };
    assert_eq!(results(1), results(5));
}

#[test]
fn a_duplicate_names_the_first_of_its_class() {
    let rows = Batch::new(&many_puzzles()).run(&Dedupe::new()).unwrap().rows;
    for (index, row) in rows.iter().enumerate() {
        assert_eq!(row.matches, (index % 50 != 0).then_some(index / 50 * 50));
    }
}

#[test]
fn an_answer_of_ones_own_is_scored() {
    let check = |answer: &str| Check::new().one(&puzzle(EASY), &puzzle(answer));
    let right = check(EASY_SOLUTION);
    assert_eq!((right.is_correct, right.problem, right.blank_cells_right), (true, None, 49));
    let wrong = check(&EASY_SOLUTION.replacen("48", "84", 1));
    assert_eq!((wrong.is_correct, wrong.problem), (false, Some(Problem::WrongAnswer)));
    assert_eq!((wrong.blank_cells_right, wrong.blank_cells), (47, 49));
}

#[test]
fn scores_go_by_level_in_a_batch_and_take_answers_from_a_file_in_a_stream() {
    let report = Batch::new(&[puzzle(EASY)]).run(&Check::new().by("level")).unwrap().report;
    assert!(report.to_json().contains(r#""easy": {"#));

    let (answers, mut output) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
    std::fs::write(&answers, format!("no idea\n{EASY_SOLUTION}\n")).unwrap();
    let source = text(format!("{EASY}\n{EASY}\n")).answers(&answers);
    let stream = Stream::to_writer(&mut output).columns(["correct"]);
    let report = stream.run(source, &Check::new().all(true)).unwrap();
    assert_eq!(output, b"correct\nfalse\ntrue\n");
    assert_eq!(report.mistakes(ninefold::Mistake::Unreadable), 1);
}

#[test]
fn an_empty_batch_gives_no_rows() {
    let results = Batch::new(&[]).run(&Solver::new()).unwrap();
    assert_eq!((results.rows.len(), results.report.puzzles()), (0, 0));
}

#[test]
fn a_bad_row_is_a_warning_with_its_place() {
    let source = text(format!("{EASY}\n{}\n", &EASY[1..]));
    let report = Stream::to_writer(io::sink()).run(source, &Solver::new()).unwrap();
    assert_eq!(report.count(Status::Malformed), 1);
    assert!(report.warnings()[0].starts_with("text:2:"), "{:?}", report.warnings());
}

#[test]
fn cancelling_stops_endless_input_and_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    std::fs::write(&path, "old").unwrap();
    let result = Stream::to_path(&path)
        .progress(|so_far| match so_far.rows {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        })
        .run(Source::reader("endless", Endless(0)), &Solver::new());
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
}

#[test]
fn a_failing_writer_stops_endless_input_with_its_own_error() {
    let result =
        Stream::to_writer(FullDisk).run(Source::reader("endless", Endless(0)), &Solver::new());
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Io(io::ErrorKind::StorageFull));
}

#[test]
fn a_failing_reader_is_not_taken_for_damaged_data() {
    for start in [&b""[..], &[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3]] {
        let source = Source::reader("download", start.chain(LostConnection));
        let error = Stream::to_writer(io::sink()).run(source, &Solver::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::Other), "{error}");
        assert!(format!("{error:?}").contains("the connection is lost"));
    }
}

#[test]
#[should_panic = "in the callback"]
fn a_panic_in_the_progress_callback_reaches_the_caller() {
    let stream = Stream::to_writer(io::sink()).progress(|_| panic!("in the callback"));
    let _ = stream.run(Source::reader("endless", Endless(0)), &Solver::new());
}

#[test]
fn a_second_set_to_compare_against_is_refused() {
    let dedupe = Dedupe::new().against(&[puzzle(EASY)]).unwrap();
    assert_eq!(dedupe.against(&[]).unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn blanks_add_up() {
    let rows = text(format!("{}\n{}\n", EASY.replace('.', "+"), EASY.replace('.', "@")));
    let report = Stream::to_writer(io::sink()).run(rows.blank("+").blank("@"), &Solver::new());
    assert_eq!(report.unwrap().count(Status::Unique), 2);
}

#[test]
fn errors_have_a_kind_and_name_methods_as_remedies() {
    let solve = |source| Stream::to_writer(io::sink()).run(source, &Solver::new()).unwrap_err();
    let two_columns = || text(format!("a,b\n{EASY},{EASY}\n"));

    let ambiguous = solve(two_columns());
    assert_eq!(ambiguous.kind(), ErrorKind::AmbiguousInput);
    assert!(ambiguous.to_string().contains("`puzzle_column("), "{ambiguous}");
    assert_eq!(solve(two_columns().puzzle_column("c")).kind(), ErrorKind::InvalidOption);
    assert_eq!(solve(two_columns().encoding("morse")).kind(), ErrorKind::InvalidOption);
    assert_eq!(solve(two_columns().blank("5")).kind(), ErrorKind::InvalidOption);
    assert_eq!(solve(two_columns().delimiter(b'"')).kind(), ErrorKind::InvalidOption);
    let cut_gzip = Source::reader("cut", Cursor::new([0x1f, 0x8b, 8, 0, 0]));
    assert_eq!(solve(cut_gzip).kind(), ErrorKind::InvalidInput);

    let puzzles = [puzzle(EASY)];
    let unequal = Batch::new(&puzzles).answers(&[]).run(&Check::new());
    assert_eq!(unequal.unwrap_err().kind(), ErrorKind::InvalidOption);
    let no_threads = Batch::new(&puzzles).threads(0).run(&Solver::new());
    assert_eq!(no_threads.unwrap_err().kind(), ErrorKind::InvalidOption);
    let too_rare = Generate::new().seed(1).clues(17..=17).max_attempts(10).one();
    assert_eq!(too_rare.unwrap_err().kind(), ErrorKind::Limit);
}

fn shape(rows: usize, columns: usize) -> Shape {
    Shape::with_boxes(rows, columns).unwrap()
}

/// Puzzles and their solutions, with so many clues that they are quick to make.
fn boards(shape: Shape, count: usize) -> (Vec<Board>, Vec<Board>) {
    let clues = shape.size().pow(2) * 7 / 10;
    let generate = Generate::new().shape(shape).clues(clues..=clues + 4).seed(1);
    let made = generate.batch(count, None).unwrap().rows;
    made.into_iter().map(|it| (it.puzzle, it.solution)).unzip()
}

#[test]
fn boards_of_every_shape_are_solved_counted_checked_and_augmented() {
    for shape in [shape(2, 2), shape(2, 3), shape(3, 2), shape(3, 3), shape(4, 4), shape(5, 5)] {
        let (puzzles, solutions) = boards(shape, 3);
        let batch = Batch::boards(&puzzles).answers(&solutions);
        let solved = batch.run(&Solver::new()).unwrap().rows;
        let counted = batch.run(&Count::new()).unwrap().rows;
        for (index, solution) in solutions.iter().enumerate() {
            assert!(solution.solves(&puzzles[index]));
            assert_eq!(solved[index].solution.as_ref(), Some(solution));
            assert_eq!(counted[index].solutions, std::slice::from_ref(solution));
            assert_eq!(Board::from_text(shape, &solution.to_string()).as_ref(), Ok(solution));
        }
        let checked = batch.run(&Check::new()).unwrap().rows;
        assert_eq!(checked.iter().filter(|it| it.is_correct).count(), 3);
        let copies = batch.run(&Augment::new(2).seed(1)).unwrap().rows;
        assert_eq!(copies.len(), 6);
        for copy in copies {
            assert!(copy.puzzle.shape() == shape && copy.answer.unwrap().solves(&copy.puzzle));
        }
    }
}

#[test]
fn a_9x9_board_gives_what_its_puzzle_gives() {
    let (puzzle, board) = (puzzle(EASY), EASY.parse::<Board>().unwrap());
    assert_eq!((board.to_puzzle(), &Board::from(puzzle)), (Some(puzzle), &board));
    assert_eq!(board.run(&Canonical::new()).unwrap(), puzzle.canonical().into());
    assert_eq!(board.run(&Rate::new()).unwrap(), Rate::new().one(&puzzle));
    let generate = Generate::new().seed(1);
    let made = generate.clone().shape(Shape::CLASSIC).one().unwrap();
    assert_eq!(made.puzzle, generate.one().unwrap().puzzle.into());
}

#[test]
fn small_boards_are_compared_selected_and_tallied() {
    let (mut puzzles, _) = boards(shape(3, 2), 2);
    let copy = Batch::boards(&puzzles).run(&Augment::new(1).seed(1)).unwrap().rows.remove(1);
    puzzles.push(copy.puzzle);
    let batch = Batch::boards(&puzzles);
    let forms = batch.run(&Canonical::new()).unwrap().rows;
    assert!(forms[1] == forms[2] && forms[0] != forms[1] && forms[0].shape() == shape(3, 2));
    let compared = batch.run(&Dedupe::new()).unwrap().rows;
    assert_eq!(Vec::from_iter(compared.iter().map(|it| it.matches)), [None, None, Some(1)]);
    assert_eq!(batch.run(&Select::new().statuses([Status::Unique])).unwrap().rows.len(), 3);
    let tallies = batch.run(&Stats::new()).unwrap().rows;
    assert!(tallies.iter().any(|it| it.value == "unique" && it.rows == 3));
}

#[test]
fn a_minimized_puzzle_keeps_its_solution_and_needs_every_clue() {
    let (puzzles, solutions) = boards(shape(2, 3), 1);
    let minimal = puzzles[0].run(&Minimize::new()).unwrap().puzzle.unwrap();
    let solve = |board: &Board| board.run(&Solver::new()).unwrap();
    assert_eq!(solve(&minimal).status, Status::Unique);
    assert!(solutions[0].solves(&minimal));
    for cell in (0..36).filter(|&cell| minimal.digits()[cell] != 0) {
        let mut digits = minimal.digits().to_vec();
        digits[cell] = 0;
        let fewer = Board::from_digits(minimal.shape(), &digits).unwrap();
        assert_eq!(solve(&fewer).status, Status::Multiple);
    }

    let mut output = Vec::new();
    Stream::to_writer(&mut output).run(text(format!("{EASY}\n")), &Minimize::new()).unwrap();
    let minimal = Minimize::new().one(&puzzle(EASY)).puzzle.unwrap();
    assert_eq!(output, format!("puzzle,minimized,status\n{EASY},{minimal},unique\n").as_bytes());
}

#[test]
fn pencil_marks_rule_digits_out() {
    let (clues, solution) = (puzzle(EASY), EASY_SOLUTION.parse::<Board>().unwrap());
    let allows = |cell: usize, digit| [0, digit].contains(&clues.digits()[cell]);
    let marks = Board::from_marks(allows);
    assert_eq!(marks.to_string().parse().as_ref(), Ok(&marks));
    assert_eq!(marks.run(&Solver::new()).unwrap().solution.as_ref(), Some(&solution));

    let fewer = Board::from_marks(|cell, digit| allows(cell, digit) && (cell, digit) != (0, 4));
    assert_eq!(fewer.run(&Solver::new()).unwrap().status, Status::Unsolvable);
    assert!(solution.solves(&marks) && !solution.solves(&fewer));
}

#[test]
fn text_that_is_no_board_names_its_fault() {
    let fault = |text: String| text.parse::<Board>().unwrap_err().to_string();
    assert_eq!(fault(".".repeat(49)), "no board from 4x4 to 25x25 has 49 cells");
    assert!(fault(format!(".é{}", ".".repeat(14))).starts_with("r1c2 is 'é'"));
    assert!(fault(format!("{}2{}", ".".repeat(9), ".".repeat(719))).starts_with("r1c2 has '2'"));
    let too_large = Board::from_digits(shape(2, 2), &[5; 16]).unwrap_err();
    assert_eq!(too_large.to_string(), "r1c1 is 5, which is not from 0 to 4");
    assert!(Board::from_digits(shape(2, 2), &[0; 36]).is_err());
}

#[test]
fn mixed_shapes_and_work_for_other_sizes_are_errors() {
    let empty = |shape: Shape| Board::from_digits(shape, &vec![0; shape.size().pow(2)]).unwrap();
    let marks = Board::from_marks(|_, _| true);
    for pair in [[empty(shape(2, 3)), empty(shape(3, 2))], [empty(Shape::CLASSIC), marks]] {
        let error = Batch::boards(&pair).run(&Solver::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidOption);
        assert!(error.to_string().contains("at index 1"), "{error}");
        assert!(Batch::boards(&pair[..1]).answers(&pair[1..]).run(&Check::new()).is_err());
    }
    assert!(empty(shape(2, 2)).run(&Rate::new()).is_err());
    assert!(empty(shape(4, 4)).run(&Canonical::new()).is_err());
}

#[test]
fn calls_on_puzzles_infer_their_types() -> Result<(), Box<dyn std::error::Error>> {
    let counted = Batch::new(&[EASY.parse()?]).run(&Count::new())?.rows.remove(0);
    assert_eq!(counted, Count::new().one(&EASY.parse()?));
    assert_eq!(Solver::new().solve(&EASY.parse()?).solution(), counted.solutions.first());
    assert!(Check::new().one(&EASY.parse()?, &counted.solutions[0].into()).is_correct);
    let made = Generate::default().seed(1).one()?;
    assert!(made.solution.solves(&made.puzzle));
    Ok(())
}

#[test]
fn a_batch_tells_its_progress_and_can_be_cancelled_on_any_threads() {
    let (puzzles, mut rows_seen) = (many_puzzles(), 0);
    let batch = Batch::new(&puzzles).progress(|so_far| {
        rows_seen = so_far.rows;
        ControlFlow::Continue(())
    });
    assert_eq!(batch.run(&Solver::new()).unwrap().rows.len(), 2000);
    assert_eq!(rows_seen, 2000);

    let empty = [puzzle(&".".repeat(81)); 4];
    for threads in [1, 3] {
        let batch = Batch::new(&empty).threads(threads).progress(|_| ControlFlow::Break(()));
        let endless = batch.run(&Count::new().limit(u64::MAX));
        assert_eq!(endless.unwrap_err().kind(), ErrorKind::Cancelled);
    }
}

#[test]
#[should_panic = "in the callback"]
fn a_panic_in_a_batchs_callback_ends_its_endless_work() {
    let empty = [puzzle(&".".repeat(81))];
    let batch = Batch::new(&empty).progress(|_| panic!("in the callback"));
    let _ = batch.run(&Count::new().limit(u64::MAX));
}

#[test]
fn a_batch_is_scored_and_sampled_by_its_groups() {
    let (puzzles, answers) = ([puzzle(EASY); 3], [EASY_SOLUTION, EASY, EASY_SOLUTION].map(puzzle));
    let (batch, check) = (Batch::new(&puzzles).answers(&answers), Check::new().by("model"));
    let grouped = batch.groups(&["a", "b", "a"]);
    let report: serde_json::Value =
        serde_json::from_str(&grouped.run(&check).unwrap().report.to_json()).unwrap();
    let right = |group: &str| report["check"]["groups"][group]["boards_right"].as_u64();
    assert_eq!([right("a"), right("b")], [Some(2), Some(0)]);
    assert_eq!(grouped.run(&Select::new().sample(1).by("model")).unwrap().rows.len(), 2);

    assert!(batch.run(&check).unwrap_err().to_string().contains("`groups("));
    assert_eq!(batch.groups(&["a"]).run(&check).unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn batches_run_within_a_programs_own_rayon_pool() {
    use rayon::prelude::*;

    let puzzles = many_puzzles();
    let unique = |threads| {
        let report = Batch::new(&puzzles).threads(threads).run(&Solver::new()).unwrap().report;
        report.count(Status::Unique)
    };
    assert_eq!([1, 2, 3, 1].into_par_iter().map(unique).sum::<u64>(), 8000);
}
