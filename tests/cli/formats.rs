use crate::harness::*;

#[test]
fn formats_without_columns_print_the_status_where_there_is_no_solution() {
    let input = lines(&[EASY, CLASHING, "oops"]);
    assert_eq!(
        ninefold("solve --to lines", &input).stdout,
        lines(&[EASY_SOLUTION, "invalid", "malformed"])
    );
    let compact = ninefold("solve --to grid-compact", &input).stdout;
    assert!(
        compact.starts_with("483921657\n967345821\n")
            && compact.ends_with("695417382\n\ninvalid\n\nmalformed\n")
    );
}

#[test]
fn json_lines_keep_types() {
    let input = format!(
        "{{\"id\": 7, \"tags\": [\"a\"], \"q\": \"{EASY}\", \"note\": \"é\\n\"}}\n{{\"id\": 8}}\n"
    );
    let done =
        ninefold("solve --to jsonl --columns status,clues,minimal --keep id,tags,note", input);
    let expected = [
        r#"{"status":"unique","clues":32,"minimal":false,"id":7,"tags":["a"],"note":"é\n"}"#,
        r#"{"status":"malformed","clues":null,"minimal":null,"id":8,"tags":null,"note":null}"#,
    ];
    assert_eq!(done.stdout, lines(&expected));
}

#[test]
fn json_is_an_array_of_the_objects_of_json_lines() {
    let folder = Folder::with_sets();
    let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    for (input, rows) in [("hard.csv easy.csv", 1000), ("-", 0)] {
        let objects = folder.run(&format!("solve {input} --to jsonl")).text();
        folder.run(&format!("solve {input} --no-output-header -o out.json")).exits(0);
        assert_eq!(
            folder.json("out.json"),
            objects.lines().map(parse).collect::<serde_json::Value>()
        );
        assert_eq!(folder.json("out.json").as_array().unwrap().len(), rows);
    }
    assert_eq!(
        ninefold("solve --columns clues --to json", lines(&[EASY, EMPTY])).text(),
        "[\n{\"clues\":32},\n{\"clues\":0}\n]\n"
    );
}

#[test]
fn the_json_of_a_failed_run_does_not_pass_for_whole() {
    let folder = Folder::with_sets();
    folder.write("cut.gz", b"\x1f\x8b");
    let text = folder.run("solve hard.csv cut.gz --to json").exits(2).stdout;
    assert!(text.starts_with("[\n{") && text.ends_with('}'), "{text}");
}

#[test]
fn every_table_that_it_writes_it_reads_back() {
    let folder = Folder::with_sets();
    let odd =
        format!("note,puzzle\n\"a,\"\"b\"\"\n\tc\",{EASY}\n\"#1\",\n=x,\"#oops\"\n,{CLASHING}\n");
    folder.write(
        "odd.csv",
        odd + &folder
            .read("hard.csv")
            .lines()
            .skip(1)
            .map(|row| format!("n,{}\n", &row[..81]))
            .collect::<String>(),
    );
    let solve = "solve -q --verbatim --columns puzzle,solution,status,canonical --keep note";
    let expected = folder.run(&format!("{solve} odd.csv")).stdout;
    let parquet = cfg!(feature = "parquet").then_some("out.parquet");
    for name in
        ["out.csv", "out.tsv", "out.jsonl", "out.json", "out.csv.gz", "out.tsv.zst", "out.jsonl.gz"]
            .into_iter()
            .chain(parquet)
    {
        folder.run(&format!("{solve} odd.csv -o {name}")).exits(1);
        assert_eq!(folder.run(&format!("{solve} {name}")).stdout, expected, "{name}");
    }
    for columns in ["puzzle", "status,solution,puzzle --no-output-header"] {
        folder.run(&format!("solve odd.csv --columns {columns} -o again.csv")).exits(1);
        assert_eq!(
            folder.run("solve again.csv").column("status"),
            folder.run("solve odd.csv").column("status")
        );
    }
}

