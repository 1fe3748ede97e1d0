//! The flags that stand for the library's settings in messages.

use crate::message::Setting;

pub fn as_flag(setting: Setting, value: Option<&str>) -> String {
    let flag = match setting {
        Setting::Layout => "--from".into(),
        Setting::Boxes => "--box".into(),
        Setting::Format => "--to".into(),
        Setting::Output => "-o".into(),
        other => format!("--{}", other.name().replace('_', "-")),
    };
    match value {
        None => flag,
        Some(value) if setting == Setting::Blank => format!("{flag} '{value}'"),
        Some(value) => format!("{flag} {value}"),
    }
}

/// The files of `dedupe --against` have a column flag of their own, and share only a few others.
pub fn as_flag_for_against(setting: Setting, value: Option<&str>) -> String {
    match setting {
        Setting::PuzzleColumn => "--against-column".into(),
        _ if setting.is_about_boards() => as_flag(setting, value),
        _ => format!("a conversion by `ninefold dedupe --exact {}`", as_flag(setting, value)),
    }
}

/// `generate` has no flags for reading.
pub fn as_flag_for_near(setting: Setting, value: Option<&str>) -> String {
    format!("a conversion by `ninefold convert {}`", as_flag(setting, value))
}
