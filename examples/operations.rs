//! Runs an operation from a file to a file, and prints the report:
//! `cargo run --example operations -- dedupe data/easy.csv distinct.csv`.
//! `check` and `select` group the rows by a column `set`, which the input must have.
//!
//! The Python tests compare its results with the command's and with Python's.

use ninefold::{
    Augment, Canonical, Check, Count, Dedupe, Explain, Generate, Rate, Select, Solver, Source,
    Stats, Stream,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [operation, input, output] = &arguments[..] else {
        return Err(
            "expected an operation, an input (for `generate`, a count) and an output".into()
        );
    };
    let (source, stream) = (Source::path(input), Stream::to_path(output));
    let report = match operation.as_str() {
        "solve" => stream.run(source, &Solver::new()),
        "check" => stream.run(source, &Check::new().by("set")),
        "count" => stream.run(source, &Count::new().limit(50)),
        "rate" => stream.run(source, &Rate::new()),
        "explain" => stream.run(source, &Explain::new().steps(3)),
        "canonical" => stream.run(source, &Canonical::new()),
        "augment" => stream.run(source, &Augment::new(3).seed(1)),
        "dedupe" => stream.run(source, &Dedupe::new().list_dropped(true)),
        "select" => stream.run(source, &Select::new().clues(0..=25).sample(20).by("set").seed(1)),
        "stats" => stream.run(source, &Stats::new().rate(true)),
        "generate" => stream.generate(input.parse()?, &Generate::new().seed(1)),
        other => return Err(format!("there is no operation `{other}`").into()),
    }?;
    print!("{}", report.to_json());
    Ok(())
}
