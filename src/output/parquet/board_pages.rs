//! The fast path for a column of boards: plain pages, with zstd set up for digits.
//!
//! Boards do not repeat, so a dictionary is wasted on them. The pages are made here because the
//! library takes no setting for zstd but its level.
//!
//! ```text
//! a page:  u32 length of the runs │ runs of rows with and without a value │ u32 length, text │ …
//! ```

use arrow_array::StringViewArray;
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::{ColumnChunkMetaData, OffsetIndexBuilder};
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::digit_compressor::DigitCompressor;
use crate::board::CELLS;
use crate::rows::buffers::Buffer;

const PAGE_BYTES: usize = 256 << 10;
const PAGE_ROWS: u32 = 20_000;

pub fn holds_boards(texts: &StringViewArray) -> bool {
    let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    texts.iter().flatten().take(8).any(|text| text.len() == CELLS && text.bytes().all(is_cell))
}

/// A column of text that may hold nulls, and is not nested.
pub struct BoardPages {
    column: ColumnDescPtr,
    compressor: DigitCompressor,
    open: OpenPage,
    /// The finished pages, with their headers.
    pages: Buffer,
    places: OffsetIndexBuilder,
    uncompressed_bytes: usize,
    rows: u64,
    nulls: u64,
    /// The least and the greatest value.
    bounds: Option<(Vec<u8>, Vec<u8>)>,
}

#[derive(Default)]
struct OpenPage {
    /// Whether the rows have values, and how many they are.
    runs: Vec<(bool, u32)>,
    values: Vec<u8>,
    rows: u32,
    whole: Vec<u8>,
}

impl BoardPages {
    pub fn new(column: ColumnDescPtr, pages: Buffer) -> Result<Self> {
        assert_eq!((column.max_def_level(), column.max_rep_level()), (1, 0));
        let compressor = DigitCompressor::new()?;
        let (open, places, uncompressed_bytes, rows, nulls, bounds) = Default::default();
        Ok(Self {
            column,
            compressor,
            open,
            pages,
            places,
            uncompressed_bytes,
            rows,
            nulls,
            bounds,
        })
    }

    pub fn write(&mut self, texts: &StringViewArray) -> Result<()> {
        for text in texts {
            let value = text.map(str::as_bytes);
            self.open.push(value);
            self.count(value);
            if self.open.values.len() >= PAGE_BYTES || self.open.rows == PAGE_ROWS {
                self.end_page()?;
            }
        }
        Ok(())
    }

    /// About what it would take in the file.
    pub fn bytes(&self) -> usize {
        self.pages.len() + self.open.values.len()
    }

    /// The pages, and what the file's footer says of them.
    pub fn close(mut self) -> Result<(Bytes, ColumnCloseResult)> {
        if self.open.rows > 0 {
            self.end_page()?;
        }
        // The text of a malformed row may be of any length, and has no place in the footer.
        let bounds = self.bounds.filter(|(min, max)| min.len().max(max.len()) <= CELLS);
        let (min, max) = bounds.map(|(min, max)| (min.into(), max.into())).unzip();
        let metadata = ColumnChunkMetaData::builder(self.column)
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
            .set_num_values(self.rows as i64)
            .set_data_page_offset(0)
            .set_total_compressed_size(self.pages.len() as i64)
            .set_total_uncompressed_size(self.uncompressed_bytes as i64)
            .set_statistics(Statistics::byte_array(min, max, None, Some(self.nulls), false))
            .build()?;
        let summary = ColumnCloseResult {
            bytes_written: self.pages.len() as u64,
            rows_written: self.rows,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: Some(self.places.build()),
        };
        Ok((Bytes::from_owner(self.pages), summary))
    }

    fn count(&mut self, value: Option<&[u8]>) {
        self.rows += 1;
        match (value, &mut self.bounds) {
            (None, _) => self.nulls += 1,
            (Some(value), None) => self.bounds = Some((value.into(), value.into())),
            (Some(value), Some((min, _))) if value < &min[..] => value.clone_into(min),
            (Some(value), Some((_, max))) if value > &max[..] => value.clone_into(max),
            _ => {}
        }
    }

