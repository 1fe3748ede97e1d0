//! Solves one puzzle, then a batch, then a whole file: `cargo run --release --example solve`.

use ninefold::{Puzzle, Solver, Status};

const HARD_SET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/hard.csv");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solver = Solver::new();

    let puzzle: Puzzle =
        "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
            .parse()?;
    let outcome = solver.solve(&puzzle);
    if let Some(solution) = outcome.solution() {
        println!("{solution} is {}, found in {:?}", outcome.status(), outcome.latency());
    }

    // A batch fills the vector lanes. Here it is the puzzle with each of its clues left out in turn.
    let mut variants = Vec::new();
    for cell in (0..81).filter(|&cell| puzzle.digits()[cell] != 0) {
        let mut digits = *puzzle.digits();
        digits[cell] = 0;
        variants.push(Puzzle::from_digits(&digits)?);
    }
    let outcomes = solver.solve_batch(&variants);
    let spare = outcomes.iter().filter(|outcome| outcome.status() == Status::Unique).count();
    println!("any one of {spare} of its {} clues could go", puzzle.clue_count());

    let output = std::env::temp_dir().join("ninefold-solutions.csv");
    let report = solver.solve_file(HARD_SET, &output, None)?;
    println!(
        "solved {} puzzles in {:?} into {}",
        report.puzzles(),
        report.wall_time(),
        output.display()
    );
    Ok(())
}
