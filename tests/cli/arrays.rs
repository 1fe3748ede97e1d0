use std::collections::BTreeMap;
use std::io::Read;

use crate::harness::*;

/// An array's header and its data.
struct Array(String, Vec<u8>);

impl Array {
    fn read(mut file: impl Read) -> Self {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        assert!(bytes.starts_with(b"\x93NUMPY\x01\x00"));
        let end = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
        assert_eq!((end % 64, bytes[end - 1]), (0, b'\n'));
        Self(String::from_utf8(bytes[10..end].into()).unwrap(), bytes[end..].into())
    }

    #[track_caller]
    fn data(&self, element: &str, shape: &str) -> &[u8] {
        let header =
            format!("{{'descr': '{element}', 'fortran_order': False, 'shape': {shape}, }}");
        assert_eq!(self.0.trim_end(), header);
        &self.1
    }
}

fn npy(folder: &Folder, name: &str) -> Array {
    Array::read(std::fs::File::open(folder.path(name)).unwrap())
}

fn npz(folder: &Folder, name: &str) -> BTreeMap<String, Array> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    let names = Vec::from_iter(zip.file_names().map(|name| String::from(name.unwrap())));
    let read = |name: String| {
        let array = Array::read(zip.by_name(&name).unwrap());
        (name.strip_suffix(".npy").unwrap().to_owned(), array)
    };
    names.into_iter().map(read).collect()
}

fn tokens(boards: &[&str], offset: u8) -> Vec<u8> {
    boards.concat().bytes().map(|cell| cell.saturating_sub(b'0') + offset).collect()
}

#[test]
fn an_array_holds_the_board_column_as_tokens() {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[EASY, EASY]));
    folder.run("solve in.txt -o a.npy").exits(0);
    assert_eq!(npy(&folder, "a.npy").data("|u1", "(2, 81)"), tokens(&[EASY_SOLUTION; 2], 0));
    folder.shell("ninefold solve in.txt --columns puzzle --token-offset 245 --to npy >b").exits(0);
    assert_eq!(npy(&folder, "b").data("|u1", "(2, 81)"), tokens(&[EASY; 2], 245));
    folder.run("solve -o empty.npy").exits(0);
    assert_eq!(npy(&folder, "empty.npy").data("|u1", "(0, 81)"), [0; 0]);

    let made = folder.run("generate -n 1 --seed 1 --to lines").text();
    folder.run("generate -n 1 --seed 1 --token-offset 1 -o c.npy").exits(0);
    assert_eq!(npy(&folder, "c.npy").1, tokens(&[made.trim()], 1));
}

#[test]
fn a_row_without_a_board_keeps_its_place_and_is_reported() {
    let folder = Folder::new();
    folder.write("in.txt", lines(&[CLASHING, EASY, "oops"]));
    let solve = |rest: &str| folder.run(&format!("solve -q in.txt {rest}")).exits(1);
    solve("--columns puzzle,solution,status,clues,minimal -o a.npz")
        .says("`solution` has no board in 2 rows, first at index 0; the array has 255")
        .says("`clues` has no value in 1 row, first at index 2; the array has NaN")
        .says("leave out `status`");
    let arrays = npz(&folder, "a.npz");
    assert_eq!(Vec::from_iter(arrays.keys()), ["clues", "minimal", "puzzle", "solution"]);
    let expected = [vec![255; 81], tokens(&[EASY_SOLUTION], 0), vec![255; 81]].concat();
    assert_eq!(arrays["solution"].data("|u1", "(3, 81)"), expected);
    assert_eq!(
        arrays["clues"].data("<f8", "(3,)"),
        [2.0, 32.0, f64::NAN].map(f64::to_le_bytes).concat()
    );

    solve("-o a.npy");
    let statuses = |name: &str| folder.run(&format!("solve {name}")).column("status");
    assert_eq!(statuses("a.npy"), ["malformed", "unique", "malformed"]);
    assert_eq!(statuses("a.npz"), ["invalid", "unique", "malformed"]);
}

#[test]
fn kept_columns_get_the_type_that_holds_all_their_values() {
    let folder = Folder::new();
    let spaced = Vec::from_iter(EASY_SOLUTION.chars().map(String::from)).join(" ");
    let rows = [
        "quiz,answer,id,../score,ok,code,late,huge".to_owned(),
        format!("{EASY},{spaced},-7,1,true,007,1,9007199254740993"),
        format!("{TWO_WAYS},{OTHER_WAY},8,2.5,False,008,x,0.5"),
    ];
    folder
        .pipe("dedupe --token-offset 1 -o a.npz", rows.join("\n"))
        .exits(0)
        .says("leave out `code`, `late`, `huge`");
    let arrays = npz(&folder, "a.npz");
    assert_eq!(arrays.len(), 5);
    assert_eq!(arrays["quiz"].data("|u1", "(2, 81)"), tokens(&[EASY, TWO_WAYS], 1));
    assert_eq!(arrays["answer"].data("|u1", "(2, 81)"), tokens(&[EASY_SOLUTION, OTHER_WAY], 1));
    assert_eq!(arrays["id"].data("<i8", "(2,)"), [-7, 8].map(i64::to_le_bytes).concat());
    assert_eq!(arrays[".._score"].data("<f8", "(2,)"), [1.0, 2.5].map(f64::to_le_bytes).concat());
    assert_eq!(arrays["ok"].data("|b1", "(2,)"), [1, 0]);
}

