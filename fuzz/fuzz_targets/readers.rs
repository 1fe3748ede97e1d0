//! No input makes a reader panic or hang, and how it arrives never changes its rows.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ninefold::internals::fuzz_readers(bytes));
