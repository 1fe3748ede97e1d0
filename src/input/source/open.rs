//! Gets at what a file holds, through compression and encodings, going by its first bytes alone.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::file::{BytesRead, TextFile};
use super::origin::Input;
use super::spool::{self, Spool};
use super::{decompress, zip};
use crate::input::error::InputErrorKind;

const MAX_NESTING: usize = 4;

/// No more than a 4x4 puzzle takes, so that waiting for them holds up no row.
const SIGNATURE_BYTES: u64 = 16;

const DECOMPRESS: &str = "decompress it first, since only gzip, zstd and zip can be read";
const CONVERT: &str = "convert it to CSV or Parquet";

/// Signatures that can be named but not read.
const UNSUPPORTED: [(&[u8], &str, &str); 12] = [
    (b"\xd0\xcf\x11\xe0", "a spreadsheet workbook", zip::EXPORT),
    (b"\xfd7zXZ\0", "an xz file", DECOMPRESS),
    (b"BZh", "a bzip2 file", DECOMPRESS),
    (b"7z\xbc\xaf", "a 7z archive", DECOMPRESS),
    (b"Rar!\x1a", "a RAR archive", DECOMPRESS),
    (b"\x04\x22\x4d\x18", "an LZ4 file", DECOMPRESS),
    (b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text", "save it as UTF-8"),
    (b"ARROW1", "an Arrow file", CONVERT),
    (b"SQLite format 3", "an SQLite database", CONVERT),
    (b"%PDF-", "a PDF document", CONVERT),
    (
        b"version https://",
        "a Git LFS pointer, not the data that it stands for",
        "run `git lfs pull` to fetch that",
    ),
];

pub enum Content<'a> {
    /// Without a byte order mark. It is decoded if one or the user names its encoding, and else left alone.
    Text {
        bytes: Box<dyn Read + 'a>,
        /// Where the same bytes can be read by ranges.
        file: Option<TextFile>,
        /// It comes from a pipe or a terminal, so more of it may be long in coming.
        may_stall: bool,
    },
    /// The arrays of an `.npz` archive with their names, or an `.npy` file's one array.
    Arrays(Vec<(String, Box<dyn Read + 'a>)>),
    Boards(Vec<String>),
    #[cfg(feature = "parquet")]
    Parquet(File, BytesRead),
}

/// What a user may have to say before a file's bytes can be had.
#[derive(Clone, Copy)]
pub struct Unpacking<'a> {
    pub member: Option<&'a str>,
    pub encoding: Option<&'static Encoding>,
}

/// Takes what a file holds. It is called at most once, and is no generic closure so that the
/// unpacking is compiled only once.
pub type Consumer<'a> = &'a mut dyn FnMut(Content) -> Result<(), InputErrorKind>;

pub fn open(
    input: &Input,
    options: Unpacking,
    bytes_read: &BytesRead,
    consume: Consumer,
) -> Result<(), InputErrorKind> {
    let path = match input {
        Input::Path(path) => path,
        Input::Stdin => return unpack(Layer::new(io::stdin(), true), options, consume),
        Input::Reader(reader) => return unpack(Layer::new(reader.clone(), true), options, consume),
        Input::Boards(boards) => return consume(Content::Boards(boards.clone())),
    };
    let file = File::open(path).map_err(InputErrorKind::Open)?;
    let is_regular = file.metadata()?.is_file();
    let mut layer = Layer::new(CountingReader(file.try_clone()?, bytes_read.clone()), !is_regular);
    layer.file = is_regular.then(|| (file, bytes_read.clone()));
    unpack(layer, options, consume)
}

/// Bytes that may be packed further.
pub struct Layer<'a> {
    bytes: Box<dyn Read + 'a>,
    /// The same bytes, if they are a regular file's.
    file: Option<(File, BytesRead)>,
    depth: usize,
    may_stall: bool,
}

impl<'a> Layer<'a> {
    pub fn new(bytes: impl Read + 'a, may_stall: bool) -> Self {
        Self { bytes: Box::new(bytes), file: None, depth: 0, may_stall }
    }

