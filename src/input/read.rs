//! Opens an input, or the one block of it that a task of a cluster reads.
//!
//! Every block's layout is detected at the top of the file, and only then does the reader jump to
//! the block. So a copy of the file needs no more than its top and that block, at their offsets.

use super::error::{InputError, InputErrorKind};
use super::options::{Options, Part, PartAction};
use super::reader::Reader;
use super::record::Selection;
use super::source::{BytesRead, Chunking, FileBlock, Input, open};
use crate::message::input_summary::{InputSummary, Survey};
use crate::rows::Rows;

const COUNTED_AT_ONCE: usize = 256 << 10;

/// Opens `input`, detects its layout, and hands it to `consume`.
///
/// The reader is lent, not returned, because a member of an archive borrows from the archive.
pub fn read<E: From<InputError>>(
    input: &Input,
    options: &Options,
    bytes_read: &BytesRead,
    consume: impl FnOnce(Reader) -> Result<(), E>,
) -> Result<(), E> {
    let name = options.part.as_ref().map_or_else(|| input.name(), |part| part.name.clone());
    let (mut consume, mut consumed) = (Some(consume), Ok(()));
    let opened = open::open(input, options.unpacking(), bytes_read, &mut |content| {
        let mut reader = Reader::new(&name, content, options)?;
        if let Some(part) = &options.part {
            reader = narrow(reader, part, bytes_read)?;
        }
        consumed = consume.take().expect("an input has one content")(reader);
        Ok(())
    });
    opened.map_err(|kind| kind.in_file(&name))?;
    consumed
}

fn narrow<'a>(
    mut reader: Reader<'a>,
    part: &Part,
    bytes_read: &BytesRead,
) -> Result<Reader<'a>, InputErrorKind> {
    let format = reader.format.as_mut().expect("the reader is new");
    let whole = format.as_block().filter(|_| reader.paired.is_none());
    let mut measured = None;
    if let Some(block) = part.block {
        measured = format.narrow(block, part.action == PartAction::Measure)?;
        // What was skipped at the top of the file is counted once.
        if whole.is_some_and(|whole| whole.first_line != block.first_line) {
            reader.skipped_lines = 0;
        }
    }
    if part.action == PartAction::Read {
        return Ok(reader);
    }
    let mut summary =
        InputSummary { columns: reader.schema().names.clone(), ..reader.summary.clone() };
    let (row_reader, paired, has_columns) =
        (reader.row_reader.clone(), reader.paired.clone(), reader.has_columns);
    summary.survey = match part.action {
        PartAction::Locate => whole.map(|FileBlock { start, first_line, .. }| Survey::Top {
            start,
            first_line,
            sample_end: bytes_read.get(),
        }),
        _ => {
            let (mut parsed, mut rows, mut bytes) = (Rows::default(), 0, 0);
            for chunk in reader.into_chunks(Selection::default(), Chunking::fixed(COUNTED_AT_ONCE))
            {
                bytes += chunk.and_then(|it| it.parse(&mut parsed)).map_err(|error| error.kind)?;
                rows += parsed.len() as u64;
            }
            let [end, lines] = measured.unwrap_or([bytes, rows]);
            Some(Survey::Size { rows, end, lines })
        }
    };
    Ok(Reader { format: None, row_reader, paired, summary, skipped_lines: 0, has_columns })
}
