//! Rows in memory: what an input gives, an operation takes, and an output shows.

pub mod buffers;
pub mod damage;
pub mod parsed;
pub mod value;

pub use damage::Damage;
pub use parsed::{Row, Rows, at_line};
pub use value::{Decoration, Value, ValueKind};
