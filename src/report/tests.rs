use super::notable::{Hard, Place, Slow};
use super::screen::Screen;
use super::*;
use crate::board::BoardList;
use crate::cli::wording::as_flag;
use crate::{Isa, Puzzle};

/// A report of fixed numbers.
fn report() -> Report {
    let mut counts = RunCounts {
        rows: 10_003,
        input_bytes: 1_640_000,
        skipped_lines: 2,
        ..RunCounts::default()
    };
    (counts.statuses[Status::Unique as usize], counts.statuses[Status::Malformed as usize]) =
        (10_000, 3);
    (0..9_999).for_each(|index| counts.latencies.record(1_100 + index % 3_000, 1));
    counts.latencies.record(48_123, 1);
    let place = |line| Place { file: "<b>\x1b[2J.csv".into(), line, task: 0 };
    counts.notable.slowest.push(Slow { place: place(1_234), latency_ns: 48_123 });
    counts.notable.hardest.push(Hard { place: place(77), guesses: 1_050 });
    let mut timeline = Timeline::default();
    timeline.add(Duration::from_millis(2), 10_003);
    Report {
        title: Title { command: "solve", done: "Solved" },
        notes: Vec::new(),
        warnings: Vec::new(),
        solver: Solver::new().isa(Isa::Portable).unwrap(),
        threads: 2,
        counts,
        inputs: vec![InputSummary {
            file: "a.txt".into(),
            layout: "grid".into(),
            ..Default::default()
        }],
        findings: Findings::default(),
        wall: Duration::from_millis(2),
        cpu: CpuTimes { workers: Duration::from_millis(3), ..CpuTimes::default() },
        timeline,
        interrupted: false,
    }
}

#[test]
fn the_summary_reads_like_this() {
    let expected = include_str!("summary.txt");
    assert_eq!(text::render(&report(), Screen { width: 72, colours: false }, as_flag), expected);
}

#[test]
fn the_summary_fits_a_narrow_terminal() {
    for width in [30, 40, 60] {
        let text = text::render(&report(), Screen { width, colours: true }, as_flag);
        assert!(text.lines().all(|line| console::measure_text_width(line) <= width), "{text}");
    }
}

#[test]
fn a_page_keeps_names_as_text_and_needs_nothing_else() {
    let page = html::render(&report(), as_flag);
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>"));
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
}

#[test]
fn the_percentile_listing_ends_at_the_total() {
    let listing = hgrm::render(&report().counts.latencies);
    let rows = listing.lines().skip(2).filter(|line| !line.starts_with('#'));
    let rows: Vec<Vec<f64>> =
        rows.map(|row| row.split_whitespace().map(|n| n.parse().unwrap()).collect()).collect();
    assert_eq!(rows[0][..2], [1.1, 0.0]);
    assert_eq!(rows[rows.len() - 1][1..], [1.0, 10_000.0]);
    assert!(rows.is_sorted() && listing.contains("SubBuckets     =         2048]"), "{listing}");
}

#[test]
fn merging_json_reports_equals_merging_their_counts() {
    let (mut through_json, mut direct) = (report(), report());
    through_json.append(report().parse_json(&json::document(&report())).unwrap());
    direct.append(report());
    assert_eq!(through_json.to_json(), direct.to_json());
    assert_eq!(
        (direct.puzzles(), direct.latency(1.0)),
        (20_006, Some(Duration::from_nanos(48_123)))
    );
}

#[test]
fn merged_reports_add_counts_and_keep_settings_and_warnings() {
    let part = |warning: &str| {
        let figures = vec![("solutions", 5), ("copies", 3)];
        let findings = Findings { figures, seed: Some(7), ..Findings::default() };
        json::document(&Report { findings, warnings: vec![warning.into()], ..report() })
    };
    let merged = merge::merge(&[part("a"), part("b"), part("a")], 2, Duration::ZERO).unwrap();
    assert_eq!([&merged["solutions"], &merged["copies"], &merged["seed"]], [15, 3, 7]);
    assert_eq!(merged["warnings"], serde_json::json!(["a", "b"]));
    assert_eq!(merged["command"], part("")["command"]);
}

#[test]
fn merged_reports_rank_equally_hard_rows_in_the_order_of_the_parts() {
    let part = |line: u64, guesses: u64| {
        let mut part = json::document(&report());
        part["hardest"] = serde_json::json!([{ "file": "a", "line": line, "guesses": guesses }]);
        part
    };
    let parts = [part(9, 4), part(2, 4), part(5, 6)];
    let merged = merge::merge(&parts, 2, Duration::ZERO).unwrap();
    assert_eq!([0, 1, 2].map(|rank| &merged["hardest"][rank]["line"]), [5, 9, 2]);
}

#[test]
fn the_rows_pointed_at_do_not_depend_on_who_took_which_task_when() {
    use rand::seq::SliceRandom;

    let rows = include_str!("../../data/minimal.csv").lines().skip(1).take(12);
    let mut puzzles: Vec<Puzzle> = rows.map(|row| row[..81].parse().unwrap()).collect();
    puzzles.extend([Puzzle::EMPTY, format!("{:.<81}", 77).parse().unwrap()]);
    // Repeats make ties.
    let mut puzzles = puzzles.repeat(7);
    for seed in 0..40 {
        let rng = &mut crate::ops::Seed(seed).rng(0);
        puzzles.shuffle(rng);
        let outcomes = Solver::new().solve_batch(&puzzles);
        let size = 1 + seed as usize % 13;
        let mut tasks: Vec<_> = puzzles.chunks(size).zip(outcomes.chunks(size)).zip(0..).collect();
        tasks.shuffle(rng);
        let mut total = RunCounts::default();
        for share in tasks.chunks(1 + seed as usize) {
            let mut worker = RunCounts::default();
            for &((puzzles, outcomes), task) in share {
                let line = &|index| task * size as u64 + index as u64;
                let mut boards = BoardList::default();
                for puzzle in puzzles {
                    boards.push(puzzle.view());
                }
                worker.record(outcomes, &Origin { task, file: "", line, boards: &boards });
            }
            total.merge(&worker);
        }

        let mut lines = Vec::from_iter(0..puzzles.len() as u64);
        let with = |status| {
            let found = lines.iter().filter(|&&line| outcomes[line as usize].status() == status);
            found.copied().collect::<Vec<_>>()
        };
        let found = total.notable;
        let invalid = found.invalid.iter().map(|it| it.place.line);
        assert_eq!(Vec::from_iter(invalid), with(Status::Invalid)[..3]);
        assert_eq!(found.first_multiple.unwrap().line, with(Status::Multiple)[0]);
        lines.sort_by_key(|&line| std::cmp::Reverse(outcomes[line as usize].guesses()));
        assert_eq!(Vec::from_iter(found.hardest.iter().map(|it| it.place.line)), lines[..10]);
    }
}

#[test]
fn a_timeline_stays_short_and_keeps_its_end() {
    let mut timeline = Timeline::default();
    (1..=100_000).for_each(|step| timeline.add(Duration::from_millis(step), 7 * step));
    assert!((60..=128).contains(&timeline.points().len()));
    assert_eq!(timeline.points().last(), Some(&(Duration::from_secs(100), 700_000)));
    assert!(timeline.rates().iter().all(|&(_, rate)| (rate - 7000.0).abs() < 1e-6));
}
