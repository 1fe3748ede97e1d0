use std::io::{Cursor, Write};

use super::*;

/// 0 to 9 as floats of 16 bits.
const HALVES: [u16; 10] =
    [0, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800, 0x4880];

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}  \n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

fn digits(boards: &[&str]) -> Vec<u8> {
    boards.concat().bytes().map(|cell| cell.saturating_sub(b'0')).collect()
}

fn converted<const N: usize>(boards: &[&str], convert: impl Fn(u8) -> [u8; N]) -> Vec<u8> {
    digits(boards).into_iter().flat_map(convert).collect()
}

#[test]
fn every_type_shape_and_order_gives_the_same_boards() {
    let (boards, cells) = ([A, B], digits(&[A, B]));
    let by_column: Vec<u8> = (0..162).map(|at| cells[at % 2 * 81 + at / 2]).collect();
    let transposed = |cell: usize| cell % 9 * 9 + cell / 9;
    let by_axes: Vec<u8> = (0..162).map(|at| cells[at % 2 * 81 + transposed(at / 2)]).collect();
    let arrays = [
        npy("|u1", false, "(2, 81)", &cells),
        npy(
            "|i1",
            false,
            "(2, 9, 9, 1)",
            &converted(&boards, |it| [if it == 0 { 255 } else { it }]),
        ),
        npy("<i8", false, "(2, 9, 9)", &converted(&boards, |it| i64::from(it).to_le_bytes())),
        npy(">u2", false, "(2, 81)", &converted(&boards, |it| u16::from(it).to_be_bytes())),
        npy("<f4", false, "(2, 81)", &converted(&boards, |it| f32::from(it).to_le_bytes())),
        npy(
            "<f2",
            false,
            "(2, 81)",
            &converted(&boards, |it| HALVES[usize::from(it)].to_le_bytes()),
        ),
        npy("|u1", true, "(2, 81)", &by_column),
        npy("|u1", true, "(2, 9, 9)", &by_axes),
    ];
    for array in arrays {
        assert_eq!(puzzles(&read(array)), boards);
    }
    assert_eq!(puzzles(&read(npy("|u1", false, "(9, 9)", &digits(&[A])))), [A]);
}

#[test]
fn tokens_are_refused_until_their_offset_is_given() {
    let mut tokens = converted(&[A, B, C], |digit| [digit + 1]);
    assert_refused(npy("|u1", false, "(3, 81)", &tokens), "`token_offset(1)`");
    tokens[81] = 0;
    let options = Options { token_offset: Some(1), ..Options::default() };
    assert_eq!(puzzles(&read_with(npy("|u1", false, "(3, 81)", &tokens), &options)), [A, BAD, C]);
}

#[test]
fn the_arrays_of_an_archive_are_its_columns() {
    let npz = |ids: &[u8]| {
        let mut writer = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, array) in [
            ("labels.npy", npy("|u1", false, "(2, 81)", &digits(&[S, S]))),
            ("x.npy", npy("|u1", false, "(2, 81)", &digits(&[A, B]))),
            ("id.npy", npy("|u1", false, &format!("({},)", ids.len()), ids)),
        ] {
            writer.start_file(name, ::zip::write::SimpleFileOptions::default()).unwrap();
            writer.write_all(&array).unwrap();
        }
        writer.finish().unwrap().into_inner()
    };
    let found = read(npz(&[7, 8]));
    assert_eq!(found.names, ["labels", "x", "id"]);
    assert_eq!(found.rows[1].fields, [S, B, "8"]);
    assert_refused(npz(&[7]), "`member(");
}

#[test]
fn what_is_no_array_of_boards_is_named() {
    assert_refused(npy("|u1", false, "(2, 49)", &[0; 98]), "shape is (2, 49)");
    assert_refused(npy("<c16", false, "(2, 81)", &[]), "type is `<c16`");
    assert_refused(npy("|u1", false, "(2, 81)", &digits(&[A])), "cut short");
    assert_refused(npy("|u1", false, &"(".repeat(150), &[]), "header is damaged");
    assert_refused(npy("|u1", false, &("[".repeat(40) + &"]".repeat(40)), &[]), "is damaged");
    assert_refused(npy("|u1", false, "(1, 81)", &digits(&[A])).repeat(2), "more data follows");
}

#[test]
fn an_array_of_text_holds_a_board_in_each_element() {
    let wide = Vec::from_iter([A, B].concat().bytes().flat_map(|it| u32::from(it).to_be_bytes()));
    assert_eq!(puzzles(&read(npy(">U81", false, "(2,)", &wide))), [A, B]);
    assert_eq!(
        puzzles(&read(npy("|S82", false, "(2,)", format!("{A}\0{B}\0").as_bytes()))),
        [A, B]
    );
}
