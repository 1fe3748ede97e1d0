//! Rows in memory: what an input gives, an operation takes, and an output shows.

pub mod buffers;
pub mod damage;
mod loss;
pub mod parsed;
mod remarks;
pub mod value;

pub use damage::{Damage, Kind};
pub use loss::Loss;
pub use parsed::{Operands, Row, Rows};
pub use remarks::{MOST_NOTES, Place, Remarks};
pub use value::{Decoration, Value, ValueKind};