#[test]
fn a_board_in_81_columns_becomes_one_array() {
    let folder = Folder::new();
    let cells =
        |board: &str| Vec::from_iter(tokens(&[board], 0).iter().map(u8::to_string)).join(",");
    let row = format!("{},{}\n", cells(EASY), cells(EASY_SOLUTION));
    folder.pipe("dedupe -o a.npz", row).exits(0);
    let arrays = npz(&folder, "a.npz");
    assert_eq!(Vec::from_iter(arrays.keys()), ["puzzle", "solution"]);
    assert_eq!(arrays["solution"].1, tokens(&[EASY_SOLUTION], 0));
}

#[test]
fn arrays_of_many_chunks_are_read_back_and_do_not_depend_on_the_threads() {
    let folder = Folder::with_sets();
    let augment = "augment easy.csv --copies 40 --seed 1 --columns puzzle,solution,line";
    for threads in [1, 5] {
        folder.run(&format!("{augment} --token-offset 1 -t {threads} -o {threads}.npz")).exits(0);
    }
    let bytes = |name| std::fs::read(folder.path(name)).unwrap();
    assert!(bytes("1.npz") == bytes("5.npz"));
    let expected = folder.run(augment).text().replace('0', ".");
    assert!(
        folder.run("dedupe --exact 5.npz --token-offset 1").text().replace('0', ".") == expected
    );
}

#[test]
fn what_arrays_cannot_hold_is_refused() {
    let folder = Folder::new();
    for (flags, message) in [
        ("--token-offset 246 -o a.npy", "--token-offset takes 0 to 245"),
        ("--token-offset -1 -o a.npz", "-1 does not fit"),
        ("--columns status -o a.npz", "no column has those"),
        ("-o a.npy.gz", "leave out the .gz"),
    ] {
        folder.pipe(&format!("solve {flags}"), EASY).exits(2).says(message);
    }
    // Arrays have no room for the names of the parts.
    folder
        .pipe("select --split a=1,b=1 --columns puzzle,split -o a.npz", EASY)
        .exits(2)
        .says("{split}");
    assert!(folder.names().is_empty());
}

#[test]
fn kept_text_that_a_float_would_change_gets_no_array() {
    let folder = Folder::new();
    let row = format!("{EASY},12e3456,0.12345678901234567890123,1.000000000000000056e-01");
    folder.write("in.csv", lines(&["puzzle,hash,long,saved", &row]));
    folder.run("convert in.csv -o out.npz").exits(0).says("leave out `hash`");
    assert_eq!(Vec::from_iter(npz(&folder, "out.npz").into_keys()), ["puzzle", "saved"]);
}

#[test]
fn the_size_of_the_boards_shapes_an_empty_array_and_limits_the_offset() {
    let folder = Folder::new();
    folder.run("generate -n 0 --size 6 -o none.npy").exits(0);
    assert!(npy(&folder, "none.npy").data("|u1", "(0, 36)").is_empty());
    folder.run("generate -n 9 --seed 1 --size 4 -o small.csv").exits(0);
    folder.run("select small.csv --clues 1..2 -o none.npy").exits(0);
    assert!(npy(&folder, "none.npy").data("|u1", "(0, 16)").is_empty());
    folder.run("solve small.csv --token-offset 250 -o high.npy").exits(0);
    folder.run("solve small.csv --token-offset 251 -o high.npy").exits(2).says("0 to 250");
}

#[test]
fn inputs_in_two_alphabets_are_never_joined_in_silence() {
    let folder = Folder::new();
    folder.run("generate -n 9 --seed 1 --size 4 -o one.csv").exits(0);
    folder.run("generate -n 9 --seed 1 --symbols 0123 -o zero.csv").exits(0);
    folder.run("convert one.csv zero.csv -o both.npz").exits(2).says("4x4 boards in 0123");
    folder.run("solve one.csv zero.csv").exits(0).says("cannot be read back");
    folder.run("solve one.csv zero.csv -o both.npz").exits(0);
    folder.run("check both.npz").exits(0);

    folder.write("usual.txt", EASY);
    folder.run("solve one.csv usual.txt --columns clues -o clues.npz").exits(0);
}

#[test]
fn our_own_archive_of_81_rows_is_read_back() {
    let folder = crate::harness::Folder::new();
    folder.run("generate -n 81 --columns puzzle,solution,clues -o a.npz").exits(0);
    assert_eq!(folder.run("solve a.npz").exits(0).column("status"), ["unique"; 81]);
}
