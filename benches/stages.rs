//! Each stage by itself, and all together: `cargo bench --features unstable-internals`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use ninefold::{Algorithm, Isa, Puzzle, Solver, internals};

const SETS: [(&str, &str); 3] = [
    ("easy", include_str!("../data/easy.csv")),
    ("minimal", include_str!("../data/minimal.csv")),
    ("hard", include_str!("../data/hard.csv")),
];

fn rows(set: &str) -> impl Iterator<Item = &str> + Clone {
    set.lines().skip(1)
}

fn puzzles(set: &str) -> Vec<Puzzle> {
    rows(set).map(|row| row[..81].parse().expect("the sets are sound")).collect()
}

fn kernel(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernel");
    for (name, set) in SETS {
        let puzzles = puzzles(set);
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for isa in [Isa::Avx512, Isa::Avx2, Isa::Portable] {
            let Ok(solver) = Solver::new().isa(isa) else { continue };
            for algorithm in [Algorithm::Lanes, Algorithm::Single] {
                let solver = solver.algorithm(algorithm);
                let id = format!("{name}/{algorithm}/{isa}");
                group.bench_function(id, |bencher| {
                    bencher.iter(|| solver.solve_batch(black_box(&puzzles)))
                });
            }
        }
    }
}

fn parsing(criterion: &mut Criterion) {
    const ROWS: usize = 10_000;
    let lines = |part: &[&str], joint: &str| part.join(joint) + "\n";
    let cut = |row: &'static str, size: usize| {
        (0..81).step_by(size).map(|at| &row[at..at + size]).collect::<Vec<_>>()
    };
    let layouts: [(&str, &dyn Fn(&'static str) -> String); 5] = [
        ("csv", &|row| format!("{row}\n")),
        ("quoted", &|row| format!("\"{}\"\r\n", row.replace(',', "\",\""))),
        ("jsonl", &|row| format!("{{\"puzzle\":\"{}\"}}\n", &row[..81])),
        ("cells", &|row| lines(&cut(row, 1), ",")),
        ("grid", &|row| lines(&cut(row, 9), "\n")),
    ];
    let mut group = criterion.benchmark_group("parsing");
    group.throughput(Throughput::Elements(ROWS as u64));
    for (name, layout) in layouts {
        let text: String = rows(SETS[0].1).cycle().take(ROWS).map(layout).collect();
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(internals::parse(text.as_bytes()), ROWS))
        });
    }
}

fn formatting(criterion: &mut Criterion) {
    let puzzles = puzzles(SETS[0].1);
    let outcomes = Solver::new().solve_batch(&puzzles);
    let mut group = criterion.benchmark_group("formatting");
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    for name in ["out.csv", "out.jsonl", "out.csv.gz", "out.csv.zst"] {
        let format = internals::formatter(name);
        group.bench_function(name, |bencher| {
            bencher.iter(|| format(black_box(&puzzles), &outcomes))
        });
    }
}

fn whole_run(criterion: &mut Criterion) {
    const ROWS: usize = 200_000;
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (input, output) = (folder.path().join("in.csv"), folder.path().join("out.csv"));
    let text: Vec<&str> = rows(SETS[0].1).cycle().take(ROWS).collect();
    std::fs::write(&input, text.join("\n")).expect("a temporary file");
    let mut group = criterion.benchmark_group("whole_run");
    group.throughput(Throughput::Elements(ROWS as u64)).sample_size(20);
    for (name, threads) in [("one thread", Some(1)), ("every core", None)] {
        group.bench_function(name, |bencher| {
            bencher
                .iter(|| Solver::new().solve_file(&input, &output, threads).expect("a sound run"))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for stage in [kernel, parsing, formatting, whole_run] {
        stage(&mut criterion);
    }
    criterion.final_summary();
}
