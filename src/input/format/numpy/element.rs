//! The elements of an array: numbers of any width and byte order, truth values, or text.

use npyz::{DType, Endianness, TypeChar};

use crate::input::limits::MAX_RECORD_BYTES;

#[derive(Clone, Copy)]
pub struct ElementType {
    kind: TypeChar,
    pub bytes: usize,
    is_big_endian: bool,
}

impl ElementType {
    /// `None` for objects, records, times, complex numbers and floats of over 64 bits.
    pub fn of(described: &DType) -> Option<Self> {
        let DType::Plain(plain) = described else { return None };
        let (kind, bytes) = (plain.type_char(), plain.num_bytes()?);
        let most = match kind {
            TypeChar::Bool | TypeChar::Int | TypeChar::Uint | TypeChar::Float => 8,
            TypeChar::ByteStr | TypeChar::UnicodeStr => MAX_RECORD_BYTES,
            _ => 0,
        };
        let is_big_endian = plain.endianness() == Endianness::Big;
        (1..=most).contains(&bytes).then_some(Self { kind, bytes, is_big_endian })
    }

    pub fn is_number(self) -> bool {
        matches!(self.kind, TypeChar::Int | TypeChar::Uint | TypeChar::Float)
    }

    pub fn is_text(self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    /// `None` for a float that is not whole, such as NaN.
    #[inline]
    pub fn whole_number(self, bytes: &[u8]) -> Option<i64> {
        let unused = 64 - 8 * self.bytes;
        match self.kind {
            TypeChar::Int => Some((self.bits(bytes) << unused).cast_signed() >> unused),
            TypeChar::Float => {
                Some(self.float(bytes)).filter(|it| it.fract() == 0.0).map(|it| it as i64)
            }
            _ => self.bits(bytes).try_into().ok(),
        }
    }

    /// Fills `digits` with the numbers less `offset`, and returns whether all are from 0 to `size`.
    pub fn read_digits(self, bytes: &[u8], offset: i64, size: usize, digits: &mut [u8]) -> bool {
        if self.bytes == 1 && (0..64).contains(&offset) {
            digits
                .iter_mut()
                .zip(bytes)
                .for_each(|(digit, byte)| *digit = byte.wrapping_sub(offset as u8));
        } else {
            for (digit, bytes) in digits.iter_mut().zip(bytes.chunks_exact(self.bytes)) {
                let number = self.whole_number(bytes).and_then(|it| it.checked_sub(offset));
                *digit = number.and_then(|it| it.try_into().ok()).unwrap_or(u8::MAX);
            }
        }
        usize::from(digits.iter().fold(0, |largest, &digit| digit.max(largest))) <= size
    }

    pub fn text(self, bytes: &[u8]) -> Vec<u8> {
        let mut text = match (self.kind, self.bytes) {
            (TypeChar::ByteStr, _) => bytes.to_vec(),
            (TypeChar::UnicodeStr, _) => {
                let character = |code| char::from_u32(self.bits(code) as u32).unwrap_or('\u{fffd}');
                String::from_iter(bytes.chunks(4).map(character)).into()
            }
            (TypeChar::Bool, _) => (bytes[0] != 0).to_string().into(),
            (TypeChar::Float, 4) => format!("{:?}", self.float(bytes) as f32).into(),
            (TypeChar::Float, _) => format!("{:?}", self.float(bytes)).into(),
            _ => self
                .whole_number(bytes)
                .map_or_else(|| self.bits(bytes).to_string(), |it| it.to_string())
                .into(),
        };
        // Zeros pad each text to the length of the longest.
        while text.pop_if(|last| *last == 0).is_some() {}
        text
    }

    #[inline]
    fn bits(self, bytes: &[u8]) -> u64 {
        let add = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rfold(0, add) }
    }

    fn float(self, bytes: &[u8]) -> f64 {
        match self.bytes {
            2 => half::f16::from_bits(self.bits(bytes) as u16).into(),
            4 => f32::from_bits(self.bits(bytes) as u32).into(),
            _ => f64::from_bits(self.bits(bytes)),
        }
    }
}
