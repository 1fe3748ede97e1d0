//! Just enough of Parquet's encodings to tell what a page will take before it is decoded.
//!
//! A data page holds a repetition level and a definition level for each value, and then the values
//! that are not null. A repetition level of 0 starts a row.

use parquet::basic::Encoding;
use parquet::column::page::Page;
use parquet::schema::types::ColumnDescriptor;

/// Takes an unsigned LEB128 number from the front of `bytes`.
pub fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// The unpacked and the packed size in a page header, which starts with its type and those two.
pub fn page_sizes(mut header: &[u8]) -> Option<(usize, usize)> {
    // Thrift's compact protocol: the next field is an `i32`, whose lowest bit is its sign.
    const NEXT_I32: u8 = 0x15;
    let mut field = || {
        header = header.strip_prefix(&[NEXT_I32])?;
        usize::try_from(take_varint(&mut header)? >> 1).ok()
    };
    field()?;
    Some((field()?, field()?))
}

pub struct Sections<'a> {
    pub repetition_levels: &'a [u8],
    pub values: &'a [u8],
}

pub fn sections<'a>(page: &'a Page, column: &ColumnDescriptor) -> Option<Sections<'a>> {
    let mut values = &page.buffer()[..];
    let mut repetition_levels = &[][..];
    match *page {
        Page::DictionaryPage { .. } => {}
        Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } => {
            repetition_levels = values.split_off(..rep_levels_byte_len as usize)?;
            values.split_off(..def_levels_byte_len as usize)?;
        }
        Page::DataPage { num_values, rep_level_encoding, def_level_encoding, .. } => {
            let mut take_levels = |highest: i16, encoding| {
                let length = match encoding {
                    _ if highest == 0 => 0,
                    Encoding::RLE => {
                        u32::from_le_bytes(values.split_off(..4)?.try_into().ok()?) as usize
                    }
                    _ => (num_values as usize * bit_width(highest)).div_ceil(8),
                };
                values.split_off(..length)
            };
            repetition_levels = take_levels(column.max_rep_level(), rep_level_encoding)?;
            take_levels(column.max_def_level(), def_level_encoding)?;
        }
    }
    Some(Sections { repetition_levels, values })
}

fn bit_width(highest: i16) -> usize {
    (i16::BITS - highest.leading_zeros()) as usize
}

/// Counts the rows of a column of lists, which may go on from one page to the next.
#[derive(Default)]
pub struct RowCounter {
    pub rows: u64,
    /// How many values the latest row has so far.
    pub values: usize,
}

impl RowCounter {
    /// Follows `count` levels, which are in runs that either repeat one level or pack several.
    /// It stops early in a row of more than `most_values`, and gives `None` if the levels end early.
    pub fn add(
        &mut self,
        mut levels: &[u8],
        mut count: usize,
        highest: i16,
        most_values: usize,
    ) -> Option<()> {
        let width = bit_width(highest);
        while count > 0 && self.values <= most_values {
            let header = usize::try_from(take_varint(&mut levels)?).ok()?;
            if header & 1 == 0 {
                let length = (header >> 1).min(count);
                let level = levels.split_off(..width.div_ceil(8))?;
                self.add_run(level.iter().all(|&byte| byte == 0), length);
                count -= length;
                continue;
            }
            // Eight levels fill `width` bytes, of which the last of a page may be left out.
            for _ in 0..(header >> 1).min(count.div_ceil(8)) {
                let length = count.min(8);
                let bytes = levels.split_off(..(length * width).div_ceil(8))?;
                let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
                for at in 0..length {
                    self.add_run(bits >> (at * width) & ((1 << width) - 1) == 0, 1);
                    if self.values > most_values {
                        return Some(());
                    }
                }
                count -= length;
            }
        }
        Some(())
    }

    #[inline]
    fn add_run(&mut self, starts_rows: bool, length: usize) {
        if starts_rows && length > 0 {
            self.rows += length as u64;
            self.values = 1;
        } else {
            self.values += length;
        }
    }
}

/// Whether the header of delta-encoded values asks for no more room than the page can fill.
pub fn is_plausible_delta(mut values: &[u8], count: usize) -> bool {
    let header = [(); 3].map(|()| take_varint(&mut values));
    match header {
        [Some(_block_length), Some(miniblocks), Some(claimed)] => {
            miniblocks <= 1 << 16 && claimed <= count as u64
        }
        // The decoder finds a header that is cut short, if it needs one.
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_counted_across_runs_and_pages() {
        let mut counter = RowCounter::default();
        // Three empty rows, the packed levels 0 1 1 0 1 1 1 1, and five more of level 1.
        counter.add(&[3 << 1, 0, 1 << 1 | 1, 0b1111_0110, 5 << 1, 1], 16, 1, 99).unwrap();
        assert_eq!((counter.rows, counter.values), (5, 10));
        counter.add(&[60 << 1, 1, 60 << 1, 1, 1 << 1, 0], 121, 1, 99).unwrap();
        assert_eq!((counter.rows, counter.values), (5, 130));
        assert_eq!(RowCounter::default().add(&[3 << 1, 0], 4, 1, 99), None);
    }
}
