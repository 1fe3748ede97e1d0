use std::fmt;

/// A kind of puzzle with rules beyond the classic ones. Kinds can be combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// No digit repeats on either long diagonal.
    Diagonal,
    /// No digit repeats in a window: a box-sized square that stands one cell in from the boxes.
    Windoku,
    /// Regions of any form take the place of the boxes.
    Jigsaw,
    /// The digits of each cage differ, and add up to its sum.
    Killer,
}

impl Variant {
    pub(crate) const ALL: [Self; 4] = [Self::Diagonal, Self::Windoku, Self::Jigsaw, Self::Killer];

    /// The name that flags and the column `variant` use, such as `killer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Jigsaw => "jigsaw",
            Self::Killer => "killer",
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