    /// Zip and Parquet keep their index at the end, so a stream is first copied to disk.
    fn into_file(mut self) -> Result<(File, BytesRead), InputErrorKind> {
        if let Some(file) = self.file {
            return Ok(file);
        }
        let mut file = tempfile::tempfile().map_err(InputErrorKind::Spool)?;
        spool::copy(&mut self.bytes, &mut file)?;
        Ok((file, BytesRead::default()))
    }
}

pub fn unpack(
    mut layer: Layer,
    options: Unpacking,
    consume: Consumer,
) -> Result<(), InputErrorKind> {
    let Layer { depth, may_stall, .. } = layer;
    if depth > MAX_NESTING {
        return Err(InputErrorKind::Nested(MAX_NESTING));
    }
    let mut head = Vec::new();
    layer.bytes.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut head)?;
    if let Some(&(_, what, remedy)) = UNSUPPORTED.iter().find(|(start, ..)| head.starts_with(start))
    {
        return Err(InputErrorKind::Unsupported { what, remedy });
    }
    layer.bytes = Box::new(Cursor::new(head.clone()).chain(layer.bytes));
    let inner = |bytes| Layer { bytes, file: None, depth: depth + 1, may_stall };
    match head[..] {
        [0x1f, 0x8b, ..] => {
            unpack(inner(Box::new(decompress::gzip(layer.bytes))), options, consume)
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            unpack(inner(Box::new(decompress::zstd(layer.bytes)?)), options, consume)
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            let (file, bytes_read) = layer.into_file()?;
            unzip(CountingReader(file, bytes_read), depth + 1, options, consume)
        }
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            consume(Content::Arrays(vec![("puzzle".into(), layer.bytes)]))
        }
        #[cfg(feature = "parquet")]
        [b'P', b'A', b'R', b'1', ..] => {
            let (file, bytes_read) = layer.into_file()?;
            consume(Content::Parquet(file, bytes_read))
        }
        #[cfg(not(feature = "parquet"))]
        [b'P', b'A', b'R', b'1', ..] => {
            let remedy = "build ninefold with its `parquet` feature to read it";
            Err(InputErrorKind::Unsupported { what: "a Parquet file", remedy })
        }
        _ => consume(text(layer, &head, options.encoding)?),
    }
}

fn unzip(
    file: CountingReader,
    depth: usize,
    options: Unpacking,
    consume: Consumer,
) -> Result<(), InputErrorKind> {
    let mut archive = ::zip::ZipArchive::new(file)?;
    match zip::choose(&archive, options.member)? {
        zip::Choice::Member(index) => {
            let bytes = decompress::zip_member(archive.by_index(index)?);
            unpack(Layer { depth, ..Layer::new(bytes, false) }, options, consume)
        }
        zip::Choice::Arrays(members) => {
            let mut arrays = Vec::new();
            for (index, name) in members {
                let spool = Spool::new(decompress::zip_member(archive.by_index(index)?))?;
                arrays.push((name, Box::new(spool.read_from(0)) as Box<dyn Read>));
            }
            consume(Content::Arrays(arrays))
        }
    }
}

fn text<'a>(
    layer: Layer<'a>,
    head: &[u8],
    chosen: Option<&'static Encoding>,
) -> io::Result<Content<'a>> {
    let Layer { mut bytes, file, may_stall, .. } = layer;
    let (encoding, mark) = Encoding::for_bom(head).unwrap_or((chosen.unwrap_or(UTF_8), 0));
    bytes.read_exact(&mut [0; 3][..mark])?;
    if encoding == UTF_8 {
        let text_file = |(file, bytes_read): (File, BytesRead)| {
            let range = mark as u64..file.metadata()?.len();
            io::Result::Ok(TextFile { file: Arc::new(file), range, may_grow: true, bytes_read })
        };
        return Ok(Content::Text { bytes, file: file.map(text_file).transpose()?, may_stall });
    }
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .build_with_buffer(bytes, vec![0; 128 << 10])?;
    Ok(Content::Text { bytes: Box::new(decoder), file: None, may_stall })
}

struct CountingReader(File, BytesRead);

impl Read for CountingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.add(count as u64))
    }
}

impl Seek for CountingReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
