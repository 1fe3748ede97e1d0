//! Messages that name a setting, which each front end words in its own terms.

/// Something that a user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Layout,
    PuzzleColumn,
    AnswerColumn,
    RegionsColumn,
    CagesColumn,
    SumsColumn,
    Member,
    PadZeros,
    Blank,
    Pairs,
    Extract,
    Size,
    Boxes,
    Symbols,
    Encoding,
    TokenOffset,
    Puzzle,
    Output,
    Format,
    Columns,
    Keep,
    By,
    Clues,
    Level,
    Rating,
    Technique,
    Depth,
    Split,
    Exact,
    MinGuesses,
    MaxAttempts,
    Solver,
    Verbatim,
    Where,
    Resume,
    Variant,
}

impl Setting {
    /// Whether it says how a board is spelled, and not how a file is laid out.
    #[cfg(feature = "cli")]
    pub fn is_about_boards(self) -> bool {
        use Setting::*;

        matches!(self, PadZeros | Blank | Extract | TokenOffset | Size | Boxes | Symbols | Variant)
            || matches!(self, RegionsColumn | CagesColumn | SumsColumn)
    }

    /// As Rust's methods and Python's arguments have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Layout => "layout",
            Self::PuzzleColumn => "puzzle_column",
            Self::AnswerColumn => "answer_column",
            Self::RegionsColumn => "regions_column",
            Self::CagesColumn => "cages_column",
            Self::SumsColumn => "sums_column",
            Self::Member => "member",
            Self::PadZeros => "pad_zeros",
            Self::Blank => "blank",
            Self::Pairs => "pairs",
            Self::Extract => "extract",
            Self::Size => "size",
            Self::Boxes => "boxes",
            Self::Symbols => "symbols",
            Self::Encoding => "encoding",
            Self::TokenOffset => "token_offset",
            Self::Puzzle => "puzzle",
            Self::Output => "output",
            Self::Format => "format",
            Self::Columns => "columns",
            Self::Keep => "keep",
            Self::By => "by",
            Self::Clues => "clues",
            Self::Level => "level",
            Self::Rating => "rating",
            Self::Technique => "technique",
            Self::Depth => "depth",
            Self::Split => "split",
            Self::Exact => "exact",
            Self::MinGuesses => "min_guesses",
            Self::MaxAttempts => "max_attempts",
            Self::Solver => "solver",
            Self::Where => "where",
            Self::Resume => "resume",
            Self::Verbatim => "verbatim",
            Self::Variant => "variant",
        }
    }

    /// The setting with a value.
    pub fn to(self, value: impl ToString) -> MessagePart {
        MessagePart::Setting(self, Some(value.to_string()))
    }
}

/// How a front end writes a setting, perhaps with a value.
pub type Wording = fn(Setting, Option<&str>) -> String;

/// The wording of the Rust library.
pub fn as_method(setting: Setting, value: Option<&str>) -> String {
    let argument = match (setting, value) {
        (Setting::Puzzle, _) => return "`Source::reader(…)`".into(),
        (Setting::Where, _) => return "`condition(…)`".into(),
        (Setting::Exact, _) => return "`Dedupe::exact()`".into(),
        (Setting::Layout, Some(name)) => {
            format!("Layout::{}{}", name[..1].to_uppercase(), &name[1..])
        }
        (Setting::Boxes, Some(boxes)) => boxes.replace('x', ", "),
        (Setting::Blank | Setting::Symbols | Setting::Encoding | Setting::Variant, Some(text)) => {
            format!("{text:?}")
        }
        (_, value) => value.unwrap_or("…").into(),
    };
    format!("`{}({argument})`", setting.name())
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(pub Vec<MessagePart>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MessagePart {
    Text(String),
    Setting(Setting, Option<String>),
}

/// Makes a [`Message`] of texts and settings.
macro_rules! message {
    ($($part:expr),* $(,)?) => {
        $crate::message::Message(vec![$($crate::message::MessagePart::from($part)),*])
    };
}
pub(crate) use message;

impl Message {
    pub fn worded(&self, wording: Wording) -> String {
        let word = |part: &MessagePart| match part {
            MessagePart::Text(text) => text.clone(),
            MessagePart::Setting(setting, value) => wording(*setting, value.as_deref()),
        };
        self.0.iter().map(word).collect()
    }

    pub fn followed_by(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }
}

/// A fault, whose `Display` is its cause alone.
pub trait Remediable: std::fmt::Display {
    /// What a user could set to mend it.
    fn remedy(&self) -> Option<Message>;

    fn message(&self) -> Message {
        match self.remedy() {
            Some(remedy) => message![format!("{self}; ")].followed_by(remedy),
            None => self.to_string().into(),
        }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        message![text]
    }
}

impl From<String> for MessagePart {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for MessagePart {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Setting> for MessagePart {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting, None)
    }
}
