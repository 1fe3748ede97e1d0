//! Canonical forms.

mod classic;

pub(crate) use classic::Canonicaliser;