    fn end_page(&mut self) -> Result<()> {
        let (rows, offset) = (self.open.rows, self.pages.len());
        let plain = self.open.take();
        let page = Page::DataPage {
            buf: self.compressor.compress(plain)?.into(),
            num_values: rows,
            encoding: Encoding::PLAIN,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let mut out = TrackedWrite::new(&mut *self.pages);
        let written = SerializedPageWriter::new(&mut out)
            .write_page(CompressedPage::new(page, plain.len()))?;
        out.into_inner()?;
        self.uncompressed_bytes += written.uncompressed_size;
        self.places.append_row_count(rows.into());
        self.places.append_offset_and_size(offset as i64, written.compressed_size as i32);
        Ok(())
    }
}

impl OpenPage {
    fn push(&mut self, value: Option<&[u8]>) {
        self.rows += 1;
        match self.runs.last_mut() {
            Some((has_values, length)) if *has_values == value.is_some() => *length += 1,
            _ => self.runs.push((value.is_some(), 1)),
        }
        if let Some(value) = value {
            self.values.extend_from_slice(&(value.len() as u32).to_le_bytes());
            self.values.extend_from_slice(value);
        }
    }

    /// The page's bytes. A new page starts.
    fn take(&mut self) -> &[u8] {
        let mut runs = Vec::new();
        for (has_values, length) in self.runs.drain(..) {
            // Twice the length, seven bits a byte, and then the definition level.
            let mut header = length << 1;
            while header >= 0x80 {
                runs.push(header as u8 | 0x80);
                header >>= 7;
            }
            runs.extend([header as u8, has_values.into()]);
        }
        self.rows = 0;
        self.whole.clear();
        self.whole.extend_from_slice(&(runs.len() as u32).to_le_bytes());
        self.whole.append(&mut runs);
        self.whole.append(&mut self.values);
        &self.whole
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use arrow_array::{ArrayRef, RecordBatch};
    use parquet::arrow::ArrowWriter;
    use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
    use parquet::file::metadata::PageIndexPolicy;
    use parquet::file::properties::WriterProperties;
    use proptest::prelude::*;

    use super::*;
    use crate::rows::buffers::BufferPool;

    /// The rows after the first `skip`, found by the page index, and the column's statistics.
    fn read(file: Vec<u8>, skip: usize) -> (Vec<RecordBatch>, Statistics) {
        let options = ArrowReaderOptions::new().with_offset_index_policy(PageIndexPolicy::Required);
        let reader =
            ParquetRecordBatchReaderBuilder::try_new_with_options(Bytes::from(file), options);
        let reader = reader.unwrap();
        let statistics = reader.metadata().row_group(0).column(0).statistics().unwrap().clone();
        (reader.with_offset(skip).build().unwrap().map(Result::unwrap).collect(), statistics)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(24))]

        #[test]
        fn a_reader_gets_what_the_library_would_have_written(
            runs in prop::collection::vec(
                (
                    prop::option::of("[0-9.]{81}|[a-zé]{0,20}|z{100}"),
                    prop_oneof![4 => 1..4_usize, 2 => 60..70_usize, 1 => 3000..22_000_usize],
                ),
                1..10,
            ),
            skip in any::<prop::sample::Index>(),
        ) {
            let texts = runs.iter().flat_map(|(text, rows)| vec![text.as_deref(); *rows]);
            let texts: StringViewArray = texts.collect();
            let column = ("board", Arc::new(texts.clone()) as ArrayRef, true);
            let batch = RecordBatch::try_from_iter_with_nullable([column]).unwrap();
            let new_file = || {
                let whole_bounds = WriterProperties::builder().set_statistics_truncate_length(None);
                ArrowWriter::try_new(Vec::new(), batch.schema(), Some(whole_bounds.build())).unwrap()
            };
            let mut general = new_file();
            general.write(&batch).unwrap();

            let (mut fast, _) = new_file().into_serialized_writer().unwrap();
            let leaf = fast.schema_descr().column(0);
            let mut pages = BoardPages::new(leaf, BufferPool::default().take()).unwrap();
            let skip = skip.index(batch.num_rows());
            pages.write(&texts.slice(0, skip)).unwrap();
            pages.write(&texts.slice(skip, batch.num_rows() - skip)).unwrap();
            let (bytes, summary) = pages.close().unwrap();
            let mut group = fast.next_row_group().unwrap();
            group.append_column(&bytes, summary).unwrap();
            group.close().unwrap();

            let (rows, found) = read(fast.into_inner().unwrap(), skip);
            let (expected_rows, expected) = read(general.into_inner().unwrap(), skip);
            prop_assert!(rows == expected_rows);
            prop_assert_eq!(found.null_count_opt(), expected.null_count_opt());
            let bounds = [expected.min_bytes_opt(), expected.max_bytes_opt()];
            let are_short = bounds.iter().flatten().all(|bound| bound.len() <= CELLS);
            let bounds = if are_short { bounds } else { [None; 2] };
            prop_assert_eq!([found.min_bytes_opt(), found.max_bytes_opt()], bounds);
        }
    }
}