#[test]
fn compressed_output_is_what_other_tools_expect() {
    let folder = Folder::with_sets();
    for (arguments, name) in [
        ("hard.csv", "a.csv"),
        ("hard.csv --to grid", "b.txt"),
        ("- --no-output-header", "c.csv"),
        ("hard.csv --to json", "d.json"),
        ("- --to json", "e.json"),
    ] {
        let expected = folder.run(&format!("solve {arguments}")).text();
        let open = |ending: &str| {
            folder.run(&format!("solve {arguments} -o {name}.{ending}")).exits(0);
            std::fs::File::open(folder.path(&format!("{name}.{ending}"))).unwrap()
        };
        assert_eq!(
            std::io::read_to_string(flate2::read::GzDecoder::new(open("gz"))).unwrap(),
            expected
        );
        let first_frame = zstd::Decoder::new(open("zst")).unwrap().single_frame();
        assert_eq!(std::io::read_to_string(first_frame).unwrap(), expected);
    }
}

#[test]
fn an_extension_of_another_format_is_refused() {
    let folder = Folder::with_sets();
    let solve = |rest: &str| folder.run(&format!("solve -q easy.csv {rest}")).exits(0);
    folder.run("solve -o out.PDF").exits(2).says("--to");
    for rest in ["-o out.txt", "-o out", "-o out.pdf.csv", "-o out.v2", "-o out.pdf --to csv"] {
        assert_eq!(solve(rest).stderr, "", "{rest}");
    }
}

#[test]
fn echoed_text_cannot_act_as_a_formula() {
    let input = format!("puzzle,=name\n{EASY},-12.5\n{EASY},@SUM(A1)\n=1+1,\"+a,b\"\n");
    let done = ninefold("solve --columns puzzle --keep =name", &input).says("Escaped 4 cells");
    assert_eq!(
        done.stdout,
        format!("puzzle,'=name\n{EASY},-12.5\n{EASY},'@SUM(A1)\n'=1+1,\"'+a,b\"\n")
    );
    assert_eq!(ninefold("solve --columns puzzle --keep =name --verbatim", &input).stdout, input);
}

#[test]
fn nor_can_it_where_a_spreadsheet_splits_at_other_separators() {
    let input = format!("puzzle,note\n{EASY},a;=1+1;@b\n{EASY},\"a,=1\t=2\"\n");
    let solve = |to| ninefold(&format!("solve --columns clues --keep note --to {to}"), &input);
    assert_eq!(
        solve("csv").says("Escaped 2 cells").stdout,
        "clues,note\n32,a;'=1+1;'@b\n32,\"a,=1\t'=2\"\n"
    );
    assert_eq!(solve("tsv").stdout, "clues\tnote\n32\ta;'=1+1;'@b\n32\t\"a,'=1\t=2\"\n");
}

#[test]
fn bytes_that_are_not_utf_8_go_into_csv_as_they_came_and_stop_other_formats() {
    let folder = Folder::new();
    let input = [b"puzzle,gr\xf6\xdfe\n", EASY.as_bytes(), b",\"\xcf, \xf0\"\n"].concat();
    folder.write("in.csv", &input);
    folder.run("convert in.csv -o out.csv").exits(0);
    assert_eq!(std::fs::read(folder.path("out.csv")).unwrap(), input);
    folder.run("convert in.csv --to jsonl").exits(2).says("--encoding");
    folder.run("solve in.csv --to jsonl").exits(0);
    folder.write(
        "in.jsonl",
        [b"{\"a\": \"\xe9\", \"puzzle\": \"", EASY.as_bytes(), b"\"}\n"].concat(),
    );
    folder.run("convert in.jsonl").exits(2).says("in.jsonl:1: the text is not UTF-8");
}

#[test]
fn blanks_are_written_as_the_character_that_is_asked_for() {
    let zeros = EASY.replace('.', "0");
    assert_eq!(ninefold("convert --output-blank 0 --to lines", EASY).text(), lines(&[&zeros]));
    assert_eq!(ninefold("solve --output-blank .", &zeros).column("puzzle"), [EASY]);
    let kept = ninefold("convert --output-blank 0", format!("id,quiz\n1.5,{EASY}"));
    assert_eq!(kept.text(), format!("id,quiz\n1.5,{zeros}\n"));
    ninefold("solve --output-blank 5", EASY).exits(2);
}

#[test]
fn the_title_of_a_book_stays_text() {
    let book = ninefold("solve --to html --title '<b>Mine & yours'", EASY).text();
    assert!(book.contains("&lt;b>Mine &amp; yours") && !book.contains("<b>Mine"));
}
