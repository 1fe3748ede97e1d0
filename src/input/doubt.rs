//! The cases in which two readings of an input fit, and give different results. Each stops the run.

use crate::board::Shape;
use crate::message::{Message, Remediable, Setting, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error("puzzles and full boards alternate, so the second may be answers")]
    Pairs { layout: &'static str },
    #[error(
        "the numbers in the names of the cells' columns do not tell their order; name them like `r1c1`"
    )]
    CellOrder,
    #[error(
        "these look like pencil marks on several lines; join each board's 729 characters into one"
    )]
    WrappedMarks,
    #[error(
        "the digits could run from 1 to G or from 0 to F, since the first boards have neither a G nor a 0"
    )]
    Hexadecimal,
    #[error("the first boards could have boxes of {} or of {}", chosen.boxes(), other.boxes())]
    Boxes { chosen: Shape, other: Shape },
}

impl Remediable for Doubt {
    fn remedy(&self) -> Option<Message> {
        let either = |setting: Setting, one: &str, other: &str| {
            message![setting.to(one), " or ", setting.to(other), " says which"]
        };
        Some(match self {
            Self::Pairs { layout } => message![
                Setting::Pairs,
                " reads them as pairs, and ",
                Setting::Layout.to(layout),
                " each as a puzzle"
            ],
            Self::Hexadecimal => either(Setting::Symbols, "0123456789ABCDEF", "123456789ABCDEFG"),
            Self::Boxes { chosen, other } => {
                either(Setting::Boxes, &chosen.boxes(), &other.boxes())
            }
            Self::CellOrder | Self::WrappedMarks => return None,
        })
    }
}
