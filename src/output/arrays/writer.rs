//! Joins the chunks of each column into an array.
//!
//! An array starts with its length, and an archive holds one array after another. So the chunks wait
//! in a spool, except those of a lone array in a file of our own, whose start can be written again.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{ArrayColumns, ColumnBytes, ColumnProfile, Content, check_token_offset};
use crate::board::NO_BOARD;
use crate::message::text::{counted, listing};
use crate::output::{Format, Handle, Options, OutputErrorKind, spool};
use crate::rows::Remarks;

/// Room for any number of rows, and a multiple of 64 as NumPy wants.
const HEADER_BYTES: usize = 128;

pub struct ArrayWriter {
    handle: Handle,
    is_archive: bool,
    spool: Option<File>,
    arrays: Vec<Array>,
    rows: u64,
}

struct Array {
    column: ColumnProfile,
    /// The start and length of each of its chunks in the spool.
    spans: Vec<(u64, usize)>,
    /// Of each board, if it holds boards.
    cells: usize,
}

impl ArrayWriter {
    pub fn new(mut handle: Handle, options: &Options, empty: ArrayColumns) -> io::Result<Self> {
        let is_archive = options.format == Format::Npz;
        let spool = if is_archive || !matches!(handle, Handle::Temporary(_)) {
            Some(spool::create(&handle, options)?)
        } else {
            handle.write_all(&[0; HEADER_BYTES])?;
            None
        };
        let array = |part: ColumnBytes| Array {
            column: part.column,
            spans: Vec::new(),
            cells: empty.cells,
        };
        let arrays = empty.parts.into_iter().map(array).collect();
        Ok(Self { handle, is_archive, spool, arrays, rows: 0 })
    }

    pub fn write(&mut self, chunk: ArrayColumns) -> Result<(), OutputErrorKind> {
        for (array, ColumnBytes { column, bytes }) in self.arrays.iter_mut().zip(chunk.parts) {
            if column.content == Content::Boards {
                check_token_offset(chunk.token_offset.into(), chunk.cells)?;
                if self.rows > 0 && array.cells != chunk.cells {
                    return Err(OutputErrorKind::MixedSizes);
                }
                array.cells = chunk.cells;
            }
            array.column.extend(&column, self.rows);
            match &mut self.spool {
                _ if array.column.content == Content::Text => {}
                Some(spool) => {
                    array.spans.push((spool.stream_position()?, bytes.len()));
                    spool.write_all(&bytes)?;
                }
                None => self.handle.write_all(&bytes)?,
            }
        }
        self.rows += chunk.rows;
        Ok(())
    }

    /// The notes say what the arrays lack.
    pub fn finish(self, file: &str, remarks: &mut Remarks) -> Result<Handle, OutputErrorKind> {
        let Self { mut handle, is_archive, spool, arrays, rows } = self;
        let (texts, arrays): (Vec<_>, Vec<_>) =
            arrays.into_iter().partition(|array| array.column.content == Content::Text);
        let first = arrays.first().ok_or(OutputErrorKind::NoArrays)?;
        match (spool, &mut handle) {
            (Some(mut spool), Handle::Temporary(file)) if is_archive => {
                write_archive(&arrays, rows, &mut spool, file)?;
            }
            (Some(mut spool), out) if is_archive => {
                let mut archive = tempfile::tempfile()?;
                write_archive(&arrays, rows, &mut spool, &mut archive)?;
                archive.rewind()?;
                io::copy(&mut archive, out)?;
            }
            (Some(mut spool), out) => first.write(rows, &mut spool, out)?,
            (None, Handle::Temporary(file)) => {
                file.rewind()?;
                file.write_all(&first.header(rows))?;
            }
            (None, _) => unreachable!("other handles have a spool"),
        }
        if !texts.is_empty() {
            let names = listing(texts.iter().map(|array| &array.column.name));
            remarks.note(format!("arrays hold only boards and numbers, so they leave out {names}"));
        }
        for text in arrays.iter().filter_map(Array::describe_gaps) {
            remarks.note(format!("in {file}, {text}"));
        }
        Ok(handle)
    }
}

/// It goes back to put each array's length and checksum in front of it, which Java's reader needs.
fn write_archive(
    arrays: &[Array],
    rows: u64,
    spool: &mut File,
    out: impl Write + Seek,
) -> io::Result<()> {
    let options =
        SimpleFileOptions::default().compression_method(CompressionMethod::Stored).large_file(true);
    let (mut archive, mut taken) = (ZipWriter::new(out), HashSet::new());
    for array in arrays {
        // A column's name must not become a path for whoever unpacks the archive.
        let mut name =
            array.column.name.replace(|c: char| c.is_control() || "/\\".contains(c), "_");
        while name.is_empty() || !taken.insert(name.clone()) {
            name.push('_');
        }
        archive.start_file(name + ".npy", options)?;
        array.write(rows, spool, &mut archive)?;
    }
    archive.finish()?;
    Ok(())
}

impl Array {
    fn write(&self, rows: u64, spool: &mut File, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.header(rows))?;
        let mut bytes = Vec::new();
        for &(start, length) in &self.spans {
            bytes.resize(length, 0);
            spool.seek(SeekFrom::Start(start))?;
            spool.read_exact(&mut bytes)?;
            match self.column.content {
                Content::Numbers(seen) => out.write_all(&seen.number_type.convert(&bytes))?,
                _ => out.write_all(&bytes)?,
            }
        }
        Ok(())
    }

    /// A signature with the version, the length of the rest, and a padded Python literal.
    fn header(&self, rows: u64) -> Vec<u8> {
        const SIGNATURE: &[u8] = b"\x93NUMPY\x01\x00";
        const REST: usize = HEADER_BYTES - SIGNATURE.len() - 2;
        let (description, shape) = match self.column.content {
            Content::Numbers(seen) => (seen.number_type.description(), format!("({rows},)")),
            _ => ("|u1", format!("({rows}, {})", self.cells)),
        };
        let literal =
            format!("{{'descr': '{description}', 'fortran_order': False, 'shape': {shape}, }}");
        let padded = format!("{literal:0$}\n", REST - 1);
        [SIGNATURE, &(REST as u16).to_le_bytes(), padded.as_bytes()].concat()
    }

    fn describe_gaps(&self) -> Option<String> {
        let ColumnProfile { name, content, gaps, first_gap } = &self.column;
        let (name, rows, first) = (listing([name]), counted(*gaps, "row"), (*first_gap)?);
        let (what, filler) = match content {
            Content::Boards => ("board", format!("{NO_BOARD} in every cell")),
            _ => ("value", "NaN".into()),
        };
        Some(format!(
            "{name} has no {what} in {rows}, first at index {first}; the array has {filler} there"
        ))
    }
}
