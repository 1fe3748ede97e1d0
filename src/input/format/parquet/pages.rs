//! Checks each page before the `parquet` crate decodes it.
//!
//! The crate allocates whatever a page claims to need, and a failed allocation ends the process.
//! A few bytes can claim gigabytes, so the limits have to hold here and not only in the result.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{ConvertedType, Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::Result;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::encoding::{RowCounter, is_plausible_delta, page_sizes, sections};
use super::fault::ColumnFault;
use crate::input::limits::MAX_RECORD_BYTES;
use crate::input::source::FileAt;
use crate::rows::value::typed::LEAST_VALUE_BYTES;

const MOST_VALUES_IN_A_ROW: usize = MAX_RECORD_BYTES / LEAST_VALUE_BYTES;

/// Some writers put a whole column in one page. Above this size, it must be large in the file too.
const LARGE_PAGE_BYTES: usize = 256 << 20;
const MOST_EXPANSION_IF_LARGE: usize = 64;

/// The pages of one leaf column in one row group.
pub struct Pages {
    pages: SerializedPageReader<CheckedFile>,
    column: ColumnDescPtr,
    counter: RowCounter,
    /// The number of rows in the file up to the end of this row group.
    end_row: u64,
    /// Whether INT96 times are read to the nanosecond, and not to the microsecond.
    in_nanoseconds: bool,
}

impl Pages {
    pub fn new(
        file: &Arc<File>,
        group: &RowGroupMetaData,
        rows_before: u64,
        leaf: usize,
        in_nanoseconds: bool,
    ) -> Result<Self> {
        let (chunk, rows) = (group.column(leaf), u64::try_from(group.num_rows())?);
        let (start, length) = chunk.byte_range();
        if start.saturating_add(length) > file.len() {
            return Err(ColumnFault::damaged("a column ends after the file does").into());
        }
        let file = Arc::new(CheckedFile(Arc::clone(file)));
        Ok(Self {
            pages: SerializedPageReader::new(file, chunk, rows as usize, None)?,
            column: chunk.column_descr_ptr(),
            counter: RowCounter { rows: rows_before, values: 0 },
            end_row: rows_before + rows,
            in_nanoseconds,
        })
    }

    /// Whether the next page of INT96 times has any that microseconds would cut.
    pub fn starts_with_nanoseconds(mut self) -> Result<bool> {
        let page = self.pages.get_next_page()?;
        let sections = page.as_ref().and_then(|page| sections(page, &self.column));
        Ok(sections.is_some_and(|it| int96_times(it.values).any(|time| time % 1000 != 0)))
    }

    fn check(&mut self, page: &Page) -> Result<(), ColumnFault> {
        let damaged = || ColumnFault::damaged("a page does not hold what its header says");
        let count = page.num_values() as usize;
        let sections = sections(page, &self.column).ok_or_else(damaged)?;
        if page.is_dictionary_page() {
            if count > sections.values.len().saturating_mul(8) {
                return Err(damaged());
            }
        } else if self.column.max_rep_level() == 0 {
            self.counter.rows += count as u64;
        } else {
            let most = MOST_VALUES_IN_A_ROW / (self.column.type_length().max(2) as usize / 2);
            self.counter
                .add(sections.repetition_levels, count, self.column.max_rep_level(), most)
                .ok_or_else(damaged)?;
            if self.counter.values > most {
                return Err(ColumnFault::LongRow(self.counter.rows));
            }
        }
        match page.encoding() {
            _ if self.counter.rows > self.end_row => Err(damaged()),
            Encoding::DELTA_BINARY_PACKED
            | Encoding::DELTA_LENGTH_BYTE_ARRAY
            | Encoding::DELTA_BYTE_ARRAY
                if !is_plausible_delta(sections.values, count) =>
            {
                Err(damaged())
            }
            encoding if encoding == Encoding::PLAIN || page.is_dictionary_page() => {
                self.check_times(sections.values)
            }
            _ => Ok(()),
        }
    }

    /// Two kinds of times hold more than their Arrow types, and the crate drops the rest in silence.
    fn check_times(&self, values: &[u8]) -> Result<(), ColumnFault> {
        let is_cut = |nanoseconds: i128| match self.in_nanoseconds {
            true => i64::try_from(nanoseconds).is_err(),
            false => nanoseconds % 1000 != 0 || i64::try_from(nanoseconds / 1000).is_err(),
        };
        if self.column.physical_type() == Type::INT96 && int96_times(values).any(is_cut) {
            return Err(ColumnFault::Type("its INT96 times fit no one unit of 64 bits".into()));
        }
        let has_months = |interval: &[u8]| interval[..4] != [0; 4];
        if self.column.converted_type() == ConvertedType::INTERVAL
            && values.chunks_exact(12).any(has_months)
        {
            return Err(ColumnFault::Type("it has intervals of months".into()));
        }
        Ok(())
    }
}

/// Nanoseconds since 1970, from eight bytes of nanoseconds and four of a Julian day.
fn int96_times(values: &[u8]) -> impl Iterator<Item = i128> {
    const JULIAN_1970: i128 = 2_440_588;
    const NANOSECONDS_A_DAY: i128 = 86_400_000_000_000;
    values.as_chunks::<12>().0.iter().map(|&[time @ .., a, b, c, d]| {
        let day = i128::from(i32::from_le_bytes([a, b, c, d])) - JULIAN_1970;
        day * NANOSECONDS_A_DAY + i128::from(i64::from_le_bytes(time))
    })
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let page = self.pages.get_next_page()?;
        match &page {
            Some(page) => self.check(page)?,
            // The next row group would move up, and its values stand beside other rows.
            None if self.counter.rows < self.end_row => {
                return Err(ColumnFault::damaged("rows are missing").into());
            }
            None => {}
        }
        Ok(page)
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.get_next_page().map(drop)
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

/// A file that refuses to give out the header of a page that is too large.
struct CheckedFile(Arc<File>);

impl Length for CheckedFile {
    fn len(&self) -> u64 {
        self.0.len()
    }
}

impl ChunkReader for CheckedFile {
    type T = PageHeader;

    fn get_read(&self, offset: u64) -> Result<PageHeader> {
        let bytes = BufReader::new(FileAt { file: Arc::clone(&self.0), offset });
        Ok(PageHeader { bytes, is_checked: false })
    }

    fn get_bytes(&self, offset: u64, length: usize) -> Result<Bytes> {
        let mut bytes = vec![0; length];
        FileAt { file: Arc::clone(&self.0), offset }.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// It is checked at the first read, since the crate also opens places that hold no header.
struct PageHeader {
    bytes: BufReader<FileAt>,
    is_checked: bool,
}

impl Read for PageHeader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.is_checked, true) {
            check_size(self.bytes.fill_buf()?).map_err(io::Error::other)?;
        }
        self.bytes.read(buffer)
    }
}

fn check_size(header: &[u8]) -> Result<()> {
    let (unpacked, packed) =
        page_sizes(header).ok_or_else(|| ColumnFault::damaged("a page has no header"))?;
    let is_affordable = || {
        unpacked / MOST_EXPANSION_IF_LARGE <= packed
            && Vec::<u8>::new().try_reserve_exact(unpacked.saturating_add(packed)).is_ok()
    };
    if unpacked > LARGE_PAGE_BYTES && !is_affordable() {
        return Err(ColumnFault::LargePage(unpacked).into());
    }
    Ok(())
}
