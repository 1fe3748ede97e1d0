use std::io::{Cursor, Write};

use super::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, ::zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn table() -> String {
    format!("name,puzzle\r\nCafé,{A}\r\nb,{B}\r\n")
}

#[test]
fn encodings_and_compression_are_recognised_by_content() {
    let text = table();
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let (bytes, marked) = (text.as_bytes(), format!("\u{feff}{text}"));
    let forms = [
        marked.clone().into_bytes(),
        utf_16(&marked, u16::to_le_bytes),
        utf_16(&marked, u16::to_be_bytes),
        [gzip(&bytes[..50]), gzip(&bytes[50..])].concat(),
        [zstd(&bytes[..50]), zstd(&bytes[50..])].concat(),
        zip(&[("README.md", b"hello"), ("__MACOSX/._a.csv", b"\0"), ("data/a.csv", bytes)]),
        gzip(&zip(&[("a.csv.zst", &zstd(&utf_16(&marked, u16::to_le_bytes)))])),
    ];
    for form in forms {
        assert_eq!(read(form), read(bytes));
    }
    assert_refused(utf_16(&text, u16::to_le_bytes), "`encoding(");
}

#[test]
fn a_zip_with_several_data_files_asks_for_one() {
    let archive = zip(&[("sets/train.csv", A.as_bytes()), ("sets/test.csv", B.as_bytes())]);
    assert_refused(&archive, "`sets/train.csv`, `sets/test.csv`; choose one with `member(");
    let with = |member: &str| {
        read_with(&archive, &Options { member: Some(member.into()), ..Options::default() })
    };
    assert_eq!([puzzles(&with("sets/train.csv")), puzzles(&with("test.csv"))], [[A], [B]]);
    assert!(with("other.csv").error.unwrap().contains("it holds `sets/train.csv`"));
}

#[test]
fn an_archive_cut_anywhere_is_an_error_not_a_shorter_file() {
    let bytes = table().into_bytes();
    for archive in [gzip(&bytes), zstd(&bytes), zip(&[("a.csv", &bytes)])] {
        (4..archive.len()).for_each(|length| assert_refused(&archive[..length], "cut short"));
    }
}

#[test]
fn zeros_may_pad_the_end_of_gzip_data_but_not_its_middle() {
    let (first, second) = (gzip(format!("{A}\n").as_bytes()), gzip(B.as_bytes()));
    for length in [1, 512, 40_000] {
        let zeros = vec![0; length];
        assert_eq!(puzzles(&read([&first[..], &second, &zeros].concat())), [A, B]);
        assert_refused([&first[..], &zeros, &second].concat(), "damaged");
    }
    assert_refused([&first[..], B.as_bytes()].concat(), "damaged");
}

#[test]
fn a_long_zstd_window_is_read_up_to_the_limit() {
    let with_window = |log: u8| {
        let header = [0x28, 0xb5, 0x2f, 0xfd, 0, (log - 10) << 3];
        let last_raw_block = (81_u32 << 3 | 1).to_le_bytes();
        [&header, &last_raw_block[..3], A.as_bytes()].concat()
    };
    for log in [28, 30, 31] {
        assert_eq!(puzzles(&read(with_window(log))), [A]);
    }
    let refusal = "cannot read it: its zstd window is larger than the limit of 2 GiB";
    assert_refused(with_window(32), refusal);
    assert_refused([zstd(&gzip(A.as_bytes()).repeat(2)), with_window(32)].concat(), refusal);
}

#[test]
fn a_zip_that_repeats_a_name_is_refused() {
    let mut archive = zip(&[("a.csv", A.as_bytes()), ("b.csv", B.as_bytes())]);
    while let Some(start) = memchr::memmem::find(&archive, b"b.csv") {
        archive[start] = b'a';
    }
    assert_refused(archive, "two files have the same name");
}

#[test]
fn what_cannot_be_read_is_named() {
    assert_refused(zip(&[("[Content_Types].xml", b""), ("xl/workbook.xml", b"")]), "workbook");
    assert_refused(zip(&[("README", b"")]), "no data file");
    assert_refused(b"\xfd7zXZ\0\0", "xz");
    assert_refused((0..5).fold(A.into(), |bytes: Vec<u8>, _| gzip(&bytes)), "nested");

    let mut tar = [b"a.csv".to_vec(), vec![0; 507], table().into_bytes()].concat();
    tar[257..262].copy_from_slice(b"ustar");
    assert_refused(gzip(&tar), "tar archive");
}
